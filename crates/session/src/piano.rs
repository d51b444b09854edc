//! Keys played by hand: they sound, and in edit mode they are written into the grid.

use std::time::Duration;

use keyon_bank::FULL_VOLUME;
use keyon_project::presets::PRESETS;
use keyon_project::{Key, NOTE_COLUMNS, Note, Project, SongTime};

use crate::audio::KeySource;
use crate::audio::live::Keystroke;
use crate::edit::CellField;
use crate::edit::library::CONSOLE_PRESETS;
use crate::platform::midi::MidiKey;
use crate::workspace::Workspace;
use crate::{Request, Session};

/// How long a click holds its key.
const CLICKED_KEY_SECONDS: f64 = 0.6;
const PREVIEW_SECONDS: f64 = 0.3;

/// The state of the keys that are played by hand.
#[derive(Default)]
pub struct Piano {
    /// The preset that the keys play in place of the current instrument, as an index into [`Session::presets`].
    pub tried_preset: Option<usize>,
    /// When the key of a click comes up, on the window's clock.
    click_ends_seconds: Option<f64>,
    /// The first key of the chord that is being typed, until any key comes up.
    chord_key: Option<KeySource>,
    /// The keys whose releases are recorded as key-offs.
    recorded_keys: Vec<RecordedKey>,
    /// The keys that have been pressed, and may still be down.
    pressed: Vec<Keystroke>,
}

#[derive(Clone, Copy)]
struct RecordedKey {
    source: KeySource,
    column: usize,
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

    /// Gives the current instrument the sound of the preset that is being tried.
    pub fn try_preset_on_instrument(&mut self) {
        let presets = self.presets();
        if let Some(name) = self.tried_preset().and_then(|index| presets.instruments.keys().nth(index)) {
            self.editor.try_preset(presets, name);
        }
    }

    /// Plays a key briefly, as on a click. Without a key it plays a kit's first, or the C of the piano's octave.
    pub fn click_key(&mut self, key: Option<Key>) {
        let first_drum = self.editor.current_kit().and_then(|kit| kit.keys().next());
        let Some(key) = key.or(first_drum).or(self.editor.piano_key(0)) else { return };
        self.sound_key(Keystroke { source: KeySource::Pointer, key, volume: FULL_VOLUME }, false);
        self.release_clicks_after(CLICKED_KEY_SECONDS);
    }

    /// Presses a key of the on-screen piano, which comes up by itself.
    pub fn tap_key(&mut self, key: Key) {
        self.release_key(KeySource::Pointer);
        self.press_key(KeySource::Pointer, key, None);
        self.release_clicks_after(PREVIEW_SECONDS);
    }

    /// Plays keys briefly, as the piano roll would draw them.
    pub fn preview_keys(&mut self, keys: &[Key]) {
        self.release_previews();
        let project = self.editor.project();
        let kit = self.editor.channel_kit().and_then(|name| project.instruments.get_index_of(name));
        for (index, &key) in keys.iter().enumerate().take(NOTE_COLUMNS) {
            let stroke = Keystroke { source: KeySource::Preview(index), key, volume: self.editor.roll.volume };
            self.live.press(stroke, &self.editor, project, kit.unwrap_or(self.editor.instrument));
        }
        self.release_clicks_after(PREVIEW_SECONDS);
    }

    fn release_clicks_after(&mut self, seconds: f64) {
        self.piano.click_ends_seconds = Some(self.window.now_seconds + seconds);
        self.request(Request::FrameAfter(Duration::from_secs_f64(seconds)));
    }

    fn release_previews(&mut self) {
        for index in 0..NOTE_COLUMNS {
            self.live.release(KeySource::Preview(index));
        }
    }

    pub(crate) fn release_clicked_key(&mut self) {
        if self.piano.click_ends_seconds.is_some_and(|end| end <= self.window.now_seconds) {
            self.piano.click_ends_seconds = None;
            self.live.release(KeySource::Pointer);
            self.release_previews();
        }
    }

