//! Bakes a place in 3D into audio, by giving it to the engine as a game's own.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use keyon_engine::{Bank, Error, Feed, Handle, Renderer, Source, StreamId};

use crate::format::audio::StereoFrame;

/// The source is moved once in this many frames.
const STEP_FRAMES: usize = 256;
/// The head makes some pitches louder. This keeps them under the engine's limit until the export's own gain.
const HEADROOM: f32 = 8.0;
/// By this share an orbit's speed may change so that it fits a loop.
const ORBIT_TOLERANCE: f64 = 0.02;
const MOST_PASSES_IN_ORBIT: u64 = 65_535;

/// Where a listener with headphones hears exported audio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpatialPlacement {
    /// A fixed place, in metres: right, up and ahead.
    At([f32; 3]),
    /// A level circle at 1 m, from ahead and then to the right.
    Orbit { turns_per_second: f64 },
}

/// A placement that comes back to its start after a whole number of passes of a loop.
pub(super) struct LoopFit {
    pub passes: u64,
    pub placement: SpatialPlacement,
}

impl SpatialPlacement {
    /// The range of each coordinate of a fixed place.
    pub const METRES: RangeInclusive<f32> = -250.0..=250.0;
    /// The range of an orbit's speed, in either direction.
    pub const TURNS_PER_SECOND: RangeInclusive<f64> = 0.01..=20.0;

    /// Finds the fewest passes of a loop in which an orbit nearly closes, and changes its speed so that it does.
    pub(super) fn fit_to_loop(self, pass_seconds: f64) -> LoopFit {
        let unchanged = LoopFit { passes: 1, placement: self };
        let Self::Orbit { turns_per_second } = self else { return unchanged };

        for passes in 1..=MOST_PASSES_IN_ORBIT {
            let turns = passes as f64 * pass_seconds * turns_per_second;
            if turns == 0.0 {
                break;
            }
            if (turns.round() - turns).abs() <= ORBIT_TOLERANCE * turns.abs() {
                let placement = Self::Orbit { turns_per_second: turns_per_second * turns.round() / turns };
                return LoopFit { passes, placement };
            }
        }
        unchanged
    }

    fn source_at(self, seconds: f64) -> Source {
        match self {
            Self::At(position) => Source::new(position),
            Self::Orbit { turns_per_second } => {
                let (right, ahead) = (TAU * turns_per_second * seconds).sin_cos();
                Source::new([right as f32, 0.0, ahead as f32])
            }
        }
    }
}

/// An engine of its own that plays nothing but the audio that it is given, from a [`SpatialPlacement`].
pub(super) struct Binaural {
    placement: SpatialPlacement,
    handle: Handle,
    renderer: Renderer,
    stream: StreamId,
    rate_hz: u32,
    frames_done: u64,
}

impl Binaural {
    /// How long the ears go on hearing what has ended.
    pub const TAIL_MILLISECONDS: u64 = 3;

    pub fn new(placement: SpatialPlacement, rate_hz: u32) -> Result<Self, Error> {
        let (mut handle, renderer) = keyon_engine::open(&Bank::default(), rate_hz)?;
        let stream = handle.open_stream(placement.source_at(0.0))?;
        Ok(Self { placement, handle, renderer, stream, rate_hz, frames_done: 0 })
    }

    pub fn is_silent(&self) -> bool {
        self.handle.is_silent()
    }

    /// Replaces `frames` with what the ears hear of them.
    pub fn process(&mut self, mut frames: &mut [StereoFrame]) {
        while !frames.is_empty() {
            let frames_into_step = (self.frames_done % STEP_FRAMES as u64) as usize;
            if frames_into_step == 0 {
                self.move_source();
            }
            let length = frames.len().min(STEP_FRAMES - frames_into_step);
            let (in_step, rest) = frames.split_at_mut(length);
            self.process_within_step(in_step.as_flattened_mut());
            self.frames_done += length as u64;
            frames = rest;
        }
    }

    fn move_source(&mut self) {
        let source = self.placement.source_at(self.frames_done as f64 / f64::from(self.rate_hz));
        self.handle.place_stream(self.stream, source).expect("the stream is open, and its queue is emptied");
    }

    fn process_within_step(&mut self, samples: &mut [f32]) {
        let mut input = [0.0; 2 * STEP_FRAMES];
        for (lowered, sample) in input.iter_mut().zip(samples.iter()) {
            *lowered = sample / HEADROOM;
        }
        self.renderer.render_with(samples, [Feed::stereo(self.stream, &input)]);
        for sample in samples {
            *sample *= HEADROOM;
        }
    }
}
