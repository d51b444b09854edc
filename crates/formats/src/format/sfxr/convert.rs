//! From sliders to seconds, Hz and dB. The constants are measured properties of the three programs.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use keyon_bank::{
    Curve, CurveTarget, Envelope, Field, Filter, Flanger, GAIN, Jump, LowCut, Point, Punch, Timing, Vibrato,
};

use super::error::SfxrError;
use super::simplify::{self, Course};
use super::sliders::{Program, Sliders};
use keyon_project::{Curves, Name, Sound, SoundLayer, rounded};

const CONTROL_HZ: f64 = 44_100.0;
const OVERSAMPLING: f64 = 8.0;
const OSCILLATOR_HZ: f64 = OVERSAMPLING * CONTROL_HZ;
/// About a millisecond.
const CONTROL_STEPS_A_POINT: usize = 44;
/// Of one centred layer at 0 dB.
const LAYER_AMPLITUDE: f64 = 0.125;
const LONGEST_FLANGER_MILLISECONDS: f64 = 2.9;

fn fitted(field: Field, value: f64) -> f32 {
    field.clamp(rounded(value, 4))
}

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.max(1e-6).log10()
}

fn signed_square(value: f64) -> f64 {
    value * value.abs()
}

/// The time of a jump or a repeat.
fn delay_steps(speed: f64) -> usize {
    (20_000.0 * (1.0 - speed).powi(2) + 32.0) as usize
}

fn course(seconds: std::ops::RangeInclusive<f64>, value: impl Fn(f64) -> f64) -> Course {
    let (start, end) = seconds.into_inner();
    let points = ((end - start) * 1e3).ceil().max(1.0) as u32;
    let times = (0..=points).map(|point| start + (end - start) * f64::from(point) / f64::from(points));
    times.map(|seconds| [seconds, value(seconds)]).collect()
}

pub fn sound(mut sliders: Sliders) -> Result<Sound, SfxrError> {
    if sliders.program == Program::Rfxgen {
        sliders.p_freq_ramp = sliders.p_freq_ramp.max(sliders.p_freq_dramp);
        sliders.p_freq_limit = sliders.p_freq_limit.min(sliders.p_base_freq);
    }
    let stages = [sliders.p_env_attack, sliders.p_env_sustain, sliders.p_env_decay];
    let stages = stages.map(|slider| (1e5 * slider * slider).floor() / CONTROL_HZ);
    let (whole_seconds, most): (f64, f64) = (stages.iter().sum(), Timing::LENGTH.max.into());
    if whole_seconds > most {
        return Err(SfxrError::TooLong { seconds: whole_seconds, limit_seconds: most });
    }

    let mut layer = Sound::plain_layer(Name::from_any(wave_name(&sliders)?));
    let seconds = set_pitch(&mut layer, &sliders, whole_seconds);
    set_envelope(&mut layer, &sliders, stages, seconds);
    if layer.generators[0].as_str() == "saw" {
        // Their saw starts at once and on its edge, which can be all that is heard of a steep dive.
        layer.timing.phase = 0.5;
        layer.envelope.attack_seconds = layer.envelope.attack_seconds.max(1e-5);
    }
    set_duty(&mut layer, &sliders, seconds);
    set_low_pass(&mut layer, &sliders, seconds);
    layer.low_cut = low_cut(&sliders);
    layer.flanger = flanger(&sliders, seconds);

    let gain = match sliders.program {
        Program::Jsfxr => sliders.sound_vol.exp_m1(),
        Program::Sfxr => 0.4 * sliders.sound_vol,
        Program::Rfxgen => 0.2,
    };
    // Their flanger always doubles the level, and their square is half as high as the other waves.
    let gain_db = decibels(gain.abs() * if sliders.wave_type == 0.0 { 1.0 } else { 2.0 } / LAYER_AMPLITUDE);
    layer.tone.gain_db = fitted(GAIN, (gain_db - f64::from(GAIN.max)).max(0.0));
    let mut sound = Sound::of(vec![layer]);
    sound.playback.gain_db = fitted(GAIN, gain_db);
    Ok(sound)
}

