//! Reads every position of the grid into events.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use indexmap::IndexSet;
use keyon_bank::{Action, Setting, TICKS_PER_BEAT, Tick, units};

use super::{Causes, CellAddress, Deed, Event, too_many_records};
use crate::file::MOST_PROBLEMS;
use crate::{Cell, Effect, EffectKind, Name, Note, Project, Song};

/// The `Bxx` and `Dxx` that end at one tick, with where they are written.
#[derive(Default)]
struct Branch {
    position: Option<(usize, CellAddress)>,
    row: Option<(usize, CellAddress)>,
    from_position: usize,
}

struct Collector<'a> {
    project: &'a Project,
    song: &'a Song,
    used: &'a mut IndexSet<Name>,
    /// For each channel, an index into those.
    last_instruments: Vec<usize>,
    position_ticks: Vec<Tick>,
    events: Vec<Event>,
    branches: BTreeMap<Tick, Branch>,
    /// For cells and events, in all songs together. A cell may make no event, and still takes time.
    steps_left: &'a mut usize,
    causes: Causes,
    /// A pattern that is used many times has each fault told once.
    told: HashSet<(usize, Option<&'a Name>, usize, String)>,
}

pub fn collect(
    project: &Project,
    song: &Song,
    cues: &IndexSet<&Name>,
    used: &mut IndexSet<Name>,
    steps_left: &mut usize,
) -> Result<Vec<Event>, Causes> {
    let mut collector = Collector {
        project,
        song,
        used,
        last_instruments: vec![0; song.channels.len()],
        position_ticks: song.position_ticks(),
        events: Vec::new(),
        branches: BTreeMap::new(),
        steps_left,
        causes: Vec::new(),
        told: HashSet::new(),
    };
    for position in 0..song.positions.len() {
        let first = collector.events.len();
        collector.read_position(position).ok_or_else(too_many_records)?;
        collector.read_cues(position, cues);
        // While they are in the cache. The sort of the whole song then has little to do.
        collector.events[first..].sort_by_key(Event::order);
    }
    collector.add_jumps();
    if collector.causes.is_empty() { Ok(collector.events) } else { Err(collector.causes) }
}

fn milli_bpm(bpm: f32) -> u32 {
    (f64::from(bpm) * 1e3).round() as u32
}

