//! Turns jfxr's values into a sound. The formulas are measured properties of jfxr 0.13.

use std::f64::consts::{PI, TAU};

use keyon_bank::{Crush, CurveTarget, Flanger, Jump, Lfo, Timing, Vibrato};
use keyon_engine::authoring::IntoBank;
use keyon_project::compile::compile_project;
use keyon_project::{Curves, Name, Sound, rounded};

use super::{Parameters, Waveform, filters};
use crate::format::sfxr::convert::cycle::{self, DrawnCycle, Overtones};
use crate::format::sfxr::convert::envelope::{self, EnvelopeTimes};
use crate::format::sfxr::convert::units::fitted;
use crate::format::sfxr::convert::{LAYER_AMPLITUDE, curves, set_amplitude};
use crate::format::sfxr::converted::Converted;
use crate::format::sfxr::error::SfxrError;

/// A pitch that falls further is held here.
const LOWEST_HZ: f64 = 2.0;
/// jfxr's noise takes 2 values in each cycle, and Keyon's 32.
const NOISE_PITCH_RATIO: f64 = 2.0 / 32.0;
/// A tremolo of no more cycles becomes part of the volume curve, which starts at the right phase.
const MOST_DRAWN_CYCLES: f64 = 5.0;
/// A normalised sound stays just under full scale.
const NORMAL_PEAK: f64 = 0.98;

pub fn sound(parameters: &Parameters) -> Result<Converted, SfxrError> {
    if parameters.seconds() == 0.0 {
        return Err(SfxrError::NoLength);
    }
    let mut converted = Converted::from(Sound::of(vec![Sound::plain_layer(Name::from_any("sine"))]));
    set_pitch(&mut converted, parameters);
    set_levels(&mut converted, parameters);
    let wave_amplitude = set_wave(&mut converted, parameters);
    let flanger_gain = set_flanger(&mut converted, parameters);
    filters::set(&mut converted, parameters);

    converted.layer().crush.bits = fitted(Crush::BITS, parameters.bit_crush + parameters.bit_crush_sweep / 2.0);
    converted.lose_if(parameters.bit_crush_sweep != 0.0, "the bit crush does not sweep");

    let amplitude = if parameters.normalization {
        NORMAL_PEAK * LAYER_AMPLITUDE / peak_of(&converted)
    } else {
        wave_amplitude * flanger_gain.powf(parameters.compression)
    };
    set_amplitude(&mut converted.sound, amplitude * parameters.amplification / 100.0);
    Ok(converted)
}

fn set_pitch(converted: &mut Converted, parameters: &Parameters) {
    let repetition_seconds = parameters.repetition_seconds();
    let ratio = if parameters.waveform.is_noise() { NOISE_PITCH_RATIO } else { 1.0 };

    // The vibrato swings between the pitch and so many Hz below it.
    let depth_hz = parameters.vibrato_depth;
    let highest_hz = |seconds: f64| parameters.swept_hz(seconds).max(LOWEST_HZ);
    let lowest_hz = |seconds: f64| (highest_hz(seconds) - depth_hz).max(highest_hz(seconds) / 4.0);
    let points =
        curves::trace(0.0, repetition_seconds, |seconds| ratio * (highest_hz(seconds) * lowest_hz(seconds)).sqrt());

    let layer = converted.layer();
    layer.set_curve(CurveTarget::Pitch, curves::simplify(CurveTarget::Pitch, &points));
    if repetition_seconds < parameters.seconds() {
        // The curves must end within the repeat, however they were rounded.
        let curve_seconds = layer.curve(CurveTarget::Pitch).end_seconds();
        layer.timing.repeat_seconds = Timing::REPEAT.clamp(rounded(repetition_seconds, 5).max(curve_seconds));
    }
    for (onset_percent, amount_percent) in [
        (parameters.frequency_jump1_onset, parameters.frequency_jump1_amount),
        (parameters.frequency_jump2_onset, parameters.frequency_jump2_amount),
    ] {
        if amount_percent != 0.0 && onset_percent < 100.0 {
            layer.jumps.push(Jump {
                seconds: fitted(Jump::AT, repetition_seconds * onset_percent / 100.0),
                semitones: fitted(Jump::BY, 12.0 * (1.0 + amount_percent / 100.0).max(1e-3).log2()),
                once: false,
            });
        }
    }

    if depth_hz > 0.0 {
        let early_seconds = repetition_seconds / 3.0;
        layer.vibrato.depth_cents =
            fitted(Vibrato::DEPTH, 600.0 * (highest_hz(early_seconds) / lowest_hz(early_seconds)).log2());
        layer.vibrato.rate_hz = fitted(Vibrato::RATE, parameters.vibrato_frequency);
        let is_swept = parameters.frequency_sweep != 0.0 || parameters.frequency_delta_sweep != 0.0;
        converted.lose_if(is_swept, "the vibrato keeps its depth in cents, and not in Hz");
        converted.lose_if(parameters.vibrato_frequency > Vibrato::RATE.max.into(), "the vibrato is slowed to 100 Hz");
    }
}

