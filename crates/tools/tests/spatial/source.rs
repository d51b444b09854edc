use keyon_engine::{Error, Placed};

use super::*;

fn level_db(rig: Rig) -> f64 {
    energy_db(&rig.response(0.02).concat())
}

#[test]
fn without_blend_it_is_plain_stereo_at_any_distance() {
    let mut rig = Rig::new(Source::new([90.0, 0.0, 0.0]).blend(0.0).pan(0.5));
    let [left, right] = rig.hear(&[Feed::stereo(rig.stream, &[0.5, 0.25])], 2);
    assert_near(left[0], 0.25, 1e-3);
    assert_near(right[0], 0.25, 1e-3);
}

#[test]
fn half_a_blend_lies_between_its_ends_with_no_comb() {
    for degrees in [0.0, 45.0, 90.0, 150.0] {
        let [half, full] = [0.5, 1.0].map(|blend| Rig::new(toward(degrees).blend(blend)).spectra());
        // Up to 16 kHz. A comb would cancel where plain and placed are equally loud.
        for (half, full) in half.iter().zip(&full).flat_map(|(half, full)| half.iter().zip(full).take(640).skip(8)) {
            let over_in_phase = half.norm() / (0.5 + 0.5 * full.norm());
            assert!((0.55..1.1).contains(&over_in_phase), "{over_in_phase} at {degrees}°");
        }
    }
}

#[test]
fn spread_centres_and_widens_a_mono_sound_at_about_the_same_level() {
    let likeness = |[left, right]: &Ears| {
        let product: f32 = left.iter().zip(right).map(|(left, right)| left * right).sum();
        f64::from(product) / 10_f64.powf((energy_db(left) + energy_db(right)) / 20.0)
    };
    let spread =
        |degrees: f32| [0.0, 90.0, 180.0, 360.0].map(|wide| Rig::new(toward(degrees).spread(wide)).response(0.03));
    let (ahead, sides) = (spread(0.0), spread(90.0).each_ref().map(right_over_left_db));
    assert!(sides[0] > 10.0 && sides[2] < sides[0] && sides[3].abs() < 0.5, "{sides:?}");
    let alike = ahead.each_ref().map(likeness);
    assert!(alike[0] > 0.99 && alike[1] < 0.9 && alike[3] < 0.3, "{alike:?}");
    ahead.iter().for_each(|ears| assert_near(energy_db(&ears.concat()), energy_db(&ahead[0].concat()), 4.0));
}

#[test]
fn occlusion_lowers_and_dulls() {
    let [open, half, full] = [0.0, 0.5, 1.0].map(|amount| Rig::new(toward(0.0).occlusion(amount)).spectra());
    let lost = |ears: &[Spectrum; 2], hz| third_octave_db(&open[0], hz) - third_octave_db(&ears[0], hz);
    assert_near(lost(&half, 100.0), 6.0, 0.5);
    assert_near(lost(&full, 100.0), 12.0, 0.5);
    assert_near(lost(&full, 700.0), 15.0, 0.7);
    assert_near(lost(&full, 7_000.0), 32.0, 1.0);
}

#[test]
fn distance_follows_the_curve_or_the_games_function() {
    let at = |metres: f32, rolloff| Rig::new(Source::new([0.0, 0.0, metres]).rolloff(rolloff, 2.0, 22.0));
    let full = level_db(at(0.5, Rolloff::Inverse));
    for (metres, rolloff, db) in [
        (2.0, Rolloff::Inverse, 0.0),
        (8.0, Rolloff::Inverse, -12.04),
        (8.0, Rolloff::InverseSquare, -24.08),
        (12.0, Rolloff::Linear, -6.02),
        (99.0, Rolloff::None, 0.0),
    ] {
        assert_near(level_db(at(metres, rolloff)) - full, db, 0.05);
    }
    assert_eq!(level_db(at(22.0, Rolloff::Inverse)), f64::NEG_INFINITY);

    let rig = at(8.0, Rolloff::Inverse);
    let own = Placed::Stream(rig.stream);
    let function = move |placed, metres: f32, gain: f32| if placed == own { gain * metres / 4.0 } else { 0.0 };
    assert_near(level_db(rig.with(|handle| handle.set_distance_function(function))) - full, -6.02, 0.05);
}

