//! Turns a module's sample into a drawn wave, if it is a single cycle, or else into one of Keyon's samples.

use std::sync::Arc;

use keyon_bank::limits::{KEYS, RECORDING_RATES, WAVE_STEPS};
use keyon_bank::{LoopStyle, Sample, Tone, units};
use keyon_project::{Name, Project};

use super::model::ModuleSample;
use crate::format::audio::FULL_SCALE_16_BIT;
use crate::format::tracker::pitch::semitones_of;

/// The frames before a loop are no attack worth keeping if they are no more than this, or than the loop.
const LEAD_IN_FRAMES: usize = 16;
const FULL_SCALE_8_BIT: f64 = 128.0;

/// A sample as the project has it.
#[derive(Clone)]
pub struct Wave {
    pub name: Name,
    /// What an instrument needs to play it at its own pitch and level.
    pub transpose_semitones: f64,
    pub gain: f64,
    /// Its highest level, where full scale is 1.
    pub peak: f64,
    pub is_drawn: bool,
}

/// Adds a sample that plays at its own rate on `base_key`.
pub fn add_wave(project: &mut Project, name: &Name, source: &ModuleSample, base_key: i32) -> Wave {
    let taken: Vec<Name> = project.wave_names().collect();
    let name = name.made_unique(&taken);

    if let Some(cycle) = single_cycle(source) {
        let cycle_hz = source.rate_hz / cycle.len() as f64;
        let transpose_semitones = semitones_of(cycle_hz / units::key_hz(base_key.into()));
        if Tone::TRANSPOSE.check(transpose_semitones as f32).is_ok() {
            let (steps, gain) = eight_bit_steps(&cycle);
            project.waves.insert(name.clone(), steps);
            return Wave { name, transpose_semitones, gain, peak: peak_of(&cycle), is_drawn: true };
        }
    }

    // A rate that is out of range moves by octaves, and the root key with it.
    let mut rate_hz = source.rate_hz;
    let mut root_key = base_key;
    while rate_hz < f64::from(*RECORDING_RATES.start()) {
        rate_hz *= 2.0;
        root_key += 12;
    }
    while rate_hz > f64::from(*RECORDING_RATES.end()) {
        rate_hz /= 2.0;
        root_key -= 12;
    }
    let kept_root = root_key.clamp((*KEYS.start()).into(), (*KEYS.end()).into());

    let sample = Sample {
        loop_frames: source.loop_frames.as_ref().map(|frames| frames.start as u32..frames.end as u32),
        loop_style: if source.is_back_and_forth && source.loop_frames.is_some() {
            LoopStyle::BackAndForth
        } else {
            LoopStyle::Jump
        },
        ..Sample::new(Arc::clone(&source.frames), rate_hz.round() as u32, kept_root as u8)
    };
    project.samples.insert(name.clone(), Arc::new(sample));
    Wave {
        name,
        transpose_semitones: (kept_root - root_key).into(),
        gain: 1.0,
        peak: peak_of(&source.frames),
        is_drawn: false,
    }
}

/// The frames that a sample repeats, if they fit a drawn wave and are about all that it plays.
fn single_cycle(source: &ModuleSample) -> Option<Vec<i16>> {
    let looped = source.loop_frames.clone()?;
    if looped.start > LEAD_IN_FRAMES.max(looped.len()) || looped.len() > *WAVE_STEPS.end() {
        return None;
    }
    let mut cycle = source.frames[looped.clone()].to_vec();
    if source.is_back_and_forth {
        cycle.extend(source.frames[looped].iter().rev());
    }
    // Trackers loop a few silent frames to end a sample.
    let is_flat = cycle.iter().all(|&frame| frame == cycle[0]);
    (WAVE_STEPS.contains(&cycle.len()) && !is_flat).then_some(cycle)
}

/// A cycle's steps, and the gain that brings them back to its level. One of 8 bits keeps its values.
fn eight_bit_steps(cycle: &[i16]) -> (Arc<[i8]>, f64) {
    let is_eight_bit = cycle.iter().all(|frame| frame % 256 == 0);
    let gain = if is_eight_bit { 1.0 } else { peak_of(cycle) };
    let step = |&frame: &i16| (FULL_SCALE_8_BIT * level_of(frame) / gain).round() as i8;
    (cycle.iter().map(step).collect(), gain)
}

fn level_of(frame: i16) -> f64 {
    f64::from(frame) / f64::from(FULL_SCALE_16_BIT)
}

fn peak_of(frames: &[i16]) -> f64 {
    frames.iter().map(|&frame| level_of(frame).abs()).fold(0.0, f64::max)
}
