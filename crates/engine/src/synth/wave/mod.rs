//! The `wave` sound module: channels that each play one note of a wave-memory instrument.

mod channel;
mod flanger;
pub mod loaded;
pub mod loader;
mod modulation;
pub mod module;
pub mod oscillator;
mod schedule;
pub mod table_source;
mod voice;
