//! A song with the seek points that let the audio thread reach any tick in bounded time.

use super::channel::ChannelState;
use crate::Bank;
use crate::synth::vgs::VgsModule;
use keyon_bank::Pass;
use keyon_bank::Song;
use keyon_bank::Tempo;
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Record, Tick};

const RECORDS_BETWEEN_SEEK_POINTS: usize = 1024;
/// A shorter or denser loop would keep the audio thread running records for longer than they last.
const SHORTEST_LOOP_SECONDS: f64 = 0.001;
const MOST_LOOP_RECORDS_PER_SECOND: f64 = 200_000.0;

#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub bar_tick: Tick,
    pub beats_per_bar: u8,
}

/// Everything that the first trip through a song knows just before one record.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub index: usize,
    pub tick: Tick,
    /// The time that the channels' slides are measured against.
    pub seconds: f64,
    pub tempo: Tempo,
    pub meter: Meter,
    pub channels: [ChannelState; CHANNELS],
    pub vgs: VgsModule,
}

impl Place {
    /// Runs a record as if it were no jump.
    fn step(&mut self, record: Record) {
        self.index += 1;
        match record {
            Record::Wait { ticks } => {
                self.tick += Tick::from(ticks);
                self.seconds += self.tempo.seconds(ticks.into());
            }
            Record::Clock { milli_bpm } => self.tempo = Tempo::from_milli_bpm(milli_bpm),
            Record::Bar { beats } => self.meter = Meter { bar_tick: self.tick, beats_per_bar: beats },
            Record::Channel { channel, action } => _ = self.channels[usize::from(channel)].apply(action, self.seconds),
            Record::Vgs { channel, operation, value } => self.vgs.apply(channel, operation, value),
            Record::Label | Record::Cue { .. } | Record::Jump { .. } | Record::End => {}
        }
    }
}

#[derive(Debug)]
pub struct Score {
    pub song: Song,
    /// Of the first pass.
    pub seconds: f64,
    pub loop_seconds: Option<f64>,
    /// The label that every pass returns to.
    pub loop_index: Option<usize>,
    /// In the order of the list. There is one at each label and after each jump or end.
    seek_points: Vec<Place>,
}

impl Score {
    pub fn of(bank: &Bank, song: usize) -> &Self {
        &bank.scores[song]
    }

    pub fn new(song: Song) -> Result<Self, String> {
        let pass = Pass::new(&song);
        let (seconds, loop_seconds) = pass.seconds(&song);
        if let (Some(step), Some(seconds)) = (pass.loop_step, loop_seconds) {
            check_loop(pass.steps.len() - step, seconds)?;
        }
        let loop_index = pass.loop_step.map(|step| pass.steps[step].0);
        let seek_points = seek_points(&song.records, &pass);
        let score = Self { seconds, loop_seconds, song, loop_index, seek_points };
        score.check_section_loops().map(|()| score)
    }

    /// A section may lead into a loop that the first pass never meets. Those are taken at the song's fastest tempo.
    fn check_section_loops(&self) -> Result<(), String> {
        if self.song.sections.is_empty() {
            return Ok(());
        }
        let (records, points) = (&self.song.records, &self.seek_points);
        let fastest = points.iter().map(|point| point.tempo).chain(records.iter().filter_map(|record| match record {
            Record::Clock { milli_bpm } => Some(Tempo::from_milli_bpm(*milli_bpm)),
            _ => None,
        }));
        let fastest = fastest.fold(Tempo::default(), Tempo::faster);
        // For each record: the walk that reached it, and that walk's records and ticks until then.
        let mut visits = vec![None; records.len()];
        for (walk, section) in self.song.sections.iter().enumerate() {
            let (mut index, mut count, mut ticks) = (section.label as usize, 0, 0);
            while visits[index].is_none() && records[index] != Record::End {
                visits[index] = Some((walk, count, ticks));
                count += 1;
                index = match records[index] {
                    Record::Jump { target } => target as usize,
                    Record::Wait { ticks: waited } => {
                        ticks += Tick::from(waited);
                        index + 1
                    }
                    _ => index + 1,
                };
            }
            if let Some((_, first_count, first_ticks)) = visits[index].filter(|visit| visit.0 == walk) {
                check_loop(count - first_count, fastest.seconds(ticks - first_ticks))?;
            }
        }
        Ok(())
    }