fn set_levels(converted: &mut Converted, parameters: &Parameters) {
    let times = EnvelopeTimes {
        attack_seconds: parameters.attack,
        sustain_seconds: parameters.sustain,
        decay_seconds: parameters.decay,
    };
    envelope::set_envelope(converted.layer(), 1.0 + parameters.sustain_punch / 100.0, times, parameters.seconds());

    let hz = parameters.tremolo_frequency;
    let mut drawn_depth = parameters.tremolo_depth / 100.0;
    if drawn_depth > 0.0 && hz * parameters.seconds() > MOST_DRAWN_CYCLES {
        let lfo = &mut converted.layer().lfo;
        lfo.rate_hz = fitted(Lfo::RATE, hz);
        lfo.volume = fitted(Lfo::VOLUME, 1.0 - (1.0 - drawn_depth).powf(parameters.compression));
        drawn_depth = 0.0;
        converted.lose_if(hz > Lfo::RATE.max.into(), "the tremolo is slowed to 100 Hz");
    }
    let tremolo_at = |seconds: f64| 1.0 - drawn_depth * (0.5 + 0.5 * (TAU * hz * seconds).cos());
    envelope::compress(converted.layer(), times, parameters.compression, tremolo_at);
}

/// Chooses or draws the wave. Returns its amplitude.
fn set_wave(converted: &mut Converted, parameters: &Parameters) -> f64 {
    let overtones = Overtones { count: parameters.harmonics.round() as u8, ratio: parameters.harmonics_falloff };
    let is_plain = !overtones.are_heard() && parameters.compression == 1.0;
    let built_in = match parameters.waveform {
        waveform if waveform.is_noise() => Some("noise"),
        Waveform::Square if !overtones.are_heard() => Some("square"),
        Waveform::Sine if is_plain => Some("sine"),
        Waveform::Triangle if is_plain => Some("triangle"),
        Waveform::Sawtooth if is_plain => Some("saw"),
        _ => None,
    };

    if let Some(wave) = built_in {
        converted.layer().generators[0] = Name::from_any(wave);
        converted.lose_if(wave == "noise" && overtones.are_heard(), "the noise has no harmonics");
        if wave == "square" {
            let seconds = parameters.repetition_seconds();
            let points =
                curves::trace(0.0, seconds, |at| parameters.square_duty + parameters.square_duty_sweep * at / seconds);
            converted.layer().set_curve(CurveTarget::Duty, curves::simplify(CurveTarget::Duty, &points));
        }
        return 1.0;
    }

    let total_level = overtones.sum(|_| 1.0, 0.0);
    let summed = |phase: f64| overtones.sum(|phase| level_at(parameters, phase), phase) / total_level;
    let DrawnCycle { steps, amplitude } =
        DrawnCycle::of(|phase| cycle::compressed(summed(phase), parameters.compression));
    converted.drawn_wave = Some(steps);
    let sweeps_duty = parameters.waveform == Waveform::Square && parameters.square_duty_sweep != 0.0;
    converted.lose_if(sweeps_duty, "the duty of a square with harmonics does not sweep");
    amplitude
}

fn level_at(parameters: &Parameters, phase: f64) -> f64 {
    match parameters.waveform {
        Waveform::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
        Waveform::Sawtooth => 2.0 * (phase + 0.5).fract() - 1.0,
        Waveform::Square => {
            cycle::square(phase, (parameters.square_duty + parameters.square_duty_sweep / 3.0).clamp(1.0, 99.0) as f32)
        }
        Waveform::Tangent => (0.3 * (PI * phase).tan()).clamp(-2.0, 2.0),
        Waveform::Whistle => cycle::whistle(phase),
        Waveform::Breaker => 2.0 * cycle::breaker((phase + 0.75_f64.sqrt()).fract()) - 1.0,
        Waveform::Sine | Waveform::WhiteNoise | Waveform::PinkNoise | Waveform::BrownNoise => cycle::sine(phase),
    }
}

/// Sets the flanger. Returns the gain that it has in jfxr, where it adds the copy and does not take the mean.
fn set_flanger(converted: &mut Converted, parameters: &Parameters) -> f64 {
    let from_milliseconds = parameters.flanger_offset;
    let sweep_milliseconds = parameters.flanger_offset_sweep;
    if from_milliseconds == 0.0 && sweep_milliseconds == 0.0 {
        return 1.0;
    }
    let to_milliseconds = (from_milliseconds + sweep_milliseconds).max(0.0);
    let swept_share =
        if sweep_milliseconds == 0.0 { 0.0 } else { (to_milliseconds - from_milliseconds) / sweep_milliseconds };
    converted.layer().flanger = Flanger {
        mix: 1.0,
        from_milliseconds: fitted(Flanger::FROM, from_milliseconds),
        to_milliseconds: fitted(Flanger::TO, to_milliseconds),
        seconds: fitted(Flanger::TIME, swept_share * parameters.seconds()),
    };
    let is_too_late = from_milliseconds.max(to_milliseconds) > Flanger::TO.max.into();
    converted.lose_if(is_too_late, "the flanger's delay is cut to 10 ms");
    2.0
}

/// The highest sample of the sound, at the gain that it has.
fn peak_of(converted: &Converted) -> f64 {
    const RATE_HZ: u32 = 48_000;
    const VALID: &str = "every value was brought into its range";
    let name = Name::from_any("measured");
    let bank = compile_project(&converted.project(&name)).expect(VALID).bank.into_bank().expect(VALID);
    let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE_HZ).expect("the rate is in range");
    handle.play_sound(name.as_str()).expect("the bank has the sound");

    let mut samples = vec![0.0_f32; 2 * (converted.sound.seconds() * RATE_HZ as f32) as usize];
    renderer.render(&mut samples);
    samples.iter().map(|sample| f64::from(sample.abs())).fold(f64::MIN_POSITIVE, f64::max)
}
