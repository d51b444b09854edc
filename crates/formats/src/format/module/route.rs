//! Follows a module's order, jumps and loops, with its speed, tempo and global volume.

use std::collections::HashMap;

use super::commands::{Command, CommandReader};
use super::model::{Module, Order};
use crate::format::tracker::error::TrackerError;
use crate::format::tracker::{Outline, PlayedRow, RowBudget, SourceRow};

/// A tick lasts this many seconds, divided by the tempo.
const TICK_SECONDS_AT_TEMPO_ONE: f64 = 2.5;
const LOWEST_TEMPO: f64 = 32.0;
const HIGHEST_TEMPO: f64 = 255.0;

/// One pass through the song that starts at an entry of the order.
pub fn follow(module: &Module, start_order: usize, budget: &mut RowBudget) -> Result<Outline, TrackerError> {
    let mut conductor = Conductor::new(module);
    let mut outline = Outline::default();
    let mut first_visits: HashMap<SourceRow, usize> = HashMap::new();
    // The states in which a pattern's loops have gone back. Loops that get in each other's way never end.
    let mut loop_states: HashMap<Vec<PatternLoop>, usize> = HashMap::new();

    let restart =
        if start_order == 0 && module.pattern_at(module.restart).is_some() { module.restart } else { start_order };
    let mut next = playable_from(module, start_order, 0);
    while let Some(source) = next {
        budget.spend_row()?;
        first_visits.entry(source).or_insert(outline.rows.len());
        let (row, onward) = conductor.play(source);
        outline.rows.push(row);

        let row_count = module.pattern_at(source.order).map_or(0, |pattern| pattern.rows.len());
        let (order, row) = match onward {
            Onward { stops: true, .. } => break,
            Onward { loop_row: Some(row), .. } => {
                if let Some(earlier) = loop_states.insert(conductor.loops.clone(), outline.rows.len()) {
                    outline.loop_row = Some(earlier);
                    break;
                }
                next = Some(SourceRow { row, ..source });
                continue;
            }
            Onward { order: None, row: None, .. } if source.row + 1 < row_count => {
                next = Some(SourceRow { row: source.row + 1, ..source });
                continue;
            }
            Onward { order, row, .. } => (order.unwrap_or(source.order + 1), row.unwrap_or(0)),
        };

        conductor.loops.fill(PatternLoop::default());
        loop_states.clear();
        next = playable_from(module, order, row).or_else(|| playable_from(module, restart, row));
        outline.loop_row = next.and_then(|entered| first_visits.get(&entered).copied());
        if outline.loop_row.is_some() {
            break;
        }
    }
    Ok(outline)
}

/// The first entry from `order` on that is a pattern, unless the song ends before. A row that it lacks is its first.
fn playable_from(module: &Module, order: usize, row: usize) -> Option<SourceRow> {
    let mut orders = (order..module.orders.len()).take_while(|&order| module.orders[order] != Order::End);
    orders.find_map(|order| {
        let pattern = module.pattern_at(order)?;
        Some(SourceRow { order, row: if row < pattern.rows.len() { row } else { 0 } })
    })
}

/// Where a row's commands send the song.
#[derive(Default)]
struct Onward {
    order: Option<usize>,
    row: Option<usize>,
    loop_row: Option<usize>,
    stops: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct PatternLoop {
    start_row: usize,
    repeats_left: u8,
    /// The row that it last went back from.
    end_row: usize,
}

impl PatternLoop {
    /// Follows a loop command in this row. Returns the row to go back to.
    fn reach(&mut self, row: usize, repeats: u8) -> Option<usize> {
        if repeats == 0 {
            self.start_row = row;
            return None;
        }
        self.end_row = row;
        self.repeats_left = self.repeats_left.checked_sub(1).unwrap_or(repeats);
        if self.repeats_left == 0 {
            self.start_row = row + 1;
            return None;
        }
        Some(self.start_row.min(row))
    }
}

/// Carries out the commands that act on the whole song.
struct Conductor<'a> {
    module: &'a Module,
    readers: Vec<CommandReader>,
    /// Each channel's loop.
    loops: Vec<PatternLoop>,
    speed: u8,
    tempo: f64,
    song_volume: f64,
}

impl<'a> Conductor<'a> {
    fn new(module: &'a Module) -> Self {
        let usual = Module::empty(module.dialect.kind);
        Self {
            module,
            readers: vec![CommandReader::new(module.dialect); module.channels.len()],
            loops: vec![PatternLoop::default(); module.channels.len()],
            speed: if module.speed == 0 { usual.speed } else { module.speed },
            tempo: f64::from(if f64::from(module.tempo) < LOWEST_TEMPO { usual.tempo } else { module.tempo }),
            song_volume: module.song_volume,
        }
    }

    fn play(&mut self, source: SourceRow) -> (PlayedRow, Onward) {
        let cells = self.module.pattern_at(source.order).map_or(&[][..], |pattern| &pattern.rows[source.row]);
        let mut onward = Onward::default();
        let mut repeats = None;
        let mut extra_ticks = 0.0;
        let mut slides = Vec::new();

        for (channel, reader) in self.readers.iter_mut().enumerate() {
            for &command in reader.read(cells.get(channel)) {
                match command {
                    Command::Speed(speed @ 1..) => self.speed = speed,
                    Command::Tempo(tempo) => self.tempo = tempo.into(),
                    Command::SongVolume(volume) => self.song_volume = volume,
                    Command::TempoSlide(_) | Command::SongVolumeSlide(_) => slides.push(command),
                    Command::Jump { order } => onward.order = Some(order.into()),
                    Command::Break { row } => onward.row = Some(row.into()),
                    Command::Loop { repeats } => {
                        onward.loop_row = self.loops[channel].reach(source.row, repeats).or(onward.loop_row);
                    }
                    Command::RepeatRow { times } => repeats = repeats.or(Some(times)),
                    Command::ExtraTicks(ticks) => extra_ticks += f64::from(ticks),
                    Command::Stop => onward.stops = true,
                    _ => {}
                }
            }
        }

        let ticks = (f64::from(self.speed) + extra_ticks) * (1.0 + f64::from(repeats.unwrap_or(0)));
        let (first_tempo, first_volume) = (self.tempo, self.song_volume);
        for slide in slides {
            match slide {
                Command::TempoSlide(slide) => {
                    self.tempo = (self.tempo + slide.total(ticks)).clamp(LOWEST_TEMPO, HIGHEST_TEMPO)
                }
                Command::SongVolumeSlide(slide) => {
                    self.song_volume = (self.song_volume + slide.total(ticks)).clamp(0.0, 1.0)
                }
                _ => {}
            }
        }

        let row = PlayedRow {
            source,
            speed: self.speed.into(),
            ticks,
            seconds: ticks * TICK_SECONDS_AT_TEMPO_ONE / first_tempo.midpoint(self.tempo),
            song_volume: first_volume.midpoint(self.song_volume),
        };
        (row, onward)
    }
}
