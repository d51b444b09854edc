//! `keyon play`: plays a song or a sound on the sound device, with no window.

use std::thread::sleep;
use std::time::Duration;

use keyon_bank::{Pass, Song};
use keyon_engine::authoring::IntoBank;
use keyon_formats::Error;
use keyon_formats::export::{Direction, first_records, play_first};
use keyon_session::platform::sound::{DeviceChoice, SoundOutput};

use super::error::CliError;
use super::input::InputArguments;
use crate::platform::desktop::sound::Output;

/// Nobody plays along here, so a long buffer costs nothing and survives a busy machine.
const BUFFER_FRAMES: u32 = 4096;
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The device is lost after this many polls fail in a row. A program that was suspended looks stalled for a moment.
const MOST_FAILED_POLLS: u32 = 10;

pub fn run(input: &InputArguments, direction: &Direction) -> Result<(), CliError> {
    let path = &input.file;
    let unplayable = |source| Error::Unplayable { path: path.clone(), source };

    let mut data = input.compile_one()?;
    direction.prepare(&mut data).map_err(|source| Error::Export { path: path.clone(), source })?;
    let announcement = announce(&first_records(&data));
    let bank = data.into_bank().map_err(unplayable)?;

    let device = DeviceChoice { buffer_frames: BUFFER_FRAMES, ..DeviceChoice::default() };
    // The song is set up before the device takes its first frames.
    let start = |rate_hz| {
        let (mut handle, renderer) = keyon_engine::open(&bank, rate_hz)?;
        play_first(&mut handle, &bank, 0)?;
        direction.set_layers(&mut handle)?;
        Ok((handle, renderer))
    };
    let (output, mut handle) =
        Output::open(&device, start).map_err(|source| CliError::OpenDevice { path: path.clone(), source })?;
    eprintln!("{announcement}");

    let mut changes = direction.changes_to_come();
    let mut failed_polls = 0;
    while !handle.is_silent() {
        let seconds = handle.frames_rendered() as f64 / f64::from(output.rate_hz());
        while let Some(change) = changes.pop_if(|change| change.seconds <= seconds) {
            change.ask(&mut handle);
        }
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
