//! Plays one channel of a module, a row at a time.

use std::ops::RangeInclusive;

use keyon_bank::units;
use xmrs::prelude::CellNote;
use xmrs::tracker::import::raw::PatternSlot;

use super::commands::{Command, CommandReader, Slide};
use super::instruments::{self, InstrumentLibrary, Playable};
use super::model::{AMIGA_RATE_HZ, FULL_VOLUME, Kind, Module, ModuleSample, NoteAction, PC_RATE_HZ, key_of};
use crate::format::tracker::pitch::{SlideUnit, ratio_of, semitones_of};
use crate::format::tracker::{
    ChannelRow, Glide, NoteEvent, NoteStart, Oscillation, Outline, PlayedRow, PreviousNote, Ramp,
};

/// The period at which a sample with no tuning plays its base note.
const BASE_PERIOD: f64 = 428.0;
const AMIGA_PERIODS: RangeInclusive<f64> = 113.0..=856.0;
const LINEAR_SLIDE_SEMITONES: f64 = 1.0 / 16.0;
/// The keys beyond which no slide goes.
const KEYS: RangeInclusive<f64> = 0.0..=144.0;
/// FastTracker's C-8.
const HIGHEST_ARPEGGIO_NOTE: f64 = 96.0;
/// The steps of a vibrato's or a tremolo's speed that make one cycle a tick.
const CYCLE_STEPS: f64 = 64.0;

/// What a channel does in each of the outline's rows.
pub fn play(module: &Module, channel: usize, outline: &Outline, library: &InstrumentLibrary) -> Vec<ChannelRow> {
    let setup = &module.channels[channel];
    let mut reader = CommandReader::new(module.dialect);
    let mut player = ChannelPlayer {
        module,
        library,
        instrument: None,
        note: None,
        volume: FULL_VOLUME,
        channel_volume: setup.volume,
        pan: setup.pan,
        cutoff: 0,
        resonance: 0,
        ticks_since_start: 0.0,
    };

    let play_row = |played: &PlayedRow| {
        let cell =
            module.pattern_at(played.source.order).and_then(|pattern| pattern.rows[played.source.row].get(channel));
        player.play(&cell.copied().unwrap_or_default(), reader.read(cell), played)
    };
    let mut rows: Vec<ChannelRow> = outline.rows.iter().map(play_row).collect();
    fade_notes_that_come_back(&mut rows);
    rows
}

/// A module's cut only takes the volume away. Where the note is heard again, it becomes a fade.
fn fade_notes_that_come_back(rows: &mut [ChannelRow]) {
    let mut is_heard_later = false;
    for row in rows.iter_mut().rev() {
        if is_heard_later {
            row.cut_after = None;
        }
        is_heard_later = !matches!(row.event, Some(NoteEvent::Start(_) | NoteEvent::Cut))
            && (is_heard_later || row.volume != Ramp::steady(0.0));
    }
}

/// The note that a channel is playing. Its pitches are MIDI keys, as they are written.
#[derive(Clone, Copy)]
struct PlayingNote<'a> {
    instrument: usize,
    note: u8,
    sample: &'a ModuleSample,
    playable: &'a Playable,
    pitch: f64,
    glide_target: u8,
    unit: SlideUnit,
    action: NoteAction,
}

struct ChannelPlayer<'a> {
    module: &'a Module,
    library: &'a InstrumentLibrary,
    /// The instrument that the next note takes.
    instrument: Option<usize>,
    note: Option<PlayingNote<'a>>,
    volume: f64,
    channel_volume: f64,
    pan: f64,
    /// The values of Keyon's effects.
    cutoff: u8,
    resonance: u8,
    ticks_since_start: f64,
}

impl<'a> ChannelPlayer<'a> {
    fn play(&mut self, cell: &PatternSlot, commands: &[Command], played: &PlayedRow) -> ChannelRow {
        let mut row = ChannelRow::default();
        let delay_ticks = commands.iter().find_map(|command| match *command {
            Command::Delay { ticks } => Some(f64::from(ticks)),
            _ => None,
        });
        if delay_ticks.is_none_or(|ticks| ticks < played.speed.into()) {
            row.delay = delay_ticks.unwrap_or(0.0) / played.ticks;
            self.read_note(cell, commands, &mut row);
        }

        // A slide's first tick is part of the row's start, and the others lead to its end.
        for &command in commands {
            self.apply_first_tick(command, played, &mut row);
        }
        row.volume.start = self.level();
        row.pan.start = self.pan;
        row.pitch.start = self.note.map_or(0.0, |note| note.pitch);

        for &command in commands {
            self.apply_later_ticks(command, played, &mut row);
        }
        row.volume.end = self.level();
        row.pan.end = self.pan;
        row.pitch.end = self.note.map_or(0.0, |note| note.pitch);
        row.cutoff = self.cutoff;
        row.resonance = self.resonance;
        row
    }

