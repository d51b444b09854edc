//! Reads other programs' files into projects, and writes banks, song files and audio.

#![forbid(unsafe_code)]

mod error;
pub mod export;
pub mod files;
pub mod format;
pub mod import;
mod job;

pub use error::{Failure, Failure as Error};
pub use job::Job;
