//! The one table of formats, and the ways to look a format up in it.
//!
//! To add a format, write its module and give it an entry here. Imports, exports, the command line's messages and
//! the editor's file choosers all follow from the table.

use std::path::Path;

use keyon_project::BuildFormat;

use super::content::{Content, ContentKind};
use super::reader::{FileReader, InputFile};
use super::writer::{ExportFormat, FileWriter};
use super::{
    adapters, bank, famitracker, flac, fm, midi, module, ogg, project, recording, sfxr, unread, vgs, vgs_effect, wav,
};
use crate::error::{Error, InputError};
use crate::file_name;

/// A kind of file, which Keyon reads, writes, or both.
struct Format {
    /// What the user knows it as.
    name: &'static str,
    reading: Option<Reading>,
    writing: Option<Writing>,
}

/// How a format is read.
struct Reading {
    /// The extensions that file choosers offer, in lower case and with the usual one first.
    extensions: &'static [&'static str],
    holds: ContentKind,
    reader: FileReader,
}

/// How a format is exported.
struct Writing {
    /// The extensions that choose it, in lower case and with the usual one first.
    extensions: &'static [&'static str],
    writer: FileWriter,
}

/// Every format, in the order in which lists show them. The export dialog starts on the first kind of audio.
static FORMATS: &[Format] = &[
    Format {
        name: "Keyon project",
        reading: Some(Reading {
            extensions: &[keyon_project::file::EXTENSION],
            holds: ContentKind::Project,
            reader: FileReader::Otherwise,
        }),
        writing: None,
    },
    Format {
        name: "Bank for a game",
        reading: Some(Reading {
            extensions: &["kob"],
            holds: ContentKind::Bank,
            reader: FileReader::BySignature { recognise: keyon_bank::has_signature, read: bank::read },
        }),
        writing: Some(Writing { extensions: &["kob"], writer: FileWriter::Bank(bank::write) }),
    },
    Format {
        name: "WAV",
        reading: Some(Reading {
            extensions: &["wav"],
            holds: ContentKind::Recording,
            reader: FileReader::BySignature { recognise: wav::has_signature, read: recording::read_content },
        }),
        writing: Some(Writing { extensions: &["wav"], writer: FileWriter::Audio(wav::CODEC) }),
    },
    Format {
        name: "AIFF",
        reading: Some(Reading {
            extensions: &["aiff", "aif", "aifc"],
            holds: ContentKind::Recording,
            reader: FileReader::BySignature { recognise: recording::is_aiff, read: recording::read_content },
        }),
        writing: None,
    },
    Format {
        name: "FLAC",
        reading: Some(Reading {
            extensions: &["flac"],
            holds: ContentKind::Recording,
            reader: FileReader::BySignature { recognise: recording::is_flac, read: recording::read_content },
        }),
        writing: Some(Writing { extensions: &["flac"], writer: FileWriter::Audio(flac::CODEC) }),
    },
    Format {
        name: "Ogg",
        reading: Some(Reading {
            extensions: &["ogg", "oga"],
            holds: ContentKind::Recording,
            reader: FileReader::BySignature { recognise: ogg::has_signature, read: recording::read_content },
        }),
        writing: Some(Writing { extensions: &["ogg"], writer: FileWriter::Audio(ogg::CODEC) }),
    },
    Format {
        name: "MIDI",
        reading: Some(Reading {
            extensions: &midi::EXTENSIONS,
            holds: ContentKind::Song,
            reader: FileReader::BySignature { recognise: midi::has_signature, read: adapters::read_midi },
        }),
        writing: Some(Writing { extensions: &["mid", "midi"], writer: FileWriter::Song(adapters::write_midi) }),
    },
    Format {
        name: "VGS song",
        reading: Some(Reading {
            extensions: &vgs::EXTENSIONS,
            holds: ContentKind::Song,
            reader: FileReader::ByStructure { recognise: vgs::has_signature, read: adapters::read_vgs },
        }),
        writing: Some(Writing { extensions: &["bgm"], writer: FileWriter::ConsoleSong(adapters::write_vgs) }),
    },
    Format {
        name: "VGS effect",
        reading: Some(Reading {
            extensions: &["pcm"],
            holds: ContentKind::Recording,
            reader: FileReader::BySignature { recognise: vgs_effect::has_signature, read: recording::read_content },
        }),
        writing: Some(Writing { extensions: &["pcm"], writer: FileWriter::Audio(vgs_effect::CODEC) }),
    },
    Format {
        name: "sfxr, jfxr or Bfxr sound",
        reading: Some(Reading {
            extensions: &sfxr::EXTENSIONS,
            holds: ContentKind::Sound,
            reader: FileReader::ByTrial(adapters::read_sfxr),
        }),
        writing: None,
    },
    Format {
        name: "FM patch",
        reading: Some(Reading {
            extensions: &fm::EXTENSIONS,
            holds: ContentKind::Instrument,
            reader: FileReader::ByExtension(fm::read),
        }),
        writing: None,
    },
    Format {
        name: "tracker module",
        reading: Some(Reading {
            extensions: &module::EXTENSIONS,
            holds: ContentKind::Song,
            reader: FileReader::BySignature { recognise: module::has_signature, read: module::read },
        }),
        writing: None,
    },
    Format {
        name: "FamiTracker song",
        reading: Some(Reading {
            extensions: &famitracker::EXTENSIONS,
            holds: ContentKind::Song,
            reader: FileReader::BySignature { recognise: famitracker::has_signature, read: famitracker::read },
        }),
        writing: None,
    },
];

