//! The MIDI numbers of the keys that the tests play.

pub const C1: u8 = 24;
pub const A2: u8 = 45;
pub const C3: u8 = 48;
pub const A3: u8 = 57;
pub const C4: u8 = 60;
pub const A4: u8 = 69;
pub const C5: u8 = 72;
pub const E5: u8 = 76;
pub const A5: u8 = 81;
pub const C6: u8 = 84;
pub const C7: u8 = 96;
pub const B7: u8 = 107;
pub const A8: u8 = 117;
