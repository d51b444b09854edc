//! Sources that move, change, come and go.

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use keyon_bank::{BankData, Generator, Instrument, Playback, Sound, Table, Voice};
use keyon_engine::authoring::IntoBank;
use keyon_engine::{Feed, Handle, PlayOptions, Renderer, Room, Source};
use keyon_tools::measurements::direction;
use keyon_tools::spectrum::zipper_db;

use crate::listening::{
    EarSamples, LEFT, RATE_HZ, RIGHT, StreamRig, assert_near, at_azimuth, energy_db, sounding_frames, split_ears,
};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

/// Opens an engine whose sound `hum` goes on until it is stopped.
fn open_with_hum() -> (Handle, Renderer) {
    let playback = Playback { loop_end_seconds: 0.1, ..Playback::default() };
    let instrument = Instrument { layers: vec![Voice::new(Generator::Table(Table::Sine))], playback };
    let sounds = vec![Sound::new("hum", instrument)];
    let bank = BankData { sounds, ..BankData::default() }.into_bank().unwrap();
    keyon_engine::open(&bank, RATE_HZ).unwrap()
}

/// Renders a buffer, and checks that no rendering so far has allocated.
fn render(renderer: &mut Renderer, frames: usize) -> EarSamples {
    let mut output = vec![[0.0; 2]; frames];
    assert_no_alloc(|| renderer.render(output.as_flattened_mut()));
    assert_eq!(violation_count(), 0);
    split_ears(&output)
}

fn worst_zipper_db([left, right]: &EarSamples, rate_hz: u32) -> f64 {
    zipper_db(left, rate_hz).max(zipper_db(right, rate_hz))
}

#[test]
fn a_circling_tone_has_no_zipper_at_any_rate_of_updates() {
    let circle = |rig: &mut StreamRig, seconds: f64| rig.place(at_azimuth(720.0 * seconds as f32));
    for (rate_hz, buffer_frames) in [(48_000, 64), (48_000, 256), (48_000, 800), (48_000, 1024), (44_100, 512)] {
        let ears = StreamRig::at_rate(rate_hz, at_azimuth(0.0)).hear_tone(2.0, buffer_frames, circle);
        let db = worst_zipper_db(&ears, rate_hz);
        println!("{rate_hz} Hz, {buffer_frames} frames: {db:.1} dB");
        assert!(db < -70.0);
    }
}

/// Switches something on and off every 0.3 s under a tone. A plain switch gives a zipper of about -30 dB.
#[track_caller]
fn assert_switching_stays_under(limit_db: f64, switch: impl Fn(&mut StreamRig, bool)) {
    let update = |rig: &mut StreamRig, seconds: f64| switch(rig, seconds % 0.6 < 0.3);
    let ears = StreamRig::new(at_azimuth(70.0)).hear_tone(2.0, 480, update);
    let db = worst_zipper_db(&ears, RATE_HZ);
    assert!(db < limit_db, "{db:.1} dB");
}

#[test]
fn no_change_of_tier_or_setting_clicks() {
    let room = Room::new([-4.0; 3], [4.0; 3]).reverb(0.0);
    assert_switching_stays_under(-65.0, |rig, is_on| rig.handle.set_hrtf_limit(is_on.into()).unwrap());
    assert_switching_stays_under(-65.0, |rig, is_on| rig.handle.set_speaker_mode(is_on).unwrap());
    assert_switching_stays_under(-65.0, |rig, is_on| rig.handle.set_room(is_on.then_some(room)).unwrap());
    assert_switching_stays_under(-65.0, |rig, is_on| {
        let metres = if is_on { 900.0 } else { 1.0 };
        rig.place(Source::new([metres, 0.0, 0.0]));
    });

    // These sweep the delay, and so the pitch.
    assert_switching_stays_under(-45.0, |rig, is_on| rig.place(at_azimuth(if is_on { -90.0 } else { 90.0 })));
    assert_switching_stays_under(-45.0, |rig, is_on| rig.place(at_azimuth(70.0).blend(is_on.into())));
    assert_switching_stays_under(-45.0, |rig, is_on| {
        let spread_degrees = if is_on { 200.0 } else { 0.0 };
        rig.place(at_azimuth(70.0).occlusion(is_on.into()).spread(spread_degrees));
    });
}

