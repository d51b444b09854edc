//! Imports the songs of FamiTracker and its forks: `.ftm`, `.0cc`, `.dnm` and the text export.
//!
//! `binary` and `text` give a [`Document`]. `route` follows each track's frames, `channel` plays its cells on the
//! pitches that `tuning` gives, and `voices`, `sequences` and `instruments` turn its sequences into Keyon's instruments.

mod binary;
mod channel;
mod chip;
mod instruments;
mod model;
mod route;
mod sequences;
mod steps;
mod text;
mod tuning;
mod voices;

#[cfg(test)]
mod tests;

use keyon_bank::limits;
use keyon_project::{Name, Project};

use self::instruments::InstrumentMaker;
use self::model::{Document, Track};
use super::Imported;
use super::content::Content;
use super::reader::InputFile;
use super::remark::RemarkCounts;
use super::tracker::error::TrackerError;
use super::tracker::naming::words_of;
use super::tracker::{NoteEvent, Outline, RowBudget, SongWriter, WrittenSong, finish_project};
use crate::error::Error;

pub const EXTENSIONS: [&str; 4] = ["ftm", "0cc", "dnm", "txt"];

/// The title that FamiTracker gives to every new track.
const UNTITLED_TRACK: &str = "new-song";

pub fn has_signature(bytes: &[u8]) -> bool {
    binary::has_signature(bytes) || text::has_signature(bytes)
}

pub fn read(file: &InputFile) -> Result<Content, Error> {
    let document = if binary::has_signature(file.bytes) {
        binary::read(file.bytes).map_err(|error| file.invalid(error))?
    } else if text::has_signature(file.bytes) {
        // Only titles and names can be in another encoding.
        let (text, ..) = encoding_rs::UTF_8.decode(file.bytes);
        text::read(&text).map_err(|(line, cause)| file.invalid_at(line, cause))?
    } else {
        return Err(file.misnamed("a FamiTracker song"));
    };
    let imported = import(&file.name(), &document).map_err(|error| file.invalid(error))?;
    Ok(Content::Imported(Box::new(imported)))
}

fn import(file_name: &Name, document: &Document) -> Result<Imported, TrackerError> {
    if document.tracks.is_empty() {
        return Err(TrackerError::NothingPlayed);
    }
    if document.tracks.len() > limits::SONGS {
        return Err(TrackerError::TooMany { what: "tracks", most: limits::SONGS });
    }
    let mut remarks = RemarkCounts::default();
    let mut budget = RowBudget::for_channels(document.channels.len());
    let mut maker = InstrumentMaker::new(document);
    let mut names: Vec<Name> = Vec::new();
    let mut songs = Vec::new();

    for track in &document.tracks {
        let own_name = words_of(&track.title);
        let has_title = !own_name.is_empty() && own_name != UNTITLED_TRACK;
        let name = if has_title { Name::from_any(&own_name) } else { file_name.clone() }.made_unique(&names);
        names.push(name.clone());

        let outline = route::follow(document, track, &mut budget)?;
        let title = if has_title { track.title.as_str() } else { "" };
        let writer =
            SongWriter::new(name, title, &outline, document.highlights, document.channels.len(), &mut remarks)?;
        songs.push(write_channels(writer, document, track, &outline, &mut maker));
    }

    let mut project = Project { title: document.title.clone(), artist: document.author.clone(), ..Project::default() };
    maker.add_to(&mut project);
    finish_project(&mut project, songs)?;
    Ok(Imported { project, remarks: remarks.into_remarks() })
}

fn write_channels(
    mut writer: SongWriter,
    document: &Document,
    track: &Track,
    outline: &Outline,
    maker: &mut InstrumentMaker,
) -> WrittenSong {
    for (index, &channel) in document.channels.iter().enumerate() {
        let rows = channel::play(document, track, index, outline, maker);
        let is_used = rows.iter().any(|row| matches!(row.event, Some(NoteEvent::Start(_))) || !row.losses.is_empty());
        if is_used || channel.is_built_in() {
            writer.add_channel(Name::from_any(&channel.name()), &rows, |frame| {
                format!("{:02X}", track.pattern_number(frame, index))
            });
        }
    }
    writer.finish()
}
