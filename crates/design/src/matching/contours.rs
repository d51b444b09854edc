//! Guesses at the course of a clip's pitch: a line, a few corners, steps, a vibrato or a figure that repeats.

use std::f32::consts::TAU;
use std::ops::Range;

use keyon_bank::{Curve, CurveTarget, Jump, Vibrato, limits};
use keyon_project::{Curves, SoundLayer};

use crate::clip::Clip;
use crate::fitting::{Line, Measurement, corners, curve_through, key_of, median, value_at, weighted_mean};
use crate::pitch::{self, PitchPoint};
use crate::preview::energy;
use crate::steps::steady_stretches;

const MOST_POINTS: usize = 10;
const TOLERANCE_SEMITONES: f32 = 0.25;
/// The window that hears a voice's pitch and not its formants.
const VOICE_WINDOW_SECONDS: f32 = 0.02;
/// With less of the clip pitched, it may be a dive that is too fast to follow.
const WELL_TRACKED_SHARE: f32 = 0.6;

/// All that moves a layer's pitch.
#[derive(Clone)]
pub struct Contour {
    pub curve: Curve,
    vibrato: Vibrato,
    jumps: Vec<Jump>,
    repeat_seconds: f32,
}

impl From<Curve> for Contour {
    fn from(curve: Curve) -> Self {
        Self { curve, vibrato: Vibrato::default(), jumps: Vec::new(), repeat_seconds: 0.0 }
    }
}

impl Contour {
    pub fn apply_to(&self, layer: &mut SoundLayer) {
        layer.set_curve(CurveTarget::Pitch, self.curve.clone());
        layer.vibrato = self.vibrato;
        layer.jumps.clone_from(&self.jumps);
        layer.timing.repeat_seconds = self.repeat_seconds;
    }

    /// The same at so many times the frequency.
    pub fn times(&self, factor: f32) -> Self {
        let mut contour = self.clone();
        for point in &mut contour.curve.points {
            point.value = CurveTarget::Pitch.field().clamp(point.value * factor);
        }
        contour
    }
}

/// The contours that the pitched part of a clip may have.
pub fn of_tone(clip: &Clip) -> Vec<Contour> {
    let seconds = clip.seconds();
    let quick = pitch::trace_pitch(clip);
    let steady = pitch::track(clip, pitch::hop_for_effect(clip), VOICE_WINDOW_SECONDS);

    let mut contours = Vec::new();
    for track in [&quick, &steady] {
        let keys = pitched_keys(track);
        if keys.len() < 2 {
            continue;
        }
        let level_hz = value_at(CurveTarget::Pitch, median(keys.iter().map(|point| point.height)));
        contours.push(Curve::level(level_hz).into());
        contours.push(Line::through(&keys).curve(CurveTarget::Pitch, seconds).into());
        contours.push(traced(&keys, seconds, MOST_POINTS).into());
        contours.extend(with_vibrato(&keys, seconds));
        contours.extend(stepped(&keys));
        if let Some(period) = repeat_period(&keys, seconds) {
            contours.extend(repeating(&keys, period));
        }
    }

    if (pitched_keys(&quick).len() as f32) < WELL_TRACKED_SHARE * quick.len() as f32 {
        contours.extend(dives(seconds));
    }
    contours
}

/// The contour of the noise whose values change as often as the clip's do.
pub fn of_noise(clip: &Clip) -> Contour {
    const STRETCHES: usize = 12;
    const VALUES_PER_CYCLE: f32 = 32.0;
    let stretch_frames = clip.samples.len().div_ceil(STRETCHES);
    let loudest = clip.samples.chunks(stretch_frames).map(energy).fold(f32::MIN_POSITIVE, f32::max);

    let measure = |(index, stretch): (usize, &[f32])| {
        // Each new value adds twice the noise's power to the squared differences.
        let differences: f32 = stretch.array_windows().map(|[a, b]| (b - a) * (b - a)).sum();
        let values_per_frame = differences / (2.0 * energy(stretch)).max(f32::MIN_POSITIVE);
        Measurement {
            seconds: (index as f32 + 0.5) * stretch_frames as f32 / Clip::RATE_HZ as f32,
            height: key_of((values_per_frame * Clip::RATE_HZ as f32 / VALUES_PER_CYCLE).max(1.0)),
            weight: (energy(stretch) / loudest).powf(0.25),
        }
    };
    let keys: Vec<_> = clip.samples.chunks(stretch_frames).enumerate().map(measure).collect();
    curve_through(CurveTarget::Pitch, &corners(&keys, 3.0, 6)).into()
}

