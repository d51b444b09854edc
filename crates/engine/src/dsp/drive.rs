//! Soft saturation, x / √(1 + x²).

/// The gain into the curve at full drive.
const MOST_GAIN: f32 = 10.0;

/// Saturates a signal, and keeps full scale at full scale.
///
/// Each sample is the curve's mean between two inputs, taken from its integral, which leaves far less aliasing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drive {
    /// The last input, before the gain.
    last_sample: f32,
}

impl Drive {
    /// `drive` is above 0, and at most 1.
    pub fn process(&mut self, drive: f32, samples: &mut [f32]) {
        let gain = MOST_GAIN * drive;
        let integral = |sample: f32| (1.0 + (gain * sample) * (gain * sample)).sqrt();
        let make_up = integral(1.0);

        let mut last_integral = integral(self.last_sample);
        for sample in samples {
            let input = *sample;
            let this_integral = integral(input);
            // This is the integral's rise over the input's, written so that equal inputs need no special case.
            *sample = make_up * (input + self.last_sample) / (this_integral + last_integral);
            self.last_sample = input;
            last_integral = this_integral;
        }
    }
}
