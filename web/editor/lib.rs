//! The editor for a browser. All of it is in the `keyon` crate.

pub use keyon::WebEditor;
