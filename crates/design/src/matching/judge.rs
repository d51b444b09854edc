//! Says how far a sound is from a clip, by rendering it and comparing their spectrograms.

use std::f32::consts::LN_10;

use keyon_project::{Project, Sound};

use super::spectra::Analyzer;
use crate::clip::{Clip, without_offset};
use crate::pitch::dot_product;
use crate::preview::Previewer;

/// Silence after the clip is compared too, so that a sound does not outlast it.
pub const TAIL_SECONDS: f32 = 0.03;
/// What is this far under the loudest band no longer counts: -43 dB.
const FLOOR_SHARE: f32 = 5e-5;
/// How much of the room's noise is taken off the clip, and how much is added to the floor.
const ROOM_MARGIN: f32 = 1.5;

// What each kind of difference weighs.
const FINE_WEIGHT: f32 = 0.7;
const QUICK_WEIGHT: f32 = 0.3;
const LOUDNESS_WEIGHT: f32 = 15.0;
const PARTIALS_WEIGHT: f32 = 4.0;
/// Without this a steady buzz would pass for noise, as it misses the noise's random levels by less than noise does.
const ROUGHNESS_WEIGHT: f32 = 0.25;

/// The clip, as one analyzer sees it.
pub struct View {
    pub analyzer: Analyzer,
    /// The clip's powers, without the room's noise.
    pub powers: Vec<f32>,
    /// The power under which each band is not heard.
    floors: Vec<f32>,
    levels_db: Vec<f32>,
    /// The indices of the powers that are over their floors.
    heard: Vec<usize>,
    loudnesses: Vec<f32>,
    roughness_db: f32,
    partials: Vec<f32>,
}

impl View {
    fn new(analyzer: Analyzer, samples: &[f32], room_noise: &[f32]) -> Self {
        let room_powers = analyzer.mean_powers(room_noise);
        let mut powers = analyzer.powers(samples);
        for (power, room_power) in powers.iter_mut().zip(room_powers.iter().cycle()) {
            *power = (*power - ROOM_MARGIN * room_power).max(0.0);
        }
        let floor = FLOOR_SHARE * powers.iter().copied().fold(1e-20, f32::max);
        let floors: Vec<f32> = room_powers.iter().map(|room_power| floor + ROOM_MARGIN * room_power).collect();
        let heard = (0..powers.len()).filter(|&index| powers[index] > floors[index % floors.len()]).collect();

        let mut view = Self {
            analyzer,
            powers,
            floors,
            levels_db: Vec::new(),
            heard,
            loudnesses: Vec::new(),
            roughness_db: 0.0,
            partials: Vec::new(),
        };
        view.levels_db = view.levels_db(&view.powers);
        view.loudnesses = view.loudnesses(&view.powers);
        view.partials = view.partials(&view.powers);
        view.roughness_db = view.roughness_db(&view.levels_db);
        view
    }

    /// The factor that gives these powers the clip's total.
    pub fn scale_for(&self, powers: &[f32]) -> f32 {
        self.powers.iter().sum::<f32>() / powers.iter().sum::<f32>().max(1e-20)
    }

    /// The sum of the powers in each window.
    pub fn envelope(&self, powers: &[f32]) -> Vec<f32> {
        powers.chunks(self.floors.len()).map(|window| window.iter().sum()).collect()
    }

    fn levels_db(&self, powers: &[f32]) -> Vec<f32> {
        powers
            .iter()
            .zip(self.floors.iter().cycle())
            .map(|(power, floor)| 10.0 / LN_10 * (power + floor).ln())
            .collect()
    }

    /// Loudness grows with about the fourth root of power.
    fn loudnesses(&self, powers: &[f32]) -> Vec<f32> {
        self.envelope(powers).iter().map(|power| power.sqrt().sqrt()).collect()
    }

    /// How much the levels jitter from one window to the next, where the clip is heard.
    fn roughness_db(&self, levels_db: &[f32]) -> f32 {
        let bands = self.floors.len();
        let jitter_at = |&index: &usize| {
            let neighbours_db = levels_db[index.checked_sub(bands)?] + levels_db.get(index + bands)?;
            Some((2.0 * levels_db[index] - neighbours_db).abs())
        };
        self.heard.iter().filter_map(jitter_at).sum::<f32>() / self.heard.len().max(1) as f32
    }

    /// How far each band's loudness stands out from its neighbours', as a vector of length 1.
    fn partials(&self, powers: &[f32]) -> Vec<f32> {
        const NEIGHBOURS: usize = 4;
        let loudnesses: Vec<f32> = powers.iter().map(|power| power.sqrt().sqrt()).collect();
        let mut partials = Vec::with_capacity(powers.len());
        for window in loudnesses.chunks(self.floors.len()) {
            for (band, loudness) in window.iter().enumerate() {
                let near = &window[band.saturating_sub(NEIGHBOURS)..window.len().min(band + NEIGHBOURS + 1)];
                partials.push(loudness - near.iter().sum::<f32>() / near.len() as f32);
            }
        }
        let length = dot_product(&partials, &partials).sqrt().max(f32::MIN_POSITIVE);
        partials.iter().map(|partial| partial / length).collect()
    }

