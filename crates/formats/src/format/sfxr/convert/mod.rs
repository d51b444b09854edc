//! Turns sliders into a sound in seconds, Hz and dB.
//!
//! The numbers in the formulas of these modules are measured properties of the three programs.

pub mod curves;
pub mod cycle;
mod effects;
pub mod envelope;
mod pitch;
pub mod units;

use keyon_bank::{CurveTarget, GAIN, Timing};
use keyon_project::{Curves, Name, Sound, SoundLayer};

use super::error::SfxrError;
use super::sliders::{SfxrProgram, Sliders};
use envelope::EnvelopeTimes;
use units::{decibels, fitted};

/// The amplitude of one centred layer at 0 dB.
pub const LAYER_AMPLITUDE: f64 = 0.125;
/// An attack this short cannot be heard. With none at all, a layer would get the usual short fade-in.
const INSTANT_ATTACK_SECONDS: f32 = 1e-5;

/// Makes a sound of one layer that plays as the sliders' program does.
pub fn sound(mut sliders: Sliders) -> Result<Sound, SfxrError> {
    if sliders.program == SfxrProgram::Rfxgen {
        sliders.p_freq_ramp = sliders.p_freq_ramp.max(sliders.p_freq_dramp);
        sliders.p_freq_limit = sliders.p_freq_limit.min(sliders.p_base_freq);
    }

    let times = EnvelopeTimes::of(&sliders);
    let limit_seconds = f64::from(Timing::LENGTH.max);
    if times.total_seconds() > limit_seconds {
        return Err(SfxrError::TooLong { seconds: times.total_seconds(), limit_seconds });
    }

    let wave = SfxrWave::of(&sliders)?;
    let mut layer = Sound::plain_layer(Name::from_any(wave.into()));
    let length_seconds = pitch::set_pitch(&mut layer, &sliders, times.total_seconds());
    envelope::set_envelope(&mut layer, 1.0 + 2.0 * sliders.p_env_punch, times, length_seconds);
    match wave {
        SfxrWave::Saw => start_on_edge(&mut layer),
        SfxrWave::Square | SfxrWave::Triangle => set_duty(&mut layer, &sliders, length_seconds),
        SfxrWave::Sine | SfxrWave::Noise => {}
    }
    effects::set_low_pass(&mut layer, &sliders, length_seconds);
    layer.low_cut = effects::low_cut(&sliders);
    layer.flanger = effects::flanger(&sliders, length_seconds);

    let mut sound = Sound::of(vec![layer]);
    set_amplitude(&mut sound, amplitude(&sliders, wave));
    Ok(sound)
}

/// Sets the gain with which a sound's one layer has a wave this high. The layer takes what the sound has no room for.
pub fn set_amplitude(sound: &mut Sound, amplitude: f64) {
    let gain_db = decibels(amplitude / LAYER_AMPLITUDE);
    sound.layers[0].tone.gain_db = fitted(GAIN, (gain_db - f64::from(GAIN.max)).max(0.0));
    sound.playback.gain_db = fitted(GAIN, gain_db);
}

/// A wave of the programs, by the name of the built-in wave that matches it.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum SfxrWave {
    Square,
    Saw,
    Triangle,
    Sine,
    Noise,
}

impl SfxrWave {
    fn of(sliders: &Sliders) -> Result<Self, SfxrError> {
        // jsfxr's saw follows the duty, which gives it a rising side.
        let has_rise = sliders.p_duty < 0.98 || sliders.p_duty_ramp < 0.0;
        match sliders.wave_type {
            0.0 => Ok(Self::Square),
            1.0 if sliders.program == SfxrProgram::Jsfxr && has_rise => Ok(Self::Triangle),
            1.0 => Ok(Self::Saw),
            2.0 => Ok(Self::Sine),
            3.0 => Ok(Self::Noise),
            other => Err(SfxrError::UnknownWaveType(other)),
        }
    }
}

/// The programs' saw starts at once and on its edge, which can be all that is heard of a steep dive.
fn start_on_edge(layer: &mut SoundLayer) {
    layer.timing.phase = 0.5;
    layer.envelope.attack_seconds = layer.envelope.attack_seconds.max(INSTANT_ATTACK_SECONDS);
}

/// Sets the duty and its sweep, which starts anew with each repeat.
fn set_duty(layer: &mut SoundLayer, sliders: &Sliders, length_seconds: f64) {
    let repeat_seconds = f64::from(layer.timing.repeat_seconds);
    let sweep_seconds = if repeat_seconds > 0.0 { repeat_seconds } else { length_seconds };

    let first_percent = (50.0 - 50.0 * sliders.p_duty).clamp(0.0, 50.0);
    let fall_percent_per_second = 220.5 * sliders.p_duty_ramp;
    let percent_at = |seconds: f64| (first_percent - fall_percent_per_second * seconds).clamp(0.0, 50.0);
    let points = curves::trace(0.0, sweep_seconds, percent_at);
    layer.set_curve(CurveTarget::Duty, curves::simplify(CurveTarget::Duty, &points));
}

fn amplitude(sliders: &Sliders, wave: SfxrWave) -> f64 {
    let volume = match sliders.program {
        SfxrProgram::Jsfxr => sliders.sound_vol.exp_m1(),
        SfxrProgram::Sfxr => 0.4 * sliders.sound_vol,
        SfxrProgram::Rfxgen => 0.2,
    };
    // The programs' flanger always doubles the level, and their square is half as high as the other waves.
    let wave_amplitude = if wave == SfxrWave::Square { 1.0 } else { 2.0 };
    volume.abs() * wave_amplitude
}
