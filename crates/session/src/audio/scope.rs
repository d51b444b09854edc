//! The latest sound, for the views.

use keyon_bank::limits::CHANNELS;
use keyon_engine::authoring::ScopeFrame;

pub const MASTER_FRAMES: usize = 8192;
const CHANNEL_FRAMES: usize = 4096;
/// Meters fall by about 20 dB in 0.4 s at 48 kHz.
const PEAK_KEPT_A_FRAME: f32 = 0.99988;

pub struct Scope {
    /// The mean of left and right, oldest first.
    pub master: Vec<f32>,
    pub channels: [Vec<f32>; CHANNELS],
    pub master_peaks: [f32; 2],
    pub channel_peaks: [f32; CHANNELS],
    /// Stays set until the user clears it.
    pub has_clipped: bool,
    pub frames_taken: u64,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            master: vec![0.0; MASTER_FRAMES],
            channels: std::array::from_fn(|_| vec![0.0; CHANNEL_FRAMES]),
            master_peaks: [0.0; 2],
            channel_peaks: [0.0; CHANNELS],
            has_clipped: false,
            frames_taken: 0,
        }
    }
}

fn loudest(samples: impl Iterator<Item = f32>) -> f32 {
    samples.fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn scroll(history: &mut Vec<f32>, samples: impl ExactSizeIterator<Item = f32>) {
    let count = samples.len();
    history.extend(samples);
    history.drain(..count);
}

impl Scope {
    pub fn take(&mut self, frames: impl Iterator<Item = ScopeFrame>) {
        let frames: Vec<_> = frames.collect();
        let kept = PEAK_KEPT_A_FRAME.powi(frames.len() as i32);
        self.frames_taken += frames.len() as u64;
        scroll(&mut self.master, frames.iter().map(|frame| (frame.master[0] + frame.master[1]) / 2.0));
        for (side, peak) in self.master_peaks.iter_mut().enumerate() {
            let latest = loudest(frames.iter().map(|frame| frame.master[side]));
            self.has_clipped |= latest >= 1.0;
            *peak = latest.max(*peak * kept);
        }
        for (channel, (history, peak)) in self.channels.iter_mut().zip(&mut self.channel_peaks).enumerate() {
            scroll(history, frames.iter().map(|frame| frame.channels[channel]));
            *peak = loudest(history[CHANNEL_FRAMES.saturating_sub(frames.len())..].iter().copied()).max(*peak * kept);
        }
    }

    /// Whether the views would still change without new sound.
    pub fn is_moving(&self) -> bool {
        self.master_peaks.iter().any(|&peak| peak > 1e-3) || self.master.iter().any(|&sample| sample != 0.0)
    }
}

/// The last `length` samples or so, moved so that a steady wave always starts at the same place in its cycle.
///
/// That place is the rising zero crossing with the most weight of signal after it, less that before it.
pub fn triggered(samples: &[f32], length: usize) -> &[f32] {
    let latest = samples.len().saturating_sub(length);
    let reach = (length / 8).max(1);
    let earliest = latest.saturating_sub(2 * length).max(reach);
    let crossings = (earliest..=latest).filter(|&index| samples[index - 1] < 0.0 && samples[index] >= 0.0);
    // A running sum of single samples would be one long chain of additions.
    const STRIDE: usize = 4;
    let (first, mut sums) = (earliest - reach, vec![0.0]);
    let groups = samples.get(first..(latest + reach).min(samples.len())).unwrap_or_default().as_chunks::<STRIDE>().0;
    sums.extend(groups.iter().scan(0.0, |sum, [a, b, c, d]| {
        *sum += (a + b) + (c + d);
        Some(*sum)
    }));
    let sum_until = |index: usize| {
        let whole = (index - first) / STRIDE;
        sums[whole] + samples[first + whole * STRIDE..index].iter().sum::<f32>()
    };
    let weight = |index: usize| sum_until(index + reach) - 2.0 * sum_until(index) + sum_until(index - reach);
    let start =
        crossings.map(|index| (index, weight(index))).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(latest, |it| it.0);
    &samples[start..(start + length).min(samples.len())]
}
