//! How a stream is doing. Its callbacks write this without a lock, and the editor reads it.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// How long a device may take to open or to ask for its first buffer. A wireless one takes seconds to wake.
pub const LONGEST_WAKING: Duration = Duration::from_secs(3);
/// Buffers are asked for in this time even by a device that is still asleep.
const FIRST_FILLING: Duration = Duration::from_millis(300);
/// How late a buffer may be, beyond the time of two. A server whose device is unplugged may just stop asking for
/// sound, and report nothing.
const LONGEST_STALL: Duration = Duration::from_millis(700);
/// The weight of each buffer in the running mean of the load.
const LOAD_SMOOTHING: f32 = 0.05;
/// The weight of each buffer in the running mean of the latency.
const LATENCY_SMOOTHING: f32 = 0.1;

/// A stream's load, its latency, and whether it still runs.
pub struct Health {
    opened: Instant,
    has_error: AtomicBool,
    /// The time after opening at which the next buffer is overdue.
    deadline_milliseconds: AtomicU64,
    load: RunningMean,
    latency_seconds: RunningMean,
}

impl Health {
    pub fn new() -> Self {
        Self {
            opened: Instant::now(),
            has_error: AtomicBool::new(false),
            deadline_milliseconds: AtomicU64::new(LONGEST_WAKING.as_millis() as u64),
            load: RunningMean::default(),
            latency_seconds: RunningMean::default(),
        }
    }

    pub fn has_failed(&self) -> bool {
        let deadline = Duration::from_millis(self.deadline_milliseconds.load(Ordering::Relaxed));
        self.has_error.load(Ordering::Relaxed) || self.opened.elapsed() > deadline
    }

    pub fn load(&self) -> f32 {
        self.load.get()
    }

    pub fn latency(&self) -> Duration {
        Duration::from_secs_f32(self.latency_seconds.get())
    }

    pub fn note_error(&self) {
        self.has_error.store(true, Ordering::Relaxed);
    }

    /// Notes a buffer whose rendering began at `started`, and whose first frame is heard after `until_heard`.
    pub fn note_buffer(&self, started: Instant, buffer_seconds: f32, until_heard: Duration) {
        self.load.add(started.elapsed().as_secs_f32() / buffer_seconds, LOAD_SMOOTHING);
        self.latency_seconds.add(until_heard.as_secs_f32() + buffer_seconds / 2.0, LATENCY_SMOOTHING);

        let since_opening = started - self.opened;
        if since_opening > FIRST_FILLING {
            let deadline = since_opening + Duration::from_secs_f32(2.0 * buffer_seconds) + LONGEST_STALL;
            self.deadline_milliseconds.store(deadline.as_millis() as u64, Ordering::Relaxed);
        }
    }
}

/// A smoothed number that one thread writes and any reads, as the bits of an `f32`.
#[derive(Default)]
struct RunningMean(AtomicU32);

impl RunningMean {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    fn add(&self, value: f32, weight: f32) {
        let mean = self.get();
        self.0.store((mean + weight * (value - mean)).to_bits(), Ordering::Relaxed);
    }
}
