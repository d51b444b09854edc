use keyon_tools::measurements::{self, Measurement, USUAL_PATH};
use keyon_tools::table;

use super::*;

fn kemar() -> Vec<Measurement> {
    measurements::read(USUAL_PATH.as_ref()).unwrap()
}

#[test]
fn the_table_is_what_the_generator_makes() {
    let (made, kept) = (table::make(&kemar()).unwrap(), include_bytes!("../../../engine/src/spatial/kemar.bin"));
    assert_eq!(made.len(), kept.len());
    // Another processor may round the other way.
    assert!(made.iter().zip(kept).filter(|(made, kept)| made != kept).count() < 100);
}

#[test]
fn delays_and_levels_between_the_ears_are_those_of_kemar() {
    let measured = [(30.0, 276.0, [2.9, 8.0, 10.6]), (60.0, 529.0, [4.1, 7.4, 11.4]), (90.0, 706.0, [4.3, 6.1, 7.7])];
    for (rate_hz, side) in [(44_100, 1.0), (44_100, -1.0), (48_000, 1.0), (48_000, -1.0)] {
        for (degrees, microseconds, decibels) in measured {
            let [left, right] = Rig::at_rate(rate_hz, toward(side as f32 * degrees)).spectra();
            let delay = side * f64::from(delay_microseconds([&left, &right]));
            let levels = [500.0, 1e3, 4e3].map(|hz| side * (third_octave_db(&right, hz) - third_octave_db(&left, hz)));
            println!("{rate_hz} Hz, {}°: {delay} µs, {levels:.1?} dB", side as f32 * degrees);
            assert_near(delay, microseconds, 60.0);
            levels.into_iter().zip(decibels).for_each(|(level, expected)| assert_near(level, expected, 2.0));
        }
    }
}

#[test]
fn front_back_above_and_below_sound_as_measured_at_every_rate() {
    let (kemar, bands) = (kemar(), [500.0, 1e3, 2e3, 3_150.0, 5e3, 8e3, 12_500.0]);
    let equalised = table::equaliser(&kemar);
    for rate_hz in [8_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
        for (azimuth, elevation) in [(0.0, 0.0), (180.0, 0.0), (60.0, 30.0), (0.0, 90.0), (270.0, -20.0)] {
            let way = direction(azimuth, elevation);
            let measured = equalised(measurements::toward(&kemar, way).unwrap());
            for (heard, measured) in Rig::at_rate(rate_hz, Source::new(way)).spectra().iter().zip(&measured) {
                for hz in bands.into_iter().filter(|&hz| hz < 0.3 * f64::from(rate_hz)) {
                    let error = third_octave_db(heard, hz) - third_octave_db(measured, hz);
                    assert!(error.abs() < 1.5, "{error} dB at {hz} Hz from {azimuth}, {elevation} at {rate_hz}");
                }
            }
        }
    }
    let [[front, _], [back, _]] = [0.0, 180.0].map(|degrees| Rig::new(toward(degrees)).spectra());
    assert!(bands.iter().any(|&hz| (third_octave_db(&front, hz) - third_octave_db(&back, hz)).abs() > 4.0));
}

#[test]
fn positive_x_is_on_the_right_and_the_head_turns_and_rolls() {
    let heard = |listener: Pose, position: [f32; 3]| {
        Rig::new(Source::new(position)).with(|handle| handle.set_listener(listener)).response(0.01)
    };
    let (upright, half) = (Pose::default(), 0.5_f32.sqrt());
    let on_the_right = heard(upright, [1.0, 0.0, 0.0]);
    assert!(right_over_left_db(&on_the_right) > 6.0);
    assert_near(right_over_left_db(&heard(upright, [0.0, 1.0, 0.0])), 0.0, 0.1);

    // It stands at (5, 0, 0) and faces +x.
    let own = [0.0, 0.0, -1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 5.0, 0.0, 0.0, 1.0];
    let view = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, -5.0, 1.0];
    for (listener, position) in [
        (upright.turned(0.0, 0.0, -90.0), [0.0, 1.0, 0.0]),
        (upright.turned(-90.0, 0.0, 0.0), [0.0, 0.0, 1.0]),
        (upright.turned(0.0, 90.0, 90.0), [0.0, 0.0, 1.0]),
        (upright.rotated([0.0, 0.0, half, half]), [0.0, 1.0, 0.0]),
        (Pose::from_matrix(own), [5.0, 0.0, -1.0]),
        (Pose::from_view_matrix(view), [5.0, 0.0, -1.0]),
    ] {
        let ears = heard(listener, position).concat();
        assert!(ears.iter().zip(on_the_right.concat()).all(|(a, b)| (a - b).abs() < 1e-3), "{listener:?}");
    }
    assert!(right_over_left_db(&heard(upright.turned(0.0, 0.0, 90.0), [0.0, 1.0, 0.0])) < -6.0);
}

#[test]
fn speakers_only_pan() {
    let ears = Rig::new(toward(30.0)).with(|handle| handle.set_speaker_mode(true)).response(0.01);
    let sounding = ears.each_ref().map(|ear| Vec::from_iter((0..ear.len()).filter(|&frame| ear[frame].abs() > 1e-3)));
    assert!(sounding[0].len() == 1 && sounding[0] == sounding[1] && right_over_left_db(&ears) > 6.0);
}
