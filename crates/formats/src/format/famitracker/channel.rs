//! Plays one channel of a track, a row at a time.

use keyon_bank::units::{self, digits};

use super::chip::ChipVoice;
use super::instruments::{InstrumentMaker, Playable};
use super::model::{ChipCell, ChipNote, Document, FULL_VOLUME, NOTES, Track};
use super::sequences::{Usage, duty_percent, has_scheme};
use super::tuning::Tuning;
use super::voices::dpcm_semitones;
use crate::format::tracker::pitch::semitones_of;
use crate::format::tracker::{ChannelRow, Glide, NoteEvent, NoteStart, Oscillation, Outline, PlayedRow, Ramp};

/// How many steps each depth of a vibrato goes each way.
const VIBRATO_DEPTHS: [f64; 16] =
    [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 9.0, 11.0, 13.0, 16.0, 21.0, 29.0, 43.0, 63.0, 95.0, 127.0];
/// The steps of a vibrato's or a tremolo's speed that make one cycle a tick.
const CYCLE_STEPS: f64 = 64.0;
/// The value of `Pxx` that is in tune.
const IN_TUNE: u8 = 0x80;
const ECHOED_NOTES: usize = 4;
/// How often the hardware sweep can step, in a second.
const SWEEP_HZ: f64 = 120.0;
/// A sweep silences a pulse outside these notes.
const SWEPT_NOTES: std::ops::Range<f64> = 8.0..104.0;
/// A new note that glides for fewer ticks than this starts at its own pitch.
const SHORTEST_GLIDE_TICKS: f64 = 1.5;

/// What a channel does in each of the outline's rows.
pub fn play(
    document: &Document,
    track: &Track,
    channel: usize,
    outline: &Outline,
    maker: &mut InstrumentMaker,
) -> Vec<ChannelRow> {
    let chip = document.channels[channel].voice();
    let mut player =
        ChannelPlayer { document, chip, tuning: Tuning::new(document, chip), state: ChannelState::default() };
    player.state.volume = FULL_VOLUME.into();
    player.state.fine_pitch = IN_TUNE;

    let empty = ChipCell::default();
    let play_row = |played: &PlayedRow| {
        let cell = track.cell(played.source.order, channel, played.source.row).unwrap_or(&empty);
        match (chip.loss(), cell.note) {
            (None, _) => player.play(cell, played, maker),
            (Some(loss), Some(ChipNote::On(_))) => ChannelRow { losses: vec![loss], ..ChannelRow::default() },
            (Some(_), _) => ChannelRow::default(),
        }
    };
    outline.rows.iter().map(play_row).collect()
}

/// What moves the pitch. Each of these effects ends the others. Speeds are in units a tick.
#[derive(Clone, Copy, Default, PartialEq)]
enum Motion {
    #[default]
    None,
    Arpeggio(u8),
    Slide(f64),
    Glide(f64),
    /// A glide that ends with the next note.
    Bend(f64),
}

/// Notes and pitches are counted from FamiTracker's C-0.
#[derive(Default)]
struct ChannelState {
    instrument: u8,
    playing: Option<(Usage, Playable)>,
    /// The note that was written, after any bends.
    note: u8,
    /// What the note's instrument adds to the key that is written.
    transposition: f64,
    pitch: f64,
    motion: Motion,
    sweep_semitones_per_second: f64,
    volume: f64,
    volume_per_tick: f64,
    vibrato: u8,
    tremolo: u8,
    fine_pitch: u8,
    duty: u8,
    ticks_until_cut: Option<f64>,
    ticks_until_release: Option<f64>,
    /// The last notes, the newest first.
    echoes: Vec<ChipNote>,
}

struct ChannelPlayer<'a> {
    document: &'a Document,
    chip: ChipVoice,
    tuning: Tuning,
    state: ChannelState,
}

