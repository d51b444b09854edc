//! Turns one cell into events.

use std::ops::Range;

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::{Action, Setting, Tick, units};

use super::EventCollector;
use super::jumps::BranchTarget;
use crate::cell::Cell;
use crate::compile::error::CompileErrorKind;
use crate::compile::event::{SongEventKind, milli_bpm};
use crate::effect::{Effect, Lowering, ROW_PARTS};
use crate::grid::CellAddress;
use crate::name::Name;
use crate::note::Note;

/// A cell of a pattern, as it is played in one position.
pub struct TimedCell<'a> {
    pub cell: &'a Cell,
    pub transpose_semitones: i32,
    pub row_ticks: Range<Tick>,
    pub address: CellAddress,
}

impl TimedCell<'_> {
    fn effects(&self) -> impl DoubleEndedIterator<Item = Effect> {
        self.cell.effects.iter().flatten().copied()
    }

    /// The tick at which the cell takes effect: its row's start, unless it has a delay.
    fn tick(&self) -> Tick {
        match self.effects().rfind(|effect| matches!(effect.kind.lowering(), Lowering::Delay)) {
            Some(delay) => self.tick_after(self.row_ticks.start, delay.value),
            None => self.row_ticks.start,
        }
    }

    /// The tick that is some of a row's [`ROW_PARTS`] after `from`, but still inside this row.
    fn tick_after(&self, from: Tick, parts: u8) -> Tick {
        let row_length = self.row_ticks.end - self.row_ticks.start;
        let row_parts = i64::from(ROW_PARTS);
        let ticks = (row_length * i64::from(parts) + Tick(row_parts / 2)) / row_parts;
        (from + ticks).min(self.row_ticks.end - Tick::ONE)
    }
}

impl EventCollector<'_> {
    /// Adds the events of a cell. Settings come before the note, so that it starts with them.
    pub(super) fn read_cell(&mut self, timed: &TimedCell<'_>) {
        let tick = timed.tick();
        self.read_settings(timed, tick);
        self.read_note(timed, tick);

        for effect in timed.effects() {
            if let Err(error) = effect.kind.check_module(self.source.song.module) {
                self.report(timed.address, error.into());
            }
            self.read_row_effect(timed, tick, effect);
        }
    }

    fn add_action(&mut self, timed: &TimedCell<'_>, tick: Tick, action: Action) {
        self.add(tick, SongEventKind::Channel(action), timed.address);
    }

    /// Adds what the channel remembers: the instrument, the volume, and the effects that stay on.
    ///
    /// An early action is added here too, so that it never ends the cell's own note on the tick of its start.
    fn read_settings(&mut self, timed: &TimedCell<'_>, tick: Tick) {
        let set = |setting, value| Action::Set { setting, value };

        if let Some(name) = &timed.cell.instrument {
            match self.instrument_index(name, timed.address.channel) {
                Some(index) => self.add_action(timed, tick, set(Setting::Instrument, index as i16)),
                None => self.report(timed.address, CompileErrorKind::UnknownInstrument(name.clone())),
            }
        }
        if let Some(volume) = timed.cell.volume {
            self.add_action(timed, tick, set(Setting::Volume, volume.into()));
        }
        for effect in timed.effects() {
            let value = i16::from(effect.value);
            match effect.kind.lowering() {
                Lowering::Set(setting) => self.add_action(timed, tick, set(setting, value)),
                Lowering::SetNegated(setting) => self.add_action(timed, tick, set(setting, -value)),
                Lowering::Early(action) => {
                    self.add_action(timed, timed.tick_after(timed.row_ticks.start, effect.value), action);
                }
                _ => {}
            }
        }
    }

    /// The index in `instruments_used` of the instrument of this name, if the project has it.
    fn instrument_index(&mut self, name: &Name, channel: usize) -> Option<usize> {
        // A channel seldom changes its instrument, and the benchmark of compiling gains from not hashing the name.
        let last = self.last_instruments[channel];
        if self.instruments_used.get_index(last) == Some(name) {
            return Some(last);
        }
        if !self.source.project.instruments.contains_key(name) {
            return None;
        }

        let (index, _) = self.instruments_used.insert_full(name.clone());
        self.last_instruments[channel] = index;
        Some(index)
    }

    fn read_note(&mut self, timed: &TimedCell<'_>, tick: Tick) {
        let semitones = timed.transpose_semitones;
        match timed.cell.note {
            Some(Note::On(key)) => match key.transposed(semitones) {
                Some(sounding) => self.add_action(timed, tick, Action::KeyOn { key: sounding.midi() }),
                None => self.report(timed.address, CompileErrorKind::TransposedOutOfRange { key, semitones }),
            },
            Some(Note::Off) => self.add_action(timed, tick, Action::KeyOff),
            Some(Note::Cut) => self.add_action(timed, tick, Action::Cut),
            None => {}
        }
    }

    /// Adds the events of an effect that is not a setting. Those for the whole song are not delayed.
    fn read_row_effect(&mut self, timed: &TimedCell<'_>, tick: Tick, effect: Effect) {
        let value = effect.value;
        let address = timed.address;
        let row = &timed.row_ticks;

        match effect.kind.lowering() {
            Lowering::Set(_) | Lowering::SetNegated(_) | Lowering::Early(_) | Lowering::Delay => {}
            Lowering::Bend { direction } => {
                let (speed, distance) = units::digits(value);
                self.add_action(timed, tick, Action::Bend { semitones: direction * distance as i8, speed });
            }
            Lowering::After(action) => self.add_action(timed, timed.tick_after(tick, value), action),
            Lowering::Retrigger => self.add_retriggers(timed, tick, value.into()),
            Lowering::Tempo if value == 0 => self.report(address, CompileErrorKind::ZeroTempo),
            Lowering::Tempo => {
                self.add(row.start, SongEventKind::Tempo { milli_bpm: milli_bpm(value.into()) }, address)
            }
            Lowering::Master => self.add(row.start, SongEventKind::Master(value), address),
            Lowering::GoToPosition => {
                self.branch_at(row.end, address.position).position =
                    Some(BranchTarget { to: Position(value.into()), address });
            }
            Lowering::GoToRow => {
                self.branch_at(row.end, address.position).row = Some(BranchTarget { to: Row(value.into()), address });
            }
        }
    }

    /// Spreads `times` starts of a note over the rest of the row. The cell's own note is the first of them.
    fn add_retriggers(&mut self, timed: &TimedCell<'_>, tick: Tick, times: i64) {
        let first = if matches!(timed.cell.note, Some(Note::On(_))) { 1 } else { 0 };
        let ticks_left = timed.row_ticks.end - tick;
        for time in first..times {
            self.add_action(timed, tick + ticks_left * time / times, Action::Retrigger);
        }
    }
}
