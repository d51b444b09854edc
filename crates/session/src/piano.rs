//! Keys played by hand: they sound, and in edit mode they are written into the grid.

use std::time::Duration;

use keyon_bank::FULL_VOLUME;
use keyon_project::presets::PRESETS;
use keyon_project::{Key, Note, Project};

use crate::Request;
use crate::Session;
use crate::audio::KeySource;
use crate::audio::live::Keystroke;
use crate::edit::CellField;
use crate::edit::library::CONSOLE_PRESETS;
use crate::platform::midi::MidiKey;
use crate::workspace::Workspace;

/// How long a click holds its key.
const CLICKED_KEY_SECONDS: f64 = 0.6;

/// The state of the keys that are played by hand.
#[derive(Default)]
pub struct Piano {
    /// The preset that the keys play in place of the current instrument, as an index into [`Session::presets`].
    pub tried_preset: Option<usize>,
    /// When the key of a click comes up, on the window's clock.
    click_ends_seconds: Option<f64>,
    /// The key whose release is recorded as a key-off.
    recorded_key: Option<KeySource>,
}

impl Session {
    /// The built-in instruments that the current song can play.
    pub fn presets(&self) -> &'static Project {
        if self.editor.is_for_console() { &CONSOLE_PRESETS } else { &PRESETS }
    }

    /// The preset that is being tried, if the current song can play it.
    pub fn tried_preset(&self) -> Option<usize> {
        self.piano.tried_preset.filter(|&index| index < self.presets().instruments.len())
    }

    pub fn add_tried_preset(&mut self) {
        let presets = self.presets();
        let name = self.tried_preset().and_then(|index| presets.instruments.keys().nth(index));
        self.editor.import_instruments(presets, name);
    }

    /// Plays a key briefly, as on a click. Without a key it plays the C of the piano's octave.
    pub fn click_key(&mut self, key: Option<Key>) {
        let Some(key) = key.or(self.editor.piano_key(0)) else { return };
        self.sound_key(Keystroke { source: KeySource::Pointer, key, volume: FULL_VOLUME });
        self.piano.click_ends_seconds = Some(self.window.now_seconds + CLICKED_KEY_SECONDS);
        self.request(Request::FrameAfter(Duration::from_secs_f64(CLICKED_KEY_SECONDS)));
    }

    pub(crate) fn release_clicked_key(&mut self) {
        if self.piano.click_ends_seconds.is_some_and(|end| end <= self.window.now_seconds) {
            self.piano.click_ends_seconds = None;
            self.live.release(KeySource::Pointer);
        }
    }

    /// Sounds a key, and writes it in edit mode. `volume` is a MIDI key's velocity.
    pub fn press_key(&mut self, source: KeySource, key: Key, volume: Option<u8>) {
        self.sound_key(Keystroke { source, key, volume: volume.unwrap_or(FULL_VOLUME) });

        let is_on_notes = self.editor.cursor.column.field == CellField::Note || matches!(source, KeySource::Midi(_));
        if self.editor.is_editing && is_on_notes && !self.window.is_dialog_open {
            self.write_note(Note::On(key), volume);
            self.piano.recorded_key = self.is_recording().then_some(source);
        }
    }

    pub fn release_key(&mut self, source: KeySource) {
        self.live.release(source);

        if self.piano.recorded_key == Some(source) {
            self.piano.recorded_key = None;
            if self.options.record_key_offs && self.is_recording() {
                self.write_note(Note::Off, None);
            }
        }
    }

    /// Plays the keys that the MIDI keyboard has sent since the last call.
    pub fn take_midi_keys(&mut self) {
        let Some(receiver) = &self.devices.midi_keys else { return };
        let arrived: Vec<_> = receiver.try_iter().collect();
        for midi_key in arrived {
            match midi_key {
                MidiKey::Down { key, volume } => self.press_key(KeySource::Midi(key), key, Some(volume)),
                MidiKey::Up { key } => self.release_key(KeySource::Midi(key)),
            }
        }
    }

    /// Writes a note where the song is heard while recording, and otherwise at the cursor.
    pub(crate) fn write_note(&mut self, note: Note, volume: Option<u8>) {
        if !self.editor.is_editing {
            self.editor.notify("Turn on edit mode to write into the grid");
        } else if let Some(time) = self.transport.time
            && self.is_recording()
        {
            self.editor.record(note, volume, time, self.options.quantise);
        } else {
            self.editor.enter_note(note, volume);
        }
    }

    fn sound_key(&mut self, stroke: Keystroke) {
        if self.workspace == Workspace::Sounds {
            self.live.press_sound(stroke, &self.editor);
            return;
        }
        // A key that writes a note must sound as that note will.
        let may_try_preset = stroke.source == KeySource::Pointer || !self.editor.is_editing;
        match self.tried_preset() {
            Some(preset) if may_try_preset => self.live.press(stroke, &self.editor, self.presets(), preset),
            _ => self.live.press(stroke, &self.editor, self.editor.project(), self.editor.instrument),
        }
    }
}
