//! Writes a build's audio files, and the import settings that go with them.

use std::collections::HashSet;
use std::path::Path;

use keyon_project::{BuildEngine, BuildFormat, BuildLoop, BuildSettings};

use super::cache::BuildCache;
use super::godot;
use super::item::{BuildItem, BuiltFile};
use crate::error::{Error, ExportError};
use crate::export::audio_file::AudioWriter;
use crate::export::options::{ExportLength, ExportOptions};
use crate::export::report::AudioFile;
use crate::export::subject::{AudioSubject, layer_solos};
use crate::format::audio::AudioSpec;
use crate::format::table::build_format;
use crate::job::JobContext;
use crate::sink::{Sink, create_folder_of, write_if_changed};

/// The audio part of one build.
pub struct AudioBuild<'a> {
    pub settings: &'a BuildSettings,
    pub formats: Vec<BuildFormat>,
    pub origin: &'a Path,
    pub folder: &'a Path,
    pub sink: &'a dyn Sink,
    pub cache: &'a mut BuildCache,
    pub job: &'a JobContext,
    /// The paths that have been written, in lower case, as they are compared on Windows.
    pub written: HashSet<String>,
    /// The paths of the import settings, inside the folder.
    pub import_files: Vec<String>,
}

impl AudioBuild<'_> {
    /// Writes a song or a sound, and as the settings say its sections and layers.
    pub async fn write_item(&mut self, item: &mut BuildItem) -> Result<(), Error> {
        if item.is_song_without_notes() {
            return Ok(());
        }
        self.write_mix_and_layers(item).await?;
        if self.settings.has_sections {
            item.sections = item.split_into_sections().map_err(|error| Error::export(self.origin, error))?;
            for section in &mut item.sections {
                self.write_mix_and_layers(section).await?;
            }
        }
        Ok(())
    }

    async fn write_mix_and_layers(&mut self, item: &mut BuildItem) -> Result<(), Error> {
        if self.settings.has_layers && item.has_layers() {
            let solos = layer_solos(&item.compiled.bank.songs[0]);
            item.layers = solos.into_iter().map(|solo| (solo.name, Vec::new())).collect();
        }
        for format in self.formats.clone() {
            let files = self.write_files(item, format, false).await?;
            let files_per_layer = files.len();
            item.files.extend(files);

            if !item.layers.is_empty() {
                let mut files = self.write_files(item, format, true).await?.into_iter();
                for (_, layer_files) in &mut item.layers {
                    layer_files.extend(files.by_ref().take(files_per_layer));
                }
            }
        }
        Ok(())
    }

    async fn write_files(
        &mut self,
        item: &BuildItem,
        format: BuildFormat,
        layers: bool,
    ) -> Result<Vec<BuiltFile>, Error> {
        let base_path = item.relative_path(build_format(format).extension(), layers);
        let (subfolder, _) = base_path.split_once('/').unwrap_or_default();
        let options = ExportOptions { layers, ..self.options_for(item, format) };

        let mut files = Vec::new();
        for audio in self.render(item, format, options, &self.folder.join(&base_path)).await? {
            let relative_path = format!("{subfolder}/{}", audio.file_name());
            if !self.written.insert(relative_path.to_lowercase()) {
                return Err(Error::export(&audio.path, ExportError::SharedBuildFile));
            }
            if self.settings.engine == Some(BuildEngine::Godot) {
                self.write_godot_settings(&audio, format, &relative_path)?;
            }
            files.push(BuiltFile { relative_path, audio });
        }
        Ok(files)
    }

    fn options_for(&self, item: &BuildItem, format: BuildFormat) -> ExportOptions {
        ExportOptions {
            spec: AudioSpec { rate_hz: self.settings.rate_hz as u32, ..AudioSpec::default() },
            length: match self.settings.loop_part.filter(|_| item.loops()) {
                None => ExportLength::Whole,
                Some(BuildLoop::Only) => ExportLength::LoopOnly,
                Some(BuildLoop::Split) => ExportLength::Split,
            },
            has_lead_in: self.settings.engine == Some(BuildEngine::Godot) && format == BuildFormat::Wav,
            ..ExportOptions::default()
        }
    }

    /// Renders the files of one export, unless they are there already.
    async fn render(
        &mut self,
        item: &BuildItem,
        format: BuildFormat,
        options: ExportOptions,
        path: &Path,
    ) -> Result<Vec<AudioFile>, Error> {
        let subject = AudioSubject::first_of(&item.compiled, self.origin);
        if let Some(files) = self.cache.get(path, &subject, options)
            && files.iter().all(|file| self.sink.exists(&file.path))
        {
            self.job.finish_stage();
            return Ok(files.to_vec());
        }

        create_folder_of(self.sink, path)?;
        let codec = build_format(format).audio_codec().expect("a build's formats are audio");
        let writer = AudioWriter { sink: self.sink, codec, spec: options.spec, job: self.job };
        let files = subject.write(options, path, &writer).await?;
        self.cache.insert(path.to_owned(), &subject, options, files.clone());
        Ok(files)
    }

    fn write_godot_settings(&mut self, audio: &AudioFile, format: BuildFormat, audio_path: &str) -> Result<(), Error> {
        let relative_path = format!("{audio_path}{}", godot::SUFFIX);
        let path = self.folder.join(&relative_path);
        let old = self.sink.read(&path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        write_if_changed(self.sink, &path, godot::import_settings(audio, format, old.as_deref()).as_bytes())?;
        self.import_files.push(relative_path);
        Ok(())
    }
}