    /// Sounds a key, and writes it in edit mode. `volume` is a MIDI key's velocity.
    pub fn press_key(&mut self, source: KeySource, key: Key, volume: Option<u8>) {
        let stroke = Keystroke { source, key, volume: volume.unwrap_or(FULL_VOLUME) };
        self.piano.pressed.retain(|earlier| earlier.source != source);
        self.piano.pressed.push(stroke);
        self.sound_key(stroke, self.editor.is_editing);

        let is_on_notes = self.editor.roll.has_focus
            || self.editor.cursor.caret.field == CellField::Note
            || matches!(source, KeySource::Midi(_) | KeySource::Pointer);
        if !self.editor.is_editing || !is_on_notes || self.window.is_dialog_open {
            return;
        }
        if self.is_recording() {
            self.record_key(source, key, volume);
            return;
        }

        let joins_chord = self.options.chords
            && self.piano.chord_key.is_some_and(|first| first != source && self.live.is_held(first));
        if !joins_chord {
            self.piano.chord_key = Some(source);
        }
        self.editor.enter_key(key, volume, joins_chord);
    }

    /// The keys that are held by hand, and those that the cursor's channel is playing.
    pub fn lit_keys(&self) -> Vec<Key> {
        let held = self.piano.pressed.iter().filter(|stroke| self.live.is_held(stroke.source));
        let mut keys: Vec<Key> = held.map(|stroke| stroke.key).collect();

        if let Some(time) = self.transport.time {
            let notes = self.editor.notes();
            let tick = notes.clock.tick_of_played(time);
            for note in notes.near(&(tick..tick)).iter().filter(|note| note.ticks.contains(&tick)) {
                if note.shown_ticks(&notes.clock, self.editor.project()).contains(&tick) {
                    keys.push(note.key);
                }
            }
        }
        keys
    }

    /// Records a key in the first column, from the cursor's on, in which no other key is held.
    fn record_key(&mut self, source: KeySource, key: Key, volume: Option<u8>) {
        let has_chords = self.options.chords && !self.editor.is_for_console();
        let held = &mut self.piano.recorded_keys;
        held.retain(|other| has_chords && other.source != source && self.live.is_held(other.source));

        let mut column = self.editor.cursor.column;
        while held.iter().any(|other| other.column == column) {
            column += 1;
        }
        if column < NOTE_COLUMNS {
            held.push(RecordedKey { source, column });
        }
        self.record_note(Note::On(key), volume, column);
    }

    pub fn release_key(&mut self, source: KeySource) {
        self.live.release(source);
        self.piano.chord_key = None;

        let Some(released) = self.piano.recorded_keys.extract_if(.., |key| key.source == source).next() else { return };
        // In a further column, no next note would come to end this one.
        let needs_key_off = self.options.record_key_offs || released.column > self.editor.cursor.column;
        if needs_key_off && self.is_recording() && self.editor.current_kit().is_none() {
            self.record_note(Note::Off, None, released.column);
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
        } else if self.is_recording() {
            self.record_note(note, volume, self.editor.cursor.column);
        } else {
            self.editor.enter_note(note, volume);
        }
    }

    /// Writes a note where the song is heard. Until its start has been heard, that is at the cursor.
    fn record_note(&mut self, note: Note, volume: Option<u8>, column: usize) {
        let cursor = self.editor.cursor;
        let tick_in_position = self.editor.song().channel_clock(cursor.channel, cursor.position).start(cursor.row);
        let time = self.transport.time.unwrap_or(SongTime { position: cursor.position, tick_in_position });
        self.editor.record(note, volume, column, time, self.options.quantise);
    }

    fn sound_key(&mut self, stroke: Keystroke, is_written: bool) {
        if self.workspace == Workspace::Sounds {
            self.live.press_sound(stroke, &self.editor);
            return;
        }
        // A key that writes a note must sound as that note will.

        match self.tried_preset() {
            Some(preset) if !is_written => self.live.press(stroke, &self.editor, self.presets(), preset),
            _ => self.live.press(stroke, &self.editor, self.editor.project(), self.editor.instrument),
        }
    }
}
