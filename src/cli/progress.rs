use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use keyon_formats::export::Progress;

const INTERVAL: Duration = Duration::from_millis(150);
const BAR_WIDTH: usize = 30;

/// On a terminal, a bar shows how far `work` is, and is gone when it returns.
pub fn with_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, (working, ended)) = (&Progress::default(), channel::<()>());
    thread::scope(|scope| {
        if stderr().is_terminal() {
            scope.spawn(move || {
                while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let share = progress.share();
                    eprint!(
                        "\r[{:BAR_WIDTH$}] {:3.0}%",
                        "#".repeat((share * BAR_WIDTH as f32) as usize),
                        100.0 * share
                    );
                }
                eprint!("\r{:1$}\r", "", BAR_WIDTH + 7);
            });
        }
        let _working = working;
        work(progress)
    })
}
