//! The first guesses: whole sounds from the analysis of a clip, and further layers from what a sound still lacks.

use keyon_bank::{Curve, GAIN};
use keyon_project::{Sound, SoundLayer};

use super::contours::{self, Contour};
use super::judge::{Attempt, View};
use super::search::Search;
use super::{levels, timbres};
use crate::clip::Clip;

/// The contours that are tried with every wave.
const CONTOURS_KEPT: usize = 2;
const PARTIALS_KEPT: usize = 4;
/// The tracker can be out by these factors.
const TRACKING_ERRORS: [f32; 3] = [0.5, 2.0, 3.0];

/// What the clip's analysis suggests.
pub struct Guesses {
    /// The likeliest contours of a tone, from the best.
    tones: Vec<Contour>,
    noise: Contour,
    partials_hz: Vec<f32>,
}

impl Guesses {
    pub async fn of(search: &mut Search<'_>, clip: &Clip) -> Self {
        let mut ranked = Vec::new();
        for contour in contours::of_tone(clip) {
            ranked.push((distance_with(search, &contour).await, contour));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

        let likeliest = ranked.first().map(|(_, contour)| contour.clone());
        for contour in likeliest.iter().flat_map(|contour| TRACKING_ERRORS.map(|factor| contour.times(factor))) {
            ranked.push((distance_with(search, &contour).await, contour));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

        let fine = &search.judge.fine;
        Self {
            tones: ranked.into_iter().take(CONTOURS_KEPT).map(|(_, contour)| contour).collect(),
            noise: contours::of_noise(clip),
            partials_hz: strongest_partials_hz(fine, &fine.powers).take(PARTIALS_KEPT).collect(),
        }
    }

    /// Sounds of one layer, from the nearest.
    pub async fn sounds(&self, search: &mut Search<'_>) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        let pitched = self.tones.iter().flat_map(timbres::pitched);
        let bells = timbres::bells(&self.partials_hz, search.judge.clip_seconds);
        for layer in pitched.chain(bells).chain(timbres::noisy(&self.noise)) {
            attempts.push(alone(search, layer).await);
        }
        attempts.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        attempts
    }

    /// The nearest sound that has one layer more than `sound`.
    pub async fn with_another_layer(&self, search: &mut Search<'_>, sound: &Sound) -> Option<Attempt> {
        let samples = search.judge.render(sound);
        let Lack { powers, scale } = Lack::of(&search.judge.quick, &samples);
        let wanted: Vec<f32> = search.judge.quick.envelope(&powers).iter().map(|power| power / scale).collect();

        let fine = &search.judge.fine;
        let lacking_hz = strongest_partials_hz(fine, &Lack::of(fine, &samples).powers).next();
        let partial = lacking_hz.map(|hz| Contour::from(Curve::level(hz)));
        let mut layers = timbres::noisy(&self.noise);
        for contour in self.tones.iter().take(1).chain(&partial) {
            layers.extend(["sine", "saw", "square"].map(|wave| timbres::layer(wave, contour)));
        }

        let mut attempts = Vec::new();
        for mut layer in layers {
            levels::follow(&mut search.judge, &mut layer, &wanted);
            for quieter_db in [0.0, 9.0] {
                let mut richer = sound.clone();
                layer.tone.gain_db = GAIN.clamp(layer.tone.gain_db - quieter_db);
                richer.layers.push(layer.clone());
                attempts.push(search.attempt(richer).await);
            }
        }
        attempts.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// How near a contour comes with the plainest wave or with the richest.
async fn distance_with(search: &mut Search<'_>, contour: &Contour) -> f32 {
    let plain = alone(search, timbres::layer("sine", contour)).await;
    let rich = alone(search, timbres::layer("saw", contour)).await;
    plain.distance.min(rich.distance)
}

/// A layer as a sound that has the clip's envelope.
async fn alone(search: &mut Search<'_>, mut layer: SoundLayer) -> Attempt {
    let envelope = search.judge.quick.envelope(&search.judge.quick.powers);
    levels::follow(&mut search.judge, &mut layer, &envelope);
    // Its level does not count, and so leaves room for the layers to come.
    layer.tone.gain_db = 0.0;
    search.attempt(Sound::of(vec![layer])).await
}

/// The power that the clip has and some samples do not.
struct Lack {
    powers: Vec<f32>,
    /// The factor that brought the samples' power to the clip's.
    scale: f32,
}

impl Lack {
    fn of(view: &View, samples: &[f32]) -> Self {
        let own = view.analyzer.powers(samples);
        let scale = view.scale_for(&own).max(f32::MIN_POSITIVE);
        let powers = view.powers.iter().zip(&own).map(|(wanted, own)| (wanted - scale * own).max(0.0)).collect();
        Self { powers, scale }
    }
}

/// The frequencies at which some powers peak, from the strongest.
fn strongest_partials_hz(view: &View, powers: &[f32]) -> impl Iterator<Item = f32> + use<> {
    let bands = view.analyzer.band_count();
    let totals: Vec<f32> = (0..bands).map(|band| powers[band..].iter().step_by(bands).sum()).collect();

    let mut peaks = Vec::new();
    for (band, &[below, own, above]) in (1..).zip(totals.array_windows()) {
        if own > below && own >= above {
            // A tone between two bands is shared by them.
            let total = below + own + above;
            let semitones_up = (above - below) / total;
            peaks.push((total, view.analyzer.band_hz(band) * (semitones_up / 12.0).exp2()));
        }
    }
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    peaks.into_iter().map(|(_, hz)| hz)
}
