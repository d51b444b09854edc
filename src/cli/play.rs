use std::thread::sleep;
use std::time::Duration;

use keyon_bank::Pass;
use keyon_engine::authoring::IntoBank;

use super::Chosen;
use crate::platform::desktop::device::{DeviceChoice, Output};
use keyon_formats::Failure;
use keyon_formats::export::{first_records, play_first};
use keyon_formats::import::{Choice, Source};

/// Nobody plays along here, so a long buffer costs nothing and survives a busy machine.
const BUFFER_FRAMES: u32 = 4096;
const POLL: Duration = Duration::from_millis(50);
/// In a row. A program that was suspended looks stalled for a moment.
const MOST_FAILED_POLLS: u32 = 10;

pub fn run(arguments: &Chosen) -> Result<(), Failure> {
    let in_file = |cause: String| Failure::in_file(&arguments.file, cause);
    let data = Source::open(&arguments.file)?.compile(arguments.choice_or(Choice::First))?.bank;
    let song = first_records(&data).into_owned();
    let (name, (seconds, loop_seconds)) = (&song.name, Pass::new(&song).seconds(&song));
    let bank = data.into_bank().map_err(|error| in_file(error.to_string()))?;
    let choice = DeviceChoice { buffer_frames: BUFFER_FRAMES, ..DeviceChoice::default() };
    let (output, mut handle) = Output::open(&choice, |rate_hz| keyon_engine::open(&bank, rate_hz))
        .map_err(|cause| in_file(format!("cannot be played: {cause}")))?;
    play_first(&mut handle, &bank, 0).map_err(|error| in_file(error.to_string()))?;
    eprintln!("playing `{name}`, {seconds:.1} s{}", if loop_seconds.is_some() { ", looping until Ctrl+C" } else { "" });

    let mut failed_polls = 0;
    while !handle.is_silent() {
        failed_polls = if output.has_failed() { failed_polls + 1 } else { 0 };
        if failed_polls == MOST_FAILED_POLLS {
            return Err(in_file("the sound device was lost".into()));
        }
        sleep(POLL);
    }
    // The last frames are still in the device's two buffers.
    sleep(output.latency() + 2 * BUFFER_FRAMES * Duration::from_secs(1) / output.rate_hz);
    Ok(())
}
