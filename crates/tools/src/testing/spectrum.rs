//! The spectrum of a [`Signal`], clean enough to measure aliasing.

use std::f64::consts::TAU;

use realfft::RealFftPlanner;

use super::signal::{RATE, Signal};

/// The cosine terms of a Blackman-Harris window whose leakage is below -180 dB from 8 bins away.
const WINDOW_TERMS: [f64; 7] = [
    0.27105140069342,
    -0.43329793923448,
    0.21812299954311,
    -0.06592544638803,
    0.01081174209837,
    -0.00077658482522,
    0.00001388721735,
];

/// The power of a signal near one frequency.
#[derive(Clone, Copy, Debug)]
pub struct SpectrumBin {
    pub hz: f64,
    pub power: f64,
}

impl Signal {
    /// The signal's spectrum, from 0 Hz up.
    pub fn bins(&self) -> Vec<SpectrumBin> {
        let length = self.samples().len();
        let mut windowed = Vec::with_capacity(length);
        for (frame, &sample) in self.samples().iter().enumerate() {
            windowed.push(f64::from(sample) * window_weight(frame, length));
        }

        let fft = RealFftPlanner::new().plan_fft_forward(length);
        let mut values = fft.make_output_vec();
        fft.process(&mut windowed, &mut values).unwrap();

        let mut bins = Vec::with_capacity(values.len());
        for (index, value) in values.iter().enumerate() {
            bins.push(SpectrumBin { hz: index as f64 * f64::from(RATE) / length as f64, power: value.norm_sqr() });
        }
        bins
    }
}

fn window_weight(frame: usize, length: usize) -> f64 {
    let mut weight = 0.0;
    for (order, term) in WINDOW_TERMS.into_iter().enumerate() {
        weight += term * (TAU * (order * frame) as f64 / length as f64).cos();
    }
    weight
}
