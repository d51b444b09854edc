//! A song with the seek points that let the audio thread reach any tick in bounded time.

use keyon_bank::{KeptRecords, Record, Section, Song, Tempo, Tick};

use super::loops::{LoopTooShort, check_loop, check_section_loops};
use super::outline::Outline;
use super::seek_index::SeekIndex;
use super::seek_point::{SeekPoint, StoredPoint};

/// What holds at one tick of a song.
pub struct Moment {
    pub seconds: f64,
    pub tempo: Tempo,
    pub bar: u32,
    pub ticks_into_bar: Tick,
}

/// A checked song, measured and indexed for seeking.
#[derive(Debug)]
pub struct Score {
    pub song: Song,
    /// The length of the first pass: the intro and one round of the loop.
    pub seconds: f64,
    /// The length of the loop, if there is one.
    #[cfg(feature = "authoring")]
    pub loop_seconds: Option<f64>,
    /// The index of the label that every pass returns to.
    pub(super) loop_label: Option<usize>,
    /// The points in the order of the records. There is one at each label and after each jump or end.
    seek_points: Vec<StoredPoint>,
    pub(crate) outline: Outline,
}

impl Score {
    /// Indexes a song that has passed its own check.
    pub(crate) fn new(song: Song) -> Result<Self, LoopTooShort> {
        let outline = Outline::new(&song.records, &Outline::default(), &[]);
        Self::indexed(song, outline, &[], &[])
    }

    /// Indexes a new version of this song, which has passed its own check.
    #[cfg(feature = "authoring")]
    pub(crate) fn revised(&self, song: Song, outline: Outline, kept: &[KeptRecords]) -> Result<Self, LoopTooShort> {
        Self::indexed(song, outline, &self.seek_points, kept)
    }

    fn indexed(
        song: Song,
        outline: Outline,
        earlier_points: &[StoredPoint],
        kept: &[KeptRecords],
    ) -> Result<Self, LoopTooShort> {
        let SeekIndex { points, seconds, looped } = SeekIndex::new(&song, &outline, earlier_points, kept);
        if let Some(looped) = &looped {
            check_loop(looped.record_count, looped.seconds)?;
        }
        check_section_loops(&song, &outline)?;

        Ok(Self {
            song,
            seconds,
            #[cfg(feature = "authoring")]
            loop_seconds: looped.as_ref().map(|looped| looped.seconds),
            loop_label: looped.map(|looped| looped.label),
            seek_points: points,
            outline,
        })
    }

    /// A song that ends at once.
    pub(crate) fn silence() -> Self {
        let song = Song { records: vec![Record::End], ..Song::default() };
        let Ok(score) = Self::new(song) else { unreachable!("the song has no loop") };
        score
    }

    /// The tick of the last record.
    pub fn end_tick(&self) -> Tick {
        self.outline.runs.last().map_or(Tick::ZERO, |run| run.ticks.end)
    }

    /// The time, the tempo and the bar at a tick. What the first pass never reaches is counted on after it.
    pub(crate) fn moment_at(&self, tick: Tick) -> Moment {
        let point = self.point_after(tick);
        let (bar, ticks_into_bar) = point.bars.bar_at(tick);
        Moment { seconds: point.seconds, tempo: point.tempo, bar, ticks_into_bar }
    }

    /// The tick that has this time in [`Self::moment_at`], if any has.
    pub(crate) fn tick_at(&self, seconds: f64) -> Option<Tick> {
        let begun = self.seek_points.iter().filter(|point| point.seconds <= seconds);
        let stored = begun.max_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
        let mut point = stored.with_synth(stored.synth.expanded());
        loop {
            let record = *self.song.records.get(point.record)?;
            if matches!(record, Record::Jump { .. } | Record::End) {
                return None;
            }
            point.step(record);
            if point.seconds > seconds {
                let ticks_early = point.tempo.ticks_in(point.seconds - seconds);
                return Some(point.tick - ticks_early.max(Tick::ONE).min(record.waited_ticks()));
            }
        }
    }

    /// The section that a tick is in.
    pub(crate) fn section_at(&self, tick: Tick) -> Option<&Section> {
        self.song.sections.iter().rfind(|section| self.point_at_label(section.label as usize).tick <= tick)
    }

    /// The tick at which the song first jumps or ends.
    pub(crate) fn first_break_tick(&self) -> Tick {
        let records = self.song.records.iter();
        let before = records.take_while(|record| !matches!(record, Record::Jump { .. } | Record::End));
        before.map(|record| record.waited_ticks()).sum()
    }

    /// Each tempo that the song sets, after its tick, in the order of the records.
    #[cfg(feature = "authoring")]
    pub fn tempos(&self) -> impl Iterator<Item = (Tick, Tempo)> {
        self.outline.tempos(&self.song)
    }

    /// The tempo with which the first pass plays a tick.
    #[cfg(feature = "authoring")]
    pub fn tempo_at(&self, tick: Tick) -> Tempo {
        self.point_after(tick).tempo
    }

    /// The point at the label that has this index among the records.
    pub(super) fn point_at_label(&self, label: usize) -> &StoredPoint {
        &self.seek_points[self.seek_points.partition_point(|point| point.record < label)]
    }

    /// Where to start in order to play `tick`: past a jump that ends what comes before it.
    pub(super) fn point_at(&self, tick: Tick) -> SeekPoint {
        self.run_up_to(tick, tick)
    }

    /// Where to go on when everything up to `tick` has been played.
    pub(super) fn point_after(&self, tick: Tick) -> SeekPoint {
        self.run_up_to(tick, tick + Tick::ONE)
    }

    /// Runs the records before `first_unplayed`. The result has the seconds of `tick`, which may be within a WAIT.
    fn run_up_to(&self, tick: Tick, first_unplayed: Tick) -> SeekPoint {
        let reached = self.seek_points.partition_point(|point| point.tick <= tick);
        let stored = &self.seek_points[reached.saturating_sub(1)];
        let mut point = stored.with_synth(stored.synth.expanded());
        while point.tick < first_unplayed && point.record + 1 < self.song.records.len() {
            point.step(self.song.records[point.record]);
        }
        point.seconds -= point.tempo.seconds(point.tick - tick);
        point
    }
}
