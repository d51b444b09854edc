//! Renders a whole sound at once, and sets its gain by what was heard.

use keyon_bank::{BankData, GAIN};
use keyon_engine::authoring::{Authoring, IntoBank};
use keyon_engine::{Bank, Error, Handle, Renderer};
use keyon_project::{Project, Sound};

use super::extremes::Extremes;

/// Loudness is measured over about as long as the ear takes to judge it.
const LOUDNESS_WINDOW_SECONDS: f32 = 0.1;
/// The window moves on by its own length in this many hops.
const HOPS_PER_WINDOW: usize = 10;
/// The highest peak that levelling allows. It leaves room for variation, and for the peaks of other sample rates.
const HIGHEST_PEAK_DB: f32 = -3.5;
/// The gain at which a sound is measured, low enough for nothing to saturate.
const MEASURING_GAIN_DB: f32 = -30.0;
/// How long the previous sound is given to fade out.
const FADE_OUT_FRAMES: usize = 1024;

/// An engine for previews, which keeps its wave tables from one sound to the next.
pub struct Previewer {
    handle: Handle,
    renderer: Renderer,
    rate_hz: u32,
}

/// A sound as it was rendered.
pub struct Rendering {
    pub rate_hz: u32,
    /// The mean of the two sides.
    pub mono: Vec<f32>,
    /// The peak level of the louder side.
    pub peak: f32,
}

impl Rendering {
    /// Returns the RMS level of the loudest stretch, in dBFS.
    pub fn loudness_db(&self) -> f32 {
        let window_frames = (LOUDNESS_WINDOW_SECONDS * self.rate_hz as f32) as usize;
        let hop_energies: Vec<f32> = self.mono.chunks(window_frames / HOPS_PER_WINDOW).map(energy).collect();

        let mut highest_energy = 0.0_f32;
        for first in 0..hop_energies.len() {
            let window_energy = hop_energies[first..].iter().take(HOPS_PER_WINDOW).sum();
            highest_energy = highest_energy.max(window_energy);
        }
        10.0 * (highest_energy / window_frames as f32).log10()
    }
}

pub(crate) fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

impl Default for Previewer {
    fn default() -> Self {
        Self::at_rate(Self::RATE_HZ)
    }
}

impl Previewer {
    /// The rate of the default previewer.
    pub const RATE_HZ: u32 = 48_000;
    /// A rendering is cut off after this time.
    pub const LONGEST_SECONDS: f32 = 30.0;

    pub(crate) fn at_rate(rate_hz: u32) -> Self {
        let (handle, renderer) = keyon_engine::open(&Bank::default(), rate_hz).expect("the rate is in range");
        Self { handle, renderer, rate_hz }
    }

    /// Renders the first `seconds` of `sound`. A sound that loops is released at the end of its first pass.
    pub fn render(&mut self, sound: &Sound, project: &Project, seconds: f32) -> Rendering {
        let mut stereo = vec![[0.0; 2]; self.frames_in(seconds)];
        // The engine refuses a sound whose wave is gone, and its preview is then silence.
        let _ = self.render_into(&mut stereo, sound, project);
        Rendering {
            rate_hz: self.rate_hz,
            mono: stereo.iter().map(|[left, right]| (left + right) / 2.0).collect(),
            peak: Extremes::of(stereo.as_flattened()).peak(),
        }
    }

    fn frames_in(&self, seconds: f32) -> usize {
        (seconds.min(Self::LONGEST_SECONDS) * self.rate_hz as f32) as usize
    }

    fn render_into(&mut self, stereo: &mut [[f32; 2]], sound: &Sound, project: &Project) -> Result<(), Error> {
        let bank = BankData { equalizer: project.equalizer, ..BankData::default() }.into_bank()?;
        self.handle.replace_bank(&bank)?;
        self.handle.silence()?;
        self.renderer.render(&mut [0.0; 2 * FADE_OUT_FRAMES]);

        // The release comes a frame early, before the loop can start again.
        let held_frames = self.frames_in(sound.playback.loop_end_seconds).saturating_sub(1).min(stereo.len());
        let (held, rest) = stereo.split_at_mut(held_frames);

        let id = self.handle.try_sound(sound.resolve("", project), project.sound_bus, 0.0, 0.0)?;
        self.renderer.render(held.as_flattened_mut());
        if sound.playback.loops() {
            self.handle.release_sound(id)?;
        }
        self.renderer.render(rest.as_flattened_mut());
        Ok(())
    }

    /// Sets the gain of `sound` so that it has `loudness_db`, or as much of that as its peak allows.
    pub fn set_loudness(&mut self, sound: &mut Sound, project: &Project, loudness_db: f32) {
        let old_gain_db = sound.playback.gain_db;
        sound.playback.gain_db = MEASURING_GAIN_DB;
        let heard = self.render(sound, project, sound.seconds() + project.sound_bus.delay_seconds);

        let headroom_db = HIGHEST_PEAK_DB - 20.0 * heard.peak.log10();
        let boost_db = (loudness_db - heard.loudness_db()).min(headroom_db);
        let is_audible = boost_db.is_finite();
        let gain_db = if is_audible { MEASURING_GAIN_DB + boost_db } else { old_gain_db };
        sound.playback.gain_db = gain_setting(gain_db);

        // The layers take what is beyond the range of the sound's own gain.
        if gain_db > GAIN.max {
            for layer in &mut sound.layers {
                layer.tone.gain_db = gain_setting(layer.tone.gain_db + gain_db - GAIN.max);
            }
        }
    }
}

/// Rounds a gain down to a tenth of a decibel, and limits it to the range of gains.
fn gain_setting(gain_db: f32) -> f32 {
    GAIN.clamp((10.0 * gain_db).floor() / 10.0)
}
