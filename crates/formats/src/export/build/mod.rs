//! Writes everything that a game needs of a project into one folder: the bank, audio, a manifest and constants.

mod cache;
mod constants;
mod item;
mod manifest;
mod request;

pub use cache::BuildCache;
pub use request::BuildRequest;

const BANK_FILE: &str = "bank.kob";
