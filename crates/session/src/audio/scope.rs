//! The latest sound, for the scopes and the meters.

use keyon_bank::limits::STRIPS;
use keyon_engine::authoring::ScopeFrame;

/// How much of the output is kept.
pub const MASTER_FRAMES: usize = 8192;
const CHANNEL_FRAMES: usize = 4096;
/// The share of a peak that is left after a frame. Meters fall by about 20 dB in 0.4 s at 48 kHz.
const PEAK_DECAY: f32 = 0.99988;
/// The lowest peak that a meter shows.
const LOWEST_SHOWN_PEAK: f32 = 1e-3;

/// The latest samples, oldest first, and their falling peaks.
pub struct Scope {
    /// The mean of left and right.
    pub master: Vec<f32>,
    pub channels: [Vec<f32>; STRIPS],
    /// The peaks of left and right.
    pub master_peaks: [f32; 2],
    pub channel_peaks: [f32; STRIPS],
    /// Whether the output has reached full scale since the user last cleared this.
    pub has_clipped: bool,
    /// How many frames have come in, so that a view can tell which are new.
    pub frames_taken: u64,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            master: vec![0.0; MASTER_FRAMES],
            channels: std::array::from_fn(|_| vec![0.0; CHANNEL_FRAMES]),
            master_peaks: [0.0; 2],
            channel_peaks: [0.0; STRIPS],
            has_clipped: false,
            frames_taken: 0,
        }
    }
}

impl Scope {
    /// Whether the views would still change without new sound.
    pub fn is_moving(&self) -> bool {
        let has_peak = self.master_peaks.iter().any(|&peak| peak > LOWEST_SHOWN_PEAK);
        has_peak || self.master.iter().any(|&sample| sample != 0.0)
    }

    /// Adds newly rendered frames of a song with this many channels, and drops as many of the oldest.
    pub(super) fn push(&mut self, frames: &[ScopeFrame], channels: usize) {
        let decay = PEAK_DECAY.powi(frames.len() as i32);
        self.frames_taken += frames.len() as u64;

        scroll(&mut self.master, frames.iter().map(|frame| (frame.master[0] + frame.master[1]) / 2.0));
        for (side, peak) in self.master_peaks.iter_mut().enumerate() {
            let new_peak = peak_of(frames.iter().map(|frame| frame.master[side]));
            self.has_clipped |= new_peak >= 1.0;
            *peak = new_peak.max(*peak * decay);
        }

        for (channel, history) in self.channels.iter_mut().enumerate().take(channels) {
            scroll(history, frames.iter().map(|frame| frame.channels[channel]));
            let new_samples = &history[CHANNEL_FRAMES.saturating_sub(frames.len())..];
            let peak = &mut self.channel_peaks[channel];
            *peak = peak_of(new_samples.iter().copied()).max(*peak * decay);
        }
    }
}

fn peak_of(samples: impl Iterator<Item = f32>) -> f32 {
    samples.fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn scroll(history: &mut Vec<f32>, samples: impl ExactSizeIterator<Item = f32>) {
    let count = samples.len();
    history.extend(samples);
    history.drain(..count);
}

/// The last `length` samples or so, moved so that a steady wave always starts at the same place in its cycle.
///
/// That place is the rising zero crossing with the most weight of signal after it, less that before it.
pub fn triggered(samples: &[f32], length: usize) -> &[f32] {
    let reach = (length / 8).max(1);
    let latest = samples.len().saturating_sub(length);
    let earliest = latest.saturating_sub(2 * length).max(reach);

    let first = earliest - reach;
    let searched = samples.get(first..(latest + reach).min(samples.len())).unwrap_or_default();
    let sums = PrefixSums::new(searched);
    let sum_before = |index: usize| sums.sum_before(index - first);

    let mut start = latest;
    let mut best_weight = f32::NEG_INFINITY;
    for index in earliest..=latest {
        let is_rising_crossing = samples[index - 1] < 0.0 && samples[index] >= 0.0;
        if !is_rising_crossing {
            continue;
        }
        let weight = sum_before(index + reach) - 2.0 * sum_before(index) + sum_before(index - reach);
        if weight.total_cmp(&best_weight).is_ge() {
            start = index;
            best_weight = weight;
        }
    }
    &samples[start..(start + length).min(samples.len())]
}

/// The sums of all beginnings of some samples.
///
/// One is kept for each group of four. A sum for each sample would be one long chain of additions, which the
/// benchmark of a frame feels.
struct PrefixSums<'a> {
    samples: &'a [f32],
    sums_before_groups: Vec<f32>,
}

impl<'a> PrefixSums<'a> {
    const GROUP: usize = 4;

    fn new(samples: &'a [f32]) -> Self {
        let (groups, _) = samples.as_chunks();
        let mut sums_before_groups = vec![0.0; groups.len() + 1];
        let mut sum = 0.0;
        for (sum_after_group, [a, b, c, d]) in sums_before_groups[1..].iter_mut().zip(groups) {
            sum += (a + b) + (c + d);
            *sum_after_group = sum;
        }
        Self { samples, sums_before_groups }
    }

    fn sum_before(&self, index: usize) -> f32 {
        let group = index / Self::GROUP;
        let rest: f32 = self.samples[group * Self::GROUP..index].iter().sum();
        self.sums_before_groups[group] + rest
    }
}
