//! The editor without its window: the open project, its cursor, commands, undo and live sound.

#![forbid(unsafe_code)]

pub mod audio;
pub mod design;
pub mod edit;
