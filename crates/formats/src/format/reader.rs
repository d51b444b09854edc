//! How a format recognises its files and reads them.

use std::borrow::Cow;
use std::path::Path;

use keyon_bank::limits::FILE_BYTES;
use keyon_project::Name;
use keyon_project::file::LineProblem;

use super::content::Content;
use crate::error::{Error, FormatError, InputError};
use crate::file_name;

type Recognise = fn(&[u8]) -> bool;
type Read = fn(&InputFile) -> Result<Content, Error>;

/// The ways to know a format's files, from the surest to the weakest, each with its function that reads them.
#[derive(Clone, Copy)]
pub enum FileReader {
    /// The format's files begin with bytes that no other has.
    ///
    /// `read` is also given a file that nothing recognises but that has the format's extension, to say what is wrong.
    BySignature { recognise: Recognise, read: Read },
    /// The format's files have no mark, and could be taken for anything. They are known by their extension alone.
    ByExtension(Read),
    /// As with a signature, for files that are known by how their parts fit, which another's might do by chance.
    ByStructure { recognise: Recognise, read: Read },
    /// The function is tried on what is left, and gives `None` for another kind of file. The extension settles nothing.
    ByTrial(fn(&InputFile) -> Result<Option<Content>, Error>),
    /// A file that no format takes is read as a project, if it looks like one.
    Otherwise,
}

/// A file that is to be read. Its path only names it and its problems.
pub struct InputFile<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
}

impl<'a> InputFile<'a> {
    /// Refuses a file that is larger than [`FILE_BYTES`].
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.len() > FILE_BYTES {
            return Err(Error::read(path, InputError::TooLarge));
        }
        Ok(Self { path, bytes })
    }

    /// The name for the song or the sound that the file holds.
    pub fn name(&self) -> Name {
        Name::from_any(&file_name::stem(self.path))
    }

    pub fn extension(&self) -> String {
        file_name::extension(self.path)
    }

    /// The file as text: UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self) -> Result<Cow<'a, str>, Error> {
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(self.bytes);
        if has_errors {
            let good_lines = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
            return Err(self.invalid_at(good_lines + 1, InputError::NotUtf8));
        }
        Ok(text)
    }

    /// The error for a file that breaks the rules of its format.
    pub fn invalid(&self, cause: impl Into<FormatError>) -> Error {
        Error::invalid(self.path, cause)
    }

    /// The error for a text file that breaks the rules of its format in one line, counted from 1.
    pub fn invalid_at(&self, line: usize, cause: impl Into<FormatError>) -> Error {
        let (text, ..) = encoding_rs::UTF_8.decode(self.bytes);
        Error::at_lines(self.path, &text, vec![LineProblem { line, columns: None, cause }])
    }

    /// The error for a file that has only the extension of what is `expected`, such as "a MIDI file".
    pub fn misnamed(&self, expected: &'static str) -> Error {
        Error::read(self.path, InputError::Misnamed { expected })
    }
}
