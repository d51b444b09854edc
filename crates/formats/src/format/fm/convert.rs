//! Turns a chip's registers into musical units, as they come out at C-4 on an NTSC Mega Drive.

use keyon_bank::{Algorithm, CurveTarget, Field, Fm, Lfo, LfoShape, Operator, Repeat, Voice, units};
use keyon_project::{FM_WAVE, Name, rounded};

use super::chip::{ChipLfo, ChipOperator, ChipPatch};

/// The envelope's unit of attenuation: a 64th of a halving.
const STEP_DB: f64 = 6.020_6 / 64.0;
const STEPS_PER_TOTAL_LEVEL: f64 = 8.0;
const STEPS_PER_SUSTAIN_LEVEL: f64 = 32.0;
/// The total level from which an operator cannot be heard.
const SILENT_TOTAL_LEVEL: u8 = 104;
const ENVELOPE_TICKS_PER_SECOND: f64 = 17_756.0;
/// The chips' number for the pitch of C-4, which key scaling adds to the rates.
const MIDDLE_C_KEY_CODE: u8 = 16;
const FASTEST_RATE: u8 = 60;
const INSTANT_ATTACK_RATE: u8 = 62;
/// An attack from silence shrinks its distance from 1,031 steps to 8.
const ATTACK_SHRINKAGE: f64 = 1_031.0 / 8.0;
/// Each detuning at C-4, before the multiple.
const DETUNE_HZ: [f64; 4] = [0.0, 0.101_6, 0.254, 0.406_4];
const COARSE_DETUNE_CENTS: [f64; 4] = [0.0, 600.0, 781.0, 950.0];
/// The bits of SSG-EG: on, and starting upside down.
const SSG_ON: u8 = 8;
const SSG_INVERTED: u8 = 4;
/// How much faster an envelope with SSG-EG falls.
const SSG_SPEED: f64 = 4.0;

// The YM2151's LFO at full depth, for each sensitivity.
const VIBRATO_CENTS: [f64; 8] = [0.0, 5.0, 10.0, 20.0, 50.0, 100.0, 400.0, 700.0];
const TREMOLO_DB: [f64; 4] = [0.0, 23.9, 47.8, 95.6];
const FULL_LFO_DEPTH: u8 = 127;
const LFO_SHAPES: [LfoShape; 4] = [LfoShape::Saw, LfoShape::Square, LfoShape::Triangle, LfoShape::Random];
const YM2151_SAMPLES_PER_SECOND: f64 = 55_930.0;

pub fn voice(patch: &ChipPatch) -> Voice<Name> {
    let fm = Fm {
        algorithm: algorithm(patch),
        feedback: fitted(Fm::FEEDBACK, f64::from(patch.feedback & 7) / f64::from(Fm::FEEDBACK_STEPS)),
        clips: true,
        operators: patch.operators.map(|chip| operator(chip.masked())),
        ..Fm::default()
    };
    let mut voice = Voice { fm, ..Voice::new(Name::from_any(FM_WAVE)) };
    if let Some(lfo) = patch.lfo {
        add_lfo(&mut voice, patch, lfo);
    }
    voice
}

/// What [`voice`] could not keep, in words for the user.
pub fn losses(patch: &ChipPatch) -> Vec<&'static str> {
    let has_tremolo = patch.tremolo_sensitivity & 3 != 0 && patch.operators.iter().any(|chip| chip.has_tremolo);
    let has_vibrato = patch.vibrato_sensitivity & 7 != 0;

    let mut losses = Vec::new();
    match patch.lfo {
        None if has_tremolo || has_vibrato => {
            losses.push("its vibrato or tremolo was left out, as the file does not say if the LFO is on, or how fast");
        }
        Some(lfo) if has_tremolo && lfo.tremolo_depth & FULL_LFO_DEPTH != 0 => {
            losses.push("its tremolo moves the volume or the brightness, not single operators");
        }
        _ => {}
    }
    let repeats_slowly =
        |chip: ChipOperator| repeat(chip.ssg_envelope).is_some() && (1..31).contains(&chip.attack_rate);
    if patch.operators.iter().any(|chip| repeats_slowly(chip.masked())) {
        losses.push("it has SSG-EG with a slow attack, which is erratic on the chip and is regular here");
    }
    if patch.has_noise {
        losses.push("its last operator plays a sine, not the YM2151's noise");
    }
    if is_silent(patch) {
        losses.push("it is silent, as it would be on the chip");
    }
    losses
}

pub fn is_silent(patch: &ChipPatch) -> bool {
    let mut carriers = patch.operators.iter().enumerate().filter(|&(index, _)| algorithm(patch).is_carrier(index));
    carriers.all(|(_, chip)| never_sounds(chip.masked()) || chip.masked().total_level >= SILENT_TOTAL_LEVEL)
}

fn algorithm(patch: &ChipPatch) -> Algorithm {
    Algorithm::new(patch.algorithm & 7).expect("three bits are an algorithm")
}

fn never_sounds(chip: ChipOperator) -> bool {
    chip.is_muted || chip.attack_rate == 0
}

