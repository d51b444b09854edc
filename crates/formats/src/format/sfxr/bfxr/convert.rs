//! Turns Bfxr's sliders into a sound: as sfxr's where they are the same, and then with what Bfxr adds.

use std::f64::consts::PI;

use keyon_bank::{Crush, CurveTarget, Filter, Jump, Slope, Timing, limits};
use keyon_project::{Curves, Name, rounded};

use super::{BfxrSliders, Generation};
use crate::format::sfxr::convert::cycle::{self, DrawnCycle, Overtones};
use crate::format::sfxr::convert::envelope::{self, EnvelopeTimes};
use crate::format::sfxr::convert::units::{CONTROL_HZ, fitted};
use crate::format::sfxr::convert::{self, curves, set_amplitude};
use crate::format::sfxr::converted::Converted;
use crate::format::sfxr::error::SfxrError;
use crate::format::sfxr::sliders::{SfxrProgram, Sliders};

/// The sliders of the envelope are stretched until they add up to this.
const SHORTEST_ENVELOPE: f64 = 0.18;

#[derive(Clone, Copy, PartialEq)]
enum BfxrWave {
    Square,
    Saw,
    Sine,
    Noise,
    Triangle,
    PinkNoise,
    Tangent,
    Whistle,
    Breaker,
    BitNoise,
    /// A cycle from a collection of samples, which the file does not hold.
    Sampled,
}

impl BfxrWave {
    fn of(sliders: &BfxrSliders) -> Result<Self, SfxrError> {
        Ok(match sliders.wave_type as u8 {
            0 => Self::Square,
            1 => Self::Saw,
            2 => Self::Sine,
            3 => Self::Noise,
            4 => Self::Triangle,
            5 if sliders.generation == Generation::First => Self::PinkNoise,
            6 => Self::Tangent,
            7 => Self::Whistle,
            8 => Self::Breaker,
            9 => Self::BitNoise,
            5 | 10 | 11 => Self::Sampled,
            other => return Err(SfxrError::UnknownBfxrWave(other)),
        })
    }

    fn is_noise(self) -> bool {
        matches!(self, Self::Noise | Self::PinkNoise | Self::BitNoise)
    }

    fn level_at(self, phase: f64, duty_percent: f32) -> f64 {
        match self {
            Self::Square => 0.5 * cycle::square(phase, duty_percent),
            Self::Saw => 1.0 - 2.0 * phase,
            Self::Triangle | Self::Sampled => (1.0 - 2.0 * phase).abs() - 1.0,
            Self::Tangent => (PI * phase).tan(),
            Self::Whistle => cycle::whistle(phase),
            Self::Breaker => cycle::breaker(phase) - 1.0,
            Self::Sine | Self::Noise | Self::PinkNoise | Self::BitNoise => cycle::sine(phase),
        }
    }
}

pub fn sound(sliders: &BfxrSliders) -> Result<Converted, SfxrError> {
    let wave = BfxrWave::of(sliders)?;
    let as_sfxr = as_sfxr(sliders, wave);
    let times = EnvelopeTimes::of(&as_sfxr);
    let mut converted = Converted::from(convert::sound(as_sfxr)?);
    add_jumps(&mut converted, sliders, times.total_seconds());

    let power = 1.0 / (1.0 + 4.0 * sliders.compression);
    if power != 1.0 {
        envelope::compress(converted.layer(), times, power, |_| 1.0);
    }
    let amplitude = set_wave(&mut converted, sliders, wave, power);
    set_amplitude(&mut converted.sound, amplitude);

    if sliders.crush > 0.0 {
        let held_steps = (1.0 / (1.0 - sliders.crush.cbrt()).max(1e-5)).floor() + 1.0;
        converted.layer().crush.rate_hz = fitted(Crush::RATE, CONTROL_HZ / held_steps);
    }
    converted.lose_if(sliders.crush_sweep != 0.0, "the bit crush does not sweep");
    Ok(converted)
}

