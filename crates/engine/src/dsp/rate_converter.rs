//! Converts a stream between two fixed rates, through a long Kaiser-windowed sinc.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::vectors::{self, LANES};

/// At the lower of the two rates. With the window, this keeps 90% of the band and stops the rest by 90 dB.
const TAPS: u64 = 128;
const KAISER_BETA: f64 = 9.0;
/// Of the lower rate: the middle of the transition, which ends at half of it.
const CUTOFF: f64 = 0.477;
const PHASES: usize = 256;

fn taps(from_hz: u32, to_hz: u32) -> usize {
    ((TAPS * u64::from(from_hz)).div_ceil(from_hz.min(to_hz).into()) as usize).next_multiple_of(2 * LANES)
}

fn bessel_i0(x: f64) -> f64 {
    const SHRINKING: [f64; 20] = {
        let (mut factors, mut order) = ([0.0; 20], 1);
        while order <= factors.len() {
            factors[order - 1] = 0.25 / (order * order) as f64;
            order += 1;
        }
        factors
    };
    SHRINKING.iter().fold((1.0, 1.0), |(sum, term), factor| (sum + term * (x * x * factor), term * (x * x * factor))).0
}

/// One row of taps for each fraction of a frame from 0 to 1.
#[derive(Debug)]
pub struct Kernel(Box<[f32]>);

impl Kernel {
    pub fn new(from_hz: u32, to_hz: u32) -> Self {
        let (taps, band) = (taps(from_hz, to_hz), 2.0 * CUTOFF * f64::from(from_hz.min(to_hz)) / f64::from(from_hz));
        let (reach, window_peak) = ((taps / 2) as f64, bessel_i0(KAISER_BETA));
        let weight = |index: usize| {
            let frames = (index % taps) as f64 + 1.0 - reach - (index / taps) as f64 / PHASES as f64;
            let window = bessel_i0(KAISER_BETA * libm::sqrt(1.0 - (frames / reach) * (frames / reach))) / window_peak;
            (window * if frames == 0.0 { band } else { libm::sin(PI * band * frames) / (PI * frames) }) as f32
        };
        // The second half mirrors the first.
        let mut weights: Vec<_> = (0..if from_hz == to_hz { 0 } else { (PHASES + 1) * taps / 2 }).map(weight).collect();
        weights.extend(weights.clone().iter().rev());
        Self(weights.into())
    }
}