fn operator(chip: ChipOperator) -> Operator {
    if never_sounds(chip) {
        return Operator::off();
    }
    let multiple = if chip.multiple == 0 { 0.5 } else { chip.multiple.into() };
    let ratio = multiple * (COARSE_DETUNE_CENTS[usize::from(chip.coarse_detune)] / 1_200.0).exp2();
    let detune_hz = DETUNE_HZ[usize::from(chip.detune.unsigned_abs())].copysign(chip.detune.into());
    let detune_cents = 1_200.0 * (1.0 + detune_hz / f64::from(CurveTarget::Pitch.field().default)).log2();

    let mut operator = Operator {
        ratio: rounded(ratio, 5),
        detune_cents: rounded(detune_cents, 3),
        level_db: fitted(Operator::LEVEL, -STEP_DB * STEPS_PER_TOTAL_LEVEL * f64::from(chip.total_level)),
        key_scaling: f32::from(1_u8 << chip.key_scale) / 8.0,
        repeat: repeat(chip.ssg_envelope),
        is_inverted: chip.ssg_envelope & (SSG_ON | SSG_INVERTED) == SSG_ON | SSG_INVERTED,
        ..Operator::default()
    };
    set_envelope(&mut operator, chip);
    operator
}

fn repeat(ssg_envelope: u8) -> Option<Repeat> {
    match ssg_envelope {
        8 | 12 => Some(Repeat::Restart),
        10 | 14 => Some(Repeat::Bounce),
        9 | 15 => Some(Repeat::Stop),
        11 | 13 => Some(Repeat::Hold),
        _ => None,
    }
}

fn set_envelope(operator: &mut Operator, chip: ChipOperator) {
    let scaled = |rate: u8| if rate == 0 { 0 } else { 2 * rate + (MIDDLE_C_KEY_CODE >> (3 - chip.key_scale)) };
    let speed = if operator.repeat.is_some() { SSG_SPEED } else { 1.0 };
    let db_per_second = |rate: u8| speed * STEP_DB * steps_per_second(scaled(rate));

    operator.attack_seconds = fitted(Operator::ATTACK, attack_seconds(scaled(chip.attack_rate)));
    let release_seconds = f64::from(Operator::RELEASE_DB) / db_per_second(2 * chip.release_rate + 1);
    operator.release_seconds = fitted(Operator::RELEASE, release_seconds);

    // With no decay rate the level stands still, and never gets to where the second decay would start.
    if chip.sustain_level > 0 && chip.decay_rate == 0 {
        return;
    }
    operator.fade_db_per_second = fitted(Operator::FADE, db_per_second(chip.sustain_rate));
    if chip.sustain_level > 0 {
        let levels = if chip.sustain_level == 15 { 31 } else { chip.sustain_level };
        let longest_fall_db = db_per_second(chip.decay_rate) * f64::from(Operator::DECAY.max);
        let fall_db = (STEP_DB * STEPS_PER_SUSTAIN_LEVEL * f64::from(levels)).min(longest_fall_db);
        operator.sustain_db = fitted(Operator::SUSTAIN, -fall_db);
        operator.decay_seconds = fitted(Operator::DECAY, fall_db / db_per_second(chip.decay_rate));
    }
}

fn steps_per_second(rate: u8) -> f64 {
    if rate == 0 {
        return 0.0;
    }
    let rate = rate.min(FASTEST_RATE);
    ENVELOPE_TICKS_PER_SECOND * f64::from(4 + rate % 4) * 2_f64.powi(i32::from(rate / 4) - 14)
}

/// Each step of an attack takes a 16th off its distance. Steps that come on one tick are added up.
fn attack_seconds(rate: u8) -> f64 {
    if rate >= INSTANT_ATTACK_RATE {
        return 0.0;
    }
    let steps_at_once = (steps_per_second(rate) / ENVELOPE_TICKS_PER_SECOND).max(1.0);
    let moves = ATTACK_SHRINKAGE.ln() / -(1.0 - steps_at_once / 16.0).ln();
    moves * steps_at_once / steps_per_second(rate)
}

fn add_lfo(voice: &mut Voice<Name>, patch: &ChipPatch, chip: ChipLfo) {
    let share = |depth: u8| f64::from(depth & FULL_LFO_DEPTH) / f64::from(FULL_LFO_DEPTH);
    let vibrato_cents = VIBRATO_CENTS[usize::from(patch.vibrato_sensitivity & 7)] * share(chip.vibrato_depth);
    let tremolo_db = TREMOLO_DB[usize::from(patch.tremolo_sensitivity & 3)] * share(chip.tremolo_depth);
    let step = f64::from(16 + (chip.speed & 15)) * f64::from(1_u32 << (chip.speed >> 4));

    let mut lfo = Lfo {
        shape: LFO_SHAPES[usize::from(chip.wave & 3)],
        is_free: true,
        rate_hz: fitted(Lfo::RATE, YM2151_SAMPLES_PER_SECOND * step / f64::from(1_u32 << 30)),
        pitch_cents: fitted(Lfo::PITCH, vibrato_cents),
        ..Lfo::default()
    };
    for (index, _) in patch.operators.iter().enumerate().filter(|(_, chip)| chip.has_tremolo) {
        if voice.fm.algorithm.is_carrier(index) {
            lfo.volume = fitted(Lfo::VOLUME, (1.0 - units::gain_from_db(-tremolo_db as f32)).into());
        } else {
            // The chip's tremolo only dips, and the LFO swings both ways.
            lfo.brightness_db = fitted(Lfo::BRIGHTNESS, tremolo_db / 2.0);
            voice.fm.brightness_db = 0.0 - lfo.brightness_db;
        }
    }
    if lfo.moves_anything() {
        voice.lfo = lfo;
    }
}

/// A value with few enough digits to be read, within its field's range.
fn fitted(field: Field, value: f64) -> f32 {
    field.clamp(rounded(value, 4))
}