#[test]
fn a_directional_source_is_quieter_from_behind() {
    let facing =
        |yaw| level_db(Rig::new(Source::new(Pose::at([0.0, 0.0, 1.0]).turned(yaw, 0.0, 0.0)).directivity(0.5)));
    assert_near(facing(0.0) - facing(180.0), -6.02, 0.05);
}

#[test]
fn each_wall_reflects_at_its_own_time_level_and_side() {
    let (position, corners) = ([0.0, 0.0, 1.0], [[-2.0, -3.0, -6.5], [4.5, 5.5, 9.0]]);
    let room = Room::new(corners[0], corners[1]).reflectivity(0.8).reverb(0.0);
    let ears = Rig::new(Source::new(position)).with(|handle| handle.set_room(Some(room))).response(0.08);
    let onset = |ears: [&[f32]; 2]| {
        let loudness = Vec::from_iter(ears[0].iter().zip(ears[1]).map(|(left, right)| left.abs() + right.abs()));
        let peak = loudness.iter().fold(0.0, |peak: f32, &it| peak.max(it));
        loudness.iter().position(|&it| it > peak / 3.0).unwrap() as f64
    };
    for (corner, axis) in corners.into_iter().flat_map(|corner| [0, 1, 2].map(|axis| (corner, axis))) {
        let mut image = position;
        image[axis] = 2.0 * corner[axis] - position[axis];
        let metres = image.iter().map(|it| it * it).sum::<f32>().sqrt();
        let late = f64::from((metres - 1.0) / 343.0 * RATE as f32);
        let heard = ears.each_ref().map(|ear| ear[late as usize - 10..][..100].to_vec());
        let alone = Rig::new(Source::new(image)).response(0.002);
        let measured = onset([&heard[0], &heard[1]]) + late.floor() - 10.0 - onset([&alone[0], &alone[1]]);
        println!("{image:?}: {measured} frames late, of {late:.1}");
        assert_near(measured, late, 1.5);
        assert_near(energy_db(&heard.concat()) - energy_db(&alone.concat()), -1.94, 1.5);
        assert_near(right_over_left_db(&heard), right_over_left_db(&alone), 1.5);
    }
}

#[test]
fn a_source_and_the_walls_feed_the_reverb() {
    let tail_db = |source: Source, reverb: Option<f32>| {
        let room = reverb.map(|reverb| Room::new([-3.0; 3], [3.0; 3]).reverb(reverb));
        energy_db(&Rig::new(source).with(|handle| handle.set_room(room)).response(0.5)[0][9_600..])
    };
    assert!(tail_db(toward(0.0), Some(0.0)) < -100.0 && tail_db(toward(0.0), Some(1.0)) > -50.0);
    assert_near(tail_db(toward(0.0).reverb(1.0), None) - tail_db(toward(0.0).reverb(0.5), None), 6.02, 0.05);
}

#[test]
fn bad_numbers_are_refused_or_silent() {
    let mut rig = Rig::new(Source::new([0.0; 3]));
    for source in [Source::new([f32::NAN; 3]), toward(0.0).blend(2.0), toward(0.0).rolloff(Rolloff::Linear, 5.0, 1.0)] {
        assert!(matches!(rig.handle.place_stream(rig.stream, source), Err(Error::OutOfRange(_))));
    }
    assert!(rig.handle.set_listener(Pose::from_matrix([0.0; 16])).is_err());
    assert!(rig.handle.set_listener(Pose::default().rotated([0.0; 4])).is_err());
    let heard = rig.hear(&[Feed::mono(rig.stream, &[f32::NAN, f32::INFINITY, 0.5])], 200).concat();
    assert_near(energy_db(&heard), -3.0, 0.1);
    rig.handle.close_stream(rig.stream).unwrap();
    assert!(matches!(rig.handle.close_stream(rig.stream), Err(Error::StaleStream)));
}
