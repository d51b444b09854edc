//! From a project's text to records, and on to rendered sound.

mod chip_voices;
mod chords;
mod effects;
mod errors;
mod examples;
mod frozen;
mod gates;
mod kits;
mod presets;
mod revisions;
mod songs;
mod sounds;
mod timing;
