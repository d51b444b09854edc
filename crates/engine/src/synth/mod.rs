//! The sound modules, which turn records into samples.

pub mod vgs;
pub mod wave;
