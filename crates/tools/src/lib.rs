//! The KEMAR measurements, the table that the engine has of them, and what tests and benchmarks measure with.

pub mod measurements;
pub mod race;
pub mod spectrum;
pub mod table;
pub mod testing;
