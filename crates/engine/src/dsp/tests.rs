//! The blocks that make Keyon's sound, against values worked out by hand.

use fearless_simd::dispatch;
use keyon_bank::FilterMode;

use super::adsr::{Adsr, AdsrShape, Segment};
use super::echo::{EchoTuning, StereoEcho};
use super::filter::FilterTuning;
use super::level::{pan_gains, saturate};
use super::ramp::Ramp;
use super::state_space::StateSpaceFilter;
use super::time::SampleRate;
use super::vectors;

#[track_caller]
pub fn assert_near(actual: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(actual.len(), expected.len());
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?}");
}

#[test]
fn gain_multiplies() {
    let mut samples = [0.2, -0.4, 0.6, -0.8];
    Ramp::at(0.5).scale(&mut samples);
    assert_eq!(samples, [0.1, -0.2, 0.3, -0.4]);
}

#[test]
fn a_mix_adds_and_then_saturates() {
    let mut sum = [0.6, 0.7, -0.5];
    Ramp::at(1.0).mix(&[0.5, 0.6, -0.6], &mut sum);
    assert_eq!(sum.map(saturate), [1.0, 1.0, -1.0]);
}

#[test]
fn pan_is_linear() {
    assert_near(&pan_gains(-0.5).map(|gain| 0.8 * gain), &[0.6, 0.2], 1e-6);
}

fn step_response<const N: usize>(mode: FilterMode) -> [f32; N] {
    let mut samples = [1.0; N];
    let mut filter = StateSpaceFilter::default();
    filter.tune(FilterTuning::OnePole { mode, smoothing: 0.3 }.state_space());
    dispatch!(vectors::best(), simd => filter.process(simd, &mut samples));
    samples
}

#[test]
fn one_pole_filters_answer_a_step() {
    assert_near(&step_response::<5>(FilterMode::LowPass), &[0.300, 0.510, 0.657, 0.760, 0.832], 5e-4);
    assert_near(&step_response::<5>(FilterMode::HighPass), &[0.700, 0.490, 0.343, 0.240, 0.168], 5e-4);

    let band = step_response::<50>(FilterMode::BandPass);
    assert!(0.0 < band[0] && band[0] < band[1] && band[1] < band[2], "the band-pass rises at first");
    assert!(band[49].abs() < 1e-5, "the band-pass dies away");
}

#[test]
fn an_echo_repeats_and_halves() {
    let mut echo = StereoEcho::new(SampleRate(8_000));
    echo.tune(EchoTuning { delay_frames: 4, feedback: 0.5, ping_pong: 0.0 });
    let impulse = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    let send = impulse.map(|dry| 0.5 * dry);
    let mut repeats = [0.0; 9];
    echo.process([&send; 2], [&mut repeats, &mut [0.0; 9]]);

    let heard: [f32; 9] = std::array::from_fn(|frame| impulse[frame] + repeats[frame]);
    assert_eq!(heard, [1.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.25]);
}

#[test]
fn the_envelope_moves_in_straight_steps() {
    let shape = AdsrShape {
        attack: Segment::straight(3),
        peak: 1.0,
        hold_frames: 0,
        decay: Segment::straight(2),
        sustain: 0.5,
        release: Segment::straight(2),
    };
    let mut adsr = Adsr::new(shape);
    let mut levels = [1.0; 8];
    adsr.apply(&mut levels[..6]);
    adsr.release();
    adsr.apply(&mut levels[6..]);

    assert_near(&levels, &[0.3333, 0.6667, 1.0, 0.75, 0.5, 0.5, 0.25, 0.0], 1e-4);
    assert!(adsr.is_over());
}
