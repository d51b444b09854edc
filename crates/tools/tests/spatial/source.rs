//! What each of a source's settings does, and the room.

use std::ops::Range;

use keyon_engine::{Error, Feed, Placed, Pose, Rolloff, Room, Source};
use keyon_tools::spectrum::third_octave_db;

use crate::listening::{
    EarSamples, LEFT, RATE_HZ, RIGHT, StreamRig, assert_near, at_azimuth, energy_db, right_over_left_db,
};

const SOUND_METRES_A_SECOND: f32 = 343.0;

fn level_db(rig: StreamRig) -> f64 {
    energy_db(&rig.response(0.02).concat())
}

#[test]
fn without_blend_it_is_plain_stereo_at_any_distance() {
    let mut rig = StreamRig::new(Source::new([90.0, 0.0, 0.0]).blend(0.0).pan(0.5));
    let [left, right] = rig.hear(Feed::stereo(rig.stream, &[0.5, 0.25]), 2);
    assert_near(left[0], 0.25, 1e-3);
    assert_near(right[0], 0.25, 1e-3);
}

#[test]
fn half_a_blend_lies_between_its_ends_with_no_comb() {
    /// The bins from 200 Hz to 16 kHz.
    const AUDIBLE_BINS: Range<usize> = 8..640;

    for degrees in [0.0, 45.0, 90.0, 150.0] {
        let half = StreamRig::new(at_azimuth(degrees).blend(0.5)).spectra();
        let full = StreamRig::new(at_azimuth(degrees).blend(1.0)).spectra();
        for ear in [LEFT, RIGHT] {
            for bin in AUDIBLE_BINS {
                // A comb would cancel where plain and placed are equally loud.
                let sum_in_phase = 0.5 + 0.5 * full[ear][bin].norm();
                let share = half[ear][bin].norm() / sum_in_phase;
                assert!((0.55..1.1).contains(&share), "{share} at {degrees}°");
            }
        }
    }
}

/// Returns the ears' correlation, which is 1 if they hear the same.
fn likeness([left, right]: &EarSamples) -> f64 {
    let product: f32 = left.iter().zip(right).map(|(left, right)| left * right).sum();
    f64::from(product) / 10_f64.powf((energy_db(left) + energy_db(right)) / 20.0)
}

#[test]
fn spread_centres_and_widens_a_mono_sound_at_about_the_same_level() {
    let heard = |azimuth: f32, spread: f32| StreamRig::new(at_azimuth(azimuth).spread(spread)).response(0.03);

    let lean_db = |spread: f32| right_over_left_db(&heard(90.0, spread));
    assert!(lean_db(0.0) > 10.0);
    assert!(lean_db(180.0) < lean_db(0.0));
    assert!(lean_db(360.0).abs() < 0.5);

    assert!(likeness(&heard(0.0, 0.0)) > 0.99);
    assert!(likeness(&heard(0.0, 90.0)) < 0.9);
    assert!(likeness(&heard(0.0, 360.0)) < 0.3);

    let point_db = energy_db(&heard(0.0, 0.0).concat());
    for spread in [90.0, 180.0, 360.0] {
        assert_near(energy_db(&heard(0.0, spread).concat()), point_db, 4.0);
    }
}

#[test]
fn occlusion_lowers_and_dulls() {
    let band_db = |occlusion: f32, hz: f64| {
        let [left, _] = StreamRig::new(at_azimuth(0.0).occlusion(occlusion)).spectra();
        third_octave_db(&left, hz)
    };
    let loss_db = |occlusion: f32, hz: f64| band_db(0.0, hz) - band_db(occlusion, hz);
    assert_near(loss_db(0.5, 100.0), 6.0, 0.5);
    assert_near(loss_db(1.0, 100.0), 12.0, 0.5);
    assert_near(loss_db(1.0, 700.0), 15.0, 0.7);
    assert_near(loss_db(1.0, 7_000.0), 32.0, 1.0);
}

#[test]
fn distance_follows_the_curve_or_the_games_function() {
    let ahead = |metres: f32, rolloff| StreamRig::new(Source::new([0.0, 0.0, metres]).rolloff(rolloff, 2.0, 22.0));
    let full_db = level_db(ahead(0.5, Rolloff::Inverse));
    for (metres, rolloff, expected_db) in [
        (2.0, Rolloff::Inverse, 0.0),
        (8.0, Rolloff::Inverse, -12.04),
        (8.0, Rolloff::InverseSquare, -24.08),
        (12.0, Rolloff::Linear, -6.02),
        (99.0, Rolloff::None, 0.0),
    ] {
        assert_near(level_db(ahead(metres, rolloff)) - full_db, expected_db, 0.05);
    }
    assert_eq!(level_db(ahead(22.0, Rolloff::Inverse)), f64::NEG_INFINITY);

    let mut rig = ahead(8.0, Rolloff::Inverse);
    let own = Placed::Stream(rig.stream);
    let function = move |placed, metres: f32, gain: f32| if placed == own { gain * metres / 4.0 } else { 0.0 };
    rig.handle.set_distance_function(function).unwrap();
    assert_near(level_db(rig) - full_db, -6.02, 0.05);
}

