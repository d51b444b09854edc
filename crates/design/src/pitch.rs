//! Follows the pitch of a clip.
//!
//! At each moment, every lag is scored by how well the signal repeats after it: the normalised square difference of
//! McLeod and Wyvill. The window is as short as each lag allows, so that a fast sweep is still seen. The Viterbi
//! algorithm then picks one lag for each moment, as a line that seldom leaps.

use crate::clip::Clip;

const LOWEST_HZ: f32 = 40.0;
const HIGHEST_HZ: f32 = 7_000.0;
const RATE_HZ: f32 = Clip::RATE_HZ as f32;

/// A lag is a candidate if it repeats the signal this well, and this much better than some shorter lag does.
const LEAST_CLARITY: f32 = 0.3;
const LEAST_PROMINENCE: f32 = 0.35;
const MOST_CANDIDATES: usize = 6;
/// Every multiple of a period repeats the signal too, so each octave down loses this much.
const OCTAVE_PENALTY: f32 = 0.04;
/// A leap of an octave must gain as much as this many seconds of perfect clarity.
const LEAP_PENALTY_SECONDS: f32 = 0.002;

/// The pitch and the level at one moment.
#[derive(Clone, Copy, Debug)]
pub struct PitchPoint {
    pub seconds: f32,
    pub hz: f32,
    /// How well the signal repeats at that pitch, from 0 for not at all to 1.
    pub clarity: f32,
    /// The level, against the clip's loudest.
    pub level_db: f32,
}

impl PitchPoint {
    /// Whether there is a pitch to be heard.
    pub fn is_pitched(&self) -> bool {
        self.clarity > 0.7 && self.level_db > -40.0
    }

    /// The pitch as a MIDI number, with its fraction.
    pub fn key(&self) -> f32 {
        crate::fitting::key_of(self.hz)
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    lag: f32,
    clarity: f32,
}

impl Candidate {
    const NONE: Self = Self { lag: RATE_HZ / LOWEST_HZ, clarity: 0.0 };

    fn score(self) -> f32 {
        self.clarity - OCTAVE_PENALTY * self.lag.log2()
    }
}

/// The pitch of a sound effect, in a few hundred points.
pub fn trace_pitch(clip: &Clip) -> Vec<PitchPoint> {
    const SHORTEST_WINDOW_SECONDS: f32 = 0.004;
    track(clip, hop_for_effect(clip), SHORTEST_WINDOW_SECONDS)
}

pub(crate) fn hop_for_effect(clip: &Clip) -> f32 {
    (clip.seconds() / 400.0).max(0.002)
}

/// The pitch every `hop_seconds`. A longer window is less misled by a voice's formants, and blurs sweeps more.
pub(crate) fn track(clip: &Clip, hop_seconds: f32, shortest_window_seconds: f32) -> Vec<PitchPoint> {
    let signal = Signal::new(&clip.samples);
    let shortest_window = (shortest_window_seconds * RATE_HZ) as usize;
    let hop = (hop_seconds * RATE_HZ) as usize;
    let centres: Vec<usize> = (0..signal.samples.len()).step_by(hop).collect();
    let candidates: Vec<_> = centres.iter().map(|&centre| signal.candidates_at(centre, shortest_window)).collect();

    let line = smoothest_line(&candidates, LEAP_PENALTY_SECONDS / hop_seconds);
    let power_at = |(&centre, chosen): (&usize, &Candidate)| signal.power_about(centre, hop.max(chosen.lag as usize));
    let powers: Vec<f32> = centres.iter().zip(&line).map(power_at).collect();
    let peak = powers.iter().copied().fold(f32::MIN_POSITIVE, f32::max);

    let point_at = |index: usize| PitchPoint {
        seconds: centres[index] as f32 / RATE_HZ,
        hz: RATE_HZ / line[index].lag,
        clarity: line[index].clarity,
        level_db: 10.0 * (powers[index] / peak).max(1e-10).log10(),
    };
    (0..centres.len()).map(point_at).collect()
}

struct Signal {
    samples: Vec<f32>,
    /// The energy before each frame, and then the whole.
    energies: Vec<f64>,
}

impl Signal {
    /// The treble is turned down, as it would make the peaks narrower than a lag.
    fn new(samples: &[f32]) -> Self {
        let padded = [&[0.0; 2], samples, &[0.0; 2]].concat();
        let smoothed = |&[a, b, c, d, e]: &[f32; 5]| (a + e + 4.0 * (b + d) + 6.0 * c) / 16.0;
        let samples: Vec<f32> = padded.array_windows().map(smoothed).collect();

        let mut energies = vec![0.0];
        for sample in &samples {
            energies.push(energies[energies.len() - 1] + f64::from(sample * sample));
        }
        Self { samples, energies }
    }

