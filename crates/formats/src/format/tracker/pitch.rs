//! The units in which trackers count slides.

/// What one step of a slide does to a pitch. A pitch is in semitones, from any note that the importer chooses.
#[derive(Clone, Copy, Debug)]
pub enum SlideUnit {
    Semitones(f64),
    /// A step takes 1 from a period, which halves with each octave.
    Period {
        at_pitch_zero: f64,
    },
    /// A step adds 1 to a frequency.
    Frequency {
        at_pitch_zero: f64,
    },
}

impl SlideUnit {
    /// The pitch that is `steps` higher.
    pub fn raised(self, pitch: f64, steps: f64) -> f64 {
        match self {
            _ if steps == 0.0 => pitch,
            Self::Semitones(semitones) => pitch + semitones * steps,
            Self::Period { at_pitch_zero } => -semitones_of((-self.steps_at(pitch) - steps).max(1.0) / at_pitch_zero),
            Self::Frequency { at_pitch_zero } => semitones_of((self.steps_at(pitch) + steps).max(1.0) / at_pitch_zero),
        }
    }

    /// The steps that lead up from one pitch to another.
    pub fn steps_between(self, from: f64, to: f64) -> f64 {
        self.steps_at(to) - self.steps_at(from)
    }

    /// The pitch after at most `steps` towards `target`, and the share of those steps that it took.
    pub fn glided(self, pitch: f64, target: f64, steps: f64) -> (f64, f64) {
        let distance = self.steps_between(pitch, target);
        if distance.abs() < steps {
            (target, distance.abs() / steps)
        } else {
            (self.raised(pitch, steps.copysign(distance)), 1.0)
        }
    }

    /// How many semitones a vibrato of `steps` each way moves a pitch.
    pub fn depth_semitones(self, pitch: f64, steps: f64) -> f64 {
        (self.raised(pitch, steps) - self.raised(pitch, -steps)).abs() / 2.0
    }

    fn steps_at(self, pitch: f64) -> f64 {
        match self {
            Self::Semitones(semitones) => pitch / semitones,
            Self::Period { at_pitch_zero } => -at_pitch_zero / ratio_of(pitch),
            Self::Frequency { at_pitch_zero } => at_pitch_zero * ratio_of(pitch),
        }
    }
}

pub fn semitones_of(ratio: f64) -> f64 {
    12.0 * ratio.log2()
}

pub fn ratio_of(semitones: f64) -> f64 {
    (semitones / 12.0).exp2()
}
