//! The amplitude envelope: attack, hold, decay, sustain and release.

use keyon_bank::Envelope;

use super::ramp::Ramp;
use super::time::{QUICK_RAMP_SECONDS, SampleRate};

/// What an attack of 0 takes, so as not to click.
const INSTANT_ATTACK_SECONDS: f32 = 0.0004;

/// The length and the curve of one part of an envelope.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub frames: u32,
    pub curve: f32,
}

impl Segment {
    pub fn straight(frames: u32) -> Self {
        Self { frames, curve: 0.0 }
    }
}

/// An envelope's settings at one sample rate.
#[derive(Clone, Copy, Debug)]
pub struct AdsrShape {
    pub attack: Segment,
    /// The level at the end of the attack.
    pub peak: f32,
    pub hold_frames: u32,
    pub decay: Segment,
    pub sustain: f32,
    pub release: Segment,
}

impl AdsrShape {
    pub fn new(envelope: Envelope, rate: SampleRate) -> Self {
        // A segment that is only there to hide a click stays straight.
        let segment = |seconds: f32, curve: f32| {
            if seconds < QUICK_RAMP_SECONDS {
                Segment::straight(rate.frames(QUICK_RAMP_SECONDS))
            } else {
                Segment { frames: rate.frames(seconds), curve }
            }
        };
        let attack = if envelope.attack_seconds == 0.0 {
            Segment::straight(rate.frames(INSTANT_ATTACK_SECONDS))
        } else {
            Segment { frames: rate.frames(envelope.attack_seconds), curve: envelope.attack_curve }
        };

        Self {
            attack,
            // With nothing before the sustain, the shortest ramps to 1 and back would be a click.
            peak: if envelope.settling_seconds() > 0.0 { 1.0 } else { envelope.sustain },
            hold_frames: if envelope.hold_seconds > 0.0 { rate.frames(envelope.hold_seconds) } else { 0 },
            decay: segment(envelope.decay_seconds, envelope.decay_curve),
            sustain: envelope.sustain,
            release: segment(envelope.release_seconds, envelope.release_curve),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum AdsrStage {
    Attack,
    Hold,
    /// Sustain needs no stage of its own, as a ramp stays at its target.
    DecayAndSustain,
    Release,
}

/// The running envelope of one voice.
#[derive(Clone, Copy, Debug)]
pub struct Adsr {
    shape: AdsrShape,
    stage: AdsrStage,
    segment: Segment,
    /// The level at the segment's start.
    from: f32,
    /// The level that a straight segment would have.
    line: Ramp,
}

impl Adsr {
    pub fn new(shape: AdsrShape) -> Self {
        let line = Ramp::between(0.0, shape.peak, shape.attack.frames);
        Self { shape, stage: AdsrStage::Attack, segment: shape.attack, from: 0.0, line }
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
            self.start(AdsrStage::Release, 0.0, self.shape.release);
        }
    }

    /// Ends the envelope within `frames`, however long its release is.
    pub fn cut(&mut self, frames: u32) {
        if self.stage != AdsrStage::Release || self.line.frames_left() > frames {
            self.start(AdsrStage::Release, 0.0, Segment::straight(frames));
        }
    }

    /// The present level, or during the attack the peak that it is rising to.
    pub fn coming_level(&self) -> f32 {
        if self.stage == AdsrStage::Attack { self.shape.peak } else { self.level() }
    }

    /// Whether the level has come to rest on 0.
    pub fn is_over(&self) -> bool {
        !self.line.is_moving() && self.line.value() == 0.0
    }

    /// Multiplies `samples` by the envelope's next levels.
    #[inline(always)]
    pub fn apply(&mut self, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            let (in_segment, rest) = samples.split_at_mut(self.frames_in_segment(samples.len()));
            if self.is_curving() {
                self.apply_curve(in_segment);
            } else {
                self.line.scale(in_segment);
            }
            self.start_next_if_due();
            samples = rest;
        }
    }

    /// Lets `frames` pass, as [`Self::apply`] would.
    pub fn skip(&mut self, mut frames: usize) {
        while frames > 0 {
            let in_segment = self.frames_in_segment(frames);
            self.line.skip(in_segment);
            self.start_next_if_due();
            frames -= in_segment;
        }
    }

    fn apply_curve(&mut self, samples: &mut [f32]) {
        for sample in samples {
            self.line.skip(1);
            *sample *= self.level();
        }
    }

    fn is_curving(&self) -> bool {
        self.segment.curve != 0.0 && self.line.is_moving()
    }

    fn level(&self) -> f32 {
        if !self.is_curving() {
            return self.line.value();
        }
        let progress = 1.0 - self.line.frames_left() as f32 / self.segment.frames as f32;
        self.from + (self.line.target() - self.from) * Envelope::curved(progress, self.segment.curve)
    }

    /// How many of the next `frames` pass before another segment starts.
    fn frames_in_segment(&self, frames: usize) -> usize {
        match self.stage {
            AdsrStage::Attack | AdsrStage::Hold => frames.min(self.line.frames_left() as usize),
            AdsrStage::DecayAndSustain | AdsrStage::Release => frames,
        }
    }

    fn start_next_if_due(&mut self) {
        if self.stage == AdsrStage::Attack && !self.line.is_moving() {
            self.start(AdsrStage::Hold, self.shape.peak, Segment::straight(self.shape.hold_frames));
        }
        if self.stage == AdsrStage::Hold && !self.line.is_moving() {
            self.start(AdsrStage::DecayAndSustain, self.shape.sustain, self.shape.decay);
        }
    }

    fn start(&mut self, stage: AdsrStage, target: f32, segment: Segment) {
        self.from = self.level();
        self.stage = stage;
        self.segment = segment;
        self.line = Ramp::between(self.from, target, segment.frames);
    }
}
