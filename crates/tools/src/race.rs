//! Times renderers side by side.

use std::time::Instant;

const LAPS: usize = 61;
const LAP_FRAMES: usize = 16_384;

/// Renders one block, and returns its number of frames and whether it had any sound.
pub type Runner = Box<dyn FnMut() -> (usize, bool)>;

/// Each one's median nanoseconds a frame. They take short turns, so that a busy machine slows all alike.
pub fn race(runners: &mut [(String, Runner)]) -> Vec<f64> {
    let mut laps = vec![Vec::new(); runners.len()];
    for _ in 0..LAPS {
        for ((name, runner), laps) in runners.iter_mut().zip(&mut laps) {
            let (start, mut frames, mut was_heard) = (Instant::now(), 0, false);
            while frames < LAP_FRAMES {
                let (more, is_heard) = runner();
                (frames, was_heard) = (frames + more, was_heard || is_heard);
            }
            laps.push(1e9 * start.elapsed().as_secs_f64() / frames as f64);
            assert!(was_heard, "{name} fell silent");
        }
    }
    laps.into_iter().map(|laps| quantile(laps, 0.5)).collect()
}

pub fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// Calls a C function of a `libloading::Library`, whose signature is taken from the arguments.
#[macro_export]
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr),*) $(-> $result:ty)?) => {
        $library.get::<unsafe extern "C" fn($($crate::call!(@type $argument)),*) $(-> $result)?>(stringify!($name).as_bytes())
            .unwrap()($($argument),*)
    };
    (@type $argument:expr) => { _ };
}
