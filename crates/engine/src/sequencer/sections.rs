//! Sends a playing song to one of its sections, on the frame of a beat, a bar or a section's end.

use super::{BEAT, Driver};
use crate::synth::wave::WaveModule;
use keyon_bank::{Record, Tick};

/// When a song goes to another section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// On the next beat.
    Beat,
    /// On the first beat of the next bar.
    Bar,
    /// Where the song would enter another section, jump or end.
    SectionEnd,
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub section: usize,
    pub at: Boundary,
}

impl Driver {
    /// In place of any that is still waiting.
    pub fn head_for_section(&mut self, section: usize, at: Boundary) {
        self.transition = (section < self.song().sections.len()).then_some(Transition { section, at });
    }

    /// As far as is known from the next record and the next beat.
    pub(super) fn transition_tick(&self) -> Option<Tick> {
        let (at, index) = (self.transition?.at, self.index?);
        let ends_section = match self.song().records[index] {
            Record::End => true,
            Record::Jump { .. } => at == Boundary::SectionEnd,
            Record::Label => {
                at == Boundary::SectionEnd
                    && self.index_tick != self.arrival_tick
                    && self.song().section_at(index).is_some()
            }
            _ => false,
        };
        let starts_bar = (self.next_beat_tick - self.meter.bar_tick) / BEAT % Tick::from(self.meter.beats_per_bar) == 0;
        let is_on_the_beat = at == Boundary::Beat || at == Boundary::Bar && starts_bar;
        [ends_section.then_some(self.index_tick), is_on_the_beat.then_some(self.next_beat_tick)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Held notes are released, as the key-offs that were meant for them will not come.
    pub(super) fn make_transition(&mut self, tick: Tick, module: &mut WaveModule) {
        let Some(Transition { section, .. }) = self.transition.take() else { return };
        let place = *self.loaded.score.label(self.song().sections[section].label as usize);
        self.release_notes(tick, module);
        self.vgs.follow_edit(&place.vgs, &place.vgs);
        self.vgs.release_notes();
        self.shift(place.tick - tick);
        (self.played_tick, self.arrival_tick) = (place.tick - 1, place.tick);
        self.go_to(&place);
    }
}
