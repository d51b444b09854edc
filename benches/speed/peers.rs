//! One song on libxmp, libopenmpt and Keyon.

use std::ffi::{c_long, c_void};

use keyon_tools::call;
use keyon_tools::race::{Runner, race};
use libloading::Library;

use crate::RATE_HZ;
use crate::engine::start_playing;
use crate::impulse_tracker::{self, CHANNELS, WAVES};
use crate::songs::{SeededSong, Timbre};

const BLOCK_FRAMES: usize = 1024;
/// The index of the sample in a block that is looked at to tell that there is sound.
const PROBE: usize = 99;

pub fn race_plain() {
    race_module_players("32 voices", Timbre::DrawnWaves, false);
}

pub fn race_filtered() {
    race_module_players("32 filtered voices", Timbre::DrawnWaves, true);
}

pub fn race_samples() {
    race_module_players("32 sampled voices", Timbre::Recordings, false);
}

pub fn race_noise() {
    let mut noise = keyon(Timbre::Noise, false);
    noise.name = "Keyon's noise".to_owned();
    compare("32 voices", &mut [keyon(Timbre::DrawnWaves, false), noise]);
}

fn race_module_players(title: &str, timbre: Timbre, is_filtered: bool) {
    let module = impulse_tracker::module(timbre, is_filtered);
    compare(title, &mut [keyon(timbre, is_filtered), xmp(&module), openmpt(&module)]);
}

fn compare(title: &str, runners: &mut [Runner]) {
    let costs = race(runners);
    for (runner, nanoseconds) in runners.iter().zip(&costs) {
        let for_a_voice = nanoseconds / CHANNELS as f64;
        let ratio = nanoseconds / costs[0];
        println!("{title}, {}: {for_a_voice:.2} ns a voice and frame, {ratio:.2} times Keyon's", runner.name);
    }
}

fn keyon(timbre: Timbre, is_filtered: bool) -> Runner {
    let instrument_keys = if is_filtered { "filter = { cutoff = 1800, resonance = 0.3 }" } else { "" };
    let song =
        SeededSong { channels: CHANNELS, positions: 1, waves: WAVES, timbre, instrument_keys, ..SeededSong::default() };
    let (_, mut renderer) = start_playing(&song.text(), RATE_HZ);

    let mut output = [0.0; 2 * BLOCK_FRAMES];
    Runner::new("Keyon", BLOCK_FRAMES, move || {
        renderer.render(&mut output);
        output[PROBE] != 0.0
    })
}

fn xmp(module: &[u8]) -> Runner {
    const XMP_PLAYER_INTERP: i32 = 2;
    const XMP_INTERP_LINEAR: i32 = 1;

    // SAFETY: Loading libxmp runs only its own initialisers.
    let library = unsafe { Library::new("libxmp.so.4") }.expect("Debian's libxmp4 is needed");
    // SAFETY: The calls have the signatures of `xmp.h`, and the module is as long as is said.
    let player = unsafe {
        let player = call!(library, xmp_create_context() -> *mut c_void);
        let length = module.len() as c_long;
        assert_eq!(call!(library, xmp_load_module_from_memory(player, module.as_ptr(), length) -> i32), 0);
        assert_eq!(call!(library, xmp_start_player(player, RATE_HZ, 0) -> i32), 0);
        assert_eq!(call!(library, xmp_set_player(player, XMP_PLAYER_INTERP, XMP_INTERP_LINEAR) -> i32), 0);
        player
    };

    let mut output = [0_i16; 2 * BLOCK_FRAMES];
    Runner::new("libxmp, linear", BLOCK_FRAMES, move || {
        // SAFETY: The player is never freed, and the output has as many bytes as is said.
        unsafe { call!(library, xmp_play_buffer(player, output.as_mut_ptr(), size_of_val(&output) as i32, 0)) };
        output[PROBE] != 0
    })
}

fn openmpt(module: &[u8]) -> Runner {
    let mut render = crate::openmpt::play(module);
    let mut output = [[0.0; 2]; BLOCK_FRAMES];
    Runner::new("libopenmpt, sinc", BLOCK_FRAMES, move || {
        render(&mut output);
        output.as_flattened()[PROBE] != 0.0
    })
}
