//! How a format is written, and so which options of an export apply to it.

use keyon_bank::{BankData, Song};
use keyon_project::compile::{Compiled, ConsoleLimits};

use super::audio::AudioCodec;
use super::vgs::Container;
use crate::error::FormatError;

/// The bytes of a whole file, or why the format cannot hold what it was given.
pub type Encoded = Result<Vec<u8>, FormatError>;

/// What a format takes from a compiled project, with its function that makes a file of that.
#[derive(Clone, Copy)]
pub enum FileWriter {
    /// Every song and sound.
    Bank(fn(&BankData) -> Encoded),
    /// The records of one song, which comes with what was compiled along with it.
    Song(fn(&Song, &Compiled) -> Encoded),
    /// The records of one song that has been compiled for the VGS console.
    ConsoleSong(fn(&Song, Container) -> Encoded),
    /// The rendered frames of a song or a sound.
    Audio(AudioCodec),
}

/// A format that can be exported.
#[derive(Clone, Copy)]
pub struct ExportFormat {
    /// What the user knows it as.
    pub name: &'static str,
    /// The extensions that choose it, in lower case.
    pub extensions: &'static [&'static str],
    pub(crate) writer: FileWriter,
}

impl ExportFormat {
    /// The usual extension.
    pub fn extension(self) -> &'static str {
        self.extensions[0]
    }

    /// Whether one file holds every song and sound.
    pub fn is_bank(self) -> bool {
        matches!(self.writer, FileWriter::Bank(_))
    }

    /// Whether the length, the loudness, stems and batches apply.
    pub fn is_audio(self) -> bool {
        self.audio_codec().is_some()
    }

    /// Whether a sound can be exported, and not only a song.
    pub fn holds_sounds(self) -> bool {
        self.is_bank() || self.is_audio()
    }

    /// Whether the rate can be chosen, and with it mono and a place in 3D.
    pub fn has_choice_of_rate(self) -> bool {
        self.audio_codec().is_some_and(|codec| codec.fixed_spec.is_none())
    }

    /// Whether the bit depth can be chosen.
    pub fn has_bit_depths(self) -> bool {
        self.audio_codec().is_some_and(|codec| codec.has_bit_depths)
    }

    pub fn has_floats(self) -> bool {
        self.audio_codec().is_some_and(|codec| codec.has_floats)
    }

    pub fn has_quality(self) -> bool {
        self.audio_codec().is_some_and(|codec| codec.has_quality)
    }

    /// Whether one of the console's containers can be chosen.
    pub fn has_containers(self) -> bool {
        matches!(self.writer, FileWriter::ConsoleSong(_))
    }

    /// The limits within which a song must be compiled, if the format is for the VGS console.
    pub fn console_limits(self, container: Container) -> Option<ConsoleLimits> {
        self.has_containers().then(|| container.room())
    }

    pub(crate) fn audio_codec(self) -> Option<AudioCodec> {
        match self.writer {
            FileWriter::Audio(codec) => Some(codec),
            _ => None,
        }
    }
}
