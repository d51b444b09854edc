//! What each kind of record makes the sequencer do.

use std::sync::Arc;

use keyon_bank::{Record, Tempo, Tick};

use super::Sequencer;
use super::watcher::{Landmark, Watcher};
use crate::synth::Synth;

impl Sequencer {
    pub(super) fn run_record(&mut self, synth: &mut Synth, watcher: &mut dyn Watcher) {
        let Some(index) = self.next_record else { return };
        let tick = self.next_record_tick;
        self.next_record = Some(index + 1);

        match self.song().records[index] {
            Record::Wait { ticks } => self.next_record_tick += Tick::from(ticks),
            Record::Clock { milli_bpm } => {
                self.clock.set_tempo(Tempo::from_milli_bpm(milli_bpm), tick);
                self.report_beat(tick, synth);
            }
            Record::Bar { beats } => {
                self.bars = self.bars.changed_at(tick, beats);
                self.next_beat_tick = tick;
            }
            Record::Cue { name } => watcher.reach(Landmark::Cue(name.into()), &self.loaded, tick),
            Record::Label => self.pass_label(index, tick, synth, watcher),
            Record::Jump { target } => self.jump(target as usize, tick, synth, watcher),
            Record::End if self.excerpt.is_some() => self.leave_excerpt(tick, synth),
            Record::End => {
                watcher.reach(Landmark::End, &self.loaded, tick);
                self.end(tick, synth);
            }
            Record::Channel { channel, action } => self.send(channel, action, tick, synth),
            native => synth.apply_native(native),
        }
    }

    /// Restores the tempo and the settings of the first arrival, so that every pass is alike.
    fn pass_label(&mut self, index: usize, tick: Tick, synth: &mut Synth, watcher: &mut dyn Watcher) {
        if let Some(section) = self.song().section_at(index) {
            watcher.reach(Landmark::Section(section), &self.loaded, tick);
        }
        let loaded = Arc::clone(&self.loaded);
        let point = loaded.score.point_at_label(index);
        self.restore(point, tick, synth);
        self.report_place(tick, point.seconds, synth);
        if self.loaded.score.loop_label == Some(index) {
            self.clock.restart_at(tick);
        }
    }

    fn jump(&mut self, label: usize, tick: Tick, synth: &mut Synth, watcher: &mut dyn Watcher) {
        let loaded = Arc::clone(&self.loaded);
        let point = loaded.score.point_at_label(label);
        let leaves_excerpt = self.excerpt.as_ref().is_some_and(|excerpt| !excerpt.ticks.contains(&point.tick));
        if leaves_excerpt {
            self.leave_excerpt(tick, synth);
        } else {
            if point.tick < tick {
                watcher.reach(Landmark::Loop, &loaded, point.tick);
            }
            self.shift(point.tick - tick);
            self.go_to(point);
        }
    }

    /// Goes back to the excerpt's start if it repeats, and otherwise ends the song.
    pub(super) fn leave_excerpt(&mut self, tick: Tick, synth: &mut Synth) {
        match &self.excerpt {
            Some(excerpt) if excerpt.repeats => {
                let start = excerpt.ticks.start;
                let point = self.loaded.score.point_at(start);
                self.shift(start - tick);
                self.restore(&point, start, synth);
                self.report_place(start, point.seconds, synth);
                synth.restore_native(&point.synth, &point.synth);
                self.clock.restart_at(start);
                self.go_to(&point);
            }
            _ => self.end(tick, synth),
        }
    }
}
