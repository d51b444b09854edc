//! Turns the cells of one row of a channel into events.

use std::ops::Range;

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::{Action, FULL_VOLUME, Module, Setting, SweepTarget, Tick, units};

use super::EventCollector;
use super::jumps::BranchTarget;
use crate::cell::Cell;
use crate::compile::error::CompileErrorKind;
use crate::compile::event::{SongEvent, SongEventKind, milli_bpm};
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
    /// Whether another cell of the same position is in the same row of the same channel.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.address.channel == other.address.channel && self.address.row == other.address.row
    }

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
    /// Adds the events of a row's cells. Settings come before the notes, so that those start with them.
    pub(super) fn read_row(&mut self, row: &[TimedCell<'_>]) {
        for timed in row {
            self.read_settings(timed, row);
        }

        let module = self.source.song.module;
        for timed in row {
            if module == Module::Vgs && timed.address.column > 0 {
                self.report(timed.address, CompileErrorKind::ChordOnConsole);
            }
            let tick = timed.tick();
            self.read_note(timed, tick);
            for effect in timed.effects() {
                if let Err(error) = effect.kind.check_module(module) {
                    self.report(timed.address, error.into());
                }
                self.read_row_effect(timed, tick, effect);
            }
            self.read_sweeps(timed, tick);
        }
    }

    fn add_action(&mut self, timed: &TimedCell<'_>, tick: Tick, action: Action) {
        self.add(tick, SongEventKind::Channel(action), timed.address);
    }

    /// Adds what the channel remembers: the instrument, the volume, and the effects that stay on.
    ///
    /// An early action is added here too, so that it never ends the cell's own note on the tick of its start.
    fn read_settings(&mut self, timed: &TimedCell<'_>, row: &[TimedCell<'_>]) {
        let tick = timed.tick();
        if let Some(name) = &timed.cell.instrument {
            match self.instrument_event(name, timed.address.channel) {
                Some(kind) => self.add_to_column_and_heirs(timed, row, kind),
                None => self.report(timed.address, CompileErrorKind::UnknownInstrument(name.clone())),
            }
        }
        if let Some(volume) = timed.cell.volume {
            self.add_to_column_and_heirs(timed, row, set(Setting::Volume, volume.into()));
        }
        for effect in timed.effects() {
            let value = i16::from(effect.value);
            match effect.kind.lowering() {
                Lowering::Set(setting) => self.add_to_all_columns(timed, tick, set(setting, value)),
                Lowering::SetNegated(setting) => self.add_to_all_columns(timed, tick, set(setting, -value)),
                Lowering::SetPlus(setting, added) => self.add_to_all_columns(timed, tick, set(setting, value + added)),
                Lowering::SetInSong(setting) => self.add_to_all_channels(timed, set(setting, value)),
                Lowering::SetForNote(setting) => self.add(tick, set(setting, value), timed.address),
                Lowering::Early(action) => {
                    self.add_action(timed, timed.tick_after(timed.row_ticks.start, effect.value), action);
                }
                _ => {}
            }
        }
    }

    fn add_to_all_columns(&mut self, timed: &TimedCell<'_>, tick: Tick, kind: SongEventKind) {
        for &channel in &self.engine_channels[timed.address.channel] {
            self.events.push(SongEvent::new(tick, kind, channel, timed.address));
        }
    }

    /// Adds an event at the row's start. A follower has it from its leader.
    fn add_to_all_channels(&mut self, timed: &TimedCell<'_>, kind: SongEventKind) {
        for (channel, columns) in self.source.song.channels.iter().zip(&self.engine_channels) {
            if channel.follow.is_none() {
                let event_for = |&column: &u8| SongEvent::new(timed.row_ticks.start, kind, column, timed.address);
                self.events.extend(columns.iter().map(event_for));
            }
        }
    }

    /// Adds an instrument or a volume. The first column's is also offered to the others, in time for their notes.
    fn add_to_column_and_heirs(&mut self, timed: &TimedCell<'_>, row: &[TimedCell<'_>], kind: SongEventKind) {
        let tick = timed.tick();
        self.add(tick, kind, timed.address);
        if timed.address.column > 0 {
            return;
        }
        for (column, &channel) in self.engine_channels[timed.address.channel].iter().enumerate().skip(1) {
            let beside = row.iter().find(|other| other.address.column == column);
            let heir_tick = beside.map_or(tick, |other| other.tick().min(tick));
            let mut event = SongEvent::new(heir_tick, kind, channel, timed.address);
            event.is_inherited = true;
            self.events.push(event);
        }
    }

    /// The event that chooses the instrument or the kit of this name, if the project has it.
    fn instrument_event(&mut self, name: &Name, channel: usize) -> Option<SongEventKind> {
        let in_project = &self.source.project.instruments;
        // A channel seldom changes its instrument, and the benchmark of compiling gains from not hashing the name.
        if let Some(last) = self.last_instruments[channel].filter(|&last| in_project.keys()[last] == *name) {
            return Some(set(Setting::Instrument, last as i16));
        }

        let (index, _, instrument) = in_project.get_full(name)?;
        if instrument.kit.is_some() {
            return Some(SongEventKind::Kit(index as u16));
        }
        if !self.instruments.contains(&index) {
            self.instruments.push(index);
        }
        self.last_instruments[channel] = Some(index);
        Some(set(Setting::Instrument, index as i16))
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
            Lowering::Set(_)
            | Lowering::SetNegated(_)
            | Lowering::SetPlus(..)
            | Lowering::SetInSong(_)
            | Lowering::SetForNote(_)
            | Lowering::Sweep { .. }
            | Lowering::Early(_)
            | Lowering::Delay => {}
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
            Lowering::Stretch => self.add(row.start, SongEventKind::Stretch(value), address),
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

    /// Adds what moves over the rest of the row. It starts from where the cell's note and bends have left the pitch.
    fn read_sweeps(&mut self, timed: &TimedCell<'_>, tick: Tick) {
        let ticks = (timed.row_ticks.end - tick).0 as u32;
        let mut pitch_steps = None;
        for effect in timed.effects() {
            let Lowering::Sweep { target, direction } = effect.kind.lowering() else { continue };
            let value = direction * i16::from(effect.value);
            match target {
                SweepTarget::Pitch => *pitch_steps.get_or_insert(0) += value,
                SweepTarget::Pan => self.add_to_all_columns(timed, tick, SongEventKind::Sweep { target, value, ticks }),
                SweepTarget::Volume => {
                    let value = value.min(FULL_VOLUME.into());
                    self.add(tick, SongEventKind::Sweep { target, value, ticks }, timed.address);
                }
            }
        }
        if let Some(value) = pitch_steps {
            self.add(tick, SongEventKind::Sweep { target: SweepTarget::Pitch, value, ticks }, timed.address);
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

fn set(setting: Setting, value: i16) -> SongEventKind {
    SongEventKind::Channel(Action::Set { setting, value })
}
