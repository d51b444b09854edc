//! The layers that a search starts from: one for each wave and each setting that a small step would not reach.

use keyon_bank::{Curve, CurveTarget, Filter, FilterMode, Operator};
use keyon_project::{Curves, Name, Sound, SoundLayer};

use super::contours::Contour;

const PULSE_DUTIES_PERCENT: [f32; 5] = [50.0, 44.0, 36.0, 26.0, 14.0];
const FM_RATIOS: [f32; 6] = [0.5, 1.0, 1.41, 2.0, 3.0, 3.5];
const FM_LEVELS_DB: [f32; 2] = [-28.0, -19.0];
/// With a release this slow, the layer's envelope shapes the operators.
const FM_RELEASE_SECONDS: f32 = 60.0;
/// The cutoffs of the filtered waves, as multiples of their pitch.
const CUTOFF_RATIOS: [f32; 2] = [2.0, 6.0];
/// With no attack at all, a layer would get the usual short fade-in.
const INSTANT_ATTACK_SECONDS: f32 = 1e-5;
/// The pitch of a noise that is white over all that is compared.
const WHITE_HZ: f32 = 1_500.0;

pub fn layer(wave: &str, contour: &Contour) -> SoundLayer {
    let mut layer = Sound::plain_layer(Name::from_any(wave));
    contour.apply_to(&mut layer);
    // A saw's first edge can be most of a short sound. Where it is not, tidying takes this out again.
    if wave == "saw" {
        layer.timing.phase = 0.5;
        layer.envelope.attack_seconds = INSTANT_ATTACK_SECONDS;
    }
    layer
}

/// Every wave, and FM, on a contour.
pub fn pitched(contour: &Contour) -> Vec<SoundLayer> {
    let mut layers = vec![layer("sine", contour), layer("triangle", contour), layer("saw", contour)];
    for (wave, duties_percent) in [("square", &PULSE_DUTIES_PERCENT[..]), ("triangle", &[30.0, 10.0])] {
        for &duty_percent in duties_percent {
            let mut skewed = layer(wave, contour);
            skewed.tone.duty_percent = duty_percent;
            layers.push(skewed);
        }
    }

    let highest_hz = contour.curve.points.iter().map(|point| point.value).fold(0.0, f32::max);
    for ratio in CUTOFF_RATIOS {
        for wave in ["saw", "square"] {
            layers.push(filtered(layer(wave, contour), FilterMode::LowPass, Curve::level(ratio * highest_hz)));
        }
    }

    for ratio in FM_RATIOS {
        for level_db in FM_LEVELS_DB {
            layers.push(fm(contour, ratio, level_db));
        }
    }
    layers
}

/// FM whose carrier is one of the partials and whose first sideband is another. They need have no pitch in common.
pub fn bells(partials_hz: &[f32], seconds: f32) -> Vec<SoundLayer> {
    const FADING_DB: f32 = -18.0;
    let mut layers = Vec::new();
    for &carrier_hz in partials_hz {
        for sideband_hz in partials_hz.iter().filter(|&&hz| hz > carrier_hz) {
            for level_db in FM_LEVELS_DB {
                let ratio = Operator::RATIO.clamp(sideband_hz / carrier_hz - 1.0);
                let steady = fm(&Curve::level(carrier_hz).into(), ratio, level_db);
                let mut fading = steady.clone();
                fading.set_curve(CurveTarget::Brightness, Curve::through([[0.0, 0.0], [seconds, FADING_DB]]));
                layers.extend([steady, fading]);
            }
        }
    }
    layers
}

fn fm(contour: &Contour, ratio: f32, level_db: f32) -> SoundLayer {
    let mut fm = layer("fm", contour);
    let carrier = Operator { release_seconds: FM_RELEASE_SECONDS, ..Operator::default() };
    fm.fm.operators[..2].copy_from_slice(&[Operator { ratio, level_db, ..carrier }, carrier]);
    fm
}

/// Noise of about a contour's brightness: by its own pitch, and by each kind of filter.
pub fn noisy(contour: &Contour) -> Vec<SoundLayer> {
    let mut layers = Vec::new();
    for factor in [0.7, 1.4, 2.8] {
        layers.push(layer("noise", &contour.times(factor)));
    }

    let white = layer("noise", &Curve::level(WHITE_HZ).into());
    for factor in [8.0, 16.0, 32.0] {
        for mode in FilterMode::ALL {
            layers.push(filtered(white.clone(), mode, contour.times(factor).curve));
        }
    }
    layers.push(white);
    layers
}

fn filtered(mut layer: SoundLayer, mode: FilterMode, mut cutoff: Curve) -> SoundLayer {
    for point in &mut cutoff.points {
        point.value = Filter::CUTOFF.clamp(point.value);
    }
    layer.filter = Some(Filter { mode, ..Filter::default() });
    layer.set_curve(CurveTarget::Cutoff, cutoff);
    layer
}
