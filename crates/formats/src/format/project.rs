//! Reads Keyon's own project file, whose text `keyon-project` defines.

use keyon_project::file::{EXTENSION, ProjectText};

use super::content::Content;
use super::reader::InputFile;
use crate::error::Error;

/// Whether a file is meant as a project: it has the extension, or a line that sets the key `format`.
pub fn is_meant(file: &InputFile) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(file.bytes);
    let sets_format =
        |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim().trim_matches('"') == "format");
    file.extension() == EXTENSION || text.lines().any(sets_format)
}

pub fn read(file: &InputFile) -> Result<Content, Error> {
    let text = file.text()?;
    let project = ProjectText::read(&text).map_err(|problems| Error::at_lines(file.path, &text, problems))?;
    Ok(Content::Project(Box::new(project)))
}
