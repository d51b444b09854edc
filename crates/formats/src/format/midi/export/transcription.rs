//! Follows a song's records through one pass, and writes down its notes, tempos and meters.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Action, FULL_VOLUME, Pass, PassStep, Record, Setting, Song, SweepTarget, Tick, units};
use keyon_project::compile::Compiled;
use keyon_project::{Meter, MidiPatch};
use midly::MetaMessage;
use midly::num::u24;

use crate::format::midi::error::MidiError;
use crate::format::midi::protocol::MICROSECONDS_PER_MINUTE;

/// The programs for the console's triangle, saw, square and noise: ocarina, saw lead, square lead and seashore.
const TONE_PROGRAMS: [usize; vgs::TONES as usize] = [80, 82, 81, 123];
const MIDI_CLOCKS_PER_CLICK: u8 = 24;
const THIRTY_SECONDS_PER_QUARTER: u8 = 8;

/// What a song plays in one pass. Times count the song's ticks along that pass.
#[derive(Default)]
pub struct Transcription {
    pub channels: Vec<TranscribedChannel>,
    /// The changes of tempo and meter.
    pub meta_events: Vec<TimedMeta>,
    pub loop_start_tick: Option<u64>,
    pub end_tick: u64,
}

/// A change of tempo or meter.
pub struct TimedMeta {
    pub tick: u64,
    pub message: MetaMessage<'static>,
}

/// One note of a channel.
#[derive(Clone)]
pub struct TranscribedNote {
    pub start_tick: u64,
    pub end_tick: u64,
    pub key: u8,
    pub patch: Option<MidiPatch>,
    /// Its level and pan at its start, and after each change while it is held.
    pub points: Vec<MixPoint>,
}

/// A note's level and pan from a tick on.
#[derive(Clone, Copy)]
pub struct MixPoint {
    pub tick: u64,
    /// The level, where 1 is full volume. A VGS song's master volume can raise it further.
    pub level: f32,
    /// What the pan effect adds to the mixer's pan.
    pub pan: f32,
}

impl TranscribedNote {
    pub fn peak_level(&self) -> f32 {
        self.points.iter().map(|point| point.level).fold(0.0, f32::max)
    }

    pub fn is_drum(&self) -> bool {
        matches!(self.patch, Some(MidiPatch::Drum(_)))
    }
}

/// A channel's notes, and the settings that its next note will have.
#[derive(Clone)]
pub struct TranscribedChannel {
    pub notes: Vec<TranscribedNote>,
    volume: f32,
    pan: f32,
    patch: Option<MidiPatch>,
}

impl Transcription {
    pub fn of(song: &Song, compiled: &Compiled) -> Result<Self, MidiError> {
        let silent = TranscribedChannel { notes: Vec::new(), volume: FULL_VOLUME.into(), pan: 0.0, patch: None };
        let mut transcription = Self { channels: vec![silent; song.channels.len()], ..Self::default() };
        let mut tick = 0;
        let mut master_volume = 0.0;
        let mut current_meter = None;
        let written_ticks = written_ticks(song);

        let pass = Pass::new(song);
        for (step, PassStep { index, seconds }) in pass.steps().enumerate() {
            if Some(step) == pass.loop_step {
                transcription.loop_start_tick = Some(tick);
            }
            match song.records[index] {
                Record::Wait { ticks } => tick += u64::from(ticks),
                Record::Clock { milli_bpm } => {
                    let message = tempo_message(milli_bpm).ok_or(MidiError::TempoTooSlow { seconds })?;
                    transcription.meta_events.push(TimedMeta { tick, message });
                }
                Record::Bar { beats } => {
                    let written = compiled.meters.range(..=written_ticks[index]).next_back();
                    let meter = written.map_or(Meter::quarters(beats.into()), |(_, &meter)| meter);
                    if current_meter.replace(meter) != Some(meter) {
                        transcription.meta_events.push(TimedMeta { tick, message: meter_message(meter) });
                    }
                }
                Record::Channel { channel, action } => {
                    transcription.channels[usize::from(channel)].apply(action, tick, &compiled.midi_voices);
                }
                Record::Vgs { operation: Operation::Master, value, .. } => master_volume = f32::from(value as u16),
                Record::Vgs { channel, operation, value } => {
                    transcription.channels[usize::from(channel)].apply_vgs(operation, value, tick, master_volume);
                }
                _ => {}
            }
        }

        transcription.end_tick = tick;
        for channel in &mut transcription.channels {
            channel.end_note(tick);
        }
        transcription.fill_followers(song);
        Ok(transcription)
    }

