//! Writes several sounds, or several variants of one, each in a file of its own.

use super::direction::Direction;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use keyon_bank::{BankData, Sound, Variation};

use super::audio_file::AudioWriter;
use super::options::{Batch, ExportOptions};
use super::report::AudioFile;
use super::subject::AudioSubject;
use crate::error::{Error, ExportError};
use crate::file_name::with_suffixes;

/// A prime near 2^32 over the golden ratio, which puts the variants of neighbouring seeds far apart.
const SEED_SPACING: u32 = 0x9E37_79B1;

/// One variant of one sound, and where it goes.
struct BatchEntry<'a> {
    sound: &'a Sound,
    variant: u32,
    path: PathBuf,
}

/// Writes the sounds of `bank` as `options.batch` asks, to files named after `base_path`.
pub async fn write_batch(
    bank: &BankData,
    origin: &Path,
    options: ExportOptions,
    base_path: &Path,
    writer: &AudioWriter<'_>,
) -> Result<Vec<AudioFile>, Error> {
    let entries = list_entries(bank, options.batch, base_path).map_err(|error| Error::export(origin, error))?;
    check_paths_differ(&entries)?;

    let renderings_of_each = if options.lufs.is_some() { 2 } else { 1 };
    writer.job.expect_stages(entries.len() * renderings_of_each);

    let mut written = Vec::new();
    for entry in entries {
        let alone = BankData { sounds: vec![entry.sound.clone()], instruments: Vec::new(), songs: Vec::new(), ..*bank };
        let subject = AudioSubject {
            bank: &alone,
            variant: entry.variant,
            direction: Direction::default(),
            track_names: &[],
            artist: "",
            origin,
        };
        written.extend(subject.write(options, &entry.path, writer).await?);
    }
    Ok(written)
}

/// Names the files too: `steps.wav` becomes `steps-SOUND-NUMBER.wav`, with the suffixes that apply.
fn list_entries<'a>(bank: &'a BankData, batch: Batch, base_path: &Path) -> Result<Vec<BatchEntry<'a>>, ExportError> {
    let mut entries = Vec::new();
    for sound in &bank.sounds {
        let name_suffix = if batch.is_every_sound { vec![sound.name.clone()] } else { Vec::new() };
        let varies = sound.variation != Variation::default();
        match batch.variants {
            Some(count) if varies => {
                for number in 1..=count {
                    let mut suffixes = name_suffix.clone();
                    suffixes.push(number.to_string());
                    let variant = batch.seed.wrapping_mul(SEED_SPACING).wrapping_add(number);
                    entries.push(BatchEntry { sound, variant, path: with_suffixes(base_path, &suffixes) });
                }
            }
            Some(_) if !batch.is_every_sound => return Err(ExportError::NoVariation { sound: sound.name.clone() }),
            _ => entries.push(BatchEntry { sound, variant: 0, path: with_suffixes(base_path, &name_suffix) }),
        }
    }
    Ok(entries)
}

/// Case does not count, as it does not on Windows and macOS.
fn check_paths_differ(entries: &[BatchEntry]) -> Result<(), Error> {
    let mut taken = HashSet::new();
    for entry in entries {
        let is_new = taken.insert(entry.path.to_string_lossy().to_lowercase());
        if !is_new {
            return Err(Error::export(&entry.path, ExportError::SharedFile));
        }
    }
    Ok(())
}
