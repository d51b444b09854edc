//! Snapshots of a song's first pass, from which it can be started anywhere.

use keyon_bank::{Action, ChannelSetup, Pass, Record, Song, Tempo, Tick};

use crate::synth::channel::ChannelState;
use crate::synth::state::{AllChannels, OwnChannels, SynthState};

/// About how many records a seek has to run at most.
const RECORDS_BETWEEN_SEEK_POINTS: usize = 1024;

/// Where the beats and the bars fall.
#[derive(Clone, Copy, Debug)]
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
#[derive(Clone, Copy, Debug)]
pub struct SeekPoint<Channels = AllChannels> {
    /// The index of that record.
    pub record: usize,
    pub tick: Tick,
    /// The time that the channels' slides are measured against.
    pub seconds: f64,
    pub tempo: Tempo,
    pub bars: BarGrid,
    pub synth: SynthState<Channels>,
}

/// A seek point as a score keeps it.
pub type StoredPoint = SeekPoint<OwnChannels>;

impl<Channels> SeekPoint<Channels> {
    pub fn with_synth<Other>(&self, synth: SynthState<Other>) -> SeekPoint<Other> {
        let Self { record, tick, seconds, tempo, bars, .. } = *self;
        SeekPoint { record, tick, seconds, tempo, bars, synth }
    }
}

impl SeekPoint {
    fn start() -> Self {
        let synth = SynthState::default();
        Self { record: 0, tick: Tick::ZERO, seconds: 0.0, tempo: Tempo::default(), bars: BarGrid::default(), synth }
    }

    /// Moves past a record, as if it were no jump.
    pub fn step(&mut self, record: Record) {
        self.record += 1;
        match record {
            Record::Wait { ticks } => {
                self.tick += Tick::from(ticks);
                self.seconds += self.tempo.seconds(ticks.into());
            }
            Record::Clock { milli_bpm } => self.tempo = Tempo::from_milli_bpm(milli_bpm),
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
    fn move_to(&mut self, record: usize, tick: Tick) {
        self.bars.start_tick += tick - self.tick;
        self.record = record;
        self.tick = tick;
    }

    fn release_notes(&mut self) {
        for channel in &mut self.synth.channels {
            channel.apply(Action::KeyOff, self.seconds);
        }
    }
}

/// The start of a run of records: the first record, a label, or what follows a jump or an end.
struct RunStart {
    record: usize,
    tick: Tick,
}

fn run_starts(records: &[Record]) -> Vec<RunStart> {
    let mut starts = vec![RunStart { record: 0, tick: Tick::ZERO }];
    let mut tick = Tick::ZERO;
    for (index, record) in records.iter().enumerate() {
        match record {
            Record::Wait { ticks } => tick += Tick::from(*ticks),
            Record::Label => starts.push(RunStart { record: index, tick }),
            Record::Jump { .. } | Record::End => starts.push(RunStart { record: index + 1, tick }),
            _ => {}
        }
    }
    starts
}

/// Runs the first pass and then whatever it never reaches. Returns points in the order of the records.
pub fn seek_points(song: &Song, pass: &Pass) -> Vec<StoredPoint> {
    let records = &song.records;
    let run_starts = run_starts(records);
    let mut point = SeekPoint::start();
    let mut points = Vec::new();
    let mut records_since_point = 0;

    for (step, index) in pass.played_then_unplayed(records.len()).enumerate() {
        let previous = index.checked_sub(1).map(|index| records[index]);
        let follows_break = matches!(previous, None | Some(Record::Jump { .. } | Record::End));
        let is_in_first_pass = step < pass.steps().len();
        if follows_break && !is_in_first_pass {
            point.release_notes();
        }
        if index != point.record {
            let started_runs = run_starts.partition_point(|run| run.record <= index);
            point.move_to(index, run_starts[started_runs - 1].tick);
        }

        // Only after a WAIT, so that a seek never lands among the records of one tick.
        let is_overdue =
            records_since_point >= RECORDS_BETWEEN_SEEK_POINTS && matches!(previous, Some(Record::Wait { .. }));
        if follows_break || is_overdue || records[index] == Record::Label {
            points.push(point.with_synth(point.synth.trimmed(song.channels.len())));
            records_since_point = 0;
        }
        point.step(records[index]);
        records_since_point += 1;
    }

    let order = keyon_bank::order::ascending(points.iter().map(|point| (point.record as u64, 0)));
    order.map(|index| points[index].clone()).collect()
}
