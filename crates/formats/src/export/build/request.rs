//! The job that writes a build's files, in their order.

use std::path::PathBuf;

use keyon_bank::BankData;
use keyon_project::{BuildFormat, Project};

use super::cache::BuildCache;
use super::constants::{self, Constants};
use super::item::{BuildItem, BuiltFile};
use super::{BANK_FILE, manifest};
use crate::error::{Error, ExportError};
use crate::export::audio_file::AudioWriter;
use crate::export::options::ExportOptions;
use crate::export::stream::has_anything_to_play;
use crate::export::subject::AudioSubject;
use crate::format::audio::AudioSpec;
use crate::format::bank;
use crate::format::table::build_format;
use crate::job::{AsyncJob, Job, JobContext};
use crate::sink::{Sink, create_folder_of, write_file};

const MANIFEST_FILE: &str = "manifest.json";
const RUST_FILE: &str = "names.rs";
const C_FILE: &str = "names.h";

/// All that a build needs. It can be sent to another thread, and be started there.
pub struct BuildRequest {
    /// The project, whose build settings give the formats and the rate of the audio.
    pub project: Project,
    /// Every song and sound of the project, compiled.
    pub bank: BankData,
    /// The project's file. Problems in the music are reported under this name.
    pub origin: PathBuf,
    pub folder: PathBuf,
}

impl BuildRequest {
    /// Makes the job that writes the files. Its output is the warnings for the user.
    pub fn start(self, sink: impl Sink + 'static) -> impl Job<Output = Result<Vec<String>, Error>> + 'static {
        AsyncJob::new(async move |job| self.write(&sink, &mut BuildCache::default(), job).await)
    }

    /// Does as [`Self::start`], but renders only the audio that `cache` does not know to be there already.
    pub fn start_with_cache(
        self,
        sink: impl Sink + 'static,
        cache: &mut BuildCache,
    ) -> impl Job<Output = Result<Vec<String>, Error>> {
        AsyncJob::new(async move |job| self.write(&sink, cache, job).await)
    }

    async fn write(&self, sink: &dyn Sink, cache: &mut BuildCache, job: &JobContext) -> Result<Vec<String>, Error> {
        let in_origin = |error| Error::export(&self.origin, error);
        if !has_anything_to_play(&self.bank) {
            return Err(in_origin(ExportError::NoNotes));
        }
        let constants = Constants::of(&self.bank).map_err(in_origin)?;
        self.check_what_is_replaced(sink)?;

        // The bank comes first, so that a game that reloads it need not wait for the audio.
        let bank_file = bank::write(&self.bank).map_err(ExportError::Format).map_err(in_origin)?;
        self.write_if_changed(sink, BANK_FILE, &bank_file)?;

        let mut formats = self.project.build.formats.clone();
        formats.sort();
        formats.dedup();
        job.expect_stages(formats.len() * (self.project.songs.len() + self.project.sounds.len()));

        let mut items = Vec::new();
        for item in BuildItem::all_of(&self.project) {
            let mut item = item.map_err(|errors| Error::compile(&self.origin, &errors[0]))?;
            job.pause().await;
            for &format in &formats {
                if item.is_song_without_notes() {
                    job.finish_stage();
                } else {
                    let file = self.write_audio(&item, format, sink, cache, job).await?;
                    item.files.push(file);
                }
            }
            items.push(item);
        }

        self.write_if_changed(sink, MANIFEST_FILE, manifest::text(&self.project, &items).as_bytes())?;
        self.write_if_changed(sink, RUST_FILE, constants.rust_module().as_bytes())?;
        self.write_if_changed(sink, C_FILE, constants.c_header().as_bytes())?;
        Ok(items.iter().filter_map(warning).collect())
    }

    /// Refuses to replace the build's own input, or a file that has the name of one of Keyon's but is another's.
    fn check_what_is_replaced(&self, sink: &dyn Sink) -> Result<(), Error> {
        let check = |name: &str, is_keyons: fn(&[u8]) -> bool| {
            let path = self.folder.join(name);
            if sink.is_same_file(&self.origin, &path) {
                return Err(Error::export(&path, ExportError::ReplacesInput));
            }
            if sink.read(&path).is_ok_and(|bytes| !bytes.is_empty() && !is_keyons(&bytes)) {
                return Err(Error::export(&path, ExportError::ReplacesForeignFile));
            }
            Ok(())
        };
        check(BANK_FILE, keyon_bank::has_signature)?;
        check(MANIFEST_FILE, manifest::is_keyons)?;
        check(RUST_FILE, constants::is_keyons)?;
        check(C_FILE, constants::is_keyons)
    }

    async fn write_audio(
        &self,
        item: &BuildItem<'_>,
        format: BuildFormat,
        sink: &dyn Sink,
        cache: &mut BuildCache,
        job: &JobContext,
    ) -> Result<BuiltFile, Error> {
        let format = build_format(format);
        let relative_path = item.relative_path(format.extension());
        let path = self.folder.join(&relative_path);
        if sink.is_same_file(&self.origin, &path) {
            return Err(Error::export(&path, ExportError::ReplacesInput));
        }
        let spec = AudioSpec { rate_hz: self.project.build.rate_hz as u32, ..AudioSpec::default() };

        if let Some(audio) = cache.get(&path, &item.compiled, spec.rate_hz)
            && sink.exists(&path)
        {
            job.finish_stage();
            return Ok(BuiltFile { relative_path, audio: audio.clone() });
        }

        create_folder_of(sink, &path)?;
        let codec = format.audio_codec().expect("a build's formats are audio");
        let writer = AudioWriter { sink, codec, spec, job };
        let options = ExportOptions { spec, ..ExportOptions::default() };
        let mut written = AudioSubject::first_of(&item.compiled, &self.origin).write(options, &path, &writer).await?;
        let audio = written.remove(0);
        cache.insert(path, &item.compiled, audio.clone());
        Ok(BuiltFile { relative_path, audio })
    }

    /// A file that stays as it is does not set off the game's own build or reload.
    fn write_if_changed(&self, sink: &dyn Sink, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        create_folder_of(sink, &path)?;
        let is_unchanged = sink.read(&path).is_ok_and(|old| old == bytes);
        if is_unchanged { Ok(()) } else { write_file(sink, &path, bytes) }
    }
}

fn warning(item: &BuildItem) -> Option<String> {
    if item.is_song_without_notes() {
        Some(format!("warning: song `{}` has no notes, and gets no audio", item.name))
    } else if item.files.iter().any(|file| file.audio.is_clipped) {
        Some(format!("warning: `{}` clips", item.name))
    } else {
        None
    }
}