    fn level(&self) -> f64 {
        self.volume / FULL_VOLUME * self.channel_volume / FULL_VOLUME
    }

    fn read_note(&mut self, cell: &PatternSlot, commands: &[Command], row: &mut ChannelRow) {
        let kind = self.module.dialect.kind;
        self.instrument = cell.instrument.or(self.instrument);
        let glides = commands.iter().any(|command| matches!(command, Command::Glide { .. }));

        let goes_on = self.note.is_some_and(|note| self.envelope_goes_on(note, cell));

        match (cell.note, &mut self.note) {
            (CellNote::Play(target), Some(note)) if glides => {
                note.glide_target = target.value();
                row.event = Some(NoteEvent::Legato);
                if kind != Kind::Xm && self.instrument != Some(note.instrument) {
                    row.losses.push("glides kept their sample, where the instrument changed");
                }
            }
            (CellNote::Play(target), Some(note)) if goes_on => {
                note.glide_target = target.value();
                note.pitch = key_of(target.value()).into();
                row.event = Some(NoteEvent::Legato);
                row.glide = Some(Glide { target_key: key_of(target.value()), semitones_per_second: f64::INFINITY });
            }
            (CellNote::Play(note), _) => self.start_note(note.value(), commands, row),
            (CellNote::KeyOff | CellNote::NoteFade, _) if kind != Kind::S3m => row.event = Some(NoteEvent::Release),
            (CellNote::KeyOff | CellNote::NoteFade | CellNote::NoteCut, _) => {
                self.note = None;
                row.event = Some(NoteEvent::Cut);
            }
            (CellNote::Empty, _) if cell.instrument.is_some() => self.take_instrument_alone(row),
            (CellNote::Empty, _) => {}
        }

        if let (Some(number), Some(note)) = (cell.instrument, self.note) {
            let named = self.sample_of(number, note.note).filter(|_| kind != Kind::Xm);
            self.volume = named.unwrap_or(note.sample).volume;
            if kind == Kind::Xm {
                self.pan = note.sample.pan.unwrap_or(self.pan);
            }
        }
    }

    /// In an XM, a note without an instrument does not restart the envelope. On a single cycle, that is a legato.
    fn envelope_goes_on(&self, playing: PlayingNote, cell: &PatternSlot) -> bool {
        let instrument = &self.module.instruments[playing.instrument];
        let sample_of = |note: u8| instrument.key(note).map(|key| key.sample);
        self.module.dialect.kind == Kind::Xm
            && cell.instrument.is_none()
            && self.instrument == Some(playing.instrument)
            && instrument.volume_envelope.is_some()
            && playing.playable.is_drawn
            && cell.note.pitch().and_then(|note| sample_of(note.value())) == sample_of(playing.note)
    }

