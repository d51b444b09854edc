//! The one table of formats, and the ways to look a format up in it.
//!
//! To add a format, write its module and give it an entry here. Imports, exports, the command line's messages and
//! the editor's file choosers all follow from the table.

use std::path::Path;

use keyon_project::BuildFormat;

use super::content::{Content, ContentKind};
use super::reader::{FileReader, InputFile};
use super::writer::{ExportFormat, FileWriter};
use super::{adapters, bank, effect, midi, ogg, project, recording, sfxr, vgs, wav};
use crate::error::Error;
use crate::file_name;

/// A kind of file.
pub struct Format {
    /// What the user knows it as.
    pub name: &'static str,
    /// The extensions that its files have, in lower case.
    pub extensions: &'static [&'static str],
    pub holds: ContentKind,
    reader: FileReader,
    /// The extensions under which it can be exported, the usual one first.
    export_extensions: &'static [&'static str],
    writer: Option<FileWriter>,
}

/// Every format, in the order in which lists show them.
pub static FORMATS: &[Format] = &[
    Format {
        name: "Keyon project",
        extensions: &[keyon_project::file::EXTENSION],
        holds: ContentKind::Project,
        reader: FileReader::Otherwise,
        export_extensions: &[],
        writer: None,
    },
    Format {
        name: "Bank for a game",
        extensions: &["kob"],
        holds: ContentKind::Bank,
        reader: FileReader::BySignature { recognise: keyon_bank::has_signature, read: bank::read },
        export_extensions: &["kob"],
        writer: Some(FileWriter::Bank(bank::write)),
    },
    Format {
        name: "WAV",
        extensions: &["wav"],
        holds: ContentKind::Recording,
        reader: FileReader::BySignature { recognise: wav::has_signature, read: recording::read_content },
        export_extensions: &["wav"],
        writer: Some(FileWriter::Audio(wav::CODEC)),
    },
    Format {
        name: "FLAC",
        extensions: &["flac"],
        holds: ContentKind::Recording,
        reader: FileReader::BySignature { recognise: recording::is_flac, read: recording::read_content },
        export_extensions: &[],
        writer: None,
    },
    Format {
        name: "Ogg",
        extensions: &["ogg", "oga"],
        holds: ContentKind::Recording,
        reader: FileReader::BySignature { recognise: ogg::has_signature, read: recording::read_content },
        export_extensions: &["ogg"],
        writer: Some(FileWriter::Audio(ogg::CODEC)),
    },
    Format {
        name: "MIDI",
        extensions: &midi::EXTENSIONS,
        holds: ContentKind::Song,
        reader: FileReader::BySignature { recognise: midi::has_signature, read: adapters::read_midi },
        export_extensions: &["mid", "midi"],
        writer: Some(FileWriter::Song(adapters::write_midi)),
    },
    Format {
        name: "VGS song",
        extensions: &vgs::EXTENSIONS,
        holds: ContentKind::Song,
        reader: FileReader::ByStructure { recognise: vgs::has_signature, read: adapters::read_vgs },
        export_extensions: &["bgm"],
        writer: Some(FileWriter::ConsoleSong(adapters::write_vgs)),
    },
    Format {
        name: "VGS effect",
        extensions: &["pcm"],
        holds: ContentKind::Recording,
        reader: FileReader::BySignature { recognise: effect::has_signature, read: recording::read_content },
        export_extensions: &["pcm"],
        writer: Some(FileWriter::Audio(effect::CODEC)),
    },
    Format {
        name: "sfxr sound",
        extensions: &sfxr::EXTENSIONS,
        holds: ContentKind::Sound,
        reader: FileReader::ByTrial(adapters::read_sfxr),
        export_extensions: &[],
        writer: None,
    },
];

impl Format {
    fn for_export(&self) -> Option<ExportFormat> {
        Some(ExportFormat { name: self.name, extensions: self.export_extensions, writer: self.writer? })
    }
}

/// The format that a file's extension stands for. Reading the file may show it to be another.
pub fn format_of(path: &Path) -> Option<&'static Format> {
    let extension = file_name::extension(path);
    FORMATS.iter().find(|format| format.extensions.contains(&extension.as_str()))
}

/// The extensions of the formats that hold any of these kinds of content, for a file chooser.
pub fn extensions_of(kinds: &[ContentKind]) -> Vec<&'static str> {
    let formats = FORMATS.iter().filter(|format| kinds.contains(&format.holds));
    formats.flat_map(|format| format.extensions).copied().collect()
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
    for format in FORMATS {
        if let FileReader::BySignature { recognise, read } = format.reader
            && recognise(file.bytes)
        {
            return read(file);
        }
    }
    for format in FORMATS {
        if let FileReader::ByStructure { recognise, read } = format.reader
            && recognise(file.bytes)
        {
            return read(file);
        }
    }
    if let Some(format) = format_of(file.path)
        && let FileReader::BySignature { read, .. } | FileReader::ByStructure { read, .. } = format.reader
    {
        return read(file);
    }
    for format in FORMATS {
        if let FileReader::ByTrial(try_to_read) = format.reader
            && let Some(content) = try_to_read(file)?
        {
            return Ok(content);
        }
    }
    project::read(file)
}
