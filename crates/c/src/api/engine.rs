//! The engine

use std::ffi::c_char;
use std::ptr::{self, NonNull};

use keyon_engine::{EventKind, Renderer};

use crate::arguments::read_bank;
use crate::error::{CallError, c_text, guarded, last_error_text};
use crate::instance::{GameSide, Keyon, ask, number, render, request};
use crate::types::{KeyonEvent, KeyonEventKind};

/// Returns the version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn keyon_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens an engine with a copy of the bank. The rate is from 8,000 to 192,000 Hz.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_open(bank: *const u8, length: usize, sample_rate: u32) -> *mut Keyon {
    let opened = guarded(|| {
        // SAFETY: The header's rules hold for the bank's bytes.
        let bank = unsafe { read_bank(bank, length) }?;
        Keyon::open(&bank, sample_rate).map(Box::new)
    });
    opened.map_or(ptr::null_mut(), Box::into_raw)
}

/// Frees the engine. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_close(keyon: *mut Keyon) {
    if !keyon.is_null() {
        // SAFETY: An open engine is a box from `keyon_open`, and the header lets no other call overlap this one.
        drop(unsafe { Box::from_raw(keyon) });
    }
}

/// Returns why this thread's last failed call failed. The text is valid until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn keyon_error() -> *const c_char {
    last_error_text()
}

/// Overwrites 2 * frames samples, left then right. This is the audio thread's call: it never allocates, frees or
/// locks. With no engine it writes silence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render(keyon: *mut Keyon, interleaved_stereo: *mut f32, frames: usize) {
    // SAFETY: The header's rules hold for the engine and the buffer, and let only one thread render.
    unsafe { render(keyon, interleaved_stereo, frames, Renderer::render) }
}

/// Does the same as keyon_render, with 16-bit samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_render_i16(keyon: *mut Keyon, interleaved_stereo: *mut i16, frames: usize) {
    // SAFETY: The header's rules hold for the engine and the buffer, and let only one thread render.
    unsafe { render(keyon, interleaved_stereo, frames, Renderer::render_i16) }
}

/// Goes on at another rate. No render call may overlap this one, so stop the audio first. The music goes on as after
/// keyon_restore_music, and all that has been set stays. Loops start again, and other sounds end.
// A page cannot change the rate of its audio context.
#[cfg(not(target_arch = "wasm32"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_sample_rate(keyon: *mut Keyon, sample_rate: u32) -> i32 {
    let change = |game: &mut GameSide| {
        let renderer = game.handle.set_sample_rate(sample_rate)?;
        // SAFETY: The engine is open, as this runs, and the header lets no render call overlap it.
        unsafe { crate::instance::replace_renderer(keyon, renderer) };
        Ok(())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, change) }
}

/// Returns how many frames have been rendered. An event's frame counts on the same clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_frames_rendered(keyon: *mut Keyon) -> i64 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { number(keyon, |game| Ok(game.handle.frames_rendered())) }
}

/// With 1, beats, bars and loops are events too. At first they are not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_set_beat_events(keyon: *mut Keyon, are_wanted: i32) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe {
        request(keyon, |game| {
            game.handle.set_beat_events(are_wanted != 0);
            Ok(())
        })
    }
}

/// Returns 1 once nothing plays and every tail has ended, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_is_silent(keyon: *mut Keyon) -> i32 {
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, |game| Ok(game.handle.is_silent())) }
}

/// Takes the oldest event that has been rendered and returns 1, or returns 0. The newest 256 wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_next_event(keyon: *mut Keyon, event: *mut KeyonEvent) -> i32 {
    let take = |game: &mut GameSide| {
        let destination = NonNull::new(event).ok_or(CallError::Null("the event"))?;
        let Some(next) = game.handle.next_event() else { return Ok(false) };

        game.event_name = c_text(next.name());
        let taken = KeyonEvent {
            beat: next.beat(),
            frame: next.frame(),
            kind: event_kind_number(next.kind()),
            name: game.event_name.as_ptr(),
        };
        // SAFETY: It is not null, so by the header's rules it has room for an event.
        unsafe { destination.write(taken) };
        Ok(true)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { ask(keyon, take) }
}

fn event_kind_number(kind: EventKind) -> i32 {
    const UNKNOWN: i32 = -1;

    match kind {
        EventKind::Cue => KeyonEventKind::Cue as i32,
        EventKind::Section => KeyonEventKind::Section as i32,
        EventKind::End => KeyonEventKind::End as i32,
        EventKind::Beat => KeyonEventKind::Beat as i32,
        EventKind::Bar => KeyonEventKind::Bar as i32,
        EventKind::Loop => KeyonEventKind::Loop as i32,

        _ => UNKNOWN,
    }
}
