//! Pointers, errors and panics where C meets Rust.

use std::cell::{RefCell, UnsafeCell};
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use keyon_engine::{Bank, Error, Handle, Renderer};

/// Each cell belongs to one thread, so no call ever borrows the whole.
pub struct Keyon {
    pub game: UnsafeCell<Game>,
    pub renderer: UnsafeCell<Renderer>,
}

pub struct Game {
    pub handle: Handle,
    pub bank: Bank,
    /// The texts that were last lent out.
    pub event_name: CString,
    pub listed_name: CString,
}

/// As in `keyon.h`.
#[derive(Clone, Copy)]
pub enum Code {
    Null = -1,
    Bank = -2,
    Name = -3,
    Range = -4,
    NoSong = -5,
    StalePlay = -6,
    QueueFull = -7,
    Internal = -8,
}

pub struct Fault(pub Code, pub String);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::BadBank(_) => Code::Bank,
            Error::NoSuchSong(_) | Error::NoSuchSound(_) | Error::NoSuchSection(_) | Error::NoSuchLayer(_) => {
                Code::Name
            }
            Error::OutOfRange(_) | Error::SampleRate(_) => Code::Range,
            Error::NoSongPlaying => Code::NoSong,
            Error::StalePlay => Code::StalePlay,
            #[cfg(feature = "spatial")]
            Error::StaleStream => Code::StalePlay,
            Error::QueueFull => Code::QueueFull,
            _ => Code::Internal,
        };
        Self(code, error.to_string())
    }
}

thread_local! {
    pub static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

pub fn null(what: &str) -> Fault {
    Fault(Code::Null, format!("{what} is a null pointer"))
}

/// Keeps the text of an error, and lets no panic out.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Code> {
    let outcome =
        catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(Fault(Code::Internal, "Keyon has a fault".into())));
    outcome.map_err(|Fault(code, text)| {
        let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&text)));
        code
    })
}

/// # Safety
/// `keyon` is null or open, and no other thread is in a call but for rendering.
pub unsafe fn with_game<T>(keyon: *mut Keyon, call: impl FnOnce(&mut Game) -> Result<T, Fault>) -> Result<T, Code> {
    guarded(|| call(unsafe { &mut *keyon.as_ref().ok_or_else(|| null("the engine"))?.game.get() }))
}

/// # Safety
/// `text` is null or ends with a zero byte.
pub unsafe fn name<'a>(text: *const c_char) -> Result<&'a str, Fault> {
    if text.is_null() {
        return Err(null("the name"));
    }
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| Fault(Code::Name, "the name is not UTF-8".into()))
}

/// # Safety
/// `bytes` is null or has `length` bytes.
pub unsafe fn bank(bytes: *const u8, length: usize) -> Result<Bank, Fault> {
    if bytes.is_null() {
        return Err(null("the bank"));
    }
    if isize::try_from(length).is_err() {
        return Err(Fault(Code::Range, "the bank's length is negative".into()));
    }
    Ok(Bank::from_bytes(unsafe { std::slice::from_raw_parts(bytes, length) })?)
}

/// The choice that a number of one of the header's enums stands for.
pub fn choice<T: Copy>(what: &str, choices: &[T], number: i32) -> Result<T, Fault> {
    let chosen = usize::try_from(number).ok().and_then(|index| choices.get(index));
    chosen.copied().ok_or_else(|| Fault(Code::Range, format!("{number} is no {what}")))
}

/// A panic leaves silence.
///
/// # Safety
/// `keyon` is null or open, no other thread is rendering, and `samples` is null or has room for the frames.
pub unsafe fn render<S: Copy + Default>(
    keyon: *mut Keyon,
    samples: *mut S,
    frames: usize,
    render: impl FnOnce(&mut Renderer, &mut [S]),
) {
    if samples.is_null() || frames > isize::MAX as usize / (2 * size_of::<S>()) {
        return;
    }
    // The caller's buffer may be uninitialised, which a slice must not be.
    let samples = unsafe {
        samples.write_bytes(0, 2 * frames);
        std::slice::from_raw_parts_mut(samples, 2 * frames)
    };
    if let Some(keyon) = unsafe { keyon.as_ref() }
        && catch_unwind(AssertUnwindSafe(|| render(unsafe { &mut *keyon.renderer.get() }, samples))).is_err()
    {
        samples.fill(S::default());
    }
}

pub fn status(outcome: Result<bool, Code>) -> i32 {
    outcome.map_or_else(|code| code as i32, i32::from)
}

/// Each line is `function(parameters) => method(arguments);`, for a method of the handle that can only fail.
macro_rules! requests {
    ($($function:ident($($parameter:ident: $type:ty),*) => $method:ident($($argument:expr),*);)+) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $function(keyon: *mut Keyon, $($parameter: $type),*) -> i32 {
            status(unsafe { with_game(keyon, |game| Ok(game.handle.$method($($argument),*).map(|()| false)?)) })
        }
    )+};
}
