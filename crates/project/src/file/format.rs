//! The constants of the format.

/// The extension of a project's file.
pub const EXTENSION: &str = "keyon";

/// The number that a file gives as its `format`.
pub const FORMAT_VERSION: usize = 1;

/// The most TOML tokens in a file, as each takes hundreds of bytes once it is parsed. A pattern or a sample is one.
pub const MOST_TOKENS: usize = 1_000_000;
