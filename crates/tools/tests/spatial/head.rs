//! The listener's head against the KEMAR measurements.

use keyon_engine::{Pose, Source};
use keyon_tools::measurements::{self, Measurement, USUAL_PATH, direction};
use keyon_tools::spectrum::{delay_microseconds, third_octave_db};
use keyon_tools::table;

use crate::listening::{
    EarSamples, LEFT, RIGHT, StreamRig, assert_near, at_azimuth, right_over_left_db, sounding_frames,
};

const BANDS_HZ: [f64; 7] = [500.0, 1e3, 2e3, 3_150.0, 5e3, 8e3, 12_500.0];

fn kemar() -> Vec<Measurement> {
    measurements::read(USUAL_PATH.as_ref()).unwrap()
}

#[test]
fn the_table_is_what_the_generator_makes() {
    let made = table::make(&kemar()).unwrap();
    let kept = include_bytes!("../../../engine/src/spatial/kemar.bin");
    assert_eq!(made.len(), kept.len());

    // Another processor may round the other way.
    let differences = made.iter().zip(kept).filter(|(made, kept)| made != kept).count();
    assert!(differences < 100, "{differences} bytes differ");
}

/// How the ears differ for a source on the right.
struct EarDifference {
    azimuth_degrees: f32,
    delay_microseconds: f64,
    /// The differences in level at 500 Hz, 1 kHz and 4 kHz.
    levels_db: [f64; 3],
}

#[test]
fn delays_and_levels_between_the_ears_are_those_of_kemar() {
    const MEASURED: [EarDifference; 3] = [
        EarDifference { azimuth_degrees: 30.0, delay_microseconds: 276.0, levels_db: [2.9, 8.0, 10.6] },
        EarDifference { azimuth_degrees: 60.0, delay_microseconds: 529.0, levels_db: [4.1, 7.4, 11.4] },
        EarDifference { azimuth_degrees: 90.0, delay_microseconds: 706.0, levels_db: [4.3, 6.1, 7.7] },
    ];

    for (rate_hz, side) in [(44_100, 1.0), (44_100, -1.0), (48_000, 1.0), (48_000, -1.0)] {
        for measured in MEASURED {
            let degrees = side as f32 * measured.azimuth_degrees;
            let [left, right] = StreamRig::at_rate(rate_hz, at_azimuth(degrees)).spectra();
            let delay = side * f64::from(delay_microseconds(&left, &right));
            let levels = [500.0, 1e3, 4e3].map(|hz| side * (third_octave_db(&right, hz) - third_octave_db(&left, hz)));
            println!("{rate_hz} Hz, {degrees}°: {delay} µs, {levels:.1?} dB");

            assert_near(delay, measured.delay_microseconds, 60.0);
            for (level, expected) in levels.into_iter().zip(measured.levels_db) {
                assert_near(level, expected, 2.0);
            }
        }
    }
}

#[test]
fn front_back_above_and_below_sound_as_measured_at_every_rate() {
    let kemar = kemar();
    let equalise = table::equaliser(&kemar);

    for rate_hz in [8_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
        for (azimuth, elevation) in [(0.0, 0.0), (180.0, 0.0), (60.0, 30.0), (0.0, 90.0), (270.0, -20.0)] {
            let position = direction(azimuth, elevation);
            let measured = equalise(measurements::toward(&kemar, position).unwrap());
            let heard = StreamRig::at_rate(rate_hz, Source::new(position)).spectra();

            for hz in BANDS_HZ.into_iter().filter(|&hz| hz < 0.3 * f64::from(rate_hz)) {
                for ear in [LEFT, RIGHT] {
                    let error = third_octave_db(&heard[ear], hz) - third_octave_db(&measured[ear], hz);
                    assert!(error.abs() < 1.5, "{error} dB at {hz} Hz from {azimuth}, {elevation} at {rate_hz}");
                }
            }
        }
    }
}

#[test]
fn front_and_back_sound_different() {
    let [front, _] = StreamRig::new(at_azimuth(0.0)).spectra();
    let [back, _] = StreamRig::new(at_azimuth(180.0)).spectra();
    assert!(BANDS_HZ.iter().any(|&hz| (third_octave_db(&front, hz) - third_octave_db(&back, hz)).abs() > 4.0));
}

fn heard_by(listener: Pose, position: [f32; 3]) -> EarSamples {
    StreamRig::new(Source::new(position)).with(|handle| handle.set_listener(listener)).response(0.01)
}

#[test]
fn positive_x_is_on_the_right_and_the_head_turns_and_rolls() {
    const RIGHTWARD: [f32; 3] = [1.0, 0.0, 0.0];
    const ABOVE: [f32; 3] = [0.0, 1.0, 0.0];
    const AHEAD: [f32; 3] = [0.0, 0.0, 1.0];
    // By both of these the listener stands at (5, 0, 0) and faces +x.
    const OWN_MATRIX: [f32; 16] = [0.0, 0.0, -1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 5.0, 0.0, 0.0, 1.0];
    const VIEW_MATRIX: [f32; 16] = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, -5.0, 1.0];

    let upright = Pose::default();
    let on_the_right = heard_by(upright, RIGHTWARD);
    assert!(right_over_left_db(&on_the_right) > 6.0);
    assert_near(right_over_left_db(&heard_by(upright, ABOVE)), 0.0, 0.1);
    assert!(right_over_left_db(&heard_by(upright.turned(0.0, 0.0, 90.0), ABOVE)) < -6.0);

    let root_half = 0.5_f32.sqrt();
    for (listener, position_on_its_right) in [
        (upright.turned(0.0, 0.0, -90.0), ABOVE),
        (upright.turned(-90.0, 0.0, 0.0), AHEAD),
        (upright.turned(0.0, 90.0, 90.0), AHEAD),
        (upright.rotated([0.0, 0.0, root_half, root_half]), ABOVE),
        (Pose::from_matrix(OWN_MATRIX), [5.0, 0.0, -1.0]),
        (Pose::from_view_matrix(VIEW_MATRIX), [5.0, 0.0, -1.0]),
    ] {
        let heard = heard_by(listener, position_on_its_right).concat();
        for (sample, expected) in heard.iter().zip(on_the_right.concat()) {
            assert!((sample - expected).abs() < 1e-3, "{listener:?}");
        }
    }
}

#[test]
fn speakers_only_pan() {
    let ears = StreamRig::new(at_azimuth(30.0)).with(|handle| handle.set_speaker_mode(true)).response(0.01);
    assert_eq!(sounding_frames(&ears[LEFT]).len(), 1);
    assert_eq!(sounding_frames(&ears[LEFT]), sounding_frames(&ears[RIGHT]));
    assert!(right_over_left_db(&ears) > 6.0);
}
