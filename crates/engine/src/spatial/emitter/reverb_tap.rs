//! Sends what the ears hear of one source to the reverb as well.

use super::StepBuffer;
use crate::dsp::ramp::Ramp;
use crate::spatial::binaural::EarBuffers;

/// The place where some of a source's filters add their output, for one part of a step.
///
/// The ears' buffers hold other sources too, so what is sent has to be summed apart first. While the send is off, that
/// copy is saved and the filters add straight to the ears.
pub struct ReverbTap<'a, 'ears> {
    own_sums: Option<EarBuffers<'a>>,
    ears: &'a mut EarBuffers<'ears>,
    send_gain: &'a mut Ramp,
}

impl<'a, 'ears> ReverbTap<'a, 'ears> {
    #[inline(always)]
    pub fn new(
        scratch: &'a mut [StepBuffer; 2],
        ears: &'a mut EarBuffers<'ears>,
        send_gain: &'a mut Ramp,
        frames: usize,
    ) -> Self {
        if send_gain.stays_zero() {
            return Self { own_sums: None, ears, send_gain };
        }
        let mut own_sums = scratch.each_mut().map(|ear| &mut ear[..frames]);
        for ear in &mut own_sums {
            ear.fill(0.0);
        }
        Self { own_sums: Some(own_sums), ears, send_gain }
    }

    /// The buffers that the filters must add to.
    #[inline(always)]
    pub fn sums(&mut self) -> EarBuffers<'_> {
        match &mut self.own_sums {
            Some([left, right]) => [left, right],
            None => self.ears.each_mut().map(|ear| &mut **ear),
        }
    }

    /// Adds what was summed apart to the ears and to `send`, and moves the send's gain on.
    #[inline(always)]
    pub fn finish(self, send: &mut [f32]) {
        if let Some(own_sums) = self.own_sums {
            for (ear, own) in self.ears.iter_mut().zip(own_sums) {
                for (sum, sample) in ear.iter_mut().zip(&*own) {
                    *sum += sample;
                }
                // Each ear goes through the same stretch of the ramp.
                let mut send_gain = *self.send_gain;
                send_gain.mix(own, send);
            }
        }
        self.send_gain.skip(send.len());
    }
}
