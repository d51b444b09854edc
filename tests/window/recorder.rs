//! Records what the sound server plays.
//!
//! A busy machine can starve the server, which then inserts silence but loses nothing. Each check allows for that.

use std::io::{BufReader, Read};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::desktop::Desktop;
use crate::process::Process;
use crate::wait::wait_until;

pub type StereoFrame = [f32; 2];

const RATE_HZ: usize = 48_000;
const SILENCE: StereoFrame = [0.0; 2];
/// A pitch is measured over a tenth of a second.
const PITCH_FRAMES: usize = RATE_HZ / 10;

/// A running recording. Each check takes frames from where the last one stopped.
pub struct Recorder {
    frames: Receiver<StereoFrame>,
    _process: Process,
}

impl Recorder {
    /// Returns once the first frame has been recorded, so that nothing played afterwards is missed.
    pub fn start(desktop: &Desktop) -> Self {
        let mut process = Process::spawn(
            desktop
                .command("parec")
                .args(["-d", "virtual.monitor", "--latency-msec=20", "--format=float32le"])
                .arg(format!("--rate={RATE_HZ}"))
                .arg("--channels=2")
                .stdout(Stdio::piped()),
        );

        let mut output = BufReader::new(process.take_output());
        let (sender, frames) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [[0; size_of::<f32>()]; 2];
            while output.read_exact(bytes.as_flattened_mut()).is_ok() {
                _ = sender.send(bytes.map(f32::from_le_bytes));
            }
        });

        wait_until("the recording starts", || frames.try_recv().is_ok());
        Self { frames, _process: process }
    }

    /// Waits until the last second that was recorded is silent.
    pub fn wait_for_silence(&self) {
        let mut silent_frames = 0;
        wait_until("a second is silent", || {
            for frame in self.frames.try_iter() {
                silent_frames = if frame == SILENCE { silent_frames + 1 } else { 0 };
            }
            silent_frames >= RATE_HZ
        });
    }

    /// Checks that the next sound is this one, to the bit, with at most some more silence in it.
    #[track_caller]
    pub fn assert_hears(&self, expected: &[StereoFrame]) {
        let expected = without_outer_silence(expected);
        assert!(expected.len() > 50_000, "the sound is too short to prove much");

        let mut matched = 0;
        wait_until("the whole sound is heard", || {
            for frame in self.frames.try_iter() {
                if frame == expected[matched] {
                    matched += 1;
                } else {
                    assert_eq!(frame, SILENCE, "frame {matched} should be {:?}", expected[matched]);
                }
                if matched == expected.len() {
                    return true;
                }
            }
            false
        });
    }

    /// Measures the pitch of the next sound.
    pub fn next_pitch_hz(&self) -> usize {
        let mut left = Vec::new();
        wait_until("a tone is heard", || {
            let sounding = self.frames.try_iter().filter(|&frame| frame != SILENCE);
            let missing = PITCH_FRAMES - left.len();
            left.extend(sounding.take(missing).map(|[left, _]| left));
            left.len() == PITCH_FRAMES
        });

        let rises: Vec<_> = (1..left.len()).filter(|&frame| left[frame - 1] < 0.0 && left[frame] >= 0.0).collect();
        let mut periods: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
        periods.sort_unstable();
        let median_period = periods[periods.len() / 2];
        RATE_HZ / median_period
    }
}

fn without_outer_silence(frames: &[StereoFrame]) -> &[StereoFrame] {
    let first = frames.iter().position(|&frame| frame != SILENCE).expect("there is sound");
    let last = frames.iter().rposition(|&frame| frame != SILENCE).expect("there is sound");
    &frames[first..=last]
}
