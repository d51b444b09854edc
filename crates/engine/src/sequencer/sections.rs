//! Sends a playing song to one of its sections, on the frame of a beat, a bar or a section's end.

use crate::boundary::Boundary;
use keyon_bank::{Record, Tick};

use super::Sequencer;
use crate::synth::Synth;

/// A move to a section that waits for its boundary.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub section: usize,
    pub at: Boundary,
}

impl Sequencer {
    /// Plans a move to a section, in place of any that is still waiting.
    pub fn head_for_section(&mut self, section: usize, at: Boundary) {
        let exists = section < self.song().sections.len();
        let stays = at != Boundary::SectionEnd && self.playing_section() == Some(section);
        self.transition = (exists && !stays).then_some(Transition { section, at });
    }

    pub fn awaits_section(&self) -> bool {
        self.transition.is_some()
    }

    /// The index of the section whose label is the last before the next record.
    fn playing_section(&self) -> Option<usize> {
        let next_record = self.next_record?;
        let sections = self.song().sections.iter().enumerate();
        let begun = sections.filter(|(_, section)| (section.label as usize) < next_record);
        begun.max_by_key(|(_, section)| section.label).map(|(index, _)| index)
    }

    /// The tick of the waiting transition, if it falls on the next record or the next beat.
    pub(super) fn transition_tick(&self) -> Option<Tick> {
        let at = self.transition?.at;
        let is_on_next_record = self.is_boundary_record(self.next_record?, at);
        let is_on_next_beat = match at {
            Boundary::Beat => true,
            Boundary::Bar => self.bars.starts_bar(self.next_beat_tick),
            Boundary::SectionEnd => false,
        };
        match (is_on_next_record, is_on_next_beat) {
            (true, true) => Some(self.next_record_tick.min(self.next_beat_tick)),
            (true, false) => Some(self.next_record_tick),
            (false, true) => Some(self.next_beat_tick),
            (false, false) => None,
        }
    }

    /// Whether a transition that waits for `at` must come before the next record, which has this index.
    fn is_boundary_record(&self, index: usize, at: Boundary) -> bool {
        match self.song().records[index] {
            Record::End => true,
            Record::Jump { .. } => at == Boundary::SectionEnd,
            Record::Label => {
                let has_just_arrived = self.next_record_tick == self.arrival_tick;
                at == Boundary::SectionEnd && !has_just_arrived && self.song().section_at(index).is_some()
            }
            _ => false,
        }
    }

    /// Goes to the section. Held notes are released, as the key-offs that were meant for them will not come.
    pub(super) fn make_transition(&mut self, tick: Tick, synth: &mut Synth) {
        let Some(transition) = self.transition.take() else { return };
        let label = self.song().sections[transition.section].label;
        let stored = self.loaded.score.point_at_label(label as usize);
        let point = stored.with_synth(stored.synth.expanded());

        self.release_notes(tick, synth);
        synth.restore_native(&point.synth, &point.synth);
        synth.release_native();

        self.shift(point.tick - tick);
        self.arrive_at(point.tick, &point);
    }
}