fn wave_name(sliders: &Sliders) -> Result<&'static str, SfxrError> {
    let has_rise = sliders.p_duty < 0.98 || sliders.p_duty_ramp < 0.0;
    match sliders.wave_type {
        0.0 => Ok("square"),
        1.0 if sliders.program == Program::Jsfxr && has_rise => Ok("triangle"),
        1.0 => Ok("saw"),
        2.0 => Ok("sine"),
        3.0 => Ok("noise"),
        other => Err(SfxrError::UnknownWaveType(other)),
    }
}

/// Sets the slide, jump, repeat and vibrato. Returns the sound's length, as a falling pitch can end it early.
fn set_pitch(layer: &mut SoundLayer, sliders: &Sliders, whole_seconds: f64) -> f64 {
    let whole_steps = (whole_seconds * CONTROL_HZ) as usize;
    let repeat =
        Some(delay_steps(sliders.p_repeat_speed)).filter(|&it| sliders.p_repeat_speed != 0.0 && it < whole_steps);
    let is_jump_once = sliders.program == Program::Jsfxr;
    let jump_reach = repeat.filter(|_| !is_jump_once).unwrap_or(whole_steps);
    let jump = Some(delay_steps(sliders.p_arp_speed))
        .filter(|&it| sliders.p_arp_speed != 1.0 && sliders.p_arp_mod != 0.0 && it < jump_reach);
    // Periods count steps of the oscillator, so a jump up is a factor below 1.
    let jump_factor = (1.0 - sliders.p_arp_mod.powi(2) * if sliders.p_arp_mod >= 0.0 { 0.9 } else { -10.0 }).max(1e-3);
    let [first_period, longest] = [sliders.p_base_freq, sliders.p_freq_limit].map(|it| 100.0 / (it * it + 0.001));
    let vibrato_ratio = set_vibrato(layer, sliders);
    // They round a period down, which on a slide is half a step on average.
    let is_steady = sliders.p_freq_ramp == 0.0 && sliders.p_freq_dramp == 0.0 && layer.vibrato.depth_cents == 0.0;
    let hz = |period: f64| OSCILLATOR_HZ / if is_steady { period.floor() } else { period - 0.5 }.max(OVERSAMPLING);

    let (mut pitch, mut end_step) = (vec![[0.0, vibrato_ratio * hz(first_period.min(longest))]], whole_steps);
    let (mut period, mut slide, mut jumped, mut into_cycle) = (0.0, 0.0, 1.0, 0.0);
    let mut has_stalled = false;
    for step in 0..whole_steps {
        let since_restart = repeat.map_or(step, |repeat| step % repeat);
        if since_restart == 0 {
            (period, slide, jumped) = (first_period, 1.0 - 0.01 * sliders.p_freq_ramp.powi(3), 1.0);
        }
        if jumped == 1.0 && jump.is_some_and(|jump| jump <= if is_jump_once { step } else { since_restart }) {
            (period, jumped) = (period * jump_factor, jump_factor);
        }
        slide -= 1e-6 * sliders.p_freq_dramp.powi(3);
        period *= slide;
        if period > longest && sliders.p_freq_limit > 0.0 {
            end_step = step;
            break;
        }
        period = period.min(longest);
        into_cycle += OVERSAMPLING;
        if into_cycle >= period {
            (into_cycle, has_stalled) = (into_cycle % period.max(OVERSAMPLING), false);
        }
        let is_last = step + 1 == repeat.unwrap_or(whole_steps);
        if step == since_restart && ((step + 1) % CONTROL_STEPS_A_POINT == 0 || is_last) {
            let growth = if period < longest { (slide - 1.0) * period / OVERSAMPLING } else { 0.0 };
            let pace = pace(growth, into_cycle / period);
            has_stalled |= pace <= 0.0;
            let sliding = if has_stalled { 0.0 } else { hz(period) * jumped * pace };
            let unjumped = if is_steady { hz(first_period.min(longest)) } else { sliding };
            pitch.push([step as f64 / CONTROL_HZ, vibrato_ratio * unjumped]);
        }
    }

    if let Some(repeat) = repeat {
        layer.timing.repeat_seconds = Timing::REPEAT.clamp(rounded(repeat as f64 / CONTROL_HZ, 5));
    }
    layer.set_curve(CurveTarget::Pitch, simplify::curve(CurveTarget::Pitch, &pitch));
    let ratio =
        if is_steady { hz((first_period * jump_factor).min(longest)) / hz(first_period) } else { 1.0 / jump_factor };
    layer.jumps.extend(jump.map(|step| Jump {
        seconds: fitted(Jump::AT, step as f64 / CONTROL_HZ),
        semitones: fitted(Jump::BY, 12.0 * ratio.log2()),
        once: is_jump_once && repeat.is_some(),
    }));
    end_step as f64 / CONTROL_HZ
}

