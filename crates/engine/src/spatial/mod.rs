//! 3D sound: sources heard through a measured head, in a room.

pub mod calls;
mod ears;
pub mod emitter;
mod fir;
mod glide;
pub mod kemar;
mod past;
pub mod pose;
mod reflection;
pub mod scene;
pub mod space;
pub mod stream;
