//! Gives a layer the volume curve and the release with which it follows an envelope.

use keyon_bank::{Curve, CurveTarget, GAIN};
use keyon_project::{Curves, Sound, SoundLayer};

use super::judge::Judge;
use crate::fitting::{Measurement, corners, curve_through, weighted_mean};

const MOST_POINTS: usize = 8;
const TOLERANCE_DB: f32 = 1.2;
/// The shares of a layer's time that its release may take.
const RELEASE_SHARES: [f32; 6] = [0.02, 0.2, 0.4, 0.6, 0.8, 0.95];
/// The windows on each side that a power is summed with, which evens out noise and the cycles of a low note.
const SMOOTHING_WINDOWS: usize = 1;

/// Makes a layer last `seconds`, of which a share is its release.
pub fn set_times(layer: &mut SoundLayer, seconds: f32, release_share: f32) {
    layer.timing.length_seconds = Sound::LENGTH.clamp(seconds * (1.0 - release_share));
    layer.envelope.release_seconds = seconds * release_share;
}

/// Shapes a layer so that it has the `wanted` power in each of the judge's quick windows.
pub fn follow(judge: &mut Judge, layer: &mut SoundLayer, wanted: &[f32]) {
    let seconds = judge.clip_seconds;
    layer.set_curve(CurveTarget::Volume, Curve::level(0.0));
    layer.tone.gain_db = 0.0;
    set_times(layer, seconds, 0.0);
    let samples = judge.render(&Sound::of(vec![layer.clone()]));
    let unshaped = judge.quick.envelope(&judge.quick.analyzer.powers(&samples));
    let gains = gains_db(&smoothed(&unshaped), &smoothed(wanted), judge.quick.analyzer.hop_seconds(), seconds);

    // The release that leaves the least to the curve gives the fewest points.
    let choices = RELEASE_SHARES.map(|share| (share, without_release(&gains, seconds, share)));
    let Some((share, mut gains)) = choices.into_iter().min_by(|a, b| variance(&a.1).total_cmp(&variance(&b.1))) else {
        return;
    };
    let highest_db = gains.iter().filter(|gain| gain.weight > 0.5).map(|gain| gain.height).fold(f32::MIN, f32::max);
    for gain in &mut gains {
        gain.height -= highest_db;
    }

    set_times(layer, seconds, share);
    layer.tone.gain_db = GAIN.clamp(highest_db);
    layer.set_curve(
        CurveTarget::Volume,
        curve_through(CurveTarget::Volume, &corners(&gains, TOLERANCE_DB, MOST_POINTS)),
    );
}

fn smoothed(powers: &[f32]) -> Vec<f32> {
    let around =
        |index: usize| index.saturating_sub(SMOOTHING_WINDOWS)..powers.len().min(index + SMOOTHING_WINDOWS + 1);
    (0..powers.len()).map(|index| powers[around(index)].iter().sum()).collect()
}

/// The gain that each window needs. The last tenth is left to the release, as its windows reach past the end.
fn gains_db(unshaped: &[f32], wanted: &[f32], hop_seconds: f32, seconds: f32) -> Vec<Measurement> {
    const QUIETEST_SHARE: f32 = 1e-6;
    let count = 1 + (0.9 * seconds / hop_seconds) as usize;
    let peak_of = |powers: &[f32]| powers[..count].iter().copied().fold(1e-20, f32::max);
    let least_unshaped = QUIETEST_SHARE * peak_of(unshaped);
    let peak = peak_of(wanted);

    let measure = |index: usize| {
        let power = wanted[index].max(QUIETEST_SHARE * peak);
        Measurement {
            seconds: index as f32 * hop_seconds,
            height: 10.0 * (power / unshaped[index].max(least_unshaped)).log10(),
            weight: (power / peak).powf(0.15),
        }
    };
    (0..count).map(measure).collect()
}

fn without_release(gains: &[Measurement], seconds: f32, release_share: f32) -> Vec<Measurement> {
    let level_at = |at: f32| ((seconds - at) / (release_share * seconds)).min(1.0);
    gains
        .iter()
        .map(|gain| Measurement { height: gain.height - 20.0 * level_at(gain.seconds).log10(), ..*gain })
        .collect()
}

fn variance(gains: &[Measurement]) -> f32 {
    let mean_db = weighted_mean(gains, |gain| gain.height);
    weighted_mean(gains, |gain| (gain.height - mean_db).powi(2))
}
