//! The editor's sound device and MIDI keyboard.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use keyon_engine::Bank;
use keyon_engine::authoring::Studio;
use midir::MidiInputConnection;

use super::App;
use super::transport::CANNOT_PLAY;
use crate::platform::desktop::device::Output;
use crate::platform::desktop::midi::{self, MidiNote};

const RETRY: Duration = Duration::from_millis(1500);
/// While a song waits to go on.
const URGENT_RETRY: Duration = Duration::from_millis(500);
/// For drawing while there is no device.
const USUAL_RATE_HZ: u32 = 48_000;

pub struct Devices {
    /// Or why there is no sound.
    pub output: Result<Output, String>,
    /// Set while a device is awaited.
    next_attempt: Option<Instant>,
    midi_connection: Option<MidiInputConnection<()>>,
    pub midi_notes: Option<Receiver<MidiNote>>,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            output: Err("no sound device is open".into()),
            next_attempt: None,
            midi_connection: None,
            midi_notes: None,
        }
    }
}

impl Devices {
    pub fn rate_hz(&self) -> u32 {
        self.output.as_ref().map_or(USUAL_RATE_HZ, |output| output.rate_hz)
    }

    pub fn latency(&self) -> Duration {
        self.output.as_ref().map_or(Duration::ZERO, Output::latency)
    }
}

impl App {
    /// A song that was playing goes on from its row.
    pub fn connect_output(&mut self) {
        self.remember_playback();
        // Some devices can be open only once.
        self.devices.output = Devices::default().output;
        let opened = Output::open(&self.settings.output, |rate_hz| Studio::open(&Bank::default(), rate_hz));
        let mut studio = None;
        self.devices.output = opened.map(|(output, opened)| {
            studio = Some(opened);
            output
        });
        self.live.connect(studio);
        self.stage = Default::default();
        let retry = if self.transport.is_interrupted() { URGENT_RETRY } else { RETRY };
        self.devices.next_attempt = self.devices.output.is_err().then(|| Instant::now() + retry);
        if self.devices.output.is_ok() {
            self.editor.notice.take_if(|notice| notice.text.starts_with(CANNOT_PLAY));
            self.resume_playback();
        }
    }

    pub fn watch_devices(&mut self) {
        let has_failed = self.devices.output.as_ref().is_ok_and(Output::has_failed);
        if has_failed || self.devices.next_attempt.is_some_and(|due| due <= Instant::now()) {
            self.connect_output();
        }
        // Any other sound starts with a frame of its own.
        if self.transport.is_interrupted() {
            self.ctx.request_repaint_after(URGENT_RETRY / 2);
        }
    }

    pub fn connect_midi(&mut self) {
        (self.devices.midi_connection, self.devices.midi_notes) = (None, None);
        let Some(name) = &self.settings.midi_input else { return };
        let ((sender, notes), ctx) = (mpsc::channel(), self.ctx.clone());
        match midi::connect(name, sender, move || ctx.request_repaint()) {
            Ok(connection) => (self.devices.midi_connection, self.devices.midi_notes) = (Some(connection), Some(notes)),
            Err(cause) => self.editor.notify_error(format!("No MIDI input: {cause}")),
        }
    }
}
