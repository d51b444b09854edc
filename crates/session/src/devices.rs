//! Keeps the sound device and the MIDI keyboard connected.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::Request;
use crate::Session;
use crate::platform::midi::MidiKey;
use crate::platform::sound::{DeviceError, SoundOutput};
use crate::stage::Stage;

const RETRY: Duration = Duration::from_millis(1500);
/// The time between attempts while a song waits to go on.
const URGENT_RETRY: Duration = Duration::from_millis(500);
/// The rate that plots are drawn for while there is no device.
const USUAL_RATE_HZ: u32 = 48_000;
const CANNOT_PLAY: &str = "Cannot play";

/// The devices that are in use.
pub struct Devices {
    /// The stream that plays, or why there is no sound.
    pub output: Result<Box<dyn SoundOutput>, DeviceError>,
    pub midi_keys: Option<Receiver<MidiKey>>,
    /// When to try the sound device again, on the window's clock.
    next_attempt_seconds: Option<f64>,
}

impl Default for Devices {
    fn default() -> Self {
        Self { output: Err(DeviceError::Closed), midi_keys: None, next_attempt_seconds: None }
    }
}

impl Devices {
    pub fn rate_hz(&self) -> u32 {
        self.output.as_ref().map_or(USUAL_RATE_HZ, |output| output.rate_hz())
    }

    pub(crate) fn latency(&self) -> Duration {
        self.output.as_ref().map_or(Duration::ZERO, |output| output.latency())
    }
}

impl Session {
    /// Opens the chosen sound device anew. A song that was playing goes on from its row.
    pub fn connect_output(&mut self) {
        self.remember_playback();
        self.stage = Stage::default();
        // Some devices can be open only once, so the old stream closes first.
        self.devices.output = Err(DeviceError::Closed);

        match self.platform.sound.open(&self.options.output) {
            Ok(device) => {
                self.devices.output = Ok(device.output);
                self.devices.next_attempt_seconds = None;
                self.live.set_link(Some(device.link));
                self.editor.notice.take_if(|notice| notice.text.starts_with(CANNOT_PLAY));
                self.resume_playback();
            }
            Err(error) => {
                let retry = if self.transport.is_interrupted() { URGENT_RETRY } else { RETRY };
                self.devices.output = Err(error);
                self.devices.next_attempt_seconds = Some(self.window.now_seconds + retry.as_secs_f64());
                self.live.set_link(None);
            }
        }
    }

    /// Opens the device again if it has failed, or if the next attempt is due.
    pub(crate) fn watch_output(&mut self) {
        let has_failed = self.devices.output.as_ref().is_ok_and(|output| output.has_failed());
        let is_due = self.devices.next_attempt_seconds.is_some_and(|due| due <= self.window.now_seconds);
        if has_failed || is_due {
            self.connect_output();
        }
        // Only a waiting song needs frames for this. Any other sound starts with a frame of its own.
        if self.transport.is_interrupted() {
            self.request(Request::FrameAfter(URGENT_RETRY / 2));
        }
    }

    /// Whether there is a device to play on. If not, the status line says why.
    pub fn can_play(&mut self) -> bool {
        if let Err(error) = &self.devices.output
            && !self.live.engine.is_connected()
        {
            self.editor.notify_error(format!("{CANNOT_PLAY}: {error}"));
            return false;
        }
        true
    }

    /// Connects to the chosen MIDI keyboard, or to none.
    pub fn connect_midi(&mut self) {
        self.platform.midi.disconnect();
        self.devices.midi_keys = None;
        let Some(name) = &self.options.midi_input else { return };

        let (sender, receiver) = mpsc::channel();
        match self.platform.midi.connect(name, sender) {
            Ok(()) => self.devices.midi_keys = Some(receiver),
            Err(error) => self.editor.notify_error(format!("No MIDI input: {error}")),
        }
    }
}
