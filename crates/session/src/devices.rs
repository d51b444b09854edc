//! Keeps the sound device and the MIDI keyboard connected.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::Request;
use crate::Session;
use crate::platform::midi::{MidiInputError, MidiKey, find_port};
use crate::platform::sound::{DeviceError, SoundOutput};

const RETRY: Duration = Duration::from_millis(1500);
/// The time between attempts while a song waits to go on.
const URGENT_RETRY: Duration = Duration::from_millis(500);
/// The time between looks at which MIDI keyboards are plugged in.
const MIDI_POLL: Duration = Duration::from_secs(1);
/// The rate that plots are drawn for while there is no device.
const USUAL_RATE_HZ: u32 = 48_000;
const CANNOT_PLAY: &str = "Cannot play";
const NO_MIDI: &str = "No MIDI input";

/// The devices that are in use.
pub struct Devices {
    /// The stream that plays, or why there is no sound.
    pub output: Result<Box<dyn SoundOutput>, DeviceError>,
    pub midi_keys: Option<Receiver<MidiKey>>,
    /// When to try the sound device again, on the window's clock.
    next_attempt_seconds: Option<f64>,
    /// The port that was last found for the chosen keyboard, as the system names it now.
    midi_port: Option<String>,
    /// When to look for the chosen keyboard again, on the window's clock.
    next_midi_look_seconds: Option<f64>,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            output: Err(DeviceError::Closed),
            midi_keys: None,
            next_attempt_seconds: None,
            midi_port: None,
            next_midi_look_seconds: None,
        }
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
        // Some devices can be open only once, so the old stream closes first.
        self.devices.output = Err(DeviceError::Closed);

        match self.platform.sound.open(&self.options.output) {
            Ok(device) => {
                self.devices.output = Ok(device.output);
                self.devices.next_attempt_seconds = None;
                self.live.set_link(Some(device.link));
                self.editor.notice.take_if(|notice| notice.text.starts_with(CANNOT_PLAY));
                self.restore_stage();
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
        self.devices.midi_port = None;
        self.devices.next_midi_look_seconds = None;
        let Some(chosen) = self.options.midi_input.clone() else { return };

        let outcome = self.look_for_keyboard(&chosen).and_then(|port| {
            self.devices.midi_port.clone_from(&port);
            let (sender, receiver) = mpsc::channel();
            self.platform.midi.connect(&port.ok_or(MidiInputError::NotPluggedIn(chosen))?, sender)?;
            Ok(receiver)
        });
        match outcome {
            Ok(receiver) => {
                self.devices.midi_keys = Some(receiver);
                self.editor.notice.take_if(|notice| notice.text.starts_with(NO_MIDI));
            }
            Err(error) => self.editor.notify_error(format!("{NO_MIDI}: {error}")),
        }
    }

    /// Connects anew when the chosen keyboard has been unplugged or plugged in. The systems tell nobody of that.
    pub(crate) fn watch_midi(&mut self) {
        let Some(due) = self.devices.next_midi_look_seconds else { return };
        if due <= self.window.now_seconds
            && let Some(chosen) = self.options.midi_input.clone()
            && self.look_for_keyboard(&chosen).is_ok_and(|port| port != self.devices.midi_port)
        {
            // The keys that were down will never come up.
            self.live.release_all();
            self.connect_midi();
        }
        self.request(Request::FrameAfter(MIDI_POLL));
    }

    /// The port of the chosen keyboard, if it is plugged in. It plans the next look, unless the system has no MIDI.
    fn look_for_keyboard(&mut self, chosen: &str) -> Result<Option<String>, MidiInputError> {
        self.devices.next_midi_look_seconds = None;
        let ports = self.platform.midi.names()?;
        self.devices.next_midi_look_seconds = Some(self.window.now_seconds + MIDI_POLL.as_secs_f64());
        Ok(find_port(&ports, chosen).cloned())
    }
}
