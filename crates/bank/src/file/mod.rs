//! The `.kob` format, described in `docs/bank-format.md`.
//!
//! A file is a [`container`] around a packed [`body`], which is a list of chunks.

pub mod body;
mod bytes;
pub mod container;
mod fm;
mod modelled;
mod records;
mod songs;
mod voices;
mod waves;
