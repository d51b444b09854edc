//! The master's equalizer: a low shelf, a bell and a high shelf in series, each a state-variable filter.

use std::f32::consts::SQRT_2;

use fearless_simd::{Level, dispatch};
use keyon_bank::Equalizer;

use super::ramp::Ramp;
use super::state_space::StateSpaceFilter;
use super::svf::{SvfMix, SvfTuning, prewarp};
use super::time::{SLOW_RAMP_SECONDS, SampleRate};
use super::vectors;

const BANDS: usize = 3;
/// The frames between two retunings while the settings change.
const CHANGING_FRAMES: usize = 8;
/// The frames between two looks for the end of a tail while the settings are steady.
const STEADY_FRAMES: usize = 64;

/// The square root of a gain in decibels, which the Audio EQ Cookbook calls `A`.
fn root_gain(db: f32) -> f32 {
    libm::exp10f(db / 40.0)
}

fn band_tunings(settings: Equalizer, rate: SampleRate) -> [SvfTuning; BANDS] {
    let bass = root_gain(settings.bass_db);
    let low_shelf = SvfTuning {
        warped_cutoff: prewarp(settings.bass_hz, rate) / libm::sqrtf(bass),
        damping: SQRT_2,
        mix: SvfMix { high: 1.0, band: SQRT_2 * bass, low: bass * bass },
    };

    let middle = root_gain(settings.middle_db);
    let bell = SvfTuning {
        warped_cutoff: prewarp(settings.middle_hz, rate),
        damping: SQRT_2 / middle,
        mix: SvfMix { high: 1.0, band: SQRT_2 * middle, low: 1.0 },
    };

    let treble = root_gain(settings.treble_db);
    let high_shelf = SvfTuning {
        warped_cutoff: prewarp(settings.treble_hz, rate) * libm::sqrtf(treble),
        damping: SQRT_2,
        mix: SvfMix { high: treble * treble, band: SQRT_2 * treble, low: 1.0 },
    };

    [low_shelf, bell, high_shelf]
}

/// The equalizer's gain at `hz`, from the very coefficients that the master uses.
#[cfg(any(test, feature = "authoring"))]
pub fn response_db(settings: Equalizer, hz: f32, sample_rate: u32) -> f32 {
    let rate = SampleRate(sample_rate);
    let power = band_tunings(settings, rate).iter().map(|band| band.power_at(hz, rate)).product();
    10.0 * libm::log10f(power)
}

/// The running stereo equalizer. It glides to new settings, and does no work while they are flat.
pub struct MasterEqualizer {
    rate: SampleRate,
    vectors: Level,
    settings: Equalizer,
    /// The tunings at the start of the last change.
    from: [SvfTuning; BANDS],
    /// The tunings for `settings`.
    to: [SvfTuning; BANDS],
    /// How far the change has come, from 0 to 1.
    progress: Ramp,
    frames_until_update: usize,
    /// The left side's filters and the right side's.
    filters: Box<[[StateSpaceFilter; BANDS]; 2]>,
}

impl MasterEqualizer {
    pub fn new(settings: Equalizer, rate: SampleRate) -> Self {
        let tunings = band_tunings(settings, rate);
        let mut equalizer = Self {
            rate,
            vectors: vectors::best(),
            settings,
            from: tunings,
            to: tunings,
            progress: Ramp::at(1.0),
            frames_until_update: 0,
            filters: Box::default(),
        };
        equalizer.tune_filters();
        equalizer
    }

    /// Starts a glide to `settings`.
    pub fn set(&mut self, settings: Equalizer) {
        if settings == self.settings {
            return;
        }
        self.settings = settings;
        self.from = self.present_tunings();
        self.to = band_tunings(settings, self.rate);
        self.progress = Ramp::between(0.0, 1.0, self.rate.frames(SLOW_RAMP_SECONDS));
        self.frames_until_update = 0;
    }

    pub fn is_silent(&self) -> bool {
        self.filters.as_flattened().iter().all(StateSpaceFilter::is_silent)
    }

    /// Filters the left and the right side in place.
    pub fn process(&mut self, mut sides: [&mut [f32]; 2]) {
        let frames = sides[0].len();
        let mut done = 0;
        while done < frames {
            if self.frames_until_update == 0 {
                if self.is_bypassed() {
                    self.clear_filters();
                    return;
                }
                self.update();
            }

            let end = frames.min(done + self.frames_until_update);
            for (side, filters) in sides.iter_mut().zip(self.filters.iter_mut()) {
                for filter in filters {
                    dispatch!(self.vectors, simd => filter.process(simd, &mut side[done..end]));
                }
            }
            self.frames_until_update -= end - done;
            done = end;
        }
    }

    fn is_bypassed(&self) -> bool {
        let Equalizer { bass_db, middle_db, treble_db, .. } = self.settings;
        !self.progress.is_moving() && bass_db == 0.0 && middle_db == 0.0 && treble_db == 0.0
    }

    /// Takes the next step of a change, and ends tails that have died away.
    fn update(&mut self) {
        if self.progress.is_moving() {
            self.frames_until_update = CHANGING_FRAMES;
            self.progress.skip(CHANGING_FRAMES);
            self.tune_filters();
        } else {
            self.frames_until_update = STEADY_FRAMES;
        }
        for filter in self.filters.as_flattened_mut() {
            filter.flush_to_zero();
        }
    }

    fn present_tunings(&self) -> [SvfTuning; BANDS] {
        let progress = self.progress.value();
        std::array::from_fn(|band| self.from[band].interpolate(&self.to[band], progress))
    }

    fn tune_filters(&mut self) {
        let tunings = self.present_tunings();
        for side in self.filters.iter_mut() {
            for (filter, tuning) in side.iter_mut().zip(&tunings) {
                filter.tune(tuning.state_space());
            }
        }
    }

    fn clear_filters(&mut self) {
        for filter in self.filters.as_flattened_mut() {
            filter.clear();
        }
    }
}
