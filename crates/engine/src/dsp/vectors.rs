//! The processor's vector instructions. Code is written for eight lanes whatever they hold, so all give the same bits.

use fearless_simd::Level;

/// Frames that are worked on at once.
pub const LANES: usize = 8;

#[cfg(test)]
thread_local! {
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

pub fn best() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}
