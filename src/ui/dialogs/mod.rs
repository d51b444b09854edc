//! Questions and small windows. One is open at a time, and has all the keys.
//!
//! To add one, implement [`Dialog`] with the shared [`controls`], and name the command that opens it in [`open`].

mod about;
mod audio_options;
mod browser;
mod controls;
mod delete;
mod export;
mod export_all;
mod find;
mod import_report;
mod keys;
mod modal;
mod new_project;
mod open;
mod palette;
mod path_field;
mod path_prompt;
mod preferences;
mod recover;
mod rename;
mod saving;
mod scale_volume;
mod start;

pub use modal::{Dialog, show};
pub use open::{for_command, for_question};