#[test]
fn a_directional_source_is_quieter_from_behind() {
    let facing_db = |yaw_degrees: f32| {
        let pose = Pose::at([0.0, 0.0, 1.0]).turned(yaw_degrees, 0.0, 0.0);
        level_db(StreamRig::new(Source::new(pose).directivity(0.5)))
    };
    assert_near(facing_db(0.0) - facing_db(180.0), -6.02, 0.05);
}

/// Returns the first frame that has a third of the peak.
fn onset_frame([left, right]: &EarSamples) -> f64 {
    let loudness: Vec<_> = left.iter().zip(right).map(|(left, right)| left.abs() + right.abs()).collect();
    let peak = loudness.iter().copied().fold(0.0, f32::max);
    loudness.iter().position(|&level| level > peak / 3.0).unwrap() as f64
}

/// Checks that the response to a source at 1 m has a reflection that sounds like a source at its mirror image.
fn assert_has_reflection(response: &EarSamples, image: [f32; 3]) {
    const LEAD_FRAMES: usize = 10;
    const WINDOW_FRAMES: usize = 100;
    /// The walls return 0.8 of the amplitude.
    const WALL_DB: f64 = -1.94;

    let metres = image.iter().map(|coordinate| coordinate * coordinate).sum::<f32>().sqrt();
    let delay_frames = f64::from((metres - 1.0) / SOUND_METRES_A_SECOND * RATE_HZ as f32);
    let first_frame = delay_frames as usize - LEAD_FRAMES;
    let reflection = response.each_ref().map(|ear| ear[first_frame..][..WINDOW_FRAMES].to_vec());
    let alone = StreamRig::new(Source::new(image)).response(0.002);

    let measured_frames = first_frame as f64 + onset_frame(&reflection) - onset_frame(&alone);
    println!("{image:?}: {measured_frames} frames late, of {delay_frames:.1}");
    assert_near(measured_frames, delay_frames, 1.5);
    assert_near(energy_db(&reflection.concat()) - energy_db(&alone.concat()), WALL_DB, 1.5);
    assert_near(right_over_left_db(&reflection), right_over_left_db(&alone), 1.5);
}

#[test]
fn each_wall_reflects_at_its_own_time_level_and_side() {
    let position = [0.0, 0.0, 1.0];
    let corners = [[-2.0, -3.0, -6.5], [4.5, 5.5, 9.0]];
    let room = Room::new(corners[0], corners[1]).reflectivity(0.8).reverb(0.0);
    let response = StreamRig::new(Source::new(position)).with(|handle| handle.set_room(Some(room))).response(0.08);

    for corner in corners {
        for (axis, wall) in corner.into_iter().enumerate() {
            let mut image = position;
            image[axis] = 2.0 * wall - position[axis];
            assert_has_reflection(&response, image);
        }
    }
}

#[test]
fn a_source_and_the_walls_feed_the_reverb() {
    let tail_db = |source: Source, room: Option<Room>| {
        let [left, _] = StreamRig::new(source).with(|handle| handle.set_room(room)).response(0.5);
        energy_db(&left[9_600..])
    };
    let source = at_azimuth(0.0);
    let room = Room::new([-3.0; 3], [3.0; 3]);

    assert!(tail_db(source, Some(room.reverb(0.0))) < -100.0);
    assert!(tail_db(source, Some(room.reverb(1.0))) > -50.0);
    assert_near(tail_db(source.reverb(1.0), None) - tail_db(source.reverb(0.5), None), 6.02, 0.05);
}

#[test]
fn bad_numbers_are_refused_or_silent() {
    let mut rig = StreamRig::new(Source::new([0.0; 3]));
    let ahead = at_azimuth(0.0);
    for source in [Source::new([f32::NAN; 3]), ahead.blend(2.0), ahead.rolloff(Rolloff::Linear, 5.0, 1.0)] {
        assert!(matches!(rig.handle.place_stream(rig.stream, source), Err(Error::OutOfRange(_))));
    }
    assert!(rig.handle.set_listener(Pose::from_matrix([0.0; 16])).is_err());
    assert!(rig.handle.set_listener(Pose::default().rotated([0.0; 4])).is_err());

    let heard = rig.hear(Feed::mono(rig.stream, &[f32::NAN, f32::INFINITY, 0.5]), 200);
    assert_near(energy_db(&heard.concat()), -3.0, 0.1);

    rig.handle.close_stream(rig.stream).unwrap();
    assert!(matches!(rig.handle.close_stream(rig.stream), Err(Error::StaleStream)));
}
