//! Spreads a MIDI file's notes over the song's channels, which each play one note at a time.

use keyon_bank::limits;

use super::general_midi;
use super::note::{ChannelAddress, PlayedNote, SHORTEST_NOTE_SECONDS};
use crate::format::score::remarks::RemarkCounts;

/// Times that differ by less than this differ only by rounding.
const TOLERANCE_SECONDS: f64 = 1e-9;

/// Gives the notes of each channel, in order of time. No channel is empty.
///
/// A note takes the first free channel of its group, from the top of a chord down, or else a new one.
pub fn allocate_channels(mut notes: Vec<PlayedNote>, remarks: &mut RemarkCounts) -> Vec<Vec<PlayedNote>> {
    notes.sort_by(|a, b| a.start_seconds.total_cmp(&b.start_seconds).then(b.key.cmp(&a.key)));

    let mut channels: Vec<AllocatedChannel> = Vec::new();
    for mut note in notes {
        note.end_seconds = note.audible_end_seconds();
        let group = NoteGroup::of(&note);
        let own = channels.iter().position(|channel| channel.group == group && channel.is_free_for(&note));
        if own.is_none() && channels.len() < limits::CHANNELS {
            channels.push(AllocatedChannel { group, notes: vec![note] });
        } else {
            let index = own.unwrap_or_else(|| channel_to_steal(&channels, &note));
            channels[index].add(note, remarks);
        }
    }

    channels.sort_by_key(|channel| channel.group);
    channels.into_iter().map(|channel| channel.notes).collect()
}

/// Finds a free channel of any group, or else the one whose note is oldest.
fn channel_to_steal(channels: &[AllocatedChannel], note: &PlayedNote) -> usize {
    if let Some(free) = channels.iter().position(|channel| channel.is_free_for(note)) {
        return free;
    }
    let start_seconds = |index: usize| channels[index].last_note().start_seconds;
    (0..channels.len()).min_by(|&a, &b| start_seconds(a).total_cmp(&start_seconds(b))).unwrap_or(0)
}

/// What the notes that belong on neighbouring channels have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NoteGroup {
    track: usize,
    midi_channel: ChannelAddress,
    drum_group: Option<&'static str>,
}

impl NoteGroup {
    fn of(note: &PlayedNote) -> Self {
        Self { track: note.track, midi_channel: note.channel, drum_group: general_midi::drum_group(note.patch) }
    }
}

/// One of the song's channels, with the notes that it has so far.
struct AllocatedChannel {
    /// The group of its first note.
    group: NoteGroup,
    notes: Vec<PlayedNote>,
}

impl AllocatedChannel {
    fn last_note(&self) -> &PlayedNote {
        self.notes.last().expect("a channel is made for a note")
    }

    fn is_free_for(&self, note: &PlayedNote) -> bool {
        self.last_note().end_seconds <= note.start_seconds + TOLERANCE_SECONDS
    }

    /// Adds a note, unless the one before it would then never sound.
    fn add(&mut self, note: PlayedNote, remarks: &mut RemarkCounts) {
        if self.last_note().start_seconds + SHORTEST_NOTE_SECONDS > note.start_seconds + TOLERANCE_SECONDS {
            remarks.count("notes were dropped, as more than 32 began at once");
            return;
        }
        if !self.is_free_for(&note) {
            remarks.count("notes were cut short, as more than 32 sounded at once");
        }
        self.notes.push(note);
    }
}
