//! Keyon: plays the banks (.kob) that the Keyon tracker exports. MIT OR Apache-2.0.
//!
//! Threads: one thread may render while one other makes the remaining calls. keyon_close and keyon_set_sample_rate
//! overlap none.
//! No call waits for the other thread. A request takes effect on the first frame of the next render call.
//! Volumes, the other values of the mix, and places in 3D keep only their newest value, and so never fill the queue.
//!
//! Errors: a call that fails changes nothing, returns a negative KeyonError or NULL, and leaves its text in
//! keyon_error. A null pointer is such an error. Names are UTF-8, in any case. Volumes are factors from 0 to 4,
//! and fades last 0 to 600 seconds.
//!
//! Pointers: one that is not null must be valid throughout the call. An engine has come from keyon_open and is not
//! yet closed, a name ends with a zero byte, and a buffer is as long as its call says.

// The text above opens `keyon.h`, and `types.rs` and each of these files is one of its sections. The `SAFETY`
// comments in them rest on its rules for threads and pointers.
mod banks;
mod engine;
mod mix;
mod songs;
mod sounds;
#[cfg(feature = "spatial")]
mod spatial;
#[cfg(feature = "spatial")]
mod spatial_types;
