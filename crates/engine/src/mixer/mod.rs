//! Where the sound modules' voices are summed and given their effects.

pub mod bus;
pub mod capacity;
