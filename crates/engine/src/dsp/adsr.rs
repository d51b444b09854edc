use super::ramp::Ramp;
use super::{QUICK_RAMP_SECONDS, SampleRate};
use keyon_bank::Envelope;

/// What an attack of 0 takes, so as not to click.
const PLAIN_ATTACK_SECONDS: f32 = 0.0004;

#[derive(Clone, Copy, Debug)]
pub struct AdsrShape {
    pub attack_frames: u32,
    pub peak: f32,
    pub decay_frames: u32,
    pub sustain: f32,
    pub release_frames: u32,
}

impl AdsrShape {
    pub fn new(envelope: Envelope, rate: SampleRate) -> Self {
        // With neither attack nor decay, the shortest ramps to 1 and back would be a tick.
        let starts_at_sustain = envelope.attack_seconds == 0.0 && envelope.decay_seconds == 0.0;
        Self {
            attack_frames: rate.frames(if envelope.attack_seconds == 0.0 {
                PLAIN_ATTACK_SECONDS
            } else {
                envelope.attack_seconds
            }),
            peak: if starts_at_sustain { envelope.sustain } else { 1.0 },
            decay_frames: rate.frames(envelope.decay_seconds.max(QUICK_RAMP_SECONDS)),
            sustain: envelope.sustain,
            release_frames: rate.frames(envelope.release_seconds.max(QUICK_RAMP_SECONDS)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Attack,
    DecayAndSustain,
    Release,
}

#[derive(Clone, Copy, Debug)]
pub struct Adsr {
    shape: AdsrShape,
    stage: Stage,
    level: Ramp,
}

impl Adsr {
    pub fn new(shape: AdsrShape) -> Self {
        let mut level = Ramp::at(0.0);
        level.head_for(shape.peak, shape.attack_frames);
        Self { shape, stage: Stage::Attack, level }
    }

    /// As it would be after being held this long.
    pub fn held_for(shape: AdsrShape, frames: u64) -> Self {
        let mut adsr = Self::new(shape);
        adsr.skip(frames.min(u32::MAX.into()) as usize);
        adsr
    }

    pub fn skip(&mut self, frames: usize) {
        let attack_frames = frames.min(self.attack_frames_left());
        self.level.skip(attack_frames);
        self.decay_after_attack();
        self.level.skip(frames - attack_frames);
    }

    fn attack_frames_left(&self) -> usize {
        if self.stage == Stage::Attack { self.level.frames_left() as usize } else { 0 }
    }

    pub fn release(&mut self) {
        if self.stage != Stage::Release {
            self.stage = Stage::Release;
            self.level.head_for(0.0, self.shape.release_frames);
        }
    }

    /// Ends within `frames`, however long the release is.
    pub fn cut(&mut self, frames: u32) {
        if self.stage != Stage::Release || self.level.frames_left() > frames {
            self.stage = Stage::Release;
            self.level.head_for(0.0, frames);
        }
    }

    /// During the attack, its peak.
    pub fn coming_level(&self) -> f32 {
        if self.stage == Stage::Attack { self.shape.peak } else { self.level.value() }
    }

    pub fn is_over(&self) -> bool {
        self.level.frames_left() == 0 && self.level.value() == 0.0
    }

    #[inline(always)]
    pub fn apply(&mut self, samples: &mut [f32]) {
        let (attack, rest) = samples.split_at_mut(samples.len().min(self.attack_frames_left()));
        self.level.scale(attack);
        self.decay_after_attack();
        self.level.scale(rest);
    }

    fn decay_after_attack(&mut self) {
        if self.stage == Stage::Attack && self.level.frames_left() == 0 {
            self.stage = Stage::DecayAndSustain;
            self.level.head_for(self.shape.sustain, self.shape.decay_frames);
        }
    }
}
