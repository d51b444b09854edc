//! Several sounds, or several variants of one, each in a file of its own.

use std::path::{Path, PathBuf};

use keyon_bank::{BankData, Variation};

use super::audio::{AudioOptions, Subject, with_parts};
use super::{Progress, Report};
use crate::error::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Batch {
    /// Puts each sound's name into its file's.
    pub is_every_sound: bool,
    pub variants: Option<u32>,
    /// With 0, variant n is what a game hears n plays after the first.
    pub seed: u32,
}

impl Batch {
    pub const MOST_VARIANTS: u32 = 999;

    /// `steps.wav` becomes `steps-NAME-NUMBER.wav`, with the parts that apply.
    fn path(self, base: &Path, sound: &str, number: Option<u32>) -> PathBuf {
        with_parts(
            base,
            [self.is_every_sound.then(|| sound.to_owned()), number.map(|it| it.to_string())].into_iter().flatten(),
        )
    }

    pub(super) fn export(
        self,
        bank: &BankData,
        origin: &Path,
        options: AudioOptions,
        base: &Path,
        progress: &Progress,
    ) -> Result<Report, Failure> {
        let mut jobs = Vec::new();
        for sound in &bank.sounds {
            let variants = self.variants.filter(|_| sound.variation != Variation::default());
            if variants != self.variants && !self.is_every_sound {
                let cause = format!("sound `{}` has no variation, so its variants would all be the same", sound.name);
                return Err(Failure::in_file(origin, cause));
            }
            let numbers = variants.map_or(vec![None], |count| (1..=count).map(Some).collect());
            jobs.extend(numbers.into_iter().map(|number| (sound, number, self.path(base, &sound.name, number))));
        }
        let mut paths = std::collections::HashSet::new();
        if let Some((_, _, path)) =
            jobs.iter().find(|(_, _, path)| !paths.insert(path.to_string_lossy().to_lowercase()))
        {
            return Err(Failure::in_file(path, "two sounds would get this file; rename one of them"));
        }
        let mut written = Vec::new();
        progress.expect_steps(jobs.len() * (1 + usize::from(options.lufs.is_some())));
        for (sound, number, path) in &jobs {
            let one = BankData { sounds: vec![(*sound).clone()], instruments: Vec::new(), songs: Vec::new(), ..*bank };
            let variant = number.map_or(0, |number| self.seed.wrapping_mul(0x9E37_79B1).wrapping_add(number));
            written.extend(Subject { bank: &one, variant, names: &[], origin }.write(options, path, progress)?);
        }
        Ok(Report::Audio(written))
    }
}
