//! Gives each row its length: by the song's groove, each position's tempo, and effects for what is left.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexMap;
use keyon_project::{Effect, EffectKind, PositionSettings, Song, rounded_to_places};

use super::outline::PlayedRow;

/// A song that would be faster than this gets twice the rows in a beat.
const FASTEST_USUAL_BPM: f64 = 240.0;
/// Tempos that differ by less than this share are the same.
const EXACT: f64 = 0.0001;
/// An `Fxx` that is off by less than this share needs no `Zxy` to correct it.
const NEAR_ENOUGH: f64 = 0.001;
/// A groove must spare this many times the effects that it leaves.
const LEAST_GROOVE_GAIN: usize = 4;
const HIGHEST_DIGIT: u8 = 15;

/// The effects that one row needs to get its length.
pub struct PaceChange {
    /// The row's index in the outline.
    pub row: usize,
    pub effects: Vec<Effect>,
    pub is_out_of_range: bool,
}

/// Sets the song's rows, groove and tempos. Its rows a beat are doubled as often as its tempo needs.
pub fn set_pace(song: &mut Song, rows: &[PlayedRow], positions: &[Range<usize>]) -> Vec<PaceChange> {
    song.rows = commonest(positions.iter().map(Range::len)).unwrap_or(1);
    song.groove = find_groove(rows, positions);

    let mut bpms = Vec::new();
    for position in positions {
        bpms.extend(needed_bpms(song, &rows[position.clone()]));
    }
    while (usual_bpm(&bpms) > FASTEST_USUAL_BPM || bpms.iter().any(|&bpm| bpm > Song::BPM.max.into()))
        && 2 * song.rows_per_beat <= Song::ROWS_PER_BEAT.max as usize
    {
        song.rows_per_beat *= 2;

        for bpm in &mut bpms {
            *bpm /= 2.0;
        }
    }

    let mut changes = Vec::new();
    let mut tempo: Option<TempoState> = None;
    for position in positions {
        let own_bpm = usual_bpm(&bpms[position.clone()]).clamp(Song::BPM.min.into(), Song::BPM.max.into());
        let mut state = TempoState { set_bpm: own_bpm, bpm: own_bpm };
        let own_rows = Some(position.len()).filter(|&rows| rows != song.rows);
        let mut settings = PositionSettings { rows: own_rows, ..PositionSettings::default() };
        match tempo {
            None => song.bpm = rounded_to_places(own_bpm, 3),
            Some(before) if before != state => settings.bpm = Some(rounded_to_places(own_bpm, 3)),
            Some(_) => {}
        }
        song.positions.push(settings);

        let mut wanted_before = own_bpm;
        for row in position.clone() {
            if error(bpms[row], wanted_before) > EXACT {
                wanted_before = bpms[row];
                let effects = state.change_to(bpms[row]);
                let is_out_of_range = Song::BPM.check(bpms[row] as f32).is_err();
                changes.push(PaceChange { row, effects, is_out_of_range });
            }
        }
        tempo = Some(state);
    }
    changes
}

/// The tempo that each row of a position needs, with the song's groove.
fn needed_bpms(song: &Song, rows: &[PlayedRow]) -> Vec<f64> {
    let groove = if song.groove.is_empty() { &[1] } else { song.groove.as_slice() };
    let mut bpms = Vec::new();
    for cycle in rows.chunks(groove.len()) {
        let mean_weight = groove[..cycle.len()].iter().sum::<usize>() as f64 / cycle.len() as f64;
        for (row, &weight) in cycle.iter().zip(groove) {
            let beats = weight as f64 / mean_weight / song.rows_per_beat as f64;
            bpms.push(60.0 * beats / row.seconds);
        }
    }
    bpms
}

fn usual_bpm(bpms: &[f64]) -> f64 {
    let milli_bpm = commonest(bpms.iter().map(|bpm| (1e3 * bpm).round() as u64));
    milli_bpm.unwrap_or(0) as f64 / 1e3
}

/// The item that comes most often, and of those the first.
fn commonest<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = IndexMap::<T, usize>::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// The shortest cycle of speeds that spares most of the song's changes of speed, or none.
fn find_groove(rows: &[PlayedRow], positions: &[Range<usize>]) -> Vec<usize> {
    let changes_with = |groove: &[usize]| -> usize {
        let changes_in = |position: &Range<usize>| {
            let weighted = rows[position.clone()].iter().zip(groove.iter().cycle());
            let paces: Vec<f64> = weighted.map(|(row, &weight)| row.seconds / weight as f64).collect();
            paces.windows(2).filter(|pair| error(pair[0], pair[1]) > EXACT).count()
        };
        positions.iter().map(changes_in).sum()
    };

    let mut best = Vec::new();
    let mut fewest_changes = changes_with(&[1]).div_ceil(LEAST_GROOVE_GAIN);
    for steps in 2..=Song::MOST_GROOVE_STEPS {
        let cycles = positions.iter().flat_map(|position| rows[position.clone()].chunks_exact(steps));
        let weight = |row: &PlayedRow| Song::GROOVE_STEP.clamp(row.speed as f32) as usize;
        let Some(groove) = commonest(cycles.map(|cycle| cycle.iter().map(weight).collect::<Vec<_>>())) else { break };
        let changes = changes_with(&groove);
        if changes < fewest_changes {
            fewest_changes = changes;
            best = groove;
        }
    }
    best
}

fn error(value: f64, wanted: f64) -> f64 {
    (value / wanted - 1.0).abs()
}

#[derive(Clone, Copy, PartialEq)]
struct TempoState {
    /// The tempo that the position or the last `Fxx` set.
    set_bpm: f64,
    /// That tempo after the last `Zxy`.
    bpm: f64,
}

impl TempoState {
    /// Chooses the fewest effects that come near to a tempo.
    fn change_to(&mut self, wanted_bpm: f64) -> Vec<Effect> {
        let whole_bpm = |bpm: f64| bpm.round().clamp(1.0, u8::MAX.into());
        let tempo = |bpm: f64| Effect { kind: EffectKind::Tempo, value: bpm as u8 };

        if let Some(length) = row_lengths().find(|length| error(self.set_bpm / length.ratio, wanted_bpm) < EXACT) {
            self.bpm = self.set_bpm / length.ratio;
            return vec![length.effect];
        }
        if error(whole_bpm(wanted_bpm), wanted_bpm) < NEAR_ENOUGH {
            self.set_bpm = whole_bpm(wanted_bpm);
            self.bpm = self.set_bpm;
            return vec![tempo(self.set_bpm)];
        }

        let error_with = |length: &RowLength| error(whole_bpm(wanted_bpm * length.ratio) / length.ratio, wanted_bpm);
        let nearest = row_lengths().min_by(|a, b| error_with(a).max(EXACT).total_cmp(&error_with(b).max(EXACT)));
        let length = nearest.expect("there are row lengths");
        self.set_bpm = whole_bpm(wanted_bpm * length.ratio);
        self.bpm = self.set_bpm / length.ratio;
        vec![tempo(self.set_bpm), length.effect]
    }
}

struct RowLength {
    effect: Effect,
    ratio: f64,
}

/// Every `Zxy`, with the smallest digits first.
fn row_lengths() -> impl Iterator<Item = RowLength> {
    let digits = (1..=HIGHEST_DIGIT).flat_map(|y| (1..=HIGHEST_DIGIT).map(move |x| (x, y)));
    digits.map(|(x, y)| RowLength {
        effect: Effect { kind: EffectKind::RowLength, value: (x << 4) | y },
        ratio: f64::from(x) / f64::from(y),
    })
}
