//! Converts jfxr's two filters, and the colours of its noise, which take a filter here.

use std::f64::consts::{PI, TAU};

use keyon_bank::{CurveTarget, Filter, FilterMode, LowCut, Slope};
use keyon_project::SoundLayer;

use super::{Parameters, Waveform};
use crate::format::sfxr::convert::curves;
use crate::format::sfxr::convert::units::fitted;
use crate::format::sfxr::converted::Converted;

pub fn set(converted: &mut Converted, parameters: &Parameters) {
    let seconds = parameters.seconds();
    let swept = |start_hz: f64, sweep_hz: f64, at: f64| {
        true_cutoff_hz(start_hz + sweep_hz * at / seconds, parameters.sample_rate)
    };
    let low_pass_hz = |at: f64| swept(parameters.low_pass_cutoff, parameters.low_pass_cutoff_sweep, at);
    let high_pass_hz = |at: f64| swept(parameters.high_pass_cutoff, parameters.high_pass_cutoff_sweep, at);
    let has_low_pass =
        parameters.low_pass_cutoff + parameters.low_pass_cutoff_sweep.min(0.0) < parameters.sample_rate / 2.0;
    let has_high_pass = parameters.high_pass_cutoff + parameters.high_pass_cutoff_sweep.max(0.0) > 0.0;

    let layer = converted.layer();
    if let Some((slope, ratio)) = noise_colour(parameters) {
        let colour_hz = |at: f64| ratio * parameters.swept_hz(at % parameters.repetition_seconds()).max(0.0);
        set_filter(layer, FilterMode::LowPass, slope, seconds, |at| colour_hz(at).min(low_pass_hz(at)));
    } else if has_low_pass {
        set_filter(layer, FilterMode::LowPass, Slope::OnePole, seconds, low_pass_hz);
    }

    if has_high_pass && layer.filter.is_none() {
        set_filter(layer, FilterMode::HighPass, Slope::OnePole, seconds, high_pass_hz);
    } else if has_high_pass {
        // The low cut sweeps evenly in octaves, and is made to agree at two times.
        let early_hz = high_pass_hz(seconds / 4.0).max(1.0);
        let quarter_ratio = high_pass_hz(seconds / 2.0).max(1.0) / early_hz;
        layer.low_cut = LowCut {
            cutoff_hz: fitted(LowCut::CUTOFF, early_hz / quarter_ratio),
            octaves_per_second: fitted(LowCut::SWEEP, 4.0 * quarter_ratio.log2() / seconds),
        };
    }
    converted.lose_if(parameters.waveform == Waveform::PinkNoise, "pink noise became low-passed white noise");
}

/// The low-pass that makes held white noise like jfxr's, with its cutoff as a multiple of the pitch.
fn noise_colour(parameters: &Parameters) -> Option<(Slope, f64)> {
    match parameters.waveform {
        Waveform::WhiteNoise if parameters.interpolate_noise => Some((Slope::TwoPoles, 0.9)),
        Waveform::PinkNoise => Some((Slope::OnePole, 0.1)),
        Waveform::BrownNoise => Some((Slope::OnePole, 0.005)),
        _ => None,
    }
}

/// Where jfxr's filters of one pole really turn, which is about an octave below their setting.
fn true_cutoff_hz(setting_hz: f64, rate_hz: f64) -> f64 {
    let angle = PI * setting_hz.clamp(0.0, 0.499 * rate_hz) / rate_hz;
    let pole = (1.0 - angle.sin()) / angle.cos();
    -pole.ln() * rate_hz / TAU
}

fn set_filter(layer: &mut SoundLayer, mode: FilterMode, slope: Slope, seconds: f64, hz_at: impl Fn(f64) -> f64) {
    layer.filter = Some(Filter { mode, slope, ..Filter::default() });
    let points = curves::trace(0.0, seconds, hz_at);
    curves::set_unrepeated(layer, CurveTarget::Cutoff, curves::simplify(CurveTarget::Cutoff, &points));
}