    fn energy(&self, start: usize, frames: usize) -> f32 {
        (self.energies[start + frames] - self.energies[start]) as f32
    }

    fn power_about(&self, centre: usize, reach: usize) -> f32 {
        let start = centre.saturating_sub(reach);
        let frames = (centre + reach).min(self.samples.len()) - start;
        self.energy(start, frames) / frames as f32
    }

    /// How well the signal about `centre` repeats after `lag`, from -1 to 1.
    fn clarity(&self, centre: usize, lag: usize, shortest_window: usize) -> f32 {
        let window = (2 * lag).max(shortest_window).min(self.samples.len() - lag);
        let start = centre.saturating_sub((window + lag) / 2).min(self.samples.len() - window - lag);
        let product = dot_product(&self.samples[start..][..window], &self.samples[start + lag..][..window]);
        2.0 * product / (self.energy(start, window) + self.energy(start + lag, window)).max(f32::MIN_POSITIVE)
    }

    fn candidates_at(&self, centre: usize, shortest_window: usize) -> Vec<Candidate> {
        let longest_lag = ((RATE_HZ / LOWEST_HZ) as usize).min(self.samples.len() / 2);
        let clarities: Vec<f32> = (0..longest_lag).map(|lag| self.clarity(centre, lag, shortest_window)).collect();

        let mut candidates = Vec::new();
        let mut lowest = 1.0_f32;
        for (lag, &[before, at, after]) in (1_u16..).zip(clarities.array_windows()) {
            lowest = lowest.min(before);
            if at > before && at >= after && at > LEAST_CLARITY.max(lowest + LEAST_PROMINENCE) {
                // The top of the parabola through the three.
                let shift = 0.5 * (before - after) / (before - 2.0 * at + after);
                let clarity = (at - 0.25 * (before - after) * shift).min(1.0);
                candidates.push(Candidate { lag: f32::from(lag) + shift, clarity });
            }
        }
        candidates.retain(|candidate| candidate.lag >= RATE_HZ / HIGHEST_HZ);
        candidates.sort_by(|a, b| b.score().total_cmp(&a.score()));
        candidates.truncate(MOST_CANDIDATES);
        if candidates.is_empty() { vec![Candidate::NONE] } else { candidates }
    }
}

/// Keeps several sums, which the compiler can put into vectors.
pub(crate) fn dot_product(first: &[f32], second: &[f32]) -> f32 {
    const WIDTH: usize = 8;
    let (first_chunks, first_rest) = first.as_chunks::<WIDTH>();
    let (second_chunks, second_rest) = second.as_chunks::<WIDTH>();
    let mut sums = [0.0; WIDTH];
    for (first, second) in first_chunks.iter().zip(second_chunks) {
        for lane in 0..WIDTH {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.iter().sum::<f32>() + first_rest.iter().zip(second_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// The best line that ends in one candidate.
#[derive(Clone, Copy)]
struct LineEnd {
    total_score: f32,
    /// The index of the candidate before.
    from: usize,
}

/// One of each moment's candidates, so that their scores less the octaves that are leapt are the most.
fn smoothest_line(moments: &[Vec<Candidate>], octave_leap_penalty: f32) -> Vec<Candidate> {
    let best_of = |ends: &mut dyn Iterator<Item = LineEnd>| ends.max_by(|a, b| a.total_score.total_cmp(&b.total_score));
    let mut ends: Vec<Vec<LineEnd>> = Vec::with_capacity(moments.len());

    for (moment, candidates) in moments.iter().enumerate() {
        let end_in = |candidate: &Candidate| {
            let earlier =
                moment.checked_sub(1).into_iter().flat_map(|earlier| moments[earlier].iter().zip(&ends[earlier]));
            let mut ways = earlier.enumerate().map(|(from, (before, end))| {
                let octaves = (candidate.lag / before.lag).log2().abs();
                LineEnd { total_score: end.total_score - octave_leap_penalty * octaves * before.clarity, from }
            });
            let way = best_of(&mut ways).unwrap_or(LineEnd { total_score: 0.0, from: 0 });
            LineEnd { total_score: way.total_score + candidate.score(), ..way }
        };
        ends.push(candidates.iter().map(end_in).collect());
    }

    let mut last_ends = ends.last().into_iter().flatten().enumerate().map(|(from, end)| LineEnd { from, ..*end });
    let mut index = best_of(&mut last_ends).map_or(0, |end| end.from);
    let mut line = Vec::with_capacity(moments.len());
    for (candidates, ends) in moments.iter().zip(&ends).rev() {
        line.push(candidates[index]);
        index = ends[index].from;
    }
    line.reverse();
    line
}