fn as_sfxr(sliders: &BfxrSliders, wave: BfxrWave) -> Sliders {
    let stretch = (SHORTEST_ENVELOPE / (sliders.attack + sliders.sustain + sliders.decay)).max(1.0);
    let mut as_sfxr = Sliders {
        program: SfxrProgram::Sfxr,
        wave_type: match wave {
            BfxrWave::Square => 0.0,
            BfxrWave::Saw => 1.0,
            wave if wave.is_noise() => 3.0,
            _ => 2.0,
        },
        p_env_attack: stretch * sliders.attack,
        p_env_sustain: stretch * sliders.sustain,
        p_env_punch: sliders.punch,
        p_env_decay: stretch * sliders.decay,
        p_base_freq: sliders.frequency,
        p_freq_limit: sliders.frequency_limit,
        p_freq_ramp: sliders.slide,
        p_freq_dramp: sliders.acceleration,
        p_vib_strength: sliders.vibrato_depth,
        p_vib_speed: sliders.vibrato_speed,
        p_duty: sliders.duty,
        p_duty_ramp: sliders.duty_sweep,
        p_repeat_speed: sliders.repeat,
        p_pha_offset: sliders.flanger_offset,
        // sfxr squares this slider, and Bfxr takes a fifth of its cube.
        p_pha_ramp: (0.2 * sliders.flanger_sweep.abs().powi(3)).sqrt().copysign(sliders.flanger_sweep),
        p_lpf_freq: sliders.low_pass,
        p_lpf_ramp: sliders.low_pass_sweep,
        p_lpf_resonance: sliders.resonance,
        p_hpf_freq: sliders.high_pass,
        p_hpf_ramp: sliders.high_pass_sweep,
        ..Sliders::default()
    };

    if sliders.generation == Generation::Second {
        as_sfxr.p_freq_limit = sliders.frequency * sliders.frequency_limit.powf(0.4);
        if sliders.repeat > 0.0 {
            let repeat_seconds = between(EnvelopeTimes::of(&as_sfxr).total_seconds(), 0.1, sliders.repeat);
            as_sfxr.p_repeat_speed = 1.0 - ((repeat_seconds * CONTROL_HZ - 32.0).max(0.0) / 20_000.0).sqrt();
        }
    }
    as_sfxr
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    from + share * (to - from)
}

/// The two jumps, and the time after which they are undone and come again.
fn jump_figure(sliders: &BfxrSliders, total_seconds: f64) -> (Vec<Jump>, f64) {
    let first_scale = (1.1 - sliders.jump_repeat) / 1.1;
    let period_seconds = match sliders.generation {
        Generation::First => (20_000.0 * first_scale + 32.0) / CONTROL_HZ,
        Generation::Second => between(total_seconds, 0.02, sliders.jump_repeat) + 32.0 / CONTROL_HZ,
    };
    let jump = |(amount, time): (f64, f64)| {
        let seconds = match sliders.generation {
            _ if time == 1.0 => 0.0,
            Generation::First => (20_000.0 * (1.0 - time).powi(2) + 32.0) * first_scale / CONTROL_HZ,
            Generation::Second => time * period_seconds + 32.0 / CONTROL_HZ,
        };
        let period_factor = 1.0 + amount * amount * if amount > 0.0 { -0.9 } else { 10.0 };
        Jump {
            seconds: fitted(Jump::AT, seconds),
            semitones: fitted(Jump::BY, -12.0 * period_factor.log2()),
            once: false,
        }
    };
    let settings = [(sliders.first_jump, sliders.first_jump_time), (sliders.second_jump, sliders.second_jump_time)];
    (settings.into_iter().filter(|&(amount, _)| amount != 0.0).map(jump).collect(), period_seconds)
}

