//! The engine by itself.

use keyon_engine::{Bank, Handle, Renderer};

use super::songs::Song;
use super::*;

const BUFFER_FRAMES: usize = 256;
const SENDS: &str = "mix = { echo = 0.3, reverb = 0.3 }";
const MOVING: &str = "vibrato = { depth = 20 }\nfilter = { cutoff = 1800, resonance = 0.3 }";
const HUM: &str = "[sounds.hum]\nloop = [0, 0.4]\n[[sounds.hum.layers]]\nwave = 'square'\nlength = 0.4\ngain = -30\n\
    pitch = [[0, 300], [0.4, 900]]\nfilter = { cutoff = [[0, 6000], [0.4, 500]] }\necho = 0.2\nreverb = 0.2\n";

pub fn playing(text: &str, rate_hz: u32) -> (Handle, Renderer) {
    let (mut handle, renderer) = keyon_engine::open(&BenchProject::load(text).compile(), rate_hz).unwrap();
    handle.play_song("main").unwrap();
    (handle, renderer)
}

/// For each buffer, in percent of the time that it lasts.
fn loads(renderer: &mut Renderer, rate_hz: u32, buffers: usize) -> Vec<f64> {
    let (mut out, deadline) = ([0.0; 2 * BUFFER_FRAMES], 1e3 * BUFFER_FRAMES as f64 / f64::from(rate_hz));
    (0..buffers).map(|_| 100.0 * milliseconds(|| renderer.render(black_box(&mut out))) / deadline).collect()
}

fn times_real_time(renderer: &mut Renderer, rate_hz: u32) -> f64 {
    let mut second = vec![0.0; 2 * rate_hz as usize];
    let speed = 1e3 / median_milliseconds(101, || second.chunks_mut(2048).for_each(|buffer| renderer.render(buffer)));
    assert!(second.iter().any(|&sample| sample != 0.0));
    speed
}

pub fn open() {
    let vgs = Song { channels: 6, positions: 8, waves: 4, is_vgs: true, ..Song::default() };
    for (name, song) in [("8 waves", Song { channels: 8, positions: 8, waves: 8, ..Song::default() }), ("vgs", vgs)] {
        let file = BenchProject::load(&song.text()).bank_file();
        let first_sample = || {
            let (mut handle, mut renderer) = keyon_engine::open(&Bank::from_bytes(&file).unwrap(), RATE_HZ).unwrap();
            handle.play_song("main").unwrap();
            renderer.render(&mut [0.0; 2 * BUFFER_FRAMES]);
            (handle, renderer)
        };
        let (first, usual) = (milliseconds(first_sample), median_milliseconds(21, first_sample));
        println!(
            "Opening a bank, {name}: {first:.1} ms at first, then {usual:.1} ms; {:.1} MiB",
            heap::peak_mib(first_sample)
        );
    }
}

pub fn vgs() {
    let instrument = "envelope = { attack = 0.02, release = 0.1 }\ngate = 70";
    let text = Song { channels: 6, positions: 8, waves: 4, instrument, is_vgs: true, ..Song::default() }.text();
    for rate_hz in [22_050, RATE_HZ] {
        println!(
            "vgs at {rate_hz} Hz: {:.0} times real time",
            times_real_time(&mut playing(&text, rate_hz).1, rate_hz)
        );
    }
}

pub fn deadline() {
    let song = Song { channels: 32, positions: 4, waves: 8, instrument: MOVING, channel: SENDS, is_vgs: false };
    let (mut handle, mut renderer) = playing(&(song.text() + HUM), RATE_HZ);
    let plays = [(); 32].map(|()| handle.play_sound("hum").unwrap());
    let loads = loads(&mut renderer, RATE_HZ, 20_000);
    assert!(plays.into_iter().all(|id| handle.is_sound_playing(id)));
    let [usual, slow] = [0.5, 0.999].map(|share| quantile(loads.clone(), share));
    println!("32 channels, 32 sounds, echo and reverb: {usual:.1}% of the deadline, and {slow:.1}% in 999 of 1,000");
}

pub fn quiet() {
    let song = Song { channels: 32, positions: 1, waves: 8, instrument: MOVING, channel: SENDS, is_vgs: false };
    let (mut handle, mut renderer) = playing(&song.text(), RATE_HZ);
    let mut second = |handle: &Handle| (quantile(loads(&mut renderer, RATE_HZ, 188), 0.5), handle.is_silent());
    second(&handle);
    handle.stop_song().unwrap();
    let tail = Vec::from_iter(std::iter::repeat_with(|| second(&handle)).take_while(|it| !it.1).map(|it| it.0));
    let (first, slowest) = (tail[0], quantile(tail, 1.0));
    println!("Echo and reverb dying away: {first:.2}% of the deadline at first, {slowest:.2}% in the slowest second");
    println!("Silence: {:.3}% of the deadline", second(&handle).0);
}
