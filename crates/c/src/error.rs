//! Turns errors and panics into the codes and the text that C sees.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::types::KeyonError;

/// Why a call from C failed.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error("{0} is a null pointer")]
    Null(&'static str),
    #[error("the name is not UTF-8")]
    NameNotUtf8,
    #[error("the bank's length is negative")]
    NegativeLength,
    #[error("{number} is no {what}")]
    NoSuchChoice { what: &'static str, number: i32 },
    #[error("{0} has unknown flags")]
    UnknownFlags(u32),
    #[error("Keyon has a fault")]
    Panic,
    #[error(transparent)]
    Engine(#[from] keyon_engine::Error),
}

impl CallError {
    fn code(&self) -> KeyonError {
        match self {
            Self::Null(_) => KeyonError::Null,
            Self::NameNotUtf8 => KeyonError::Name,
            Self::NegativeLength | Self::NoSuchChoice { .. } | Self::UnknownFlags(_) => KeyonError::Range,
            Self::Panic => KeyonError::Internal,
            Self::Engine(error) => engine_code(error),
        }
    }
}

fn engine_code(error: &keyon_engine::Error) -> KeyonError {
    use keyon_engine::Error;

    match error {
        Error::BadBank(_) => KeyonError::Bank,
        Error::NoSuchGroup(_)
        | Error::NoSuchBank(_)
        | Error::NoSuchSong(_)
        | Error::NoSuchSound(_)
        | Error::NoSuchSection(_)
        | Error::NoSuchLayer(_) => KeyonError::Name,
        Error::OutOfRange(_) | Error::SampleRate(_) | Error::BadMusicState => KeyonError::Range,
        Error::NoSongPlaying => KeyonError::NoSong,
        Error::StalePlay | Error::StaleStream => KeyonError::StalePlay,
        Error::QueueFull => KeyonError::QueueFull,
        _ => KeyonError::Internal,
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs a call and lets no panic out. If it fails, its text is kept for [`last_error_text`].
pub fn guarded<T>(call: impl FnOnce() -> Result<T, CallError>) -> Result<T, KeyonError> {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(CallError::Panic));
    outcome.map_err(remember)
}

fn remember(error: CallError) -> KeyonError {
    // A thread that is ending may have lost its storage already. The code still tells of the error.
    _ = LAST_ERROR.try_with(|last| last.replace(c_text(&error.to_string())));
    error.code()
}

/// Returns the text of this thread's last error, which stays valid until its next one.
pub fn last_error_text() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Copies text for C, with a space for each zero byte.
pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
