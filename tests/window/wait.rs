//! The one place where these tests wait.

use std::thread::sleep;
use std::time::{Duration, Instant};

/// The deadline is only ever reached by a test that fails, so it can be long enough for a very busy machine.
const DEADLINE: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Polls until the condition holds, and fails the test if it never does.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < DEADLINE, "gave up after {DEADLINE:?} of waiting until {what}");
        sleep(POLL_INTERVAL);
    }
}
