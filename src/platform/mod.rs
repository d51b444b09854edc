//! What differs between the systems that Keyon runs on.

pub mod desktop;