fn add_jumps(converted: &mut Converted, sliders: &BfxrSliders, total_seconds: f64) {
    let (figure, period_seconds) = jump_figure(sliders, total_seconds);
    let layer = converted.layer();
    let repeat_seconds = f64::from(layer.timing.repeat_seconds);
    layer.jumps.clone_from(&figure);
    if figure.is_empty() {
        return;
    }

    if repeat_seconds == 0.0 && period_seconds < total_seconds {
        layer.timing.repeat_seconds = Timing::REPEAT.clamp(rounded(period_seconds, 5));
        for target in CurveTarget::ALL {
            if let Some(curve) = layer.curve_for(target).cloned() {
                curves::set_unrepeated(layer, target, curve);
            }
        }
        return;
    }

    // The layer's one repeat is taken, so the figure is written out for as long as that lasts.
    let undoing = Jump { seconds: 0.0, semitones: -figure.iter().map(|jump| jump.semitones).sum::<f32>(), once: false };
    let starts = (1..).map(|pass| f64::from(pass) * period_seconds).take_while(|&start| start < repeat_seconds);
    for start_seconds in starts {
        let moved = |jump: &Jump| Jump { seconds: fitted(Jump::AT, start_seconds + f64::from(jump.seconds)), ..*jump };
        layer.jumps.extend([&undoing].into_iter().chain(&figure).map(moved));
    }
    let are_too_many = layer.jumps.len() > limits::JUMPS;
    layer.jumps.truncate(limits::JUMPS);
    converted.lose_if(are_too_many, "each repeat keeps only its first 8 jumps of the pitch");
}

/// Chooses or draws the wave. Returns its amplitude.
fn set_wave(converted: &mut Converted, sliders: &BfxrSliders, wave: BfxrWave, power: f64) -> f64 {
    let overtones = Overtones { count: (10.0 * sliders.overtones) as u8, ratio: 1.0 - sliders.overtone_falloff };
    let volume = sliders.volume.powi(2);
    let flanger_gain = if sliders.flanger_offset != 0.0 || sliders.flanger_sweep != 0.0 { 2.0 } else { 1.0 };
    // The first program clips after its volume, and the second before.
    let highest_level = if sliders.generation == Generation::First { 1.0 } else { volume };
    let output =
        |level: f64| cycle::compressed((volume * flanger_gain * level).clamp(-highest_level, highest_level), power);

    if wave.is_noise() {
        converted.lose_if(overtones.are_heard(), "the noise has no overtones");
        return output(set_noise(converted, wave));
    }
    match wave {
        BfxrWave::Square if !overtones.are_heard() => return output(0.5),
        BfxrWave::Saw | BfxrWave::Sine if !overtones.are_heard() && power == 1.0 => return output(1.0),
        _ => {}
    }

    let layer = converted.layer();
    let duty_percent = layer.curve(CurveTarget::Duty).points[0].value;
    layer.curves[CurveTarget::Duty as usize] = None;
    layer.timing.phase = 0.0;
    let DrawnCycle { steps, amplitude } =
        DrawnCycle::of(|phase| output(overtones.sum(|phase| wave.level_at(phase, duty_percent), phase)));
    converted.drawn_wave = Some(steps);
    converted.lose_if(
        wave == BfxrWave::Square && sliders.duty_sweep != 0.0,
        "the duty of a square with overtones does not sweep",
    );
    converted.lose_if(wave == BfxrWave::Sampled, "a triangle stands in for the sampled wave");
    amplitude
}

/// Gives the noise its colour. Returns its amplitude.
fn set_noise(converted: &mut Converted, wave: BfxrWave) -> f64 {
    const VALUES_PER_CYCLE: f32 = 32.0;
    const PINK_CUTOFF_RATIO: f32 = 2.0;
    let layer = converted.layer();
    let first_hz = layer.curve(CurveTarget::Pitch).points[0].value;
    match wave {
        BfxrWave::BitNoise => {
            // It takes one value in each cycle.
            layer.generators[0] = Name::from_any("chip-noise");
            layer.shift_curve(CurveTarget::Pitch, first_hz, first_hz / VALUES_PER_CYCLE);
            converted.lose("the bit noise became `chip-noise`, whose pitch may need setting");
            0.5
        }
        BfxrWave::PinkNoise => {
            let cutoff_hz = fitted(Filter::CUTOFF, (PINK_CUTOFF_RATIO * first_hz).into());
            layer.filter.get_or_insert(Filter { slope: Slope::OnePole, cutoff_hz, ..Filter::default() });
            converted.lose("pink noise became low-passed white noise");
            1.0
        }
        _ => 1.0,
    }
}