    /// The powers of some samples, at the clip's level.
    fn levelled_powers(&self, samples: &[f32]) -> Vec<f32> {
        let mut powers = self.analyzer.powers(samples);
        let scale = self.scale_for(&powers);
        for power in &mut powers {
            *power *= scale;
        }
        powers
    }

    /// How unlike the clip's partials those of some powers are, from 0 to 2.
    fn partial_distance(&self, powers: &[f32]) -> f32 {
        1.0 - dot_product(&self.partials(powers), &self.partials)
    }

    /// How far some levelled powers are from the clip's. It is roughly in decibels.
    fn distance(&self, powers: &[f32]) -> f32 {
        let levels_db = self.levels_db(powers);
        let missed_db: f32 = levels_db.iter().zip(&self.levels_db).map(|(own, wanted)| (own - wanted).abs()).sum();
        let loudnesses = self.loudnesses(powers);
        let missed_loudness: f32 =
            loudnesses.iter().zip(&self.loudnesses).map(|(own, wanted)| (own - wanted).powi(2)).sum();
        let total_loudness: f32 = self.loudnesses.iter().map(|wanted| wanted * wanted).sum();

        missed_db / self.heard.len().max(1) as f32
            + LOUDNESS_WEIGHT * (missed_loudness / total_loudness.max(f32::MIN_POSITIVE)).sqrt()
            + ROUGHNESS_WEIGHT * (self.roughness_db(&levels_db) - self.roughness_db).abs()
    }
}

/// A sound with its distance from the clip.
#[derive(Clone)]
pub struct Attempt {
    pub sound: Sound,
    pub distance: f32,
}

pub struct Judge {
    previewer: Previewer,
    project: Project,
    pub clip_seconds: f32,
    /// The clip with its tail.
    frames: usize,
    /// The view that tells semitones apart.
    pub fine: View,
    /// The view that follows quick changes.
    pub quick: View,
    /// The work so far, in the unit of [`Self::work_of`].
    pub work_done: f32,
}

impl Judge {
    pub fn new(clip: &Clip) -> Self {
        const FINE_WINDOW: usize = 2_560;
        const QUICK_WINDOW: usize = 512;
        let mut samples = clip.samples.clone();
        samples.resize(samples.len() + (TAIL_SECONDS * Clip::RATE_HZ as f32) as usize, 0.0);

        // A short clip has time for windows that overlap more.
        let overlap = if clip.seconds() < 0.4 { 2 } else { 1 };
        let view = |analyzer| View::new(analyzer, &samples, &clip.room_noise);
        Self {
            previewer: Previewer::at_rate(Clip::RATE_HZ),
            project: Project::default(),
            clip_seconds: clip.seconds(),
            frames: samples.len(),
            fine: view(Analyzer::new(FINE_WINDOW, FINE_WINDOW / 4 / overlap, 1)),
            quick: view(Analyzer::new(QUICK_WINDOW, QUICK_WINDOW / 2 / overlap, 4)),
            work_done: 0.0,
        }
    }

    /// What judging a sound costs, in seconds of one layer. The search is bounded by this and not by a clock, so that
    /// it always ends alike.
    pub fn work_of(&self, sound: &Sound) -> f32 {
        const ANALYSIS_LAYERS: f32 = 2.0;
        const SETTING_UP_SECONDS: f32 = 0.25;
        (self.clip_seconds + SETTING_UP_SECONDS) * (sound.layers.len() as f32 + ANALYSIS_LAYERS)
    }

    /// Renders as much of a sound as is compared.
    pub fn render(&mut self, sound: &Sound) -> Vec<f32> {
        self.work_done += self.work_of(sound);
        let mut samples = self.previewer.render(sound, &self.project, self.clip_seconds + TAIL_SECONDS).mono;
        samples.resize(self.frames, 0.0);
        without_offset(&samples, 0.0, Clip::RATE_HZ)
    }

    pub fn judge(&mut self, sound: Sound) -> Attempt {
        let samples = self.render(&sound);
        let fine = self.fine.levelled_powers(&samples);
        let quick = self.quick.levelled_powers(&samples);
        let distance = FINE_WEIGHT * self.fine.distance(&fine)
            + QUICK_WEIGHT * self.quick.distance(&quick)
            + PARTIALS_WEIGHT * self.fine.partial_distance(&fine);
        Attempt { sound, distance }
    }
}
