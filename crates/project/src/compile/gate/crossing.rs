//! The gates of notes that are held across a jump, and so end somewhere after its target.

use std::collections::HashMap;

use keyon_bank::{Action, Record, Setting, Song, Tick};

use super::note::GatedNote;
use crate::compile::event::SongEvent;
use crate::compile::records::RecordOrigins;

/// The records that may be looked at for all crossings together, which bounds the work for a song of many jumps.
const MOST_STEPS: usize = 16_000_000;

/// A note that is still held where the song goes on at another record.
pub struct Crossing {
    pub note: GatedNote,
    /// The tick at which the song leaves.
    pub tick: Tick,
    pub next_record: usize,
}

/// A channel as the song first comes to a label.
#[derive(Clone, Copy)]
pub struct ChannelAtLabel {
    pub held_since: Option<Tick>,
    pub is_gliding: bool,
}

/// The key-offs of the crossings. `labels` has the channels at each label, and `earlier` every other gate's key-off.
pub fn key_offs(
    song: &Song,
    origins: &RecordOrigins<'_>,
    crossings: &[Crossing],
    labels: &HashMap<usize, Vec<ChannelAtLabel>>,
    earlier: &[SongEvent],
) -> Vec<SongEvent> {
    let mut follower = NoteFollower { song, origins, labels, earlier, steps_left: MOST_STEPS };
    crossings.iter().filter_map(|crossing| follower.key_off(crossing)).collect()
}

/// A label that a note passes.
struct PassedLabel {
    record: usize,
    /// The note's age there.
    age: Tick,
}

/// How a note goes on from a jump.
struct NoteCourse {
    labels: Vec<PassedLabel>,
    length: Tick,
    /// Whether the next note glides from it, and so needs it to be held.
    is_glided_from: bool,
}

struct NoteFollower<'a> {
    song: &'a Song,
    origins: &'a RecordOrigins<'a>,
    labels: &'a HashMap<usize, Vec<ChannelAtLabel>>,
    earlier: &'a [SongEvent],
    steps_left: usize,
}

impl NoteFollower<'_> {
    fn key_off(&mut self, crossing: &Crossing) -> Option<SongEvent> {
        let note = &crossing.note;
        // A note that nothing ever ends must still be released.
        let Some(course) = self.follow(crossing) else { return note.key_off_if_it_ends_at(crossing.tick) };
        if course.is_glided_from {
            return None;
        }

        let held = note.held_ticks(course.length)?;
        let Some(label) = course.labels.iter().rfind(|label| label.age <= held) else {
            return Some(note.key_off_at(note.key_on.tick + held));
        };
        let tick = self.origins.event_of(label.record)?.tick + (held - label.age);
        if self.holds_another_note(label.record, tick, note) {
            // A record there would also release that note, so this one ends as late as it can alone.
            return Some(note.key_off_at((crossing.tick - Tick::ONE).max(note.key_on.tick)));
        }
        Some(note.key_off_at(tick))
    }

    /// Follows the song until the note ends. `None` if it never does.
    fn follow(&mut self, crossing: &Crossing) -> Option<NoteCourse> {
        let channel = crossing.note.key_on.channel;
        let mut course =
            NoteCourse { labels: Vec::new(), length: crossing.tick - crossing.note.key_on.tick, is_glided_from: false };
        let mut is_gliding = false;
        let mut index = crossing.next_record;

        while course.labels.len() <= self.labels.len() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let record = index;
            index += 1;
            match self.song.records[record] {
                Record::Wait { ticks } => course.length += Tick::from(ticks),
                Record::Jump { target } => index = target as usize,
                Record::End => return Some(course),
                Record::Label => {
                    is_gliding = self.labels[&record][usize::from(channel)].is_gliding;
                    course.labels.push(PassedLabel { record, age: course.length });
                }
                Record::Channel { channel: own, action } if own == channel => match action {
                    Action::Set { setting: Setting::Glide, value } => is_gliding = value > 0,
                    Action::KeyOn { .. } | Action::Retrigger => {
                        return Some(NoteCourse { is_glided_from: is_gliding, ..course });
                    }
                    Action::KeyOff | Action::Cut => return Some(course),
                    _ => {}
                },
                _ => {}
            }
        }
        None
    }

    /// Whether the channel brought another note to the label on first arrival, and still holds that at `tick`.
    fn holds_another_note(&mut self, label: usize, tick: Tick, note: &GatedNote) -> bool {
        let channel = note.key_on.channel;
        let Some(since) = self.labels[&label][usize::from(channel)].held_since else { return false };
        if since == note.key_on.tick {
            return false;
        }
        self.steps_left = self.steps_left.saturating_sub(self.earlier.len());
        !self.earlier.iter().any(|key_off| key_off.channel == channel && since < key_off.tick && key_off.tick <= tick)
    }
}