impl Format {
    fn for_export(&self) -> Option<ExportFormat> {
        let writing = self.writing.as_ref()?;
        Some(ExportFormat { name: self.name, extensions: writing.extensions, writer: writing.writer })
    }
}

fn readings() -> impl Iterator<Item = &'static Reading> {
    FORMATS.iter().filter_map(|format| format.reading.as_ref())
}

fn reading_of(path: &Path) -> Option<&'static Reading> {
    let extension = file_name::extension(path);
    readings().find(|reading| reading.extensions.contains(&extension.as_str()))
}

/// What a file holds, by its extension. Reading the file may show otherwise.
pub fn content_kind_of(path: &Path) -> Option<ContentKind> {
    reading_of(path).map(|reading| reading.holds)
}

/// The extensions of the formats that hold any of these kinds of content, for a file chooser.
pub fn extensions_of(kinds: &[ContentKind]) -> Vec<&'static str> {
    let chosen = readings().filter(|reading| kinds.contains(&reading.holds));
    chosen.flat_map(|reading| reading.extensions).copied().collect()
}

/// Every format that can be exported.
pub fn export_formats() -> impl Iterator<Item = ExportFormat> {
    FORMATS.iter().filter_map(Format::for_export)
}

/// The format that an export to `path` has, by its extension.
pub fn export_format_of(path: &Path) -> Option<ExportFormat> {
    export_format_with(&file_name::extension(path))
}

fn export_format_with(extension: &str) -> Option<ExportFormat> {
    export_formats().find(|format| format.extensions.contains(&extension))
}

/// The format that a project's build settings name.
pub(crate) fn build_format(format: BuildFormat) -> ExportFormat {
    let extension = match format {
        BuildFormat::Wav => "wav",
        BuildFormat::Ogg => "ogg",
    };
    export_format_with(extension).expect("a build's formats are in the table")
}

/// Reads a file as the format for which there is the best evidence: a signature, a structure, an extension or a trial.
pub(crate) fn read(file: &InputFile) -> Result<Content, Error> {
    for reading in readings() {
        if let FileReader::BySignature { recognise, read } = reading.reader
            && recognise(file.bytes)
        {
            return read(file);
        }
    }
    if let Some(Reading { reader: FileReader::ByExtension(read), .. }) = reading_of(file.path) {
        return read(file);
    }
    for reading in readings() {
        if let FileReader::ByStructure { recognise, read } = reading.reader
            && recognise(file.bytes)
        {
            return read(file);
        }
    }
    if let Some(kind) = unread::kind_of(file) {
        return Err(Error::read(file.path, InputError::UnreadKind { kind, known: known_formats() }));
    }
    if let Some(reading) = reading_of(file.path)
        && let FileReader::BySignature { read, .. } | FileReader::ByStructure { read, .. } = reading.reader
    {
        return read(file);
    }
    for reading in readings() {
        if let FileReader::ByTrial(try_to_read) = reading.reader
            && let Some(content) = try_to_read(file)?
        {
            return Ok(content);
        }
    }
    if project::is_meant(file) {
        return project::read(file);
    }
    Err(Error::read(file.path, InputError::UnknownKind { known: known_formats() }))
}

/// Every format that can be read, with its usual extension, for a message.
fn known_formats() -> String {
    let describe = |format: &Format| Some(format!("{} (.{})", format.name, format.reading.as_ref()?.extensions[0]));
    FORMATS.iter().filter_map(describe).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_formats_share_an_extension() {
        // A text is known by what it says.
        let read: Vec<_> =
            readings().flat_map(|reading| reading.extensions).filter(|&&extension| extension != "txt").collect();
        let written: Vec<_> = export_formats().flat_map(|format| format.extensions).collect();
        for extensions in [read, written] {
            assert_eq!(extensions.iter().collect::<HashSet<_>>().len(), extensions.len(), "{extensions:?}");
        }
    }

    #[test]
    fn a_chooser_offers_the_extensions_of_its_kind_alone() {
        let offered = extensions_of(&[ContentKind::Recording]);
        assert!(offered.contains(&"flac") && !offered.contains(&"mid"));
    }
}
