//! Signal-processing blocks: the lowest layer, which uses nothing else of the engine.
//!
//! Every block gives the same samples wherever its input is cut into buffers, and on every processor. Released songs
//! rely on those very bits, so the order of floating-point operations matters here.

pub mod adsr;
pub mod crush;
pub mod dc_blocker;
pub mod decimator;
mod delay_line;
pub mod drive;
pub mod echo;
pub mod equalizer;
pub mod fade;
pub mod fft;
pub mod filter;
mod level;
pub mod limiter;
pub mod low_cut;
pub mod low_pass;
pub mod noise;
pub mod phase;
pub mod ramp;
pub mod rate_converter;
pub mod resample;
pub mod reverb;
pub mod silence;
pub mod sine;
mod spline;
pub mod state_space;
mod svf;
pub mod tables;
mod time;
pub mod vectors;

#[cfg(test)]
pub mod tests;

pub use level::{pan_gains, saturate};
pub use time::{QUICK_RAMP_SECONDS, SLOW_RAMP_SECONDS, SampleRate};