/// The points that have a pitch, with single strays put in line.
fn pitched_keys(track: &[PitchPoint]) -> Vec<Measurement> {
    let pitched: Vec<&PitchPoint> = track.iter().filter(|point| point.is_pitched()).collect();
    let measure = |(index, point): (usize, &&PitchPoint)| {
        let reach = index.min(pitched.len() - 1 - index).min(1);
        let height = median(pitched[index - reach..=index + reach].iter().map(|point| point.key()));
        Measurement { seconds: point.seconds, height, weight: 10_f32.powf(point.level_db / 60.0) }
    };
    pitched.iter().enumerate().map(measure).collect()
}

/// The corners of the keys, carried on to the start and to `end_seconds` as they were going.
fn traced(keys: &[Measurement], end_seconds: f32, most_points: usize) -> Curve {
    const FURTHEST_SEMITONES: f32 = 18.0;
    let mut corners = corners(keys, TOLERANCE_SEMITONES, most_points);
    let last = corners.len() - 1;
    if last > 0 {
        let first_line = Line::between(corners[0], corners[1]);
        let last_line = Line::between(corners[last - 1], corners[last]);
        for (index, line, seconds) in [(0, first_line, 0.0), (last, last_line, end_seconds)] {
            if (line.at(seconds) - corners[index].height).abs() < FURTHEST_SEMITONES {
                corners[index] = Measurement { seconds, height: line.at(seconds), ..corners[index] };
            }
        }
    }
    curve_through(CurveTarget::Pitch, &corners)
}

/// A level pitch that jumps from note to note, if the keys stay on no more notes than a layer has jumps for.
fn stepped(keys: &[Measurement]) -> Option<Contour> {
    /// Fewer points are the tracker's way from one note to the next.
    const FEWEST_POINTS: usize = 5;
    let heights: Vec<f32> = keys.iter().map(|point| point.height).collect();
    let mut notes = steady_stretches(&heights);
    notes.retain(|note| note.len() >= FEWEST_POINTS);
    if !(2..=limits::JUMPS + 1).contains(&notes.len()) {
        return None;
    }

    let height_in = |note: &Range<usize>| median(heights[note.clone()].iter().copied());
    let jump = |[from, to]: &[Range<usize>; 2]| Jump {
        seconds: keys[from.end - 1].seconds.midpoint(keys[to.start].seconds),
        semitones: Jump::BY.clamp(height_in(to) - height_in(from)),
        once: false,
    };
    let first_hz = value_at(CurveTarget::Pitch, height_in(&notes[0]));
    Some(Contour { jumps: notes.array_windows().map(jump).collect(), ..Curve::level(first_hz).into() })
}

/// A sine that the keys follow.
struct Swing {
    hz: f32,
    /// Its parts that start at 0 and at their top, in semitones.
    sine: f32,
    cosine: f32,
}

impl Swing {
    fn in_keys(keys: &[Measurement], hz: f32) -> Self {
        let part =
            |wave: fn(f32) -> f32| 2.0 * weighted_mean(keys, |point| point.height * wave(TAU * hz * point.seconds));
        Self { hz, sine: part(f32::sin), cosine: part(f32::cos) }
    }

    fn depth(&self) -> f32 {
        self.sine.hypot(self.cosine)
    }

    fn at(&self, seconds: f32) -> f32 {
        let angle = TAU * self.hz * seconds;
        self.sine * angle.sin() + self.cosine * angle.cos()
    }

    /// The vibrato that falls in with it, within half a cycle.
    fn vibrato(&self) -> Vibrato {
        // A start that is only a little early is better taken at once.
        const LEAD_TURNS: f32 = 0.1;
        let rise_turns = ((-self.cosine).atan2(self.sine) / TAU + LEAD_TURNS).rem_euclid(1.0);
        let direction = if rise_turns < 0.5 { 1.0 } else { -1.0 };
        Vibrato {
            depth_cents: Vibrato::DEPTH.clamp(100.0 * direction * self.depth()),
            rate_hz: self.hz,
            delay_seconds: (rise_turns % 0.5 - LEAD_TURNS).max(0.0) / self.hz,
        }
    }
}

