//! The `vgs` sound module: the VGS virtual console's six channels, exact to the bit.

mod channel;
pub mod console;
pub mod module;
pub mod output;
mod tables;
