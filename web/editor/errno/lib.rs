//! Takes the place of the `errno` crate, which refuses to compile for a browser.
//!
//! Only the decoder of `vorbis_rs` uses it, and Keyon reads Ogg with another library.

pub struct Errno(pub i32);

pub fn set_errno(_: Errno) {
    unreachable!("Keyon does not use the decoder of vorbis_rs");
}
