//! Six FM voices on libgme's YM2612 and on Keyon, with every operator and the feedback in use.

use std::ffi::{c_char, c_long, c_void};
use std::ptr;

use keyon_tools::call;
use keyon_tools::race::{Runner, race};
use libloading::Library;

use crate::RATE_HZ;
use crate::engine::start_playing;

const VOICES: u8 = 6;
const BLOCK_FRAMES: usize = 1024;
const MEGA_DRIVE_CLOCK_HZ: u32 = 7_670_454;

/// The notes are struck again after this many of a VGM's samples: half a second.
const NOTE_SAMPLES: u16 = 22_050;

const INSTRUMENT: &str = "wave = 'fm'
fm = { algorithm = 2, clip = true, feedback = 0.7143 }
operators = [
  { level = -21, fade = 5 }, { ratio = 2, level = -21, fade = 5 }, { ratio = 3, level = -21, fade = 5 }, { level = -6, fade = 5 },
]";

pub fn race_libgme() {
    let mut runners = [keyon(INSTRUMENT), gme(), keyon("wave = 'saw'\nsync = { interval = 7, sweep = 12 }")];
    let costs = race(&mut runners);
    for (name, nanoseconds) in ["FM, Keyon", "FM, libgme's YM2612", "A synced saw, Keyon"].into_iter().zip(&costs) {
        let for_a_voice = nanoseconds / f64::from(VOICES);
        println!("{name}: {for_a_voice:.2} ns a voice and frame, {:.1} times Keyon's FM", nanoseconds / costs[0]);
    }
}

fn keyon(instrument: &str) -> Runner {
    let mut text = format!("format = 1\n[instruments.i]\n{instrument}\n[songs.main]\nrows = 4\nloop = 0\n");
    for voice in 0..VOICES {
        text +=
            &format!("[[songs.main.channels]]\nname = 'c{voice}'\norder = ['a +{voice}']\npatterns.a = '0 C-4 i'\n");
    }
    let (_, mut renderer) = start_playing(&text, RATE_HZ);

    let mut output = [0.0; 2 * BLOCK_FRAMES];
    Runner::new("Keyon", BLOCK_FRAMES, move || {
        renderer.render(&mut output);
        output.iter().any(|&sample| sample != 0.0)
    })
}

/// A log of register writes that plays the same patch on all six channels, for ever.
fn vgm() -> Vec<u8> {
    const HEADER_BYTES: usize = 0x40;
    const WRITE_PORT_0: u8 = 0x52;
    const KEY_REGISTER: u8 = 0x28;
    const WAIT: u8 = 0x61;
    const END: u8 = 0x66;

    let mut log = vec![0; HEADER_BYTES];
    for voice in 0..VOICES {
        let mut write = |register: u8, value: u8| log.extend([WRITE_PORT_0 + voice / 3, register + voice % 3, value]);
        for (slot, (multiple, total_level)) in (0..).zip([(1, 28), (3, 28), (2, 28), (1, 8)]) {
            // The multiple, the level, the attack, the two decays and the release.
            for (register, value) in
                [(0x30, multiple), (0x40, total_level), (0x50, 31), (0x60, 0), (0x70, 6), (0x80, 8)]
            {
                write(register + 4 * slot, value);
            }
        }
        // Feedback 5 and algorithm 2, both speakers, and a pitch near C-4.
        for (register, value) in [(0xB0, 5 << 3 | 2), (0xB4, 0xC0), (0xA4, 0x22), (0xA0, 0x84 + 20 * voice)] {
            write(register, value);
        }
    }

    let loop_start = log.len() as u32;
    for channel in [0, 1, 2, 4, 5, 6] {
        log.extend([WRITE_PORT_0, KEY_REGISTER, channel, WRITE_PORT_0, KEY_REGISTER, 0xF0 | channel]);
    }
    log.push(WAIT);
    log.extend(NOTE_SAMPLES.to_le_bytes());
    log.push(END);

    // The header's offsets count from their own places.
    let samples = u32::from(NOTE_SAMPLES);
    let fields = [
        (0x00, u32::from_le_bytes(*b"Vgm ")),
        (0x04, log.len() as u32 - 0x04),
        (0x08, 0x150),
        (0x18, samples),
        (0x1C, loop_start - 0x1C),
        (0x20, samples),
        (0x2C, MEGA_DRIVE_CLOCK_HZ),
        (0x34, HEADER_BYTES as u32 - 0x34),
    ];
    for (place, value) in fields {
        log[place..place + 4].copy_from_slice(&value.to_le_bytes());
    }
    log
}

fn gme() -> Runner {
    let log = vgm();
    // SAFETY: Loading libgme runs only its own initialisers.
    let library = unsafe { Library::new("libgme.so.0") }.expect("Debian's libgme0 is needed");
    let mut player = ptr::null_mut::<c_void>();
    // SAFETY: The calls have the signatures of `gme.h`, and the log is as long as is said.
    unsafe {
        let length = log.len() as c_long;
        let error = call!(library, gme_open_data(log.as_ptr(), length, &raw mut player, RATE_HZ) -> *const c_char);
        assert!(error.is_null());
        call!(library, gme_ignore_silence(player, 1));
        assert!(call!(library, gme_start_track(player, 0) -> *const c_char).is_null());
    }

    let mut output = [0_i16; 2 * BLOCK_FRAMES];
    Runner::new("libgme", BLOCK_FRAMES, move || {
        // SAFETY: The player is never freed, and the output has as many samples as is said.
        unsafe { call!(library, gme_play(player, output.len() as i32, output.as_mut_ptr()) -> *const c_char) };
        output.iter().any(|&sample| sample != 0)
    })
}
