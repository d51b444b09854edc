//! 3D sound: sources heard through a measured head, in a room.

mod ears;
pub mod emitter;
mod fir;
mod glide;
pub mod kemar;
mod past;
pub mod pool;
pub mod pose;
mod reflection;
pub mod scene;
pub mod slot;
pub mod stream;
