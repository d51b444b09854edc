//! Builds a sound of synthesized layers that is like a recording.
//!
//! 1. `contours` and `levels` read a pitch and an envelope from the clip, and `starts` tries them on each of `timbres`.
//! 2. The best few of those are improved by `search`, which `judge` guides by rendering each attempt.
//! 3. The best gets further layers, for as long as they help.
//! 4. `tidy` takes out what is not needed.

mod contours;
mod judge;
mod knobs;
mod levels;
mod search;
mod spectra;
mod starts;
mod tidy;
mod timbres;

use std::sync::Arc;

use keyon_formats::{AsyncJob, Job, JobContext};
use keyon_project::{Project, Sound};

use crate::clip::Clip;
use crate::kind::SoundKind;
use crate::preview::Previewer;
use crate::random::SeededRandom;
use judge::{Attempt, Judge};
use search::Search;
use starts::Guesses;

/// The longest clip that is matched.
pub const LONGEST_MATCH_SECONDS: f32 = 10.0;

const SEED: u64 = 1;
const MOST_LAYERS: usize = 3;
const MOST_CANDIDATES: usize = 4;
/// The work for a clip of up to a second, in the judge's unit. A longer clip gets more, but fewer attempts.
const WORK: f32 = 7_000.0;

/// How many sounds go on to each round of the search, and the share of the work that each of them gets in it.
const ROUNDS: [(usize, f32); 3] = [(6, 0.035), (3, 0.06), (1, 0.1)];
const SHARE_OF_A_NEW_LAYER: f32 = 0.1;
/// A further layer must cut the distance to this share, and by this much.
const LAYER_GAIN: f32 = 0.92;
const LEAST_LAYER_GAIN: f32 = 0.6;

/// Makes the job that matches a clip. It gives a few sounds, the nearest first, and always the same ones.
pub fn match_clip(clip: Arc<Clip>) -> impl Job<Output = Vec<Sound>> + 'static {
    AsyncJob::new(async move |job| find_sounds(&clip, job).await)
}

async fn find_sounds(clip: &Clip, job: &JobContext) -> Vec<Sound> {
    let all_work = WORK * clip.seconds().max(1.0).powf(0.7);
    let mut search = Search { judge: Judge::new(clip), random: SeededRandom::new(SEED), job, all_work };
    let guesses = Guesses::of(&mut search, clip).await;

    let mut attempts = one_of_each_kind(guesses.sounds(&mut search).await);
    for (count, share_of_work) in ROUNDS {
        for attempt in attempts.iter_mut().take(count) {
            search.improve(attempt, share_of_work).await;
        }
        attempts.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    }

    add_layers(&mut search, &guesses, &mut attempts).await;
    let share_left = 1.0 - search.judge.work_done / all_work;
    search.improve(&mut attempts[0], share_left.max(SHARE_OF_A_NEW_LAYER)).await;

    let mut previewer = Previewer::default();
    let mut sounds = Vec::new();
    for mut attempt in one_of_each_kind(attempts).into_iter().take(MOST_CANDIDATES) {
        tidy::tidy(&mut search, &mut attempt).await;
        previewer.set_loudness(&mut attempt.sound, &Project::default(), SoundKind::LOUDNESS_DB);
        sounds.push(attempt.sound);
    }
    sounds
}

/// Puts richer sounds before the first of `attempts`, for as long as a layer more is worth its while.
async fn add_layers(search: &mut Search<'_>, guesses: &Guesses, attempts: &mut Vec<Attempt>) {
    while attempts[0].sound.layers.len() < MOST_LAYERS {
        let Some(mut richer) = guesses.with_another_layer(search, &attempts[0].sound).await else { return };
        search.improve(&mut richer, SHARE_OF_A_NEW_LAYER).await;

        // The search has also improved the other layers, which may be all that has helped.
        let mut plainer = richer.sound.clone();
        plainer.layers.pop();
        let plainer = search.attempt(plainer).await;
        if plainer.distance < attempts[0].distance {
            attempts[0] = plainer;
        }
        if richer.distance > (LAYER_GAIN * attempts[0].distance).min(attempts[0].distance - LEAST_LAYER_GAIN) {
            return;
        }
        attempts.insert(0, richer);
    }
}

/// Keeps the first of the attempts that have the same waves and kinds of filter.
fn one_of_each_kind(mut attempts: Vec<Attempt>) -> Vec<Attempt> {
    let mut kinds = Vec::new();
    attempts.retain(|attempt| {
        let layers = attempt.sound.layers.iter();
        let kind: Vec<_> =
            layers.map(|layer| (layer.generators[0].clone(), layer.filter.map(|filter| filter.mode))).collect();
        let is_new = !kinds.contains(&kind);
        kinds.push(kind);
        is_new
    });
    attempts
}