    /// The tick of the last record.
    pub fn end_tick(&self) -> Tick {
        self.seek_points.last().map_or(0, |&last| {
            let mut place = last;
            self.song.records[last.index..].iter().for_each(|&record| place.step(record));
            place.tick
        })
    }

    pub fn label(&self, index: usize) -> &Place {
        &self.seek_points[self.seek_points.partition_point(|point| point.index < index)]
    }

    /// Where to start in order to play `tick`: past a jump that ends what comes before it.
    pub fn place_at(&self, tick: Tick) -> Place {
        self.run_up_to(tick, tick)
    }

    /// Where to go on when everything up to `tick` has been played.
    pub fn place_after(&self, tick: Tick) -> Place {
        self.run_up_to(tick, tick + 1)
    }

    /// `seconds` of the result is that of `tick`, which may be in the middle of a WAIT.
    fn run_up_to(&self, tick: Tick, first_unplayed: Tick) -> Place {
        let after = self.seek_points.partition_point(|point| point.tick <= tick);
        let mut place = self.seek_points[after.saturating_sub(1)];
        while place.tick < first_unplayed && place.index + 1 < self.song.records.len() {
            place.step(self.song.records[place.index]);
        }
        place.seconds -= place.tempo.seconds(place.tick - tick);
        place
    }
}

fn check_loop(records: usize, seconds: f64) -> Result<(), String> {
    if seconds < SHORTEST_LOOP_SECONDS.max(records as f64 / MOST_LOOP_RECORDS_PER_SECOND) {
        return Err(format!("its loop of {records} records lasts only {} µs", (1e6 * seconds) as u64));
    }
    Ok(())
}

/// Runs the first pass, then whatever it never reaches.
fn seek_points(records: &[Record], pass: &Pass) -> Vec<Place> {
    // A run of records starts at the first, at a label, or after a jump or an end.
    let (mut run_ticks, mut tick) = (vec![(0, 0)], 0);
    for (index, record) in records.iter().enumerate() {
        match record {
            Record::Wait { ticks } => tick += Tick::from(*ticks),
            Record::Label => run_ticks.push((index, tick)),
            Record::Jump { .. } | Record::End => run_ticks.push((index + 1, tick)),
            _ => {}
        }
    }
    let mut place = Place {
        index: 0,
        tick: 0,
        seconds: 0.0,
        tempo: Tempo::default(),
        meter: Meter { bar_tick: 0, beats_per_bar: 4 },
        channels: [ChannelState::default(); CHANNELS],
        vgs: VgsModule::default(),
    };
    let mut points = Vec::new();
    let mut since_point = 0;
    for (step, index) in pass.then_the_rest(records.len()).enumerate() {
        let previous = index.checked_sub(1).map(|index| records[index]);
        let starts_run = matches!(previous, None | Some(Record::Jump { .. } | Record::End));
        if starts_run && step >= pass.steps.len() {
            place.channels = place.channels.map(ChannelState::without_note);
        }
        if index != place.index {
            let tick = run_ticks[run_ticks.partition_point(|run| run.0 <= index) - 1].1;
            place.meter.bar_tick += tick - place.tick;
            (place.index, place.tick) = (index, tick);
        }
        // Only after a WAIT, so that a seek never lands among the records of one tick.
        let is_overdue = since_point >= RECORDS_BETWEEN_SEEK_POINTS && matches!(previous, Some(Record::Wait { .. }));
        if starts_run || is_overdue || records[index] == Record::Label {
            points.push(place);
            since_point = 0;
        }
        place.step(records[index]);
        since_point += 1;
    }
    keyon_bank::order::ascending(points.iter().map(|point| (point.index as u64, 0)))
        .map(|index| points[index])
        .collect()
}
