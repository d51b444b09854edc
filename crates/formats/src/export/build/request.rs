//! The job that writes a build's files, in their order.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use keyon_bank::{BankData, Song};
use keyon_project::{BuildFormat, Project};

use super::audio::AudioBuild;
use super::cache::BuildCache;
use super::constants::{self, Constants};
use super::item::BuildItem;
use super::listed::listed_paths;
use super::{BANK_FILE, godot, manifest};
use crate::error::{Error, ExportError};
use crate::export::stream::{has_anything_to_play, has_notes};
use crate::export::subject::layer_solos;
use crate::format::bank;
use crate::job::{AsyncJob, Job, JobContext};
use crate::sink::{Sink, write_if_changed};

const MANIFEST_FILE: &str = "manifest.json";
const RUST_FILE: &str = "names.rs";
const C_FILE: &str = "names.h";

/// All that a build needs. It can be sent to another thread, and be started there.
pub struct BuildRequest {
    /// The project, whose build settings say which audio is written.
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

    /// Makes one of several jobs that render the audio at once, each on a thread of its own.
    ///
    /// They share `next_item`, which starts at 0. The output is what this job has added to `known`. A job from
    /// [`Self::start_with_cache`] then finishes the build, and reports any error, as it meets the same one.
    pub fn start_rendering_ahead<'a>(
        &'a self,
        sink: impl Sink + 'static,
        known: &'a BuildCache,
        next_item: &'a AtomicUsize,
    ) -> impl Job<Output = BuildCache> {
        AsyncJob::new(async move |job| {
            let mut cache = known.clone();
            _ = self.render_ahead(&sink, &mut cache, next_item, job).await;
            cache.without(known)
        })
    }

    async fn render_ahead(
        &self,
        sink: &dyn Sink,
        cache: &mut BuildCache,
        next_item: &AtomicUsize,
        job: &JobContext,
    ) -> Result<(), Error> {
        self.check(sink)?;
        let take_item = || next_item.fetch_add(1, Ordering::Relaxed);
        let mut index = take_item();
        if index == 0 {
            self.write_bank(sink)?;
        }

        job.expect_stages(self.count_renderings(usize::MAX));
        let mut audio = self.audio_build(sink, cache, job);
        while index < BuildItem::count_in(&self.project) {
            job.skip_to_stage(self.count_renderings(index));
            audio.write_item(&mut self.compile_item(index)?).await?;
            index = take_item();
        }
        Ok(())
    }

    async fn write(&self, sink: &dyn Sink, cache: &mut BuildCache, job: &JobContext) -> Result<Vec<String>, Error> {
        let constants = self.check(sink)?;
        self.write_bank(sink)?;

        job.expect_stages(self.count_renderings(usize::MAX));
        let mut audio = self.audio_build(sink, cache, job);
        let mut items = Vec::new();
        for index in 0..BuildItem::count_in(&self.project) {
            let mut item = self.compile_item(index)?;
            job.pause().await;
            audio.write_item(&mut item).await?;
            items.push(item);
        }

        let manifest = manifest::text(&self.project, &items, &audio.import_files);
        if self.project.build.cleans {
            self.remove_stale_files(sink, &manifest)?;
        }
        self.write_if_changed(sink, MANIFEST_FILE, manifest.as_bytes())?;
        self.write_if_changed(sink, RUST_FILE, constants.rust_module().as_bytes())?;
        self.write_if_changed(sink, C_FILE, constants.c_header().as_bytes())?;
        Ok(items.iter().filter_map(warning).collect())
    }

    /// Finds what forbids a build, before anything is written.
    fn check(&self, sink: &dyn Sink) -> Result<Constants<'_>, Error> {
        let in_origin = |error| Error::export(&self.origin, error);
        if !has_anything_to_play(&self.bank) {
            return Err(in_origin(ExportError::NoNotes));
        }
        let settings = &self.project.build;
        if settings.engine.is_some() && settings.loop_part.is_some() {
            return Err(in_origin(ExportError::LoopPartForGodot));
        }
        let constants = Constants::of(&self.bank).map_err(in_origin)?;
        self.check_what_is_replaced(sink)?;
        Ok(constants)
    }

    /// The bank comes first, so that a game that reloads it need not wait for the audio.
    fn write_bank(&self, sink: &dyn Sink) -> Result<(), Error> {
        let file = bank::write(&self.bank).map_err(|error| Error::export(&self.origin, ExportError::Format(error)))?;
        self.write_if_changed(sink, BANK_FILE, &file)
    }

    fn compile_item(&self, index: usize) -> Result<BuildItem, Error> {
        BuildItem::compile(&self.project, index).map_err(|errors| Error::compile(&self.origin, &errors[0]))
    }

    fn audio_build<'a>(&'a self, sink: &'a dyn Sink, cache: &'a mut BuildCache, job: &'a JobContext) -> AudioBuild<'a> {
        AudioBuild {
            settings: &self.project.build,
            formats: self.formats(),
            origin: &self.origin,
            folder: &self.folder,
            sink,
            cache,
            job,
            written: HashSet::new(),
            import_files: Vec::new(),
        }
    }

    fn formats(&self) -> Vec<BuildFormat> {
        let mut formats = self.project.build.formats.clone();
        formats.sort();
        formats.dedup();
        formats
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

    /// About how many times audio is rendered for the first `items` songs and sounds.
    fn count_renderings(&self, items: usize) -> usize {
        let settings = &self.project.build;
        let of_song = |song: &Song| {
            let sections = if settings.has_sections { song.sections.len() } else { 0 };
            // Layers take their length from one more rendering of the mix.
            let layers = if settings.has_layers && !song.layers.is_empty() { 1 + layer_solos(song).len() } else { 0 };
            if has_notes(song) { (1 + sections) * (1 + layers) } else { 0 }
        };
        let of_items = self.bank.songs.iter().map(of_song).chain(self.bank.sounds.iter().map(|_| 1));
        self.formats().len() * of_items.take(items).sum::<usize>()
    }

    /// Removes what the last manifest lists and the new one does not.
    fn remove_stale_files(&self, sink: &dyn Sink, manifest: &str) -> Result<(), Error> {
        let new_paths = listed_paths(manifest.as_bytes());
        let old_paths = listed_paths(&sink.read(&self.folder.join(MANIFEST_FILE)).unwrap_or_default());

        for relative_path in old_paths.difference(&new_paths) {
            // Scenes refer to audio by the id in its import settings, so those stay for as long as it does.
            if relative_path.strip_suffix(godot::SUFFIX).is_some_and(|audio| new_paths.contains(audio)) {
                continue;
            }
            let path = self.folder.join(relative_path);
            // Where case does not count, the old file of a song that was renamed can be its new one.
            let is_new = new_paths.iter().any(|new| sink.is_same_file(&path, &self.folder.join(new)));
            if sink.exists(&path) && !is_new && !sink.is_same_file(&path, &self.origin) {
                sink.remove(&path).map_err(|error| Error::write(&path, error))?;
            }
        }
        Ok(())
    }

    fn write_if_changed(&self, sink: &dyn Sink, name: &str, bytes: &[u8]) -> Result<(), Error> {
        write_if_changed(sink, &self.folder.join(name), bytes)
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
