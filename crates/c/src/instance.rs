//! An open engine, and the ways in which the game's thread and the audio thread reach their halves of it.

use std::cell::UnsafeCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use keyon_engine::{Bank, Handle, Renderer};

use crate::error::{CallError, c_text, guarded};
use crate::types::KeyonError;

const CHANNELS: usize = 2;

/// An open engine. Each cell belongs to one thread, so no call ever borrows the whole mutably.
pub struct Keyon {
    game: UnsafeCell<GameSide>,
    renderer: UnsafeCell<Renderer>,
}

/// The half of an engine that belongs to the game's thread.
pub struct GameSide {
    pub handle: Handle,

    /// The text that `keyon_next_event` lent out last.
    pub event_name: CString,
    /// The text that `keyon_name` lent out last.
    pub listed_name: CString,
    /// The text that any other call lent out last.
    pub answer: CString,
}

impl GameSide {
    /// The bank whose song of this name is played.
    pub fn bank_of_song(&self, song: &str) -> Option<&Bank> {
        self.handle.banks().rfind(|bank| bank.song_seconds(song).is_some())
    }
}

impl Keyon {
    pub fn open(bank: &Bank, rate_hz: u32) -> Result<Self, CallError> {
        let (handle, renderer) = keyon_engine::open(bank, rate_hz)?;
        let game = GameSide {
            handle,
            answer: CString::default(),
            event_name: CString::default(),
            listed_name: CString::default(),
        };
        Ok(Self { game: UnsafeCell::new(game), renderer: UnsafeCell::new(renderer) })
    }
}

/// Runs a call of the game's thread, and catches its error or panic.
///
/// # Safety
/// `keyon` is null or open, and no other thread is in a call on it, except to render.
pub unsafe fn with_game<T>(
    keyon: *mut Keyon,
    call: impl FnOnce(&mut GameSide) -> Result<T, CallError>,
) -> Result<T, KeyonError> {
    guarded(|| {
        // SAFETY: The engine is null or open.
        let keyon = unsafe { keyon.as_ref() }.ok_or(CallError::Null("the engine"))?;
        // SAFETY: The only other thread is the rendering one, which keeps to the other cell.
        call(unsafe { &mut *keyon.game.get() })
    })
}

/// Runs a call that has no result. Returns 0 or an error's code.
///
/// # Safety
/// The rules of [`with_game`] hold.
pub unsafe fn request(keyon: *mut Keyon, call: impl FnOnce(&mut GameSide) -> Result<(), CallError>) -> i32 {
    // SAFETY: The caller keeps the same rules.
    match unsafe { with_game(keyon, call) } {
        Ok(()) => 0,
        Err(code) => code as i32,
    }
}

/// Runs a call that answers yes or no. Returns 1, 0 or an error's code.
///
/// # Safety
/// The rules of [`with_game`] hold.
pub unsafe fn ask(keyon: *mut Keyon, call: impl FnOnce(&mut GameSide) -> Result<bool, CallError>) -> i32 {
    // SAFETY: The caller keeps the same rules.
    match unsafe { with_game(keyon, call) } {
        Ok(answer) => i32::from(answer),
        Err(code) => code as i32,
    }
}

/// Runs a call that gives a count, or the id of a sound or a stream. Returns that or an error's code.
///
/// # Safety
/// The rules of [`with_game`] hold.
pub unsafe fn number(keyon: *mut Keyon, call: impl FnOnce(&mut GameSide) -> Result<u64, CallError>) -> i64 {
    // SAFETY: The caller keeps the same rules.
    match unsafe { with_game(keyon, call) } {
        Ok(number) => number.cast_signed(),
        Err(code) => code as i64,
    }
}

/// Runs a call that answers with text, and lends that out until the next such call. An error or no answer is null.
///
/// # Safety
/// The rules of [`with_game`] hold.
pub unsafe fn tell(keyon: *mut Keyon, call: impl FnOnce(&Handle) -> Option<String>) -> *const c_char {
    let lend = |game: &mut GameSide| {
        let Some(text) = call(&game.handle) else { return Ok(ptr::null()) };
        game.answer = c_text(&text);
        Ok(game.answer.as_ptr())
    };
    // SAFETY: The caller keeps the same rules.
    unsafe { with_game(keyon, lend) }.unwrap_or(ptr::null())
}

/// Puts another renderer in the place of the engine's own.
///
/// # Safety
/// `keyon` is open, and no thread is rendering.
#[cfg(not(target_arch = "wasm32"))]
pub unsafe fn replace_renderer(keyon: *mut Keyon, renderer: Renderer) {
    // SAFETY: The caller vouches for the engine, and that nothing else uses this cell.
    unsafe { *(*keyon).renderer.get() = renderer };
}

/// Fills a stereo buffer on the audio thread. With no engine, or after a panic, the buffer holds silence.
///
/// # Safety
/// `keyon` is null or open, no other thread is rendering, and `samples` is null or has room for the frames.
/// Zero bytes are a valid `S`.
pub unsafe fn render<S: Copy + Default>(
    keyon: *mut Keyon,
    samples: *mut S,
    frames: usize,
    fill: impl FnOnce(&mut Renderer, &mut [S]),
) {
    let most_frames = isize::MAX as usize / (CHANNELS * size_of::<S>());
    if samples.is_null() || frames > most_frames {
        return;
    }

    // SAFETY: The buffer has room for the frames. It may be uninitialised, which a slice must not be, hence the zeros.
    let samples = unsafe {
        samples.write_bytes(0, CHANNELS * frames);
        slice::from_raw_parts_mut(samples, CHANNELS * frames)
    };
    // SAFETY: The engine is null or open.
    let Some(keyon) = (unsafe { keyon.as_ref() }) else { return };
    // SAFETY: No other thread is rendering, and the game's thread keeps to the other cell.
    let renderer = unsafe { &mut *keyon.renderer.get() };

    if catch_unwind(AssertUnwindSafe(|| fill(renderer, samples))).is_err() {
        samples.fill(S::default());
    }
}
