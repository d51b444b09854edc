//! The amplitude envelope: attack, decay, sustain and release, in straight lines.

use keyon_bank::Envelope;

use super::ramp::Ramp;
use super::time::{QUICK_RAMP_SECONDS, SampleRate};

/// What an attack of 0 takes, so as not to click.
const INSTANT_ATTACK_SECONDS: f32 = 0.0004;

/// An envelope's settings at one sample rate.
#[derive(Clone, Copy, Debug)]
pub struct AdsrShape {
    pub attack_frames: u32,
    /// The level at the end of the attack.
    pub peak: f32,
    pub decay_frames: u32,
    pub sustain: f32,
    pub release_frames: u32,
}

impl AdsrShape {
    pub fn new(envelope: Envelope, rate: SampleRate) -> Self {
        let has_attack = envelope.attack_seconds != 0.0;
        let has_decay = envelope.decay_seconds != 0.0;
        let attack_seconds = if has_attack { envelope.attack_seconds } else { INSTANT_ATTACK_SECONDS };

        Self {
            attack_frames: rate.frames(attack_seconds),
            // With neither attack nor decay, the shortest ramps to 1 and back would be a click.
            peak: if has_attack || has_decay { 1.0 } else { envelope.sustain },
            decay_frames: rate.frames(envelope.decay_seconds.max(QUICK_RAMP_SECONDS)),
            sustain: envelope.sustain,
            release_frames: rate.frames(envelope.release_seconds.max(QUICK_RAMP_SECONDS)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum AdsrStage {
    Attack,
    /// Sustain needs no stage of its own, as a ramp stays at its target.
    DecayAndSustain,
    Release,
}

/// The running envelope of one voice.
#[derive(Clone, Copy, Debug)]
pub struct Adsr {
    shape: AdsrShape,
    stage: AdsrStage,
    level: Ramp,
}

impl Adsr {
    pub fn new(shape: AdsrShape) -> Self {
        let level = Ramp::between(0.0, shape.peak, shape.attack_frames);
        Self { shape, stage: AdsrStage::Attack, level }
    }

    /// The envelope as it would be after its key had been held for `frames`.
    pub fn held_for(shape: AdsrShape, frames: u64) -> Self {
        let mut adsr = Self::new(shape);
        adsr.skip(frames.min(u32::MAX.into()) as usize);
        adsr
    }

    /// Starts the release, unless it is under way.
    pub fn release(&mut self) {
        if self.stage != AdsrStage::Release {
            self.stage = AdsrStage::Release;
            self.level.head_for(0.0, self.shape.release_frames);
        }
    }

    /// Ends the envelope within `frames`, however long its release is.
    pub fn cut(&mut self, frames: u32) {
        if self.stage != AdsrStage::Release || self.level.frames_left() > frames {
            self.stage = AdsrStage::Release;
            self.level.head_for(0.0, frames);
        }
    }

    /// The present level, or during the attack the peak that it is rising to.
    pub fn coming_level(&self) -> f32 {
        if self.stage == AdsrStage::Attack { self.shape.peak } else { self.level.value() }
    }

    /// Whether the level has come to rest on 0.
    pub fn is_over(&self) -> bool {
        !self.level.is_moving() && self.level.value() == 0.0
    }

    /// Multiplies `samples` by the envelope's next levels.
    #[inline(always)]
    pub fn apply(&mut self, samples: &mut [f32]) {
        let attack_frames = samples.len().min(self.attack_frames_left());
        let (attack, rest) = samples.split_at_mut(attack_frames);
        self.level.scale(attack);
        self.start_decay_if_due();
        self.level.scale(rest);
    }

    /// Lets `frames` pass, as [`Self::apply`] would.
    pub fn skip(&mut self, frames: usize) {
        let attack_frames = frames.min(self.attack_frames_left());
        self.level.skip(attack_frames);
        self.start_decay_if_due();
        self.level.skip(frames - attack_frames);
    }

    fn attack_frames_left(&self) -> usize {
        if self.stage == AdsrStage::Attack { self.level.frames_left() as usize } else { 0 }
    }

    fn start_decay_if_due(&mut self) {
        if self.stage == AdsrStage::Attack && !self.level.is_moving() {
            self.stage = AdsrStage::DecayAndSustain;
            self.level.head_for(self.shape.sustain, self.shape.decay_frames);
        }
    }
}
