//! What MML says of a record beyond the record itself, which lets an import find the written beats and macros.

use std::rc::Rc;

/// A channel's state when it made a record. Its times are exact, without the compiler's rounding to samples.
#[derive(Clone, Debug, Default)]
pub struct MmlState {
    /// The record's time. For a wait, it is the time of its end.
    pub seconds: f64,
    pub bpm: u32,
    /// The time since which the channel has had this tempo.
    pub tempo_start_seconds: f64,
    /// The length of the channel's first wait, which is usually a rest.
    pub first_wait_seconds: f64,
    pub gate_percent: u32,
    /// The macro that last set the channel's tone or envelope, if a macro did.
    pub patch_macro: Option<Rc<str>>,
    /// The number of the line that made the record.
    pub line: usize,
}
