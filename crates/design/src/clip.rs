//! A recording as it is analysed: cut to where it sounds, and at one rate and level.

use std::f32::consts::TAU;
use std::ops::Range;

use keyon_bank::Sample;
use keyon_engine::authoring::RateConverter;

use crate::extremes::Extremes;
use crate::kind::SoundKind;
use crate::preview::{Rendering, energy};

const FULL_SCALE: f32 = 32_768.0;
/// A recording with no higher peak holds only the dither of 16 bits.
const QUIETEST_PEAK: f32 = 2.5 / FULL_SCALE;
/// The cutoff of the high-pass that removes an offset.
const OFFSET_CUTOFF_HZ: f32 = 10.0;
/// Levels are followed in blocks of this length.
const BLOCK_SECONDS: f32 = 0.005;

// Powers, as shares of the loudest block's.
/// The sound proper reaches this: -15 dB.
const BODY_SHARE: f32 = 0.03;
/// What is over this belongs to the sound, even after a gap: -35 dB.
const PART_SHARE: f32 = 3e-4;
/// The sound ends where it falls under this: -50 dB.
const EDGE_SHARE: f32 = 1e-5;

// The same two, as multiples of the room's power.
const PART_OVER_ROOM: f32 = 10.0;
const EDGE_OVER_ROOM: f32 = 2.5;

/// The blocks that tell the room's noise from a sound that swells, and from one that dies away.
const FEWEST_LEADING_BLOCKS: usize = 4;
const FEWEST_TRAILING_BLOCKS: usize = 20;
const MOST_ROOM_BLOCKS: usize = 100;
/// The most by which the powers of the two halves of a room's noise differ.
const STEADY_RATIO: f32 = 1.7;

/// The part of a recording that sounds.
pub struct Clip {
    /// The frames at [`Self::RATE_HZ`], as loud as a generated sound.
    pub samples: Vec<f32>,
    /// A stretch of the room's noise at the same rate and gain, if the recording has one.
    pub(crate) room_noise: Vec<f32>,
    /// The time in the recording at which the clip starts.
    pub start_seconds: f32,
}

/// Why a recording is of no use.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ClipError {
    #[error("the recording is silent")]
    Silent,
    #[error("the recording sounds for {seconds:.1} s; cut it to {most_seconds} s or less")]
    TooLong { seconds: f32, most_seconds: f32 },
}

impl Clip {
    /// The rate holds all that tells one timbre from another, and renders faster than the usual ones.
    pub const RATE_HZ: u32 = 32_000;

    pub fn of_sample(sample: &Sample, most_seconds: f32) -> Result<Self, ClipError> {
        let samples: Vec<f32> = sample.frames.iter().map(|&frame| f32::from(frame) / FULL_SCALE).collect();
        Self::new(&samples, sample.rate_hz, most_seconds)
    }

    /// Finds the sound in a recording. It may last `most_seconds`, without the silence around it.
    pub fn new(recorded: &[f32], rate_hz: u32, most_seconds: f32) -> Result<Self, ClipError> {
        let first = recorded.iter().position(|&sample| sample != 0.0).ok_or(ClipError::Silent)?;
        let last = recorded.iter().rposition(|&sample| sample != 0.0).ok_or(ClipError::Silent)?;
        let block_frames = (BLOCK_SECONDS * rate_hz as f32).round() as usize;
        let samples = &recorded[first..=last];
        let samples = without_offset(samples, resting_level(samples, block_frames), rate_hz);
        if Extremes::of(&samples).peak() <= QUIETEST_PEAK {
            return Err(ClipError::Silent);
        }

        let levels = BlockLevels::of(&samples, block_frames);
        let frames_of =
            |blocks: Range<usize>| blocks.start * block_frames..samples.len().min(blocks.end * block_frames);
        let mut sounding = frames_of(levels.sounding_blocks());
        sounding.start += levels.frames_before_onset(&samples[sounding.clone()], block_frames);

        let seconds = sounding.len() as f32 / rate_hz as f32;
        // Blocks are coarse, and a recording of just the limit must pass.
        if seconds > most_seconds + BLOCK_SECONDS {
            return Err(ClipError::TooLong { seconds, most_seconds });
        }
        let start_seconds = (first + sounding.start) as f32 / rate_hz as f32;
        let convert = |frames: Range<usize>| -> Vec<f32> {
            RateConverter::convert(samples[frames].iter().copied(), rate_hz, Self::RATE_HZ).collect()
        };
        Self { samples: convert(sounding), room_noise: convert(frames_of(levels.room_blocks)), start_seconds }
            .levelled()
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / Self::RATE_HZ as f32
    }