impl Collector<'_> {
    fn add(&mut self, tick: Tick, deed: Deed, spot: CellAddress) {
        self.events.push(Event::new(tick, deed, spot));
    }

    fn refuse(&mut self, spot: CellAddress, cause: String) {
        let pattern = self.song.channels[spot.channel].order[spot.position].as_ref().map(|entry| &entry.pattern);
        if self.causes.len() < MOST_PROBLEMS && self.told.insert((spot.channel, pattern, spot.row, cause.clone())) {
            self.causes.push((Some(spot), cause));
        }
    }

    /// None if the steps run out.
    fn read_position(&mut self, position: usize) -> Option<()> {
        let song = self.song;
        let (start, end) = (self.position_ticks[position], self.position_ticks[position + 1]);
        let spot = CellAddress { position, ..CellAddress::default() };
        if let Some(bpm) = song.positions[position].bpm.or((position == 0).then_some(song.bpm)) {
            self.add(start, Deed::Clock { milli_bpm: milli_bpm(bpm) }, spot);
        }
        // Every position starts a bar, which needs saying only where the last one did not end one.
        let bar_ticks = song.beats_per_bar as Tick * Tick::from(TICKS_PER_BEAT);
        if position == 0 || (start - self.position_ticks[position - 1]) % bar_ticks != 0 {
            self.add(start, Deed::Bar { beats: song.beats_per_bar as u8 }, spot);
        }
        let mut cells = Vec::new();
        for (index, channel) in song.channels.iter().enumerate().filter(|(_, channel)| channel.follow.is_none()) {
            let (Some(entry), Some(pattern)) = (&channel.order[position], channel.pattern_at(position)) else {
                continue;
            };
            let clock = song.channel_clock(index, position);
            for (&row, cell) in pattern.cells.range(..clock.rows) {
                let row_end = if row + 1 == clock.rows { end } else { start + clock.start(row + 1) };
                let ticks = (start + clock.start(row)).min(row_end - 1)..row_end;
                cells.push((cell, entry.transpose_semitones, ticks, CellAddress { position, channel: index, row }));
            }
        }
        // In time, so that most events are made in their order.
        let mut order: Vec<_> =
            (0..).zip(&cells).map(|(index, cell): (u64, _)| (((cell.2.start - start) as u64) << 16) | index).collect();
        order.sort_unstable();
        for (cell, transpose_semitones, ticks, spot) in
            order.into_iter().map(|key| cells[usize::from(key as u16)].clone())
        {
            let before = self.events.len();
            self.read_cell(cell, transpose_semitones, ticks, spot);
            *self.steps_left = self.steps_left.saturating_sub((self.events.len() - before).max(1));
            if *self.steps_left == 0 {
                return None;
            }
        }
        Some(())
    }

    fn instrument_index(&mut self, name: &Name, channel: usize) -> Option<usize> {
        let last = &mut self.last_instruments[channel];
        if self.used.get_index(*last) != Some(name) {
            *last = self.project.instruments.contains_key(name).then(|| self.used.insert_full(name.clone()).0)?;
        }
        Some(*last)
    }

    fn read_cues(&mut self, position: usize, names: &IndexSet<&Name>) {
        let (song, start) = (self.song, self.position_ticks[position]);
        let clock = song.row_clock(position);
        for (&row, name) in song.positions[position].cues.range(..clock.rows) {
            let index = names.get_index_of(&name).unwrap_or(0) as u16;
            self.add(start + clock.start(row), Deed::Cue(index), CellAddress { position, row, channel: 0 });
        }
    }

    /// For the last position of each section that repeats, the section's first.
    fn repeats(&self) -> BTreeMap<usize, usize> {
        let positions = self.song.positions.iter().enumerate();
        let starts: Vec<_> = positions.filter_map(|(index, it)| Some((index, it.section.as_ref()?.repeats))).collect();
        let ends = starts.iter().skip(1).map(|start| start.0).chain([self.song.positions.len()]);
        starts.iter().zip(ends).filter(|(start, _)| start.1).map(|(start, end)| (end - 1, start.0)).collect()
    }

    fn read_cell(&mut self, cell: &Cell, transpose_semitones: i32, row: Range<Tick>, spot: CellAddress) {
        let effects = || cell.effects.iter().flatten().copied();
        let after =
            |from: Tick, part: u8| (from + ((row.end - row.start) * Tick::from(part) + 128) / 256).min(row.end - 1);
        let tick = after(row.start, effects().rfind(|it| it.kind == EffectKind::Delay).map_or(0, |it| it.value));
        let set = |setting, value| Deed::Channel(Action::Set { setting, value });

        if let Some(name) = &cell.instrument {
            match self.instrument_index(name, spot.channel) {
                Some(index) => self.add(tick, set(Setting::Instrument, index as i16), spot),
                None => self.refuse(spot, format!("there is no instrument `{name}`")),
            }
        }
        if let Some(volume) = cell.volume {
            self.add(tick, set(Setting::Volume, volume.into()), spot);
        }
        for (setting, value) in effects().filter_map(setting) {
            self.add(tick, set(setting, value), spot);
        }
        match cell.note {
            Some(Note::On(key)) => match key.transposed(transpose_semitones) {
                Some(key) => self.add(tick, Deed::Channel(Action::KeyOn { key: key.midi() }), spot),
                None => self.refuse(spot, format!("{key} moved by {transpose_semitones:+} is outside C-0 to B-8")),
            },
            Some(Note::Off) => self.add(tick, Deed::Channel(Action::KeyOff), spot),
            Some(Note::Cut) => self.add(tick, Deed::Channel(Action::Cut), spot),
            None => {}
        }

        for Effect { kind, value } in effects() {
            if let Err(cause) = kind.check(self.song.module) {
                self.refuse(spot, cause);
            }
            match kind {
                EffectKind::Master => self.add(row.start, Deed::Master(value), spot),
                EffectKind::BendUp | EffectKind::BendDown => {
                    let (speed, distance) = units::digits(value);
                    let semitones = if kind == EffectKind::BendUp { distance as i8 } else { -(distance as i8) };
                    self.add(tick, Deed::Channel(Action::Bend { semitones, speed }), spot);
                }
                EffectKind::KeyOffAfter => self.add(after(tick, value), Deed::Channel(Action::KeyOff), spot),
                EffectKind::CutAfter => self.add(after(tick, value), Deed::Channel(Action::Cut), spot),
                EffectKind::Retrigger => {
                    let times = Tick::from(value);
                    for time in Tick::from(matches!(cell.note, Some(Note::On(_))))..times {
                        self.add(tick + (row.end - tick) * time / times, Deed::Channel(Action::Retrigger), spot);
                    }
                }
                EffectKind::Tempo if value == 0 => {
                    self.refuse(spot, "F00 would stop time; a tempo is F01 or more".into())
                }
                EffectKind::Tempo => self.add(row.start, Deed::Clock { milli_bpm: milli_bpm(value.into()) }, spot),
                EffectKind::Jump | EffectKind::Break => {
                    let branch = self.branches.entry(row.end).or_default();
                    branch.from_position = spot.position;
                    let part = if kind == EffectKind::Jump { &mut branch.position } else { &mut branch.row };
                    *part = Some((value.into(), spot));
                }
                _ => {}
            }
        }
    }

    fn add_jumps(&mut self) {
        let positions = self.song.positions.len();
        let mut branches = std::mem::take(&mut self.branches);
        branches.entry(self.position_ticks[positions]).or_default().from_position = positions - 1;
        let repeats = self.repeats();
        repeats
            .keys()
            .for_each(|&last| branches.entry(self.position_ticks[last + 1]).or_default().from_position = last);
        let sections = self.position_ticks.iter().zip(&self.song.positions).filter(|(_, it)| it.section.is_some());
        let mut labels: BTreeSet<_> = sections.map(|(&tick, _)| tick).collect();
        for (tick, branch) in branches {
            let next = Some(branch.from_position + 1).filter(|&next| next < positions).or(self.song.loop_position);
            let position = match branch.position {
                Some((position, spot)) if position >= positions => {
                    let last = positions - 1;
                    self.refuse(spot, format!("B{position:02X} jumps to position {position}, but the last is {last}"));
                    continue;
                }
                Some((position, _)) => Some(position),
                None => repeats.get(&branch.from_position).copied().or(next),
            };
            let Some(position) = position else {
                self.add(tick, Deed::End, CellAddress::default());
                continue;
            };
            let clock = self.song.row_clock(position);
            if let Some((row, spot)) = branch.row.filter(|&(row, _)| row >= clock.rows) {
                self.refuse(
                    spot,
                    format!("D{row:02X} goes to row {row}, but position {position} has {} rows", clock.rows),
                );
            }
            let target = self.position_ticks[position] + clock.start(branch.row.map_or(0, |(row, _)| row));
            if let Some(bpm) = self.song.positions[position].bpm.filter(|_| target > self.position_ticks[position]) {
                self.add(tick, Deed::ArrivalClock { milli_bpm: milli_bpm(bpm) }, CellAddress::default());
            }
            labels.insert(target);
            self.add(tick, Deed::Jump(target), CellAddress::default());
        }
        labels.into_iter().for_each(|tick| self.add(tick, Deed::Label, CellAddress::default()));
    }
}

/// For the effects that stay on until changed.
fn setting(effect: Effect) -> Option<(Setting, i16)> {
    let setting = match effect.kind {
        EffectKind::SlideDown => return Some((Setting::PitchSlide, -i16::from(effect.value))),
        EffectKind::SlideUp => Setting::PitchSlide,
        EffectKind::Arpeggio => Setting::Arpeggio,
        EffectKind::Glide => Setting::Glide,
        EffectKind::Vibrato => Setting::Vibrato,
        EffectKind::Tremolo => Setting::Tremolo,
        EffectKind::Pan => Setting::Pan,
        EffectKind::VolumeSlide => Setting::VolumeSlide,
        EffectKind::EchoSend => Setting::EchoSend,
        EffectKind::Cutoff => Setting::Cutoff,
        EffectKind::Resonance => Setting::Resonance,
        EffectKind::FinePitch => Setting::FinePitch,
        EffectKind::Timbre => Setting::Timbre,
        EffectKind::ReverbSend => Setting::ReverbSend,
        _ => return None,
    };
    Some((setting, effect.value.into()))
}