#[test]
fn the_most_audible_get_the_head_and_the_rest_pan() {
    let response_frames = |rival_metres: f32| {
        let mut rig = StreamRig::new(Source::new([3.0, 0.0, 0.0]));
        rig.handle.open_stream(Source::new([0.0, 0.0, rival_metres])).unwrap();
        rig.handle.set_hrtf_limit(1).unwrap();
        sounding_frames(&rig.response(0.01)[RIGHT]).len()
    };
    assert!(response_frames(9.0) > 20);
    assert_eq!(response_frames(2.0), 1);
}

#[test]
fn a_sound_out_of_earshot_keeps_time() {
    let heard_after_starting_at = |metres: f32, is_in_earshot: bool| {
        let (mut handle, mut renderer) = open_with_hum();
        let play = handle.play_sound_at("hum", Source::new([metres, 0.0, 0.0]), PlayOptions::default()).unwrap();
        assert_eq!(energy_db(&render(&mut renderer, 12_345)[RIGHT]).is_finite(), is_in_earshot);

        handle.place_sound(play, at_azimuth(90.0)).unwrap();
        render(&mut renderer, 12_000)[RIGHT][9_600..].to_vec()
    };
    let near = heard_after_starting_at(1.0, true);
    let returned = heard_after_starting_at(900.0, false);

    let difference: Vec<_> = near.iter().zip(returned).map(|(near, returned)| near - returned).collect();
    assert!(energy_db(&difference) < energy_db(&near) - 50.0);
}

/// Returns the left ear for 9,600 frames of a plain hum, and for as many after it is placed on the right.
fn hum_that_is_then_placed(buffer_frames: usize) -> Vec<f32> {
    let (mut handle, mut renderer) = open_with_hum();
    let mut heard = Vec::new();
    let mut listen = || {
        for _ in 0..9_600 / buffer_frames {
            heard.extend(&render(&mut renderer, buffer_frames)[LEFT]);
        }
    };

    let play = handle.play_sound("hum").unwrap();
    listen();
    handle.set_room(Some(Room::new([-4.0; 3], [4.0; 3]).reflectivity(0.2))).unwrap();
    handle.place_sound(play, Source::new([3.0, 0.0, 0.0])).unwrap();
    listen();
    heard
}

/// Returns the greatest second difference, which a click makes large.
fn sharpest_bend(samples: &[f32]) -> f32 {
    let bends = samples.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs());
    bends.fold(0.0, f32::max)
}

#[test]
fn a_playing_sound_is_placed_without_a_click_whatever_the_buffers_size() {
    let heard = hum_that_is_then_placed(4_800);
    assert!(heard == hum_that_is_then_placed(75));
    assert!(energy_db(&heard[16_800..]) < energy_db(&heard[7_200..9_600]) - 6.0);
    assert_near(sharpest_bend(&heard[9_000..]) / sharpest_bend(&heard[7_200..9_000]), 1.0, 0.5);
}

#[test]
fn a_crowd_comes_and_goes_with_no_allocation_and_ends_in_silence() {
    let (mut handle, mut renderer) = open_with_hum();
    handle.set_room(Some(Room::new([-9.0; 3], [9.0; 3]))).unwrap();
    handle.set_hrtf_limit(4).unwrap();

    for step in 0..120_u16 {
        let degrees = f32::from(step);
        let metres = f32::from(step % 9);
        let source = Source::new(direction(degrees * 37.0, degrees).map(|coordinate| coordinate * metres));
        handle.play_sound_at("hum", source.spread(degrees), PlayOptions::default().volume(0.1)).unwrap();
        let stream = handle.open_stream(source).unwrap();
        handle.set_distance_function(move |_, _, gain| gain * f32::from(step % 2)).unwrap();
        handle.set_voice_limit(u32::from(step) / 2 + 20).unwrap();
        assert_no_alloc(|| renderer.render_with(&mut [0.0; 200], [Feed::mono(stream, &[0.5; 64])]));

        handle.close_stream(stream).unwrap();
        assert!(render(&mut renderer, 100).concat().iter().all(|sample| sample.is_finite()));
    }
    assert!(!handle.is_silent());

    handle.stop_all_sounds().unwrap();
    for _ in 0..200 {
        let [left, _] = render(&mut renderer, 4_800);
        if left.last() == Some(&0.0) && handle.is_silent() {
            return;
        }
    }
    panic!("there is still sound after 20 s");
}