    fn levelled(mut self) -> Result<Self, ClipError> {
        const HIGHEST_PEAK: f32 = 0.9;
        let peak = Extremes::of(&self.samples).peak();
        if peak == 0.0 {
            return Err(ClipError::Silent);
        }
        let loudness_db = Rendering { rate_hz: Self::RATE_HZ, mono: self.samples.clone(), peak }.loudness_db();
        let gain = keyon_bank::units::gain_from_db(SoundKind::LOUDNESS_DB - loudness_db).min(HIGHEST_PEAK / peak);
        for sample in self.samples.iter_mut().chain(&mut self.room_noise) {
            *sample *= gain;
        }
        Ok(self)
    }
}

/// The level that a recording rests at: the mean of whichever of its ends moves less.
fn resting_level(samples: &[f32], block_frames: usize) -> f32 {
    let frames = block_frames.min(samples.len());
    let swing = |end: &[f32]| {
        let Extremes { low, high } = Extremes::of(end);
        high - low
    };
    let (start, end) = (&samples[..frames], &samples[samples.len() - frames..]);
    mean(if swing(start) < swing(end) { start } else { end })
}

/// Removes an offset, which is first taken to be `offset`, and what drifts too slowly to be heard.
pub(crate) fn without_offset(samples: &[f32], mut offset: f32, rate_hz: u32) -> Vec<f32> {
    let smoothing = TAU * OFFSET_CUTOFF_HZ / rate_hz as f32;
    let high_pass = |&sample: &f32| {
        offset += smoothing * (sample - offset);
        sample - offset
    };
    samples.iter().map(high_pass).collect()
}

/// The power of each block of a recording, and where it has only the room's noise.
struct BlockLevels {
    powers: Vec<f32>,
    peak: f32,
    room_blocks: Range<usize>,
    room_power: f32,
}

impl BlockLevels {
    fn of(samples: &[f32], block_frames: usize) -> Self {
        let powers: Vec<f32> = samples.chunks(block_frames).map(|block| energy(block) / block_frames as f32).collect();
        let peak = powers.iter().copied().fold(0.0, f32::max);
        let is_quiet = |power: &&f32| **power < BODY_SHARE * peak;

        // Only the outer half of each quiet end is taken, as the sound's own edges reach into the rest.
        let leading = (powers.iter().take_while(is_quiet).count() / 2).min(MOST_ROOM_BLOCKS);
        let trailing = (powers.iter().rev().take_while(is_quiet).count() / 2).min(MOST_ROOM_BLOCKS);
        let ends =
            [(0..leading, FEWEST_LEADING_BLOCKS), (powers.len() - trailing..powers.len(), FEWEST_TRAILING_BLOCKS)];
        let steady_ends =
            ends.into_iter().filter(|(blocks, fewest)| blocks.len() >= *fewest && is_steady(&powers[blocks.clone()]));

        let with_power = steady_ends.map(|(blocks, _)| (mean(&powers[blocks.clone()]), blocks));
        let (room_power, room_blocks) = with_power.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        Self { powers, peak, room_blocks, room_power }
    }

    fn edge_power(&self) -> f32 {
        (EDGE_SHARE * self.peak).max(EDGE_OVER_ROOM * self.room_power)
    }

    fn sounding_blocks(&self) -> Range<usize> {
        let part_power = (PART_SHARE * self.peak).max(PART_OVER_ROOM * self.room_power);
        let first = self.powers.iter().position(|&power| power >= part_power).unwrap_or(0);
        let last = self.powers.iter().rposition(|&power| power >= part_power).unwrap_or(0);

        let is_heard = |power: &&f32| **power > self.edge_power();
        let swelling = self.powers[..first].iter().rev().take_while(is_heard).count();
        let fading = self.powers[last + 1..].iter().take_while(is_heard).count();
        first - swelling..last + 1 + fading
    }

    /// The frames at the start of the first sounding block that are still the room's.
    fn frames_before_onset(&self, samples: &[f32], block_frames: usize) -> usize {
        const NOISE_CREST: f32 = 2.0;
        let edge_level = NOISE_CREST * self.edge_power().sqrt();
        samples.iter().take(block_frames).position(|sample| sample.abs() > edge_level).unwrap_or(0)
    }
}

fn mean(powers: &[f32]) -> f32 {
    powers.iter().sum::<f32>() / powers.len() as f32
}

fn is_steady(powers: &[f32]) -> bool {
    let (early, late) = powers.split_at(powers.len() / 2);
    mean(early) <= STEADY_RATIO * mean(late) && mean(late) <= STEADY_RATIO * mean(early)
}