    fn sample_of(&self, instrument: usize, note: u8) -> Option<&'a ModuleSample> {
        self.module.samples.get(self.module.instruments.get(instrument)?.key(note)?.sample)
    }

    /// An instrument with no note changes the sample or restarts the envelope, which Keyon does with a new note.
    fn take_instrument_alone(&mut self, row: &mut ChannelRow) {
        let Some(note) = self.note else { return };
        let is_other = self.instrument != Some(note.instrument);
        let has_envelope = self.module.instruments[note.instrument].volume_envelope.is_some();
        let next_instrument = self.instrument;

        let starts_anew = match self.module.dialect.kind {
            Kind::It => is_other,
            Kind::Xm if has_envelope => {
                self.instrument = Some(note.instrument);
                note.playable.is_drawn
            }
            Kind::Mod | Kind::S3m if is_other => note.playable.is_drawn,
            _ => return,
        };
        if starts_anew {
            self.start_note(note.glide_target, &[], row);
            self.note = self.note.map(|started| PlayingNote { pitch: note.pitch, ..started });
        } else if self.module.dialect.kind != Kind::It {
            row.losses.push("instruments without a note only set the volume");
        }
        self.instrument = next_instrument;
    }

    fn start_note(&mut self, note: u8, commands: &[Command], row: &mut ChannelRow) {
        let Some(number) = self.instrument else { return };
        let found = self.module.instruments.get(number).and_then(|instrument| {
            let key = instrument.key(note)?;
            Some((instrument, key, self.library.playable(number, key.sample)?))
        });
        let Some((instrument, key, playable)) = found else {
            self.note = None;
            row.event = Some(NoteEvent::Cut);
            return;
        };

        let kind = self.module.dialect.kind;
        let sample = &self.module.samples[key.sample];
        let rate_hz = sample.rate_hz * ratio_of(f64::from(key.note) - f64::from(kind.base_note()));
        let offset = commands.iter().find_map(|command| match *command {
            Command::SampleOffset(offset) if !playable.is_drawn => Some(offset),
            _ => None,
        });
        let sample_seconds =
            if sample.loop_frames.is_some() { f64::INFINITY } else { sample.frames.len() as f64 / rate_hz };

        row.event = Some(NoteEvent::Start(NoteStart {
            instrument: playable.name.clone(),
            key: key_of(note),
            offset: offset.unwrap_or(0),
            previous: self.fate_of_note_before(number, note),
            peak: playable.peak,
            held_seconds: playable.held_seconds.min(sample_seconds),
            release_seconds: playable.release_seconds,
        }));

        let pitch = f64::from(key_of(note));
        let unit = if self.module.dialect.has_linear_slides {
            SlideUnit::Semitones(LINEAR_SLIDE_SEMITONES)
        } else {
            let period = BASE_PERIOD * if kind == Kind::Mod { AMIGA_RATE_HZ } else { PC_RATE_HZ } / rate_hz;
            SlideUnit::Period { at_pitch_zero: period * ratio_of(pitch) }
        };
        let action = instrument.new_note_action;
        self.note =
            Some(PlayingNote { instrument: number, note, sample, playable, pitch, glide_target: note, unit, action });
        self.ticks_since_start = 0.0;
        if kind == Kind::It {
            self.pan = sample.pan.or(instrument.pan).unwrap_or(self.pan);
        }
        if instrument.cutoff.is_some() {
            self.cutoff = 0;
        }
    }

    fn fate_of_note_before(&self, instrument: usize, note: u8) -> PreviousNote {
        let Some(before) = self.note else { return PreviousNote::Cut };
        let check = self.module.instruments[instrument].duplicate_check;
        let duplicate =
            check.filter(|check| before.instrument == instrument && (before.note == note || !check.needs_same_note));
        match (before.action, duplicate.map_or(before.action, |check| check.action)) {
            (NoteAction::Cut, _) | (_, NoteAction::Cut) => PreviousNote::Cut,
            (_, NoteAction::Continue) => PreviousNote::RingsOn,
            (_, NoteAction::Release | NoteAction::Fade) => PreviousNote::Released,
        }
    }

    fn apply_first_tick(&mut self, command: Command, played: &PlayedRow, row: &mut ChannelRow) {
        match command {
            Command::Volume(volume) => self.volume = volume,
            Command::ChannelVolume(volume) => self.channel_volume = volume,
            Command::Pan(pan) => self.pan = pan,
            Command::Cut { ticks: 0 } => self.volume = 0.0,
            Command::Release { ticks } if f64::from(ticks) < played.ticks => {
                row.release_after = Some(f64::from(ticks) / played.ticks)
            }
            Command::Arpeggio(semitones) if played.speed > 1 => {
                row.arpeggio = self.arpeggio_within_reach(semitones);
                row.restarts_arpeggio = true;
                row.arpeggio_speed = played.tick_hz().round() as u8;
                if played.speed == 2 {
                    row.arpeggio_speed += units::TWO_STEP_ARPEGGIO;
                }
            }
            Command::Cutoff(cutoff) => self.cutoff = units::cutoff_value(instruments::cutoff_hz(cutoff) as f32),
            Command::Resonance(value) => self.resonance = (instruments::resonance(value) * f64::from(u8::MAX)) as u8,
            Command::NewNoteAction(action) => self.note = self.note.map(|note| PlayingNote { action, ..note }),
            Command::Lost(remark) => row.losses.push(remark),
            // A fine slide of the pitch is small, and is spread over the row.
            Command::PitchSlide(_) => {}
            _ => self.slide(command, |slide| slide.once),
        }
    }

    fn arpeggio_within_reach(&self, semitones: u8) -> u8 {
        let Some(note) = self.note.filter(|_| self.module.dialect.has_fast_tracker_arpeggios) else { return semitones };
        let sounding_note = f64::from(note.glide_target) + semitones_of(note.sample.rate_hz / PC_RATE_HZ);
        let room = (HIGHEST_ARPEGGIO_NOTE - sounding_note).round() as u8;
        let (x, y) = units::digits(semitones);
        (x.min(room) << 4) | y.min(room)
    }

    fn apply_later_ticks(&mut self, command: Command, played: &PlayedRow, row: &mut ChannelRow) {
        let moving_ticks = played.ticks * (1.0 - row.delay) - 1.0;
        let oscillating_ticks = if self.module.dialect.has_old_effects { played.ticks - 1.0 } else { played.ticks };
        let hz = |speed: u8| f64::from(speed) / CYCLE_STEPS * oscillating_ticks / played.seconds;

        match (command, &mut self.note) {
            (Command::PitchSlide(slide), Some(note)) => {
                let pitch = note.unit.raised(note.pitch, slide.total(played.ticks));
                note.pitch = within_reach(pitch, note.unit, self.module.dialect.has_amiga_limits);
            }
            (Command::Glide { steps_per_tick }, Some(note)) => {
                let target_key = key_of(note.glide_target);
                let (pitch, share) =
                    note.unit.glided(note.pitch, target_key.into(), f64::from(steps_per_tick) * moving_ticks);
                if pitch != note.pitch {
                    let semitones_per_second = (pitch - note.pitch).abs() / (share * played.seconds);
                    row.glide = Some(Glide { target_key, semitones_per_second });
                }
                note.pitch = pitch;
            }
            (Command::Vibrato { speed, steps }, Some(note)) if hz(speed) > 0.0 && steps > 0.0 => {
                row.vibrato = Some(Oscillation { hz: hz(speed), depth: note.unit.depth_semitones(note.pitch, steps) });
            }
            (Command::Tremolo { speed, volume }, _) if hz(speed) > 0.0 && volume > 0.0 => {
                row.tremolo =
                    Some(Oscillation { hz: hz(speed), depth: (2.0 * volume / (self.volume + volume)).min(1.0) });
            }
            (Command::Cut { ticks: ticks @ 1.. }, _) if f64::from(ticks) < played.ticks => {
                row.cut_after = Some(f64::from(ticks) / played.ticks);
                self.volume = 0.0;
            }
            (Command::Retrigger { ticks: ticks @ 1.., change }, Some(_)) => {
                self.retrigger(ticks.into(), change, played, row)
            }
            _ => self.slide(command, |slide| slide.per_tick * moving_ticks),
        }
    }

    /// Moves a volume or the pan by the part of its slide that `amount` picks.
    fn slide(&mut self, command: Command, amount: impl Fn(Slide) -> f64) {
        match command {
            Command::VolumeSlide(slide) => self.volume = (self.volume + amount(slide)).clamp(0.0, FULL_VOLUME),
            Command::ChannelVolumeSlide(slide) => {
                self.channel_volume = (self.channel_volume + amount(slide)).clamp(0.0, FULL_VOLUME);
            }
            Command::PanSlide(slide) => self.pan = (self.pan + amount(slide)).clamp(-1.0, 1.0),
            _ => {}
        }
    }

    fn retrigger(&mut self, interval_ticks: f64, change: u8, played: &PlayedRow, row: &mut ChannelRow) {
        let has_note = matches!(row.event, Some(NoteEvent::Start(_)));
        // S3M and IT count on from row to row.
        let waited_ticks = match self.module.dialect.kind {
            _ if has_note => 0.0,
            Kind::Mod | Kind::Xm => interval_ticks,
            Kind::S3m | Kind::It => self.ticks_since_start,
        };
        let first_tick = (interval_ticks - waited_ticks).max(0.0);
        let count = ((played.ticks - first_tick) / interval_ticks).ceil().max(0.0);
        self.ticks_since_start = played.ticks - first_tick - (count - 1.0) * interval_ticks;
        if count == 0.0 {
            return;
        }

        if !has_note {
            row.delay = first_tick / played.ticks;
        }
        row.starts = (count + f64::from(u8::from(has_note))) as u8;
        for _ in 0..count as u8 {
            self.volume = retriggered_volume(self.volume, change).clamp(0.0, FULL_VOLUME);
        }
    }
}

fn retriggered_volume(volume: f64, change: u8) -> f64 {
    match change {
        0x1..=0x5 => volume - f64::from(1 << (change - 0x1)),
        0x6 => volume * 2.0 / 3.0,
        0x7 => volume / 2.0,
        0x9..=0xD => volume + f64::from(1 << (change - 0x9)),
        0xE => volume * 1.5,
        0xF => volume * 2.0,
        _ => volume,
    }
}

fn within_reach(pitch: f64, unit: SlideUnit, has_amiga_limits: bool) -> f64 {
    match unit {
        SlideUnit::Period { at_pitch_zero } if has_amiga_limits => pitch.clamp(
            semitones_of(at_pitch_zero / AMIGA_PERIODS.end()),
            semitones_of(at_pitch_zero / AMIGA_PERIODS.start()),
        ),
        _ => pitch.clamp(*KEYS.start(), *KEYS.end()),
    }
}
