//! Snapshots of a song's first pass, from which it can be started anywhere.

use keyon_bank::{Action, ChannelSetup, Record, Tempo, Tick};

use crate::synth::channel::ChannelState;
use crate::synth::state::{AllChannels, OwnChannels, SynthState};

/// Where the beats and the bars fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarGrid {
    /// A tick on which a bar starts.
    pub start_tick: Tick,
    pub beats_per_bar: u8,
    /// The number of the bar that starts on that tick, from 0.
    first_bar: u32,
}

impl Default for BarGrid {
    fn default() -> Self {
        Self { start_tick: Tick::ZERO, beats_per_bar: 4, first_bar: 0 }
    }
}

impl BarGrid {
    /// The grid that starts a new bar on `tick`. A bar that is cut short there still counts.
    pub fn changed_at(self, tick: Tick, beats_per_bar: u8) -> Self {
        let (bar, ticks_into_bar) = self.bar_at(tick);
        let first_bar = bar.saturating_add((ticks_into_bar > Tick::ZERO).into());
        Self { start_tick: tick, beats_per_bar, first_bar }
    }

    /// The number of the bar that holds `tick`, and how far into it that is.
    pub fn bar_at(self, tick: Tick) -> (u32, Tick) {
        let bar_ticks = Tick::BEAT * self.beats_per_bar.into();
        let ticks = (tick - self.start_tick).max(Tick::ZERO);
        (self.first_bar.saturating_add((ticks.0 / bar_ticks.0) as u32), ticks % bar_ticks)
    }

    /// Whether the beat on this tick is the first of a bar.
    pub fn starts_bar(self, beat_tick: Tick) -> bool {
        let beats = (beat_tick - self.start_tick).whole_beats();
        beats % i64::from(self.beats_per_bar) == 0
    }

    /// The tick of the first beat that is later than `tick`.
    pub fn beat_after(self, tick: Tick) -> Tick {
        let beats = (tick - self.start_tick).whole_beats() + 1;
        self.start_tick + Tick::BEAT * beats
    }
}

/// Everything that the first pass through a song knows just before one record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeekPoint<Channels = AllChannels> {
    /// The index of that record.
    pub record: usize,
    pub tick: Tick,
    /// The time that the channels' slides are measured against.
    pub seconds: f64,
    pub tempo: Tempo,
    /// The time at which that tempo was set, and the ticks since. Counting from there makes `seconds` the same
    /// however notes divide the waits.
    tempo_start_seconds: f64,
    ticks_at_tempo: Tick,
    pub bars: BarGrid,
    pub synth: SynthState<Channels>,
}

/// A seek point as a score keeps it.
pub type StoredPoint = SeekPoint<OwnChannels>;

impl<Channels> SeekPoint<Channels> {
    pub fn with_synth<Other>(&self, synth: SynthState<Other>) -> SeekPoint<Other> {
        let Self { record, tick, seconds, tempo, tempo_start_seconds, ticks_at_tempo, bars, .. } = *self;
        SeekPoint { record, tick, seconds, tempo, tempo_start_seconds, ticks_at_tempo, bars, synth }
    }
}

impl SeekPoint {
    pub fn start() -> Self {
        Self {
            record: 0,
            tick: Tick::ZERO,
            seconds: 0.0,
            tempo: Tempo::default(),
            tempo_start_seconds: 0.0,
            ticks_at_tempo: Tick::ZERO,
            bars: BarGrid::default(),
            synth: SynthState::default(),
        }
    }

    /// Moves past a record, as if it were no jump.
    pub fn step(&mut self, record: Record) {
        self.record += 1;
        match record {
            Record::Wait { ticks } => {
                self.tick += Tick::from(ticks);
                self.ticks_at_tempo += Tick::from(ticks);
                self.seconds = self.tempo_start_seconds + self.tempo.seconds(self.ticks_at_tempo);
            }
            Record::Clock { milli_bpm } => {
                self.tempo = Tempo::from_milli_bpm(milli_bpm);
                self.tempo_start_seconds = self.seconds;
                self.ticks_at_tempo = Tick::ZERO;
            }
            Record::Bar { beats } => self.bars = self.bars.changed_at(self.tick, beats),
            _ => self.synth.apply(record, self.seconds),
        }
    }

    /// The state that the records give a channel. A follower has its leader's.
    pub fn channel_state(&self, channel: u8, setup: &ChannelSetup) -> &ChannelState {
        let source = setup.follow.map_or(channel, |follow| follow.leader);
        &self.synth.channels[usize::from(source)]
    }

    /// Moves to the start of another run of records, at the same place in the bar.
    pub fn move_to(&mut self, record: usize, tick: Tick) {
        self.bars.start_tick += tick - self.tick;
        self.record = record;
        self.tick = tick;
    }

    pub fn release_notes(&mut self) {
        for channel in &mut self.synth.channels {
            channel.apply(Action::KeyOff, self.seconds);
        }
    }
}
