//! Reads Keyon's own project file, whose text `keyon-project` defines.

use keyon_project::file::ProjectText;

use super::content::Content;
use super::reader::InputFile;
use crate::error::Error;

pub fn read(file: &InputFile) -> Result<Content, Error> {
    let text = ProjectText::read(&file.text()?).map_err(|problems| Error::at_lines(file.path, problems))?;
    Ok(Content::Project(Box::new(text)))
}
