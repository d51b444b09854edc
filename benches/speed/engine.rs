//! The engine by itself.

use std::hint::black_box;

use keyon::BenchProject;
use keyon_engine::{Bank, Handle, Renderer};
use keyon_tools::race::{median, quantile};

use crate::songs::SeededSong;
use crate::timing::{median_milliseconds, milliseconds};
use crate::{RATE_HZ, heap};

const BUFFER_FRAMES: usize = 256;
const BUFFERS_A_SECOND: usize = (RATE_HZ as usize).div_ceil(BUFFER_FRAMES);

/// A looping sound with a sweep, a filter and both sends.
const HUM: &str = "[sounds.hum]
loop = [0, 0.4]
[[sounds.hum.layers]]
wave = 'square'
length = 0.4
gain = -30
pitch = [[0, 300], [0.4, 900]]
filter = { cutoff = [[0, 6000], [0.4, 500]] }
echo = 0.2
reverb = 0.2
";

/// Opens an engine on a project, and starts its song.
pub fn start_playing(project_text: &str, rate_hz: u32) -> (Handle, Renderer) {
    let bank = BenchProject::load(project_text).compile();
    let (mut handle, renderer) = keyon_engine::open(&bank, rate_hz).unwrap();
    handle.play_song("main").unwrap();
    (handle, renderer)
}

/// Describes a song of 32 channels that all have vibrato, a filter, echo and reverb.
fn heavy_song(positions: usize) -> SeededSong<'static> {
    SeededSong {
        channels: 32,
        positions,
        waves: 8,
        instrument_keys: "vibrato = { depth = 20 }\nfilter = { cutoff = 1800, resonance = 0.3 }",
        channel_keys: "mix = { echo = 0.3, reverb = 0.3 }",
        ..SeededSong::default()
    }
}

fn vgs_song() -> SeededSong<'static> {
    SeededSong { channels: 6, positions: 8, waves: 4, is_vgs: true, ..SeededSong::default() }
}

/// Writes a project whose song plays as many drawn waves as a bank can hold, each of 256 random steps.
fn most_waves() -> String {
    const INSTRUMENTS: usize = 4;
    const WAVES_OF_EACH: usize = 256;
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = "format = 1\n".to_owned();
    let mut rows = String::new();

    for instrument in 0..INSTRUMENTS {
        let names: Vec<_> = (0..WAVES_OF_EACH).map(|wave| format!("w{instrument}-{wave}")).collect();
        for name in &names {
            let steps: Vec<i8> = (0..256).map(|_| random.i8(..)).collect();
            text += &format!("[waves.{name}]\nsteps = {steps:?}\n");
        }
        text += &format!("[instruments.i{instrument}]\nwave = {:?}\nmore_waves = {:?}\n", names[0], &names[1..]);
        rows += &format!("{instrument} C-4 i{instrument}\n");
    }
    text + &format!("[[songs.main.channels]]\nname = 'c'\norder = ['a']\npatterns.a = '''\n{rows}'''\n")
}

/// Renders buffers, and returns the time that each took in percent of the time that it lasts.
fn loads_percent(renderer: &mut Renderer, buffers: usize) -> Vec<f64> {
    let deadline_milliseconds = 1e3 * BUFFER_FRAMES as f64 / f64::from(RATE_HZ);
    let mut output = [0.0; 2 * BUFFER_FRAMES];
    let mut loads = Vec::with_capacity(buffers);
    for _ in 0..buffers {
        let taken = milliseconds(|| renderer.render(black_box(&mut output)));
        loads.push(100.0 * taken / deadline_milliseconds);
    }
    loads
}

fn times_real_time(renderer: &mut Renderer, rate_hz: u32) -> f64 {
    let mut second = vec![0.0; 2 * rate_hz as usize];
    let taken = median_milliseconds(101, || {
        for buffer in second.chunks_mut(2048) {
            renderer.render(buffer);
        }
    });
    assert!(second.iter().any(|&sample| sample != 0.0));
    1e3 / taken
}

/// Measures the way from a bank's bytes to its first buffer.
pub fn open() {
    let wave_song = SeededSong { channels: 8, positions: 8, waves: 8, ..SeededSong::default() };
    for (name, text, runs) in
        [("8 waves", wave_song.text(), 21), ("vgs", vgs_song().text(), 21), ("1,024 drawn waves", most_waves(), 5)]
    {
        let file = BenchProject::load(&text).bank_file();
        let render_first_buffer = || {
            let (mut handle, mut renderer) = keyon_engine::open(&Bank::from_bytes(&file).unwrap(), RATE_HZ).unwrap();
            handle.play_song("main").unwrap();
            renderer.render(&mut [0.0; 2 * BUFFER_FRAMES]);
            (handle, renderer)
        };

        let first = milliseconds(render_first_buffer);
        let usual = median_milliseconds(runs, render_first_buffer);
        let mib = heap::peak_mib(render_first_buffer);
        println!("Opening a bank, {name}: {first:.1} ms at first, then {usual:.1} ms; {mib:.1} MiB");
    }
}

/// Measures a VGS song, at the console's own rate and resampled.
pub fn vgs() {
    let instrument_keys = "envelope = { attack = 0.02, release = 0.1 }\ngate = 70";
    let text = SeededSong { instrument_keys, ..vgs_song() }.text();
    for rate_hz in [22_050, RATE_HZ] {
        let (_handle, mut renderer) = start_playing(&text, rate_hz);
        let speed = times_real_time(&mut renderer, rate_hz);
        println!("vgs at {rate_hz} Hz: {speed:.0} times real time");
    }
}

/// Measures how near a heavy load comes to the audio thread's deadline.
pub fn deadline() {
    let (mut handle, mut renderer) = start_playing(&(heavy_song(4).text() + HUM), RATE_HZ);
    let plays: Vec<_> = (0..32).map(|_| handle.play_sound("hum").unwrap()).collect();
    let loads = loads_percent(&mut renderer, 20_000);
    assert!(plays.into_iter().all(|play| handle.is_sound_playing(play)));

    let usual = median(&loads);
    let slow = quantile(&loads, 0.999);
    println!("32 channels, 32 sounds, echo and reverb: {usual:.1}% of the deadline, and {slow:.1}% in 999 of 1,000");
}

/// Measures tails as they die away, and then silence.
pub fn quiet() {
    let (mut handle, mut renderer) = start_playing(&heavy_song(1).text(), RATE_HZ);
    let mut load_of_a_second = || median(&loads_percent(&mut renderer, BUFFERS_A_SECOND));
    load_of_a_second();
    handle.stop_song().unwrap();

    let mut tail_loads = Vec::new();
    loop {
        let load = load_of_a_second();
        if handle.is_silent() {
            break;
        }
        tail_loads.push(load);
    }

    let first = tail_loads[0];
    let slowest = quantile(&tail_loads, 1.0);
    println!("Echo and reverb dying away: {first:.2}% of the deadline at first, {slowest:.2}% in the slowest second");
    println!("Silence: {:.3}% of the deadline", load_of_a_second());
}
