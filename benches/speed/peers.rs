//! One song on libxmp, libopenmpt and Keyon.

use std::ffi::{c_long, c_void};
use std::ptr::null_mut;

use keyon_tools::call;
use keyon_tools::race::{Runner, race};
use libloading::Library;

use super::songs::{BPM, ROWS, Song, note, steps};
use super::*;

const VOICES: usize = 32;
const WAVES: usize = 3;
const BLOCK_FRAMES: usize = 1024;

/// Zeros, with these bytes at these offsets.
fn block(length: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fields.iter().for_each(|(offset, field)| bytes[*offset..][..field.len()].copy_from_slice(field));
    bytes
}

/// The song in Impulse Tracker's format.
fn module(is_filtered: bool) -> Vec<u8> {
    const HEADER: usize = 0xC0 + 2 + 4 * (2 * WAVES + 1);
    let mut cells = Vec::new();
    for row in 0..ROWS {
        for (channel, note) in (0..VOICES).filter_map(|channel| Some((channel, note(0, channel, row)?))) {
            // A note, an instrument, a volume, and the command X, which pans.
            cells.extend([
                0x81 + channel as u8,
                0x0F,
                note.key,
                (channel % WAVES) as u8 + 1,
                note.volume,
                24,
                note.pan,
            ]);
        }
        cells.push(0);
    }
    let instruments = (1..=WAVES as u8).map(|sample| {
        let keyboard = Vec::from_iter((0..120).flat_map(|key| [key, sample]));
        let cutoff_and_resonance = if is_filtered { [0x80 + 90, 0x80 + 40] } else { [0; 2] };
        block(554, &[(0, b"IMPI"), (0x17, &[60, 128, 160]), (0x3A, &cutoff_and_resonance), (0x40, &keyboard)])
    });
    let samples = (0..WAVES).map(|wave| {
        let data = (HEADER + WAVES * 554 + wave * (80 + 32) + 80) as u32;
        let numbers = [32, 0, 32, 8372, 0, 0, data].map(u32::to_le_bytes);
        let fields: [(_, &[u8]); 5] = [
            (0, b"IMPS"),
            (0x11, &[64, 0x11, 64]),
            (0x2E, &[1]),
            (0x30, numbers.as_flattened()),
            (80, &steps(wave).map(i8::cast_unsigned)),
        ];
        block(80 + 32, &fields)
    });
    let pattern = block(8 + cells.len(), &[(0, &(cells.len() as u16).to_le_bytes()), (2, &[ROWS as u8]), (8, &cells)]);
    let counts = [2, WAVES as u16, WAVES as u16, 1, 0x214, 0x214, 0b1101].map(u16::to_le_bytes);
    let fields: [(_, &[u8]); 6] = [
        (0, b"IMPM"),
        (0x20, counts.as_flattened()),
        (0x30, &[128, 48, 6, BPM, 128]),
        (0x40, &[32; 64]),
        (0x80, &[64; 64]),
        (0xC0, &[0, 255]),
    ];
    let mut file = block(HEADER, &fields);
    for (index, part) in instruments.chain(samples).chain([pattern]).enumerate() {
        let offset = (file.len() as u32).to_le_bytes();
        file[0xC2 + 4 * index..][..4].copy_from_slice(&offset);
        file.extend(part);
    }
    file
}

fn xmp(module: &[u8]) -> Runner {
    const INTERPOLATION: i32 = 2;
    const LINEAR: i32 = 1;
    unsafe {
        let xmp = Library::new("libxmp.so.4").expect("Debian's libxmp4 is needed");
        let player = call!(xmp, xmp_create_context() -> *mut c_void);
        assert_eq!(call!(xmp, xmp_load_module_from_memory(player, module.as_ptr(), module.len() as c_long) -> i32), 0);
        assert_eq!(call!(xmp, xmp_start_player(player, RATE_HZ, 0) -> i32), 0);
        assert_eq!(call!(xmp, xmp_set_player(player, INTERPOLATION, LINEAR) -> i32), 0);
        let mut out = [0_i16; 2 * BLOCK_FRAMES];
        Box::new(move || {
            call!(xmp, xmp_play_buffer(player, out.as_mut_ptr(), size_of_val(&out) as i32, 0));
            (BLOCK_FRAMES, out[99] != 0)
        })
    }
}

fn openmpt(module: &[u8]) -> Runner {
    const FILTER_LENGTH: i32 = 3;
    unsafe {
        let (mpt, none) =
            (Library::new("libopenmpt.so.0").expect("Debian's libopenmpt0 is needed"), null_mut::<c_void>());
        let song = call!(mpt, openmpt_module_create_from_memory(module.as_ptr(), module.len(), none, none, none) -> *mut c_void);
        assert_eq!(call!(mpt, openmpt_module_set_render_param(song, FILTER_LENGTH, 8) -> i32), 1);
        call!(mpt, openmpt_module_set_repeat_count(song, -1));
        let mut out = [0.0_f32; 2 * BLOCK_FRAMES];
        Box::new(move || {
            call!(mpt, openmpt_module_read_interleaved_float_stereo(song, RATE_HZ, BLOCK_FRAMES, out.as_mut_ptr()));
            (BLOCK_FRAMES, out[99] != 0.0)
        })
    }
}

fn keyon(instrument: &str) -> Runner {
    let song = Song { channels: VOICES, positions: 1, waves: WAVES, instrument, ..Song::default() };
    let (mut renderer, mut out) = (engine::playing(&song.text(), RATE_HZ).1, [0.0; 2 * BLOCK_FRAMES]);
    Box::new(move || {
        renderer.render(&mut out);
        (BLOCK_FRAMES, out[99] != 0.0)
    })
}

fn compare(title: &str, instrument: &str) {
    let module = module(!instrument.is_empty());
    let runners =
        [("Keyon", keyon(instrument)), ("libxmp, linear", xmp(&module)), ("libopenmpt, sinc", openmpt(&module))];
    let mut runners = runners.map(|(name, runner)| (name.to_owned(), runner));
    let nanoseconds = race(&mut runners);
    for ((name, _), cost) in runners.iter().zip(&nanoseconds) {
        println!(
            "{title}, {name}: {:.2} ns a voice and frame, {:.1} times Keyon's",
            cost / VOICES as f64,
            cost / nanoseconds[0]
        );
    }
}

pub fn race_plain() {
    compare("32 voices", "");
}

pub fn race_filtered() {
    compare("32 filtered voices", "filter = { cutoff = 1800, resonance = 0.3 }");
}
