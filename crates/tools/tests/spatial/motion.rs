use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use keyon_bank::{BankData, Generator, Instrument, Playback, Sound, Table, Variation, Voice};
use keyon_engine::PlayOptions;
use keyon_engine::authoring::IntoBank;

use super::*;

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

/// Its sound `hum` goes on until it is stopped.
fn humming_bank() -> Bank {
    let playback = Playback { loop_end_seconds: 0.1, ..Playback::default() };
    let instrument = Instrument { layers: vec![Voice::new(Generator::Table(Table::Sine))], playback };
    let sounds = vec![Sound { name: "hum".into(), instrument, variation: Variation::default() }];
    BankData { sounds, ..BankData::default() }.into_bank().unwrap()
}

fn render(renderer: &mut Renderer, frames: usize) -> Ears {
    let mut out = vec![[0.0; 2]; frames];
    assert_no_alloc(|| renderer.render(out.as_flattened_mut()));
    assert_eq!(violation_count(), 0);
    [0, 1].map(|ear| out.iter().map(|frame| frame[ear]).collect())
}

fn worst_zipper_db(ears: &Ears, rate_hz: u32) -> f64 {
    ears.iter().map(|ear| zipper_db(ear, rate_hz)).fold(f64::MIN, f64::max)
}

#[test]
fn a_circling_tone_has_no_zipper_at_any_rate_of_updates() {
    let zippers =
        [(48_000, 64), (48_000, 256), (48_000, 800), (48_000, 1024), (44_100, 512)].map(|(rate_hz, buffer_frames)| {
            let circle = |rig: &mut Rig, seconds: f64| rig.place(toward(720.0 * seconds as f32));
            let zipper =
                worst_zipper_db(&Rig::at_rate(rate_hz, toward(0.0)).hear_tone(2.0, buffer_frames, circle), rate_hz);
            println!("{rate_hz} Hz, {buffer_frames} frames: {zipper:.1} dB");
            zipper
        });
    assert!(zippers.iter().all(|&db| db < -70.0));
}

#[test]
fn no_change_of_tier_or_setting_clicks() {
    let room = Room::new([-4.0; 3], [4.0; 3]).reverb(0.0);
    type Change<'a> = &'a dyn Fn(&mut Rig, bool);
    let changes: [Change; 7] = [
        &|rig, on| rig.handle.set_hrtf_limit(on.into()).unwrap(),
        &|rig, on| rig.handle.set_speaker_mode(on).unwrap(),
        &|rig, on| rig.handle.set_room(on.then_some(room)).unwrap(),
        &|rig, on| rig.place(Source::new([if on { 900.0 } else { 1.0 }, 0.0, 0.0])),
        &|rig, on| rig.place(toward(if on { -90.0 } else { 90.0 })),
        &|rig, on| rig.place(toward(70.0).blend(on.into())),
        &|rig, on| rig.place(toward(70.0).occlusion(on.into()).spread(if on { 200.0 } else { 0.0 })),
    ];
    let zippers = changes.map(|change| {
        let toggle = |rig: &mut Rig, seconds: f64| change(rig, seconds % 0.6 < 0.3);
        worst_zipper_db(&Rig::new(toward(70.0)).hear_tone(2.0, 480, toggle), RATE)
    });
    println!("{zippers:.1?}");
    // A plain switch between two of these gives about -30 dB. The last three sweep the delay, and so the pitch.
    assert!(zippers[..4].iter().all(|&db| db < -65.0) && zippers.iter().all(|&db| db < -45.0));
}

#[test]
fn the_most_audible_get_the_head_and_the_rest_pan() {
    let sounding_frames = |rival_metres: f32| {
        let rig = Rig::new(Source::new([3.0, 0.0, 0.0]))
            .with(|handle| handle.open_stream(Source::new([0.0, 0.0, rival_metres])).and(handle.set_hrtf_limit(1)));
        rig.response(0.01)[1].iter().filter(|sample| sample.abs() > 1e-3).count()
    };
    assert!(sounding_frames(9.0) > 20 && sounding_frames(2.0) == 1);
}

#[test]
fn a_sound_out_of_earshot_keeps_time() {
    let [near, returned] = [1.0, 900.0].map(|metres| {
        let (mut handle, mut renderer) = keyon_engine::open(&humming_bank(), RATE).unwrap();
        let id = handle.play_sound_at("hum", Source::new([metres, 0.0, 0.0]), PlayOptions::default()).unwrap();
        assert_eq!(energy_db(&render(&mut renderer, 12_345)[1]).is_finite(), metres == 1.0);
        handle.place_sound(id, toward(90.0)).unwrap();
        render(&mut renderer, 12_000)[1][9_600..].to_vec()
    });
    let difference: Vec<_> = near.iter().zip(returned).map(|(near, returned)| near - returned).collect();
    assert!(energy_db(&difference) < energy_db(&near) - 50.0);
}

#[test]
fn a_playing_sound_is_placed_without_a_click_whatever_the_buffers_size() {
    let [whole, pieces] = [4_800, 75].map(|buffer_frames| {
        let (mut handle, mut renderer) = keyon_engine::open(&humming_bank(), RATE).unwrap();
        let mut hear =
            || Vec::from_iter((0..9_600 / buffer_frames).flat_map(|_| render(&mut renderer, buffer_frames)[0].clone()));
        let id = handle.play_sound("hum").unwrap();
        let plain = hear();
        handle.set_room(Some(Room::new([-4.0; 3], [4.0; 3]).reflectivity(0.2))).unwrap();
        handle.place_sound(id, Source::new([3.0, 0.0, 0.0])).unwrap();
        [plain, hear()].concat()
    });
    assert!(whole == pieces && energy_db(&whole[16_800..]) < energy_db(&whole[7_200..9_600]) - 6.0);
    let sharpest_bend =
        |part: &[f32]| part.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs()).fold(0.0, f32::max);
    assert_near(sharpest_bend(&whole[9_000..]) / sharpest_bend(&whole[7_200..9_000]), 1.0, 0.5);
}

#[test]
fn a_crowd_comes_and_goes_with_no_allocation_and_ends_in_silence() {
    let (mut handle, mut renderer) = keyon_engine::open(&humming_bank(), RATE).unwrap();
    handle.set_room(Some(Room::new([-9.0; 3], [9.0; 3]))).and(handle.set_hrtf_limit(4)).unwrap();
    for step in 0..120_u16 {
        let source = Source::new(direction(f32::from(step) * 37.0, f32::from(step)).map(|it| it * f32::from(step % 9)));
        handle.play_sound_at("hum", source.spread(f32::from(step)), PlayOptions::default().volume(0.1)).unwrap();
        let stream = handle.open_stream(source).unwrap();
        handle.set_distance_function(move |_, _, gain| gain * f32::from(step % 2)).unwrap();
        handle.set_voice_limit(u32::from(step) / 2 + 20).unwrap();
        assert_no_alloc(|| renderer.render_with(&mut [0.0; 200], [Feed::mono(stream, &[0.5; 64])]));
        handle.close_stream(stream).unwrap();
        assert!(render(&mut renderer, 100).concat().iter().all(|sample| sample.is_finite()));
    }
    assert!(!handle.is_silent());
    handle.stop_all_sounds().unwrap();
    assert!((0..200).any(|_| render(&mut renderer, 4_800)[0][4_799] == 0.0 && handle.is_silent()));
}
