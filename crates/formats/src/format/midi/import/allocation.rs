//! Spreads the notes of each MIDI part over the note columns of a channel, which each play one note at a time.

use keyon_project::{NOTE_COLUMNS, Song};

use super::note::{ChannelAddress, PlayedNote, SHORTEST_NOTE_SECONDS};
use crate::format::remark::RemarkCounts;

/// Times that differ by less than this differ only by rounding.
const TOLERANCE_SECONDS: f64 = 1e-9;

/// The notes of each column of one channel, in order of time. No column is empty.
pub type ChannelNotes = Vec<Vec<PlayedNote>>;

/// Gives each part a channel, and one more for every eight notes that it holds at once.
///
/// A note takes the first free column of its part, from the top of a chord down, or else a new one.
pub fn allocate_channels(mut notes: Vec<PlayedNote>, remarks: &mut RemarkCounts) -> Vec<ChannelNotes> {
    notes.sort_by(|a, b| a.start_seconds.total_cmp(&b.start_seconds).then(b.key.cmp(&a.key)));
    let mut allocation = Allocation::new(&notes);
    for mut note in notes {
        note.end_seconds = note.audible_end_seconds();
        allocation.add(note, remarks);
    }

    let mut channels = Vec::new();
    for mut columns in allocation.parts {
        while !columns.is_empty() {
            channels.push(columns.drain(..columns.len().min(NOTE_COLUMNS)).collect());
        }
    }
    channels
}

/// What the notes of one part have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PartId {
    track: usize,
    midi_channel: ChannelAddress,
}

impl PartId {
    fn of(note: &PlayedNote) -> Self {
        Self { track: note.track, midi_channel: note.channel }
    }
}

struct Allocation {
    /// Every part of the file, in order. If they are more than a song's channels, they go round those.
    ids: Vec<PartId>,
    /// The columns of each part.
    parts: Vec<Vec<Vec<PlayedNote>>>,
    /// What the song has room for, besides each part's first column.
    spare_columns: usize,
    spare_channels: usize,
}

impl Allocation {
    fn new(notes: &[PlayedNote]) -> Self {
        let mut ids: Vec<_> = notes.iter().map(PartId::of).collect();
        ids.sort_unstable();
        ids.dedup();

        let count = ids.len().min(Song::MOST_CHANNELS);
        Self {
            ids,
            parts: (0..count).map(|_| Vec::new()).collect(),
            spare_columns: Song::MOST_COLUMNS - count,
            spare_channels: Song::MOST_CHANNELS - count,
        }
    }

    fn add(&mut self, note: PlayedNote, remarks: &mut RemarkCounts) {
        let number = self.ids.partition_point(|&id| id < PartId::of(&note));
        if number >= self.parts.len() {
            remarks.count_at_time(
                "notes share another part's channel, as there are more than 64 parts",
                note.start_seconds,
            );
        }
        let part = number % self.parts.len();

        let is_free =
            |column: &&mut Vec<PlayedNote>| last_note(column).end_seconds <= note.start_seconds + TOLERANCE_SECONDS;
        if let Some(column) = self.parts[part].iter_mut().find(is_free) {
            column.push(note);
        } else if self.take_room_for_column(part) {
            self.parts[part].push(vec![note]);
        } else {
            steal_oldest(&mut self.parts[part], note, remarks);
        }
    }

    /// Returns whether the song has room for another column of a part, and counts it if so.
    fn take_room_for_column(&mut self, part: usize) -> bool {
        let count = self.parts[part].len();
        if count == 0 {
            return true;
        }
        let channels_needed = usize::from(count.is_multiple_of(NOTE_COLUMNS));
        let has_room = self.spare_columns > 0 && self.spare_channels >= channels_needed;
        if has_room {
            self.spare_columns -= 1;
            self.spare_channels -= channels_needed;
        }
        has_room
    }
}

fn last_note(column: &[PlayedNote]) -> &PlayedNote {
    column.last().expect("a column is made for a note")
}

/// Adds a note to the column whose note is oldest, unless that note would then never sound.
fn steal_oldest(columns: &mut [Vec<PlayedNote>], note: PlayedNote, remarks: &mut RemarkCounts) {
    let oldest = columns.iter_mut().min_by(|a, b| last_note(a).start_seconds.total_cmp(&last_note(b).start_seconds));
    match oldest {
        Some(column)
            if last_note(column).start_seconds + SHORTEST_NOTE_SECONDS <= note.start_seconds + TOLERANCE_SECONDS =>
        {
            remarks.count_at_time("notes were cut short, as a song has only 128 note columns", note.start_seconds);
            column.push(note);
        }
        _ => remarks.count_at_time("notes were dropped, as a song has only 128 note columns", note.start_seconds),
    }
}
