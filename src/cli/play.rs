//! `keyon play`: plays a song or a sound on the sound device, with no window.

use std::thread::sleep;
use std::time::Duration;

use keyon_bank::{Pass, Song};
use keyon_engine::authoring::IntoBank;
use keyon_formats::Error;
use keyon_formats::export::{first_records, play_first};
use keyon_session::platform::sound::{DeviceChoice, SoundOutput};

use super::error::CliError;
use super::input::InputArguments;
use crate::platform::desktop::sound::Output;

/// Nobody plays along here, so a long buffer costs nothing and survives a busy machine.
const BUFFER_FRAMES: u32 = 4096;
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The device is lost after this many polls fail in a row. A program that was suspended looks stalled for a moment.
const MOST_FAILED_POLLS: u32 = 10;

pub fn run(input: &InputArguments) -> Result<(), CliError> {
    let path = &input.file;
    let unplayable = |source| Error::Unplayable { path: path.clone(), source };

    let data = input.compile_one()?;
    let announcement = announce(&first_records(&data));
    let bank = data.into_bank().map_err(unplayable)?;

    let device = DeviceChoice { buffer_frames: BUFFER_FRAMES, ..DeviceChoice::default() };
    let (output, mut handle) = Output::open(&device, |rate_hz| keyon_engine::open(&bank, rate_hz))
        .map_err(|source| CliError::OpenDevice { path: path.clone(), source })?;
    play_first(&mut handle, &bank, 0).map_err(unplayable)?;
    eprintln!("{announcement}");

    let mut failed_polls = 0;
    while !handle.is_silent() {
        failed_polls = if output.has_failed() { failed_polls + 1 } else { 0 };
        if failed_polls == MOST_FAILED_POLLS {
            return Err(CliError::DeviceLost { path: path.clone() });
        }
        sleep(POLL_INTERVAL);
    }

    // The last frames are still in the device's two buffers.
    let buffered = 2 * BUFFER_FRAMES * Duration::from_secs(1) / output.rate_hz();
    sleep(output.latency() + buffered);
    Ok(())
}

fn announce(song: &Song) -> String {
    let seconds = Pass::new(song).duration(song);
    let looping = if seconds.loop_length.is_some() { ", looping until Ctrl+C" } else { "" };
    format!("playing `{}`, {:.1} s{looping}", song.name, seconds.length)
}
