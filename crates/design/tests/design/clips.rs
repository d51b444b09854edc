//! Finding the sound in a recording, and its pitch.

use keyon_design::{Clip, ClipError, trace_pitch};
use keyon_engine::authoring::RateConverter;
use keyon_tools::testing::{RATE, Signal, assert_near, frame_at, white_noise};

use crate::{play, sound};

fn dive() -> Signal {
    play(&sound(&["wave = 'square'; length = 0.3; pitch = [[0, 1600], [0.3, 200]]"]))
}

#[test]
fn silence_noise_an_offset_the_rate_and_the_level_leave_a_clip_as_it_is() {
    let clean = Clip::new(&dive().0, RATE, 10.0).unwrap();
    let padded = [vec![0.0; frame_at(0.7)], dive().0, vec![0.0; frame_at(12.0)]].concat();
    let in_a_room: Vec<f32> =
        padded.iter().zip(white_noise(0.003)).map(|(sample, noise)| sample + noise + 0.05).collect();

    for (rate_hz, gain) in [(48_000, 1.0), (22_050, 0.02), (96_000, 4.0)] {
        let recorded: Vec<f32> =
            RateConverter::convert(in_a_room.iter().map(|sample| gain * sample), RATE, rate_hz).collect();
        let clip = Clip::new(&recorded, rate_hz, 10.0).unwrap();
        assert_near(clip.start_seconds, 0.7, 0.003);
        assert_near(clip.seconds(), clean.seconds().into(), 0.01);
        assert_near(Signal(clip.samples).rms() / Signal(clean.samples.clone()).rms(), 1.0, 0.05);
    }
}

#[test]
fn silence_and_a_long_sound_are_refused() {
    for silence in [vec![], vec![0.0; 1000], vec![0.3; 1000], white_noise(2e-5).take(1000).collect()] {
        assert_eq!(Clip::new(&silence, RATE, 10.0).err(), Some(ClipError::Silent));
    }
    let noise: Vec<f32> = white_noise(0.1).take(frame_at(10.5)).collect();
    assert!(Clip::new(&noise[..frame_at(10.0)], RATE, 10.0).is_ok());
    let refusal = Clip::new(&noise, RATE, 10.0).err().unwrap();
    assert_eq!(refusal.to_string(), "the recording sounds for 10.5 s; cut it to 10 s or less");
}

#[test]
fn the_trace_follows_a_dive_and_finds_no_pitch_in_noise() {
    let trace = trace_pitch(&Clip::new(&dive().0, RATE, 10.0).unwrap());
    for point in trace.iter().filter(|point| (0.01..0.29).contains(&point.seconds)) {
        assert!(point.is_pitched());
        assert_near(point.hz / (1600.0 * (-10.0 * point.seconds).exp2()), 1.0, 0.02);
    }

    let noise: Vec<f32> = white_noise(0.1).take(frame_at(0.3)).collect();
    assert!(!trace_pitch(&Clip::new(&noise, RATE, 10.0).unwrap()).iter().any(|point| point.is_pitched()));
}
