//! The `wave` sound module: channels that each play one note of a wave-memory instrument.

mod channel;
mod flanger;
pub mod fm;
pub mod loaded;
pub mod loader;
mod modulation;
pub mod module;
pub mod oscillator;
mod pair;
mod schedule;
pub mod song_clock;
mod source;
pub mod table_source;
mod voice;
