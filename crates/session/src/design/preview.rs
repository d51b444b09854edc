//! Renders a sound at once, on an engine that keeps its tables from one call to the next.

use keyon_bank::{BankData, GAIN};
use keyon_engine::authoring::Authoring;
use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Error, Handle, Renderer};

use keyon_project::{Project, Sound};

/// About as long as the ear takes to judge loudness.
const LOUDNESS_SECONDS: f32 = 0.1;
/// Leaves room for variation, and for other sample rates, at which the peaks fall elsewhere.
const HIGHEST_PEAK_DB: f32 = -3.5;

pub struct Previewer {
    handle: Handle,
    renderer: Renderer,
}

pub struct Rendering {
    pub mono: Vec<f32>,
    /// Of the louder side.
    pub peak: f32,
}

/// The lowest and the highest sample, or zeros. It goes in lanes, which the compiler can turn into vectors.
pub fn extremes(samples: &[f32]) -> [f32; 2] {
    let first = samples.first().copied().unwrap_or(0.0);
    let ((chunks, rest), mut low, mut high) = (samples.as_chunks::<8>(), [first; 8], [first; 8]);
    for chunk in chunks {
        low = std::array::from_fn(|lane| if chunk[lane] < low[lane] { chunk[lane] } else { low[lane] });
        high = std::array::from_fn(|lane| if chunk[lane] > high[lane] { chunk[lane] } else { high[lane] });
    }
    [
        low.iter().chain(rest).fold(first, |low, &it| low.min(it)),
        high.iter().chain(rest).fold(first, |high, &it| high.max(it)),
    ]
}

impl Rendering {
    /// The RMS level of its loudest stretch, in dBFS.
    pub fn loudness_db(&self) -> f32 {
        const HOPS: usize = 10;
        let frames = (LOUDNESS_SECONDS * Previewer::RATE_HZ as f32) as usize;
        let energies: Vec<f32> =
            self.mono.chunks(frames / HOPS).map(|hop| hop.iter().map(|it| it * it).sum()).collect();
        let stretches = (0..energies.len()).map(|first| energies[first..].iter().take(HOPS).sum::<f32>());
        10.0 * (stretches.fold(0.0, f32::max) / frames as f32).log10()
    }
}

impl Default for Previewer {
    fn default() -> Self {
        let (handle, renderer) = keyon_engine::open(&Bank::default(), Self::RATE_HZ).expect("the rate is in range");
        Self { handle, renderer }
    }
}

impl Previewer {
    pub const RATE_HZ: u32 = 48_000;
    pub const LONGEST_SECONDS: f32 = 30.0;

    /// A sound that loops is released at the end of its first pass. One whose wave is gone gives silence.
    pub fn render(&mut self, sound: &Sound, project: &Project, seconds: f32) -> Rendering {
        let frames = |seconds: f32| (seconds.min(Self::LONGEST_SECONDS) * Self::RATE_HZ as f32) as usize;
        let mut stereo = vec![[0.0; 2]; frames(seconds)];
        let held_frames = frames(sound.playback.loop_end_seconds).saturating_sub(1).min(stereo.len());
        let _ = self.play(sound, project, stereo.split_at_mut(held_frames).into());
        Rendering {
            peak: extremes(stereo.as_flattened()).map(f32::abs).into_iter().fold(0.0, f32::max),
            mono: stereo.iter().map(|[left, right]| (left + right) / 2.0).collect(),
        }
    }

    fn play(&mut self, sound: &Sound, project: &Project, [held, rest]: [&mut [[f32; 2]]; 2]) -> Result<(), Error> {
        self.handle.replace_bank(&BankData { equalizer: project.equalizer, ..BankData::default() }.into_bank()?)?;
        self.handle.silence()?;
        // What was cut fades out here.
        self.renderer.render(&mut [0.0; 2048]);
        let id = self.handle.try_sound(sound.resolve("", project), project.sound_bus, 0.0, 0.0)?;
        self.renderer.render(held.as_flattened_mut());
        if sound.playback.loops() {
            self.handle.release_sound(id)?;
        }
        self.renderer.render(rest.as_flattened_mut());
        Ok(())
    }

    /// Gives the sound this loudness, or as much of it as its peak allows.
    pub fn level(&mut self, sound: &mut Sound, project: &Project, loudness_db: f32) {
        // Low enough for nothing to saturate while it is measured.
        const MEASURING_GAIN_DB: f32 = -30.0;
        let before = std::mem::replace(&mut sound.playback.gain_db, MEASURING_GAIN_DB);
        let heard = self.render(sound, project, sound.seconds() + project.sound_bus.delay_seconds);
        let lift_db = (loudness_db - heard.loudness_db()).min(HIGHEST_PEAK_DB - 20.0 * heard.peak.log10());
        let tenths = |db: f32| GAIN.clamp((10.0 * db).floor() / 10.0);
        let gain_db = if lift_db.is_finite() { MEASURING_GAIN_DB + lift_db } else { before };
        sound.playback.gain_db = tenths(gain_db);
        if gain_db > GAIN.max {
            sound
                .layers
                .iter_mut()
                .for_each(|layer| layer.tone.gain_db = tenths(layer.tone.gain_db + gain_db - GAIN.max));
        }
    }
}