/// Their cycle ends when its age reaches the period, so a period that grows runs away from it and the wave lags.
///
/// Only over the last cycles of a steep dive is that followed within the cycle.
fn pace(period_growth: f64, phase: f64) -> f64 {
    1.0 - period_growth * if period_growth > 0.15 { phase } else { 0.5 }
}

/// They divide the frequency by 1 + a sine. In semitones that is nearly a sine around a centre, which is returned.
fn set_vibrato(layer: &mut SoundLayer, sliders: &Sliders) -> f64 {
    let rate_hz = 70.19 * sliders.p_vib_speed.powi(2);
    if sliders.p_vib_strength <= 0.0 || rate_hz < f64::from(Vibrato::RATE.min) {
        return 1.0;
    }
    let swing = (0.5 * sliders.p_vib_strength).min(0.99);
    let root = (1.0 - swing * swing).sqrt();
    layer.vibrato.depth_cents = fitted(Vibrato::DEPTH, -1200.0 * 2.0 * (1.0 - root) / swing / 2f64.ln());
    layer.vibrato.rate_hz = fitted(Vibrato::RATE, rate_hz);
    2.0 / (1.0 + root)
}

/// In their programs a repeat restarts only the pitch and the duty, so another curve must reach past it.
fn set_unrepeated(layer: &mut SoundLayer, target: CurveTarget, mut curve: Curve) {
    if let [_, .., last] = curve.points[..]
        && last.seconds <= layer.timing.repeat_seconds
    {
        curve.points.push(Point { seconds: 2.0 * layer.timing.repeat_seconds, ..last });
    }
    layer.set_curve(target, curve);
}

fn set_envelope(layer: &mut SoundLayer, sliders: &Sliders, [attack, sustain, decay]: [f64; 3], seconds: f64) {
    let held = attack + sustain;
    let is_cut = seconds < held + decay - 1e-3;
    layer.timing.length_seconds = Sound::LENGTH.clamp(rounded(if is_cut { seconds } else { held }, 5));
    layer.envelope.attack_seconds = fitted(Envelope::ATTACK, attack);
    layer.envelope.release_seconds = if is_cut { 0.0 } else { rounded(decay, 5) };
    if is_cut && seconds > held {
        let fade = course(held..=seconds, |now| decibels(1.0 - (now - held) / decay));
        set_unrepeated(layer, CurveTarget::Volume, simplify::curve(CurveTarget::Volume, &fade));
    }
    if sliders.p_env_punch != 0.0 {
        let gain_db = fitted(Punch::GAIN, decibels(1.0 + 2.0 * sliders.p_env_punch));
        layer.punch = Punch { gain_db, seconds: fitted(Punch::TIME, sustain) };
    }
}