impl ChannelPlayer<'_> {
    fn play(&mut self, cell: &ChipCell, played: &PlayedRow, maker: &mut InstrumentMaker) -> ChannelRow {
        let delay_ticks = cell.effect('G').map_or(0.0, f64::from).min(played.ticks - 0.25);
        let mut row = ChannelRow { delay: delay_ticks / played.ticks, ..ChannelRow::default() };
        if cell.note.is_some() {
            self.state.ticks_until_cut = None;
            self.state.ticks_until_release = None;
        }
        self.state.volume = cell.volume.map_or(self.state.volume, f64::from);
        for &(letter, value) in &cell.effects {
            row.losses.extend(self.set_effect(letter, value, delay_ticks));
        }
        self.read_note(cell, maker, &mut row);
        for &(letter, value) in &cell.effects {
            self.start_note_effect(letter, value, &mut row);
        }

        let ticks = played.ticks - delay_ticks;
        self.move_pitch(ticks, &mut row);
        self.move_volume(cell, ticks, &mut row);
        self.describe_lasting_effects(&mut row);
        self.count_down(played, &mut row);
        row
    }

    /// Takes an effect that does not need the row's note. Returns a remark if it is lost.
    fn set_effect(&mut self, letter: char, value: u8, delay_ticks: f64) -> Option<&'static str> {
        let state = &mut self.state;
        let (x, y) = digits(value);
        let speed = self.tuning.slide_steps * f64::from(value);
        match (letter, self.chip) {
            ('0'..='3', _) if value == 0 => state.motion = Motion::None,
            ('0', _) => state.motion = Motion::Arpeggio(value),
            ('1', _) => state.motion = Motion::Slide(speed),
            ('2', _) => state.motion = Motion::Slide(-speed),
            ('3', _) => state.motion = Motion::Glide(speed),
            ('4', _) => state.vibrato = value,
            ('7', _) => state.tremolo = value,
            ('A', _) => state.volume_per_tick = (f64::from(x) - f64::from(y)) / 8.0,
            ('L', _) => state.ticks_until_release = Some(delay_ticks + f64::from(value)),
            ('P', _) => state.fine_pitch = value,
            ('S', _) if value < 0x80 => state.ticks_until_cut = Some(delay_ticks + f64::from(value)),
            ('V', _) => state.duty = value,
            ('H' | 'I' | 'J', ChipVoice::Fds) => return Some("changes of the FDS's modulation were left out"),
            ('Z', ChipVoice::Dpcm) => return Some("changes of the DPCM's level were left out"),
            ('B' | 'C' | 'D' | 'F' | 'G' | 'M' | 'O' | 'Q' | 'R' | 'T', _)
            | ('H' | 'I', ChipVoice::Pulse)
            | ('W' | 'Y', ChipVoice::Dpcm) => {}
            _ => return Some("effects that Keyon has no match for were left out"),
        }
        None
    }

    fn read_note(&mut self, cell: &ChipCell, maker: &mut InstrumentMaker, row: &mut ChannelRow) {
        let state = &mut self.state;
        let changes_instrument = cell.instrument.is_some_and(|number| number != state.instrument);
        state.instrument = cell.instrument.unwrap_or(state.instrument);

        let note = match cell.note {
            Some(ChipNote::Echo(back)) => state.echoes.get(usize::from(back)).copied(),
            note => note,
        };
        if let Some(note @ (ChipNote::On(_) | ChipNote::Cut)) = note {
            state.echoes.insert(0, note);
            state.echoes.truncate(ECHOED_NOTES);
        }

        match note {
            Some(ChipNote::On(note)) => self.play_note(note, cell.holds_instrument, maker, row),
            Some(ChipNote::Cut) => self.cut(row),
            Some(ChipNote::Release) if self.has_release() => row.event = Some(NoteEvent::Release),
            None if changes_instrument && self.state.playing.is_some() && self.chip != ChipVoice::Dpcm => {
                self.start_note(maker, row);
            }
            _ => {}
        }
    }

    fn has_release(&self) -> bool {
        self.state.playing.as_ref().is_some_and(|(_, playable)| playable.has_release)
    }

    /// The triangle stops where it is and never clicks, so its cut is Keyon's short release where that is free.
    fn cuts_softly(&self) -> bool {
        self.chip == ChipVoice::Triangle && !self.has_release()
    }

    fn cut(&mut self, row: &mut ChannelRow) {
        row.event =
            self.state.playing.is_some().then(|| if self.cuts_softly() { NoteEvent::Release } else { NoteEvent::Cut });
        self.state.playing = None;
    }

    fn play_note(&mut self, note: u8, holds_instrument: bool, maker: &mut InstrumentMaker, row: &mut ChannelRow) {
        let state = &mut self.state;
        state.note = note;
        state.sweep_semitones_per_second = 0.0;
        if let Motion::Bend(_) = state.motion {
            state.motion = Motion::None;
        }

        let is_pitched = !matches!(self.chip, ChipVoice::Dpcm | ChipVoice::Noise);
        let target = self.tuning.raised(note.into(), 0.0);
        let glide_ticks = match state.motion {
            Motion::Glide(speed) if is_pitched && state.playing.is_some() => {
                Some(self.tuning.unit.steps_between(state.pitch, target).abs() / speed)
            }
            _ => None,
        };
        let needs_no_attack = |(usage, playable): &(Usage, Playable)| {
            holds_instrument || (glide_ticks.is_some() && usage.number == state.instrument && !playable.has_attack)
        };

        if is_pitched && state.playing.as_ref().is_some_and(needs_no_attack) {
            row.event = Some(NoteEvent::Legato);
            if glide_ticks.is_none() {
                state.pitch = target;
                row.glide = Some(Glide {
                    target_key: self.tuning.written_key(note).midi().into(),
                    semitones_per_second: f64::INFINITY,
                });
            }
            return;
        }
        if glide_ticks.is_none_or(|ticks| ticks < SHORTEST_GLIDE_TICKS) {
            state.pitch = if is_pitched { target } else { note.into() };
        }
        self.start_note(maker, row);
    }

    fn start_note(&mut self, maker: &mut InstrumentMaker, row: &mut ChannelRow) {
        let instrument = self.document.instruments.get(&self.state.instrument);
        let scheme = match self.state.motion {
            Motion::Arpeggio(value) if instrument.is_some_and(|instrument| has_scheme(self.document, instrument)) => {
                value
            }
            _ => 0,
        };
        let usage = Usage { number: self.state.instrument, chip: self.chip, scheme };

        match maker.play(usage, self.state.note) {
            Ok(playable) => {
                row.event = Some(NoteEvent::Start(playable.start.clone()));
                row.losses.extend(playable.loss);
                self.state.transposition = self.tuning.key(self.state.note.into()) - f64::from(playable.start.key);
                self.state.playing = Some((usage, playable));
            }
            Err(loss) => {
                row.losses.extend(loss);
                self.cut(row);
            }
        }
    }

    /// Takes an effect that acts on the row's note.
    fn start_note_effect(&mut self, letter: char, value: u8, row: &mut ChannelRow) {
        let state = &mut self.state;
        let (x, y) = digits(value);
        let moved = |is_up: bool| if is_up { (state.note + y).min(NOTES - 1) } else { state.note.saturating_sub(y) };

        match (letter, self.chip, &mut row.event) {
            ('Q' | 'R', ..) => {
                state.note = moved(letter == 'Q');
                state.motion = Motion::Bend(self.tuning.slide_steps * f64::from(2 * x + 1));
            }
            ('T', ..) => {
                state.note = moved(x < 8);
                let steps = self.tuning.unit.steps_between(state.pitch, state.note.into()).abs();
                state.motion = Motion::Bend(steps / f64::from(x % 8 + 1));
                row.losses.push("late transpositions became slides");
            }
            ('H' | 'I', ChipVoice::Pulse, _) => {
                let change = if y % 8 == 0 { 0.0 } else { 0.5_f64.powi((y % 8).into()) };
                let period_ratio = if letter == 'H' { 1.0 - change } else { 1.0 + change };
                state.sweep_semitones_per_second = -semitones_of(period_ratio) * SWEEP_HZ / f64::from(x % 8 + 1);
            }
            ('Y', ChipVoice::Dpcm, Some(NoteEvent::Start(NoteStart { offset, .. }))) => {
                *offset = value.saturating_mul(2)
            }
            ('W', ChipVoice::Dpcm, Some(NoteEvent::Start(_))) => {
                let key = self.document.instruments[&state.instrument].dpcm_keys[&state.note];
                state.pitch += dpcm_semitones(value) - dpcm_semitones(key.rate);
            }
            _ => {}
        }
    }

    /// The pitch in the keys that are written.
    fn written(&self, note: f64) -> f64 {
        self.tuning.key(note) - self.state.transposition
    }

    fn move_pitch(&mut self, ticks: f64, row: &mut ChannelRow) {
        let seconds = ticks / self.document.tick_hz();
        let start = self.state.pitch;
        let mut end = start + self.state.sweep_semitones_per_second * seconds;
        match self.state.motion {
            _ if self.chip == ChipVoice::Dpcm => {}
            Motion::Slide(speed) => end = self.tuning.raised(end, speed * ticks),
            Motion::Glide(speed) | Motion::Bend(speed) => {
                let target = self.tuning.raised(self.state.note.into(), 0.0);
                let (reached, share) = self.tuning.unit.glided(end, target, speed * ticks);
                end = reached;
                if end != start {
                    let target_key = self.tuning.written_key(self.state.note).midi().into();
                    row.glide =
                        Some(Glide { target_key, semitones_per_second: (end - start).abs() / (share * seconds) });
                }
            }
            Motion::None | Motion::Arpeggio(_) => {}
        }

        if self.state.sweep_semitones_per_second != 0.0 && !SWEPT_NOTES.contains(&end) {
            let edge = end.clamp(SWEPT_NOTES.start, SWEPT_NOTES.end);
            self.state.ticks_until_cut = Some(ticks * ((edge - start) / (end - start)).max(0.0));
            self.state.sweep_semitones_per_second = 0.0;
        }
        self.state.pitch = end;
        row.pitch = Ramp { start, end }.map(|note| self.written(note));
    }

    fn move_volume(&mut self, cell: &ChipCell, ticks: f64, row: &mut ChannelRow) {
        let full = f64::from(FULL_VOLUME);
        let start = self.state.volume;
        self.state.volume = match cell.effect('M').map(digits) {
            Some((1.., late_volume)) => late_volume.into(),
            _ => (start + self.state.volume_per_tick * ticks).clamp(0.0, full),
        };
        row.volume = Ramp { start, end: self.state.volume }.map(|volume| match self.chip {
            ChipVoice::Dpcm => 1.0,
            ChipVoice::Triangle => volume.floor().min(1.0),
            _ => volume / full,
        });
    }

    fn describe_lasting_effects(&self, row: &mut ChannelRow) {
        let state = &self.state;
        if self.chip == ChipVoice::Dpcm {
            return;
        }
        let tick_hz = self.document.tick_hz();
        let oscillation = |value: u8, depth_of: &dyn Fn(f64) -> f64| {
            let (speed, depth) = digits(value);
            let depth = depth_of(VIBRATO_DEPTHS[usize::from(depth)]);
            (speed > 0 && depth > 0.0).then(|| Oscillation { hz: f64::from(speed) / CYCLE_STEPS * tick_hz, depth })
        };
        let detuned = |steps: f64| self.tuning.key(self.tuning.raised(state.pitch, self.tuning.detune_steps * steps));

        row.vibrato = oscillation(state.vibrato, &|steps| (detuned(steps) - detuned(-steps)).abs() / 2.0);
        if self.chip != ChipVoice::Triangle {
            row.tremolo = oscillation(state.tremolo, &|steps| ((steps / 2.0).floor() / state.volume.max(1.0)).min(1.0));
        }
        row.detune_semitones = detuned(f64::from(state.fine_pitch) - f64::from(IN_TUNE)) - detuned(0.0);

        if let (Motion::Arpeggio(value), Some((Usage { scheme: 0, .. }, _))) = (state.motion, &state.playing) {
            let (x, y) = digits(value);
            let note = f64::from(state.note);
            let distance = |added: u8| {
                (self.tuning.key(note + f64::from(added)) - self.tuning.key(note)).round().clamp(0.0, 15.0) as u8
            };
            row.arpeggio = (distance(x) << 4) | distance(y);
            let is_usual = tick_hz == units::ARPEGGIO_STEPS_PER_SECOND;
            let rate = if is_usual { 0 } else { (tick_hz.round() as u8).min(units::TWO_STEP_ARPEGGIO - 1) };
            row.arpeggio_speed = if y == 0 { rate + units::TWO_STEP_ARPEGGIO } else { rate };
        }

        row.timbre = match (self.chip, duty_percent(self.chip, state.duty)) {
            _ if state.duty == 0 => 0,
            (_, Some(percent)) => (2.56 * percent).round() as u8,
            (ChipVoice::Noise, _) => state.duty % 2,
            (ChipVoice::N163, _) => state.duty,
            _ => 0,
        };
    }

    /// Ends the note if the time of an `Sxx` or an `Lxx` has come.
    fn count_down(&mut self, played: &PlayedRow, row: &mut ChannelRow) {
        let due_share = |countdown: &mut Option<f64>| {
            let due = countdown.take_if(|ticks| *ticks < played.ticks);
            *countdown = countdown.map(|ticks| ticks - played.ticks);
            due.map(|ticks| ticks / played.ticks)
        };
        row.release_after = due_share(&mut self.state.ticks_until_release).filter(|_| self.has_release());
        row.cut_after = due_share(&mut self.state.ticks_until_cut);
        if row.cut_after.is_some() {
            if self.cuts_softly() {
                row.release_after = row.cut_after.take();
            }
            self.state.playing = None;
        }
    }
}
