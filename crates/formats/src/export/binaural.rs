//! Bakes a place in 3D into audio, by giving it to the engine as a game's own.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use keyon_engine::{Bank, Error, Feed, Handle, Renderer, Source, StreamId};

const STEP_FRAMES: usize = 256;
/// The head makes some pitches louder. This keeps them under the engine's limit until the export's own gain.
const HEADROOM: f32 = 8.0;
/// By this share an orbit's speed may change so that it fits a loop.
const ORBIT_TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// In metres: right, up and ahead.
    At([f32; 3]),
    /// Level at 1 m, from ahead and then to the right.
    Orbit { turns_per_second: f64 },
}

impl Placement {
    pub const METRES: RangeInclusive<f32> = -250.0..=250.0;
    /// In either direction.
    pub const TURNS_PER_SECOND: RangeInclusive<f64> = 0.01..=20.0;

    /// The fewest passes of a loop in which it comes back to its start, and what does so exactly.
    pub fn fitted_to(self, pass_seconds: f64) -> (u64, Self) {
        let Self::Orbit { turns_per_second } = self else { return (1, self) };
        let turns = |passes: u64| passes as f64 * pass_seconds * turns_per_second;
        let fits =
            |&passes: &u64| (turns(passes).round() - turns(passes)).abs() <= ORBIT_TOLERANCE * turns(passes).abs();
        (1..=u64::from(u16::MAX)).find(fits).filter(|&passes| turns(passes) != 0.0).map_or((1, self), |passes| {
            (passes, Self::Orbit { turns_per_second: turns_per_second * turns(passes).round() / turns(passes) })
        })
    }

    fn source(self, seconds: f64) -> Source {
        match self {
            Self::At(position) => Source::new(position),
            Self::Orbit { turns_per_second } => {
                let (right, ahead) = (TAU * turns_per_second * seconds).sin_cos();
                Source::new([right as f32, 0.0, ahead as f32])
            }
        }
    }
}

pub struct Binaural {
    placement: Placement,
    handle: Handle,
    renderer: Renderer,
    stream: StreamId,
    rate_hz: u32,
    frames_done: u64,
}

impl Binaural {
    /// How long the ears go on hearing what has ended.
    pub const TAIL_MILLISECONDS: u64 = 3;

    pub fn new(placement: Placement, rate_hz: u32) -> Result<Self, Error> {
        let (mut handle, renderer) = keyon_engine::open(&Bank::default(), rate_hz)?;
        let stream = handle.open_stream(placement.source(0.0))?;
        Ok(Self { placement, handle, renderer, stream, rate_hz, frames_done: 0 })
    }

    pub fn is_silent(&self) -> bool {
        self.handle.is_silent()
    }

    pub fn process(&mut self, mut frames: &mut [[f32; 2]]) {
        while !frames.is_empty() {
            let into_step = (self.frames_done % STEP_FRAMES as u64) as usize;
            if into_step == 0 {
                let source = self.placement.source(self.frames_done as f64 / f64::from(self.rate_hz));
                self.handle.place_stream(self.stream, source).expect("the stream is open, and its queue is emptied");
            }
            let (part, rest) = frames.split_at_mut(frames.len().min(STEP_FRAMES - into_step));
            let (samples, mut given) = (part.as_flattened_mut(), [0.0; 2 * STEP_FRAMES]);
            given.iter_mut().zip(&*samples).for_each(|(given, sample)| *given = sample / HEADROOM);
            self.renderer.render_with(samples, [Feed::stereo(self.stream, &given)]);
            samples.iter_mut().for_each(|sample| *sample *= HEADROOM);
            self.frames_done += part.len() as u64;
            frames = rest;
        }
    }
}
