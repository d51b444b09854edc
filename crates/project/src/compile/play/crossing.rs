//! The gates of notes that are held across a jump, and so end somewhere after its target.

use std::sync::Arc;

use keyon_bank::{Action, Setting, Tick};

use super::PlayedBlock;
use super::gate::ChannelGate;
use super::note::GatedNote;
use crate::compile::block::{self, Block};
use crate::compile::event::{SongEvent, SongEventKind};

/// The events that may be looked at for all crossings together, which bounds the work for a song of many jumps.
const MOST_STEPS: usize = 16_000_000;

/// A note that is still held where the song goes on at a label.
pub struct Crossing {
    pub note: GatedNote,
    /// The tick at which the song leaves.
    pub tick: Tick,
    pub next_block: usize,
}

/// The key-offs of the crossings. `long_key_offs` has those of other notes that each block does not hold itself.
pub fn key_offs(
    blocks: &[Block],
    played: &[Arc<PlayedBlock>],
    long_key_offs: &[Vec<SongEvent>],
    crossings: &[Crossing],
) -> Vec<SongEvent> {
    let label_count = blocks.iter().filter(|block| block.has_label).count();
    let mut follower = NoteFollower { blocks, played, long_key_offs, label_count, steps_left: MOST_STEPS };
    crossings.iter().filter_map(|crossing| follower.key_off(crossing)).collect()
}

/// A label that a note passes.
struct PassedLabel {
    block: usize,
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
    blocks: &'a [Block],
    played: &'a [Arc<PlayedBlock>],
    long_key_offs: &'a [Vec<SongEvent>],
    label_count: usize,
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
        let tick = self.blocks[label.block].ticks.start + (held - label.age);
        if self.holds_another_note(label.block, tick, note) {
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
        let mut index = crossing.next_block;

        while course.labels.len() <= self.label_count {
            let Block { ticks, has_label, .. } = &self.blocks[index];
            self.steps_left = self.steps_left.checked_sub(1)?;
            if *has_label {
                is_gliding = self.on_first_arrival(index, channel).is_gliding;
                course.labels.push(PassedLabel { block: index, age: course.length });
            }

            for event in &self.played[index].events {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let is_glided_from = match event.kind {
                    SongEventKind::End => false,
                    SongEventKind::Channel(action) if event.channel == channel => match action {
                        Action::KeyOn { .. } | Action::Retrigger => is_gliding,
                        Action::KeyOff | Action::Cut => false,
                        Action::Set { setting: Setting::Glide, value } => {
                            is_gliding = value > 0;
                            continue;
                        }
                        _ => continue,
                    },
                    _ => continue,
                };
                let length = course.length + (event.tick - ticks.start);
                return Some(NoteCourse { length, is_glided_from, ..course });
            }
            course.length += ticks.end - ticks.start;
            index = block::next_block(self.blocks, index)?;
        }
        None
    }

    fn on_first_arrival(&self, block: usize, channel: u8) -> &ChannelGate {
        &self.played[block].before.gates.channels[usize::from(channel)]
    }

    /// Whether the channel brought another note to a block on first arrival, and still holds that at `tick`.
    fn holds_another_note(&mut self, block: usize, tick: Tick, note: &GatedNote) -> bool {
        let channel = note.key_on.channel;
        let Some(since) = self.on_first_arrival(block, channel).held_since else { return false };
        if since == note.key_on.tick {
            return false;
        }

        let ends_it = |key_off: &SongEvent| key_off.channel == channel && since < key_off.tick && key_off.tick <= tick;
        for index in block::block_at(self.blocks, since)..=block::block_at(self.blocks, tick) {
            let own_key_offs = &self.played[index].key_offs;
            self.steps_left = self.steps_left.saturating_sub(1 + own_key_offs.len());
            if own_key_offs.iter().chain(&self.long_key_offs[index]).any(ends_it) {
                return false;
            }
        }
        true
    }
}