/// A contour with a vibrato, if that explains much of what a line through the keys leaves.
fn with_vibrato(keys: &[Measurement], seconds: f32) -> Option<Contour> {
    const SLOWEST_HZ: f32 = 3.0;
    const FASTEST_HZ: f32 = 50.0;
    const LEAST_EXPLAINED_SHARE: f32 = 0.25;
    let line = Line::through(keys);
    let left = without(keys, |seconds| line.at(seconds));

    let step_hz = 0.1 / seconds;
    let rates =
        (0..).map(|step| SLOWEST_HZ.max(1.0 / seconds) + step as f32 * step_hz).take_while(|&hz| hz < FASTEST_HZ);
    let swing = rates.map(|hz| Swing::in_keys(&left, hz)).max_by(|a, b| a.depth().total_cmp(&b.depth()))?;
    if swing.depth().powi(2) / 2.0 <= LEAST_EXPLAINED_SHARE * weighted_mean(&left, |point| point.height.powi(2)) {
        return None;
    }
    let curve = traced(&without(keys, |seconds| swing.at(seconds)), seconds, MOST_POINTS / 2);
    Some(Contour { vibrato: swing.vibrato(), ..curve.into() })
}

fn without(keys: &[Measurement], height_at: impl Fn(f32) -> f32) -> Vec<Measurement> {
    keys.iter().map(|point| Measurement { height: point.height - height_at(point.seconds), ..*point }).collect()
}

/// The time after which the keys come back to themselves, if they do.
fn repeat_period(keys: &[Measurement], seconds: f32) -> Option<f32> {
    const SHORTEST_SECONDS: f32 = 0.015;
    const PERIODS_TRIED: usize = 400;
    const WORST_MISS_SEMITONES: f32 = 3.0;
    const GOOD_SHARE_OF_WORST: f32 = 0.35;

    let miss_after = |period: f32| {
        let followed = &keys[..keys.partition_point(|point| point.seconds + period < keys[keys.len() - 1].seconds)];
        let miss = weighted_mean(followed, |point| {
            let later = keys[keys.partition_point(|later| later.seconds < point.seconds + period)];
            (later.height - point.height).abs().min(WORST_MISS_SEMITONES)
        });
        (period, if followed.is_empty() { WORST_MISS_SEMITONES } else { miss })
    };
    let periods = (1..PERIODS_TRIED).map(|step| 0.7 * seconds * step as f32 / PERIODS_TRIED as f32);
    let misses = periods.filter(|&period| period >= SHORTEST_SECONDS / 2.0).map(miss_after);

    // The period is at the bottom of the first deep valley.
    let mut worst_miss = 0.0_f32;
    let mut is_in_valley = |miss: f32| {
        worst_miss = worst_miss.max(miss);
        worst_miss > TOLERANCE_SEMITONES && miss < GOOD_SHARE_OF_WORST * worst_miss
    };
    let marked = misses.map(|(period, miss)| (period, miss, is_in_valley(miss)));
    let valley = marked.skip_while(|&(.., is_in)| !is_in).take_while(|&(.., is_in)| is_in);
    valley.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(period, ..)| period)
}

/// The contours that play the keys' first `period` again and again.
fn repeating(keys: &[Measurement], period: f32) -> Vec<Contour> {
    // The tracker blurs the leap back, so the figure is traced without its last tenth.
    let figure = &keys[..keys.partition_point(|point| point.seconds < 0.9 * period)];
    if figure.len() < 2 {
        return Vec::new();
    }
    let once = stepped(figure).into_iter().chain([traced(figure, period, MOST_POINTS / 2).into()]);
    once.map(|contour| Contour { repeat_seconds: period, ..contour }).collect()
}

/// Steep falls from a few heights, of which little more than some clicks is heard.
fn dives(seconds: f32) -> Vec<Contour> {
    let mut dives = Vec::new();
    for start_height in [50.0_f32, 60.0, 70.0, 80.0, 90.0] {
        for rise_per_second in [-300.0_f32, -700.0, -1_500.0] {
            let bottom_seconds = (start_height / -rise_per_second).min(seconds);
            dives.push(Line { start_height, rise_per_second }.curve(CurveTarget::Pitch, bottom_seconds).into());
        }
    }
    dives
}
