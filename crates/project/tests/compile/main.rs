//! From a project's text to records, and on to rendered sound.

mod chords;
mod effects;
mod errors;
mod examples;
mod frozen;
mod gates;
mod kits;
mod songs;
mod sounds;
mod timing;