/// With weights that lie `share` of the way from `near` to `far`.
#[inline(always)]
fn dot<S: Simd>(simd: S, (near, far): (&[f32], &[f32]), share: f32, samples: &[f32]) -> f32 {
    let [near, far, samples] = [near, far, samples].map(|it| it.as_chunks::<{ 2 * LANES }>().0);
    let mut sums = [[f32x8::splat(simd, 0.0); 2]; 2];
    for ((near, far), samples) in near.iter().zip(far).zip(samples) {
        for (half, sums) in sums.iter_mut().enumerate() {
            let samples = f32x8::from_slice(simd, &samples[half * LANES..][..LANES]);
            sums[0] += f32x8::from_slice(simd, &near[half * LANES..][..LANES]) * samples;
            sums[1] += f32x8::from_slice(simd, &far[half * LANES..][..LANES]) * samples;
        }
    }
    let (near, far) = (sums[0][0] + sums[1][0], sums[0][1] + sums[1][1]);
    let (low, high) = (near + (far - near) * share).split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

/// It reads ahead, so it adds no delay. Equal rates pass through untouched.
pub struct RateConverter {
    from_hz: u64,
    to_hz: u64,
    taps: usize,
    /// From the first tap of the next frame. It never outgrows its capacity.
    history: Vec<f32>,
    /// How far the next frame lies past a source frame, in parts of `to_hz`.
    remainder: u64,
}

impl RateConverter {
    pub fn new(from_hz: u32, to_hz: u32, most_frames: usize) -> Self {
        let (taps, [from_hz, to_hz]) = (taps(from_hz, to_hz), [from_hz, to_hz].map(u64::from));
        let history = Vec::with_capacity(taps + 1 + (most_frames as u64 * from_hz / to_hz) as usize);
        let mut converter = Self { from_hz, to_hz, taps, history, remainder: 0 };
        converter.clear();
        converter
    }

    /// A whole recording at once.
    pub fn convert(samples: impl ExactSizeIterator<Item = f32>, from_hz: u32, to_hz: u32) -> impl Iterator<Item = f32> {
        const FRAMES: usize = 256;
        let length = (samples.len() as u64 * u64::from(to_hz) + u64::from(from_hz / 2)) / u64::from(from_hz);
        let (kernel, mut converter) = (Kernel::new(from_hz, to_hz), Self::new(from_hz, to_hz, FRAMES));
        let mut samples = samples.fuse();
        let blocks = std::iter::repeat_with(move || {
            let mut block = [0.0; FRAMES];
            converter.render(&kernel, &mut block, |wanted| wanted.fill_with(|| samples.next().unwrap_or(0.0)));
            block
        });
        blocks.flatten().take(length as usize)
    }

    pub fn most_pulled(&self) -> usize {
        self.history.capacity()
    }

    pub fn is_empty(&self) -> bool {
        self.history.iter().all(|&sample| sample == 0.0)
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.history.resize(self.taps / 2 - 1, 0.0);
        self.remainder = 0;
    }

    /// `pull` is called once at most, for just what these frames need. `out` is not empty.
    pub fn render(&mut self, kernel: &Kernel, out: &mut [f32], pull: impl FnOnce(&mut [f32])) {
        if self.from_hz == self.to_hz {
            return pull(out);
        }
        let place = |frame: usize| self.remainder + frame as u64 * self.from_hz;
        let (held, needed) = (self.history.len(), (place(out.len() - 1) / self.to_hz) as usize + self.taps);
        if needed > held {
            self.history.resize(needed, 0.0);
            pull(&mut self.history[held..]);
        }
        dispatch!(vectors::best(), simd => self.filter(simd, kernel, out));
        let next = place(out.len());
        self.history.drain(..(next / self.to_hz) as usize);
        self.remainder = next % self.to_hz;
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, kernel: &Kernel, out: &mut [f32]) {
        let (mut first, mut remainder, to_hz) = (0, self.remainder as u32, self.to_hz as u32);
        let (whole_step, part_step) = ((self.from_hz / self.to_hz) as usize, (self.from_hz % self.to_hz) as u32);
        for sample in out {
            let phase = remainder * PHASES as u32;
            let rows = kernel.0[(phase / to_hz) as usize * self.taps..][..2 * self.taps].split_at(self.taps);
            *sample = dot(simd, rows, (phase % to_hz) as f32 / to_hz as f32, &self.history[first..]);
            let carries = remainder + part_step >= to_hz;
            remainder = remainder + part_step - if carries { to_hz } else { 0 };
            first += whole_step + usize::from(carries);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against the ideal tone, or against silence for one that the new rate cannot hold.
    fn error_db(hz: f64, from_hz: u32, to_hz: u32) -> f64 {
        let tone = |frame: usize, rate_hz: u32| (2.0 * PI * hz * frame as f64 / f64::from(rate_hz)).sin();
        let converted: Vec<_> =
            RateConverter::convert((0..from_hz as usize / 4).map(|it| tone(it, from_hz) as f32), from_hz, to_hz)
                .collect();
        let ideal = |frame| if 2.0 * hz < f64::from(to_hz) { tone(frame, to_hz) } else { 0.0 };
        let misses =
            (converted.len() / 4..converted.len() / 2).map(|frame| (f64::from(converted[frame]) - ideal(frame)).abs());
        20.0 * misses.fold(0.0, f64::max).log10()
    }

    #[test]
    fn a_tone_comes_out_in_time_and_with_nothing_else() {
        let cases = [
            (22_050, 48_000, 440.0),
            (22_050, 44_100, 9_900.0),
            (22_050, 191_999, 7_000.0),
            (22_050, 8_000, 3_500.0),
            (22_050, 8_000, 4_050.0),
            (96_000, 22_050, 11_100.0),
        ];
        let worst_db =
            cases.map(|(from_hz, to_hz, hz)| error_db(hz, from_hz, to_hz)).into_iter().fold(f64::MIN, f64::max);
        println!("{worst_db:.1} dB");
        assert!(worst_db < -85.0);
    }
}
