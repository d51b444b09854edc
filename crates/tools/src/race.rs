//! Times renderers side by side.

use std::time::Instant;

const LAPS: usize = 61;
const LAP_FRAMES: usize = 16_384;

/// A renderer that takes part in a race.
pub struct Runner {
    pub name: String,
    block_frames: usize,
    render_block: Box<dyn FnMut() -> bool>,
}

impl Runner {
    /// Makes a runner from a function that renders one block and returns whether it had any sound.
    pub fn new(name: impl Into<String>, block_frames: usize, render_block: impl FnMut() -> bool + 'static) -> Self {
        Self { name: name.into(), block_frames, render_block: Box::new(render_block) }
    }

    /// Renders a lap, and returns the nanoseconds that a frame took.
    fn run_lap(&mut self) -> f64 {
        let start = Instant::now();
        let mut frames = 0;
        let mut was_heard = false;
        while frames < LAP_FRAMES {
            was_heard |= (self.render_block)();
            frames += self.block_frames;
        }
        let nanoseconds = 1e9 * start.elapsed().as_secs_f64();

        assert!(was_heard, "{} fell silent", self.name);
        nanoseconds / frames as f64
    }
}

/// Returns each runner's median nanoseconds a frame. They take short turns, so that a busy machine slows all alike.
pub fn race(runners: &mut [Runner]) -> Vec<f64> {
    let mut laps_by_runner = vec![Vec::new(); runners.len()];
    for _ in 0..LAPS {
        for (runner, laps) in runners.iter_mut().zip(&mut laps_by_runner) {
            laps.push(runner.run_lap());
        }
    }
    laps_by_runner.iter().map(|laps| median(laps)).collect()
}

/// Returns the value that a share of the values, from 0 to 1, do not exceed.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let index = (sorted.len() - 1) as f64 * share;
    sorted[index.round() as usize]
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// Calls a C function of a `libloading::Library`, whose signature is taken from the arguments.
///
/// It must be used in an `unsafe` block, with arguments of just the types that the function has.
#[macro_export]
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr),*) $(-> $result:ty)?) => {
        $library
            .get::<unsafe extern "C" fn($($crate::call!(@type $argument)),*) $(-> $result)?>(stringify!($name).as_bytes())
            .unwrap()($($argument),*)
    };
    (@type $argument:expr) => { _ };
}
