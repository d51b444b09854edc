//! Reads Bfxr's sounds: the list of numbers of the first program, and the JSON of Bfxr2.

mod convert;

use keyon_project::Name;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::SfxrError;
use crate::format::Imported;

/// The program that a sound is from. They differ in their waves, their jumps and their repeat.
#[derive(Clone, Copy, Default, PartialEq)]
enum Generation {
    First,
    #[default]
    Second,
}

/// Declares each slider with its key in JSON, its default and its range, in the order of the list.
macro_rules! sliders {
    ($($name:ident: $key:literal = $default:literal in $least:literal..=$most:literal,)+) => {
        #[derive(Deserialize)]
        #[serde(default)]
        struct BfxrSliders {
            #[serde(skip)]
            generation: Generation,
            $(#[serde(rename = $key)] $name: f64,)+
            #[serde(flatten)]
            other_keys: Map<String, Value>,
        }

        const SLIDER_COUNT: usize = [$($key),+].len();

        impl Default for BfxrSliders {
            fn default() -> Self {
                Self { generation: Generation::default(), $($name: $default,)+ other_keys: Map::new() }
            }
        }

        impl BfxrSliders {
            fn from_list([$($name),+]: [f64; SLIDER_COUNT]) -> Self {
                Self { generation: Generation::First, $($name,)+ other_keys: Map::new() }
            }

            fn clamped(self) -> Self {
                Self { $($name: self.$name.clamp($least, $most),)+ ..self }
            }
        }
    };
}

sliders! {
    wave_type: "waveType" = 0.0 in 0.0..=255.0,
    volume: "masterVolume" = 0.5 in 0.0..=1.0,
    attack: "attackTime" = 0.0 in 0.0..=1.0,
    sustain: "sustainTime" = 0.3 in 0.01..=1.0,
    punch: "sustainPunch" = 0.0 in 0.0..=1.0,
    decay: "decayTime" = 0.4 in 0.0..=1.0,
    compression: "compressionAmount" = 0.0 in 0.0..=1.0,
    frequency: "frequency_start" = 0.3 in 0.0..=1.0,
    frequency_limit: "min_frequency_relative_to_starting_frequency" = 0.0 in 0.0..=1.0,
    slide: "frequency_slide" = 0.0 in -1.0..=1.0,
    acceleration: "frequency_acceleration" = 0.0 in -1.0..=1.0,
    vibrato_depth: "vibratoDepth" = 0.0 in 0.0..=1.0,
    vibrato_speed: "vibratoSpeed" = 0.0 in 0.0..=1.0,
    overtones: "overtones" = 0.0 in 0.0..=1.0,
    overtone_falloff: "overtoneFalloff" = 0.0 in 0.0..=1.0,
    jump_repeat: "pitch_jump_repeat_speed" = 0.0 in 0.0..=1.0,
    first_jump: "pitch_jump_amount" = 0.0 in -1.0..=1.0,
    first_jump_time: "pitch_jump_onset_percent" = 0.0 in 0.0..=1.0,
    second_jump: "pitch_jump_2_amount" = 0.0 in -1.0..=1.0,
    second_jump_time: "pitch_jump_onset2_percent" = 0.0 in 0.0..=1.0,
    duty: "squareDuty" = 0.0 in 0.0..=1.0,
    duty_sweep: "dutySweep" = 0.0 in -1.0..=1.0,
    repeat: "repeatSpeed" = 0.0 in 0.0..=1.0,
    flanger_offset: "flangerOffset" = 0.0 in -1.0..=1.0,
    flanger_sweep: "flangerSweep" = 0.0 in -1.0..=1.0,
    low_pass: "lpFilterCutoff" = 1.0 in 0.0..=1.0,
    low_pass_sweep: "lpFilterCutoffSweep" = 0.0 in -1.0..=1.0,
    resonance: "lpFilterResonance" = 0.0 in 0.0..=1.0,
    high_pass: "hpFilterCutoff" = 0.0 in 0.0..=1.0,
    high_pass_sweep: "hpFilterCutoffSweep" = 0.0 in -1.0..=1.0,
    crush: "bitCrush" = 0.0 in 0.0..=1.0,
    crush_sweep: "bitCrushSweep" = 0.0 in -1.0..=1.0,
}

#[derive(Deserialize)]
struct JsonFile {
    synth_type: String,
    params: BfxrSliders,
}

/// Whether a JSON object is a sound of Bfxr2.
pub fn is_sound(object: &Map<String, Value>) -> bool {
    object.get("synth_type").is_some_and(Value::is_string)
}

pub fn import_json(name: &Name, text: &str) -> Result<Imported, SfxrError> {
    let file: JsonFile =
        serde_json::from_str(text).map_err(|source| SfxrError::OtherJson { program: "Bfxr", source })?;
    if file.synth_type != "Bfxr" {
        return Err(SfxrError::OtherSynth(file.synth_type));
    }
    import(name, file.params)
}

/// Whether a text starts as a list does, with a wave's number and enough commas.
pub fn is_list(text: &str) -> bool {
    let mut items = text.trim().split(',');
    items.next().is_some_and(|wave| wave.len() <= 2 && wave.bytes().all(|digit| digit.is_ascii_digit()))
        && items.nth(SLIDER_COUNT - 2).is_some()
}

/// Reads a list, in which nothing stands for 0. The names of locked sliders follow the numbers.
pub fn import_list(name: &Name, text: &str) -> Result<Imported, SfxrError> {
    if text.contains('|') {
        return Err(SfxrError::BfxrMix);
    }
    let mut values = Vec::new();
    for (index, item) in text.split(',').map(str::trim).take(SLIDER_COUNT).enumerate() {
        let value = if item.is_empty() { Some(0.0) } else { item.parse::<f64>().ok() };
        values.push(value.filter(|value| value.is_finite()).ok_or(SfxrError::NotANumber { slider: index + 1 })?);
    }
    let values = values
        .try_into()
        .map_err(|values: Vec<f64>| SfxrError::BfxrCutShort { values: values.len(), expected: SLIDER_COUNT })?;
    import(name, BfxrSliders::from_list(values))
}

fn import(name: &Name, sliders: BfxrSliders) -> Result<Imported, SfxrError> {
    let sliders = sliders.clamped();
    let mut converted = convert::sound(&sliders)?;
    converted.leave_out_keys(sliders.other_keys.keys());
    Ok(converted.imported(name))
}
