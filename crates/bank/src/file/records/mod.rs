//! A song's records in a bank file: one stream for the song and one for each channel.
//!
//! In a channel's own stream its repeats lie close together, so they compress well. WAITs become differences in
//! time. Reading sorts the entries of all streams by time, then by turn, then by stream. The writer starts a new
//! turn wherever that would not give back the original order.

mod gaps;
mod kinds;
pub mod read;
#[cfg(test)]
mod tests;
pub mod write;
