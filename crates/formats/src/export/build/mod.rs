//! Writes everything that a game needs of a project into one folder: the bank, audio, a manifest and constants.

mod audio;
mod cache;
mod constants;
mod godot;
mod item;
mod listed;
mod manifest;
mod request;

pub use cache::BuildCache;
pub use request::BuildRequest;

const BANK_FILE: &str = "bank.kob";