fn set_duty(layer: &mut SoundLayer, sliders: &Sliders, seconds: f64) {
    if matches!(layer.generators[0].as_str(), "square" | "triangle") {
        let repeat = f64::from(layer.timing.repeat_seconds);
        let first = (50.0 - 50.0 * sliders.p_duty).clamp(0.0, 50.0);
        let percent = |now: f64| (first - 220.5 * sliders.p_duty_ramp * now).clamp(0.0, 50.0);
        let duty = course(0.0..=if repeat > 0.0 { repeat } else { seconds }, percent);
        layer.set_curve(CurveTarget::Duty, simplify::curve(CurveTarget::Duty, &duty));
    }
}

fn set_low_pass(layer: &mut SoundLayer, sliders: &Sliders, seconds: f64) {
    if sliders.p_lpf_freq == 1.0 {
        return;
    }
    let first_pull = 0.1 * sliders.p_lpf_freq.powi(3);
    let damping = (5.0 * (0.01 + first_pull) / (1.0 + 20.0 * sliders.p_lpf_resonance.powi(2))).clamp(1e-4, 0.8);
    let hz_and_q = |now: f64| {
        let pull = (first_pull * (1.0 + 1e-4 * sliders.p_lpf_ramp).powf(now * CONTROL_HZ)).clamp(1e-12, 0.1);
        let kept = 1.0 - damping;
        let rest = 2.0 + 2.0 * kept - kept * pull;
        (OSCILLATOR_HZ / PI * (kept * pull / rest).sqrt().atan(), (kept * pull * rest).sqrt() / (2.0 * damping))
    };
    // Their Q moves with the cutoff; ours is taken from early on, where the sound is loudest.
    let q = hz_and_q(seconds / 4.0).1;
    // Below a flat response, the nearest that we have is one that is 3 dB down at the same place.
    let cutoff_hz = |now: f64| {
        let (hz, q) = hz_and_q(now);
        let slope = 1.0 - 0.5 / q.min(FRAC_1_SQRT_2).powi(2);
        hz / (slope.hypot(1.0) - slope).sqrt()
    };
    let one_pole = q < 0.4;
    layer.filter = Some(Filter {
        one_pole,
        resonance: fitted(Filter::RESONANCE, Filter::resonance_for_q(q as f32).into()),
        ..Filter::default()
    });
    set_unrepeated(layer, CurveTarget::Cutoff, simplify::curve(CurveTarget::Cutoff, &course(0.0..=seconds, cutoff_hz)));
}

fn low_cut(sliders: &Sliders) -> LowCut {
    let cutoff_hz = -56_150.0 * (1.0 - (0.1 * sliders.p_hpf_freq.powi(2)).clamp(1e-5, 0.1)).ln();
    LowCut {
        cutoff_hz: fitted(LowCut::CUTOFF, cutoff_hz),
        octaves_per_second: fitted(LowCut::SWEEP, 19.08 * sliders.p_hpf_ramp),
    }
}

fn flanger(sliders: &Sliders, seconds: f64) -> Flanger {
    let limited = |milliseconds: f64| milliseconds.clamp(-LONGEST_FLANGER_MILLISECONDS, LONGEST_FLANGER_MILLISECONDS);
    let (from, per_second) =
        (limited(2.891 * signed_square(sliders.p_pha_offset)), 125.0 * signed_square(sliders.p_pha_ramp));
    let to = limited(from + per_second * seconds);
    if from.abs().max(to.abs()) < 1e3 / OSCILLATOR_HZ {
        return Flanger::default();
    }
    Flanger {
        mix: 1.0,
        from_milliseconds: fitted(Flanger::FROM, from),
        to_milliseconds: fitted(Flanger::TO, to),
        seconds: fitted(Flanger::TIME, if to == from { 0.0 } else { (to - from) / per_second }),
    }
}
