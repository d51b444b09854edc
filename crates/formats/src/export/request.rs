//! One export: it checks what is asked for, and hands it to the writer of its format.

use super::direction::Direction;
use std::path::PathBuf;
use std::sync::Arc;

use keyon_bank::{Module, Sample, Song};
use keyon_project::compile::Compiled;

use super::audio_file::AudioWriter;
use super::batch::write_batch;
use super::conversion::Conversion;
use super::options::ExportOptions;
use super::report::{AudioFile, Report};
use super::stream::has_anything_to_play;
use super::subject::AudioSubject;
use crate::error::{Error, ExportError};
use crate::format::audio::AudioCodec;
use crate::format::writer::{ExportFormat, FileWriter};
use crate::job::{AsyncJob, Job, JobContext};
use crate::sink::{Sink, write_file};

/// All that an export needs. It can be sent to another thread, and be started there.
pub struct ExportRequest {
    /// What to export. Unless the format is a bank or the options ask for a batch, only its first song is written,
    /// or else its first sound.
    pub compiled: Compiled,
    /// The recording that `compiled` plays, if the input is one. It is then converted, not played, where possible.
    pub recording: Option<Arc<Sample>>,
    /// The file that `compiled` came from. Problems in the music are reported under this name.
    pub origin: PathBuf,
    pub format: ExportFormat,
    pub options: ExportOptions,
    /// What a game would do to the song of an audio file.
    pub direction: Direction,
    /// The file to write. Stems, the parts of a loop and batches add suffixes to its name.
    pub path: PathBuf,
}

impl ExportRequest {
    /// Makes the job that writes the files. Dropping it keeps those that are complete, and nothing of the others.
    pub fn start(mut self, sink: impl Sink + 'static) -> impl Job<Output = Result<Report, Error>> + 'static {
        AsyncJob::new(async move |job| self.write(&sink, job).await)
    }

    async fn write(&mut self, sink: &dyn Sink, job: &JobContext) -> Result<Report, Error> {
        let in_origin = |error| Error::export(&self.origin, error);
        self.direction.prepare(&mut self.compiled.bank).map_err(in_origin)?;
        self.check_for_notes().map_err(in_origin)?;

        let encoded = match self.format.writer {
            FileWriter::Audio(codec) => return self.write_audio(codec, sink, job).await.map(Report::Audio),
            FileWriter::Bank(encode) => encode(&self.compiled.bank),
            FileWriter::Song(encode) => encode(self.song().map_err(in_origin)?, &self.compiled),
            FileWriter::ConsoleSong(encode) => encode(self.console_song().map_err(in_origin)?, self.options.container),
        };
        let bytes = encoded.map_err(ExportError::Format).map_err(in_origin)?;
        write_file(sink, &self.path, &bytes)?;
        Ok(Report::File { bytes: bytes.len() })
    }

    fn check_for_notes(&self) -> Result<(), ExportError> {
        let bank = &self.compiled.bank;
        if has_anything_to_play(bank) {
            return Ok(());
        }
        match &bank.songs[..] {
            [song] => Err(ExportError::SongHasNoNotes { song: song.name.clone() }),
            _ => Err(ExportError::NoNotes),
        }
    }

    fn song(&self) -> Result<&Song, ExportError> {
        self.compiled.bank.songs.first().ok_or(ExportError::SoundInSongFile)
    }

    fn console_song(&self) -> Result<&Song, ExportError> {
        let song = self.song()?;
        if song.module != Module::Vgs {
            return Err(ExportError::NotForConsole { song: song.name.clone() });
        }
        Ok(song)
    }

    async fn write_audio(&self, codec: AudioCodec, sink: &dyn Sink, job: &JobContext) -> Result<Vec<AudioFile>, Error> {
        let options = self.options.for_format(self.format);
        let writer = AudioWriter { sink, codec, spec: options.spec, job };

        if options.batch.is_wanted() {
            return write_batch(&self.compiled.bank, &self.origin, options, &self.path, &writer).await;
        }
        if let Some(sample) = &self.recording
            && let Some(conversion) = Conversion::new(sample, options)
        {
            let file = conversion.write(&self.path, &writer).await?;
            return Ok(vec![file]);
        }
        let subject =
            AudioSubject { direction: self.direction.clone(), ..AudioSubject::first_of(&self.compiled, &self.origin) };
        subject.write(options, &self.path, &writer).await
    }
}