    /// Gives each channel that follows another a late copy of that one's notes.
    fn fill_followers(&mut self, song: &Song) {
        // In a loop, what falls past the end belongs to the next pass.
        let last_tick = if self.loop_start_tick.is_some() { self.end_tick } else { u64::MAX };

        for (index, setup) in song.channels.iter().enumerate() {
            let Some(follow) = setup.follow else { continue };
            let delay_ticks = u64::from(follow.delay_ticks);
            let mut notes = self.channels[usize::from(follow.leader)].notes.clone();
            for note in &mut notes {
                note.start_tick += delay_ticks;
                note.end_tick = (note.end_tick + delay_ticks).min(last_tick);
                for point in &mut note.points {
                    point.tick += delay_ticks;
                    point.level *= follow.volume;
                }
            }
            notes.retain(|note| note.start_tick < last_tick);
            self.channels[index].notes = notes;
        }
    }
}

impl TranscribedChannel {
    fn apply(&mut self, action: Action, tick: u64, patches: &[Option<MidiPatch>]) {
        match action {
            Action::KeyOn { key } => self.start_note(tick, key, 1.0),
            Action::Retrigger => {
                if let Some(last) = self.notes.last() {
                    self.start_note(tick, last.key, 1.0);
                }
            }
            Action::KeyOff | Action::Cut => self.end_note(tick),
            Action::Set { setting: Setting::Volume, value }
            | Action::Sweep { target: SweepTarget::Volume, value, .. } => {
                self.volume = value.into();
                self.change_held_note(tick);
            }
            Action::Set { setting: Setting::Pan, value } | Action::Sweep { target: SweepTarget::Pan, value, .. } => {
                self.pan = units::bipolar(value as u8);
                self.change_held_note(tick);
            }
            Action::Set { setting: Setting::Instrument, value } => {
                self.patch = patches.get(value as usize).copied().flatten();
            }
            _ => {}
        }
    }

    fn apply_vgs(&mut self, operation: Operation, value: u32, tick: u64, master_volume: f32) {
        match operation {
            Operation::KeyOn => {
                let tone = vgs::tone_of(value);
                let key = vgs::key_of(value);
                let program = TONE_PROGRAMS[usize::from(tone.min(vgs::TONES - 1))];
                self.patch = Some(MidiPatch::Program(program));
                self.start_note(tick, key % vgs::KEYS + vgs::LOWEST_MIDI_KEY, master_volume);
            }
            Operation::KeyOff => self.end_note(tick),
            Operation::Volume => self.volume = f32::from(value as u8),
            _ => {}
        }
    }

    fn start_note(&mut self, tick: u64, key: u8, master_volume: f32) {
        self.end_note(tick);
        let level = self.volume * (master_volume / f32::from(FULL_VOLUME));
        let points = vec![MixPoint { tick, level, pan: self.pan }];
        self.notes.push(TranscribedNote { start_tick: tick, end_tick: u64::MAX, key, patch: self.patch, points });
    }

    fn change_held_note(&mut self, tick: u64) {
        if let Some(note) = self.notes.last_mut().filter(|note| note.end_tick > tick) {
            note.points.pop_if(|last| last.tick == tick);
            note.points.push(MixPoint { tick, level: self.volume / f32::from(FULL_VOLUME), pan: self.pan });
        }
    }

    /// Ends the last note, unless it has ended already.
    fn end_note(&mut self, tick: u64) {
        if let Some(note) = self.notes.last_mut() {
            note.end_tick = note.end_tick.min(tick);
            // A change on the note's last tick is for the next note.
            note.points.pop_if(|last| last.tick >= note.end_tick && last.tick > note.start_tick);
        }
    }
}

/// Gives `None` for a tempo whose beat is too long for MIDI.
fn tempo_message(milli_bpm: u32) -> Option<MetaMessage<'static>> {
    let microseconds_per_beat = (1e3 * MICROSECONDS_PER_MINUTE / f64::from(milli_bpm)).round();
    u24::try_from(microseconds_per_beat as u32).map(MetaMessage::Tempo)
}

/// A time signature's lower number is stored as a power of 2.
fn meter_message(meter: Meter) -> MetaMessage<'static> {
    let unit_power = meter.unit.ilog2() as u8;
    MetaMessage::TimeSignature(meter.count as u8, unit_power, MIDI_CLOCKS_PER_CLICK, THIRTY_SECONDS_PER_QUARTER)
}

/// The tick of each record as the song is written, without regard to its jumps.
fn written_ticks(song: &Song) -> Vec<Tick> {
    let mut now = Tick::ZERO;
    let mut ticks = Vec::with_capacity(song.records.len());
    for record in &song.records {
        ticks.push(now);
        now += record.waited_ticks();
    }
    ticks
}
