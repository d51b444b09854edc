//! 3D sound: sources heard through a measured head, in a room.

mod binaural;
pub mod doppler;
pub mod emitter;
mod fir;
mod glide;
pub mod kemar;
pub mod pool;
pub mod pose;
mod reflection;
pub mod scene;
pub mod slot;
mod source_delay;
pub mod stream;
