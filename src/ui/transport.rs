//! Playing the song, following it, and playing keys into it.

use std::time::Duration;

use keyon_bank::{FULL_VOLUME, Tick};

use super::App;
use super::app::Workspace;
use crate::platform::desktop::midi::MidiNote;
use keyon_project::compile::CellAddress;
use keyon_project::{Key, Note};
use keyon_session::audio::Extent;
use keyon_session::audio::KeySource;
use keyon_session::edit::{Field, Moment, Selection};

pub const CANNOT_PLAY: &str = "Cannot play";
const AUDITION_SECONDS: f64 = 0.6;

enum Interrupted {
    Grid(CellAddress, Extent),
    Stage { song: String, seconds: f64 },
}

#[derive(Default)]
pub struct Transport {
    /// What is being heard.
    pub tick: Option<Tick>,
    pub moment: Option<Moment>,
    /// Kept while the device is away.
    interrupted: Option<Interrupted>,
    /// On egui's clock.
    audition_ends: Option<f64>,
    /// Whose release is recorded as a key-off.
    recorded_finger: Option<KeySource>,
}

impl Transport {
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.is_some()
    }
}

impl App {
    pub fn cursor_spot(&self) -> CellAddress {
        let cursor = self.editor.cursor;
        CellAddress { position: cursor.position, channel: cursor.channel, row: cursor.row }
    }

    /// If not, it says why.
    pub fn can_play(&mut self) -> bool {
        let cause = self.devices.output.as_ref().err().filter(|_| !self.live.is_connected());
        cause.map(|cause| self.editor.notify_error(format!("{CANNOT_PLAY}: {cause}"))).is_none()
    }

    pub fn stop(&mut self) {
        self.transport.interrupted = None;
        self.live.stop();
    }

    pub fn silence(&mut self) {
        self.transport.interrupted = None;
        self.live.silence();
        self.sounds.audition.forget_playing();
    }

    fn play(&mut self, from: CellAddress, extent: Extent) {
        self.sync_sound();
        if !self.can_play() {
            return;
        }
        if self.workspace == Workspace::Stage {
            return self.stage_song(&self.editor.song_name().to_string());
        }
        if self.settings.follow {
            self.editor.selection = Selection::None;
        }
        (self.transport.tick, self.transport.moment) = (None, None);
        self.live.play(from, extent);
    }

    pub fn is_playing(&self) -> bool {
        self.live.extent().is_some_and(|extent| !matches!(extent, Extent::Row(_)))
    }

    pub fn is_following(&self) -> bool {
        self.settings.follow && self.is_playing()
    }

    pub fn is_recording(&self) -> bool {
        self.editor.is_editing && self.is_following()
    }

    pub fn play_or_stop(&mut self) {
        if self.is_playing() || self.transport.is_interrupted() {
            self.stop()
        } else {
            self.play(CellAddress { row: 0, ..self.cursor_spot() }, Extent::Song)
        }
    }

    pub fn play_from_start(&mut self) {
        self.play(CellAddress::default(), Extent::Song);
    }

    pub fn play_from_cursor(&mut self) {
        self.play(self.cursor_spot(), Extent::Song);
    }

    /// The selected positions, or the cursor's.
    pub fn play_loop(&mut self) {
        let positions = self.editor.order_block().positions;
        self.play(CellAddress { position: positions.start, ..CellAddress::default() }, Extent::Loop(positions));
    }

    pub fn play_row(&mut self) {
        self.play(self.cursor_spot(), Extent::Row(self.cursor_spot()));
        self.editor.move_rows(1);
    }

    /// After the user has picked a position: where the cursor follows the song, the song must go there.
    pub fn take_playback_along(&mut self) {
        let position = self.editor.cursor.position;
        match self.live.extent().filter(|_| self.is_following()).cloned() {
            Some(Extent::Loop(looped)) if !looped.contains(&position) => self.play_loop(),
            Some(extent) => self.play(CellAddress { position, ..CellAddress::default() }, extent),
            None => {}
        }
    }

    pub fn move_positions(&mut self, positions: isize) {
        self.editor.move_positions(positions);
        self.take_playback_along();
    }

    fn spot_at(&self, moment: Moment) -> CellAddress {
        let (song, channel) = (self.editor.song(), self.editor.cursor.channel);
        let position = moment.position.min(song.positions.len() - 1);
        CellAddress { position, channel, row: song.channel_clock(channel, position).row_at(moment.tick_in_position) }
    }

    pub fn remember_playback(&mut self) {
        if let (Some(moment), Some(extent)) = (self.transport.moment, self.live.extent()) {
            self.transport.interrupted = Some(Interrupted::Grid(self.spot_at(moment), extent.clone()));
        } else if let Some((song, seconds)) = self.staged_position() {
            self.transport.interrupted = Some(Interrupted::Stage { song, seconds });
        }
    }

    pub fn resume_playback(&mut self) {
        match self.transport.interrupted.take() {
            Some(Interrupted::Grid(spot, extent)) => self.play(spot, extent),
            Some(Interrupted::Stage { song, seconds }) if self.workspace == Workspace::Stage => {
                self.sync_sound();
                self.stage_song(&song);
                self.seek_stage(seconds);
            }
            _ => {}
        }
    }

    /// The cursor stays behind while the user is selecting or has a menu open.
    pub fn follow_playback(&mut self) {
        self.transport.tick = self.live.heard_tick(self.devices.latency());
        self.transport.moment =
            self.transport.tick.zip(self.live.playable.as_ref()).map(|(tick, song)| song.moment(tick));
        let is_free = self.editor.selection == Selection::None && self.dialog.is_none() && !self.ctx.any_popup_open();
        if let Some(moment) = self.transport.moment.filter(|_| is_free && self.is_following()) {
            self.editor.go_to(self.spot_at(moment));
        }
        if self.transport.audition_ends.take_if(|end| *end <= self.ctx.input(|input| input.time)).is_some() {
            self.live.release(KeySource::Pointer);
        }
    }

    /// Plays a key briefly, as on a click. Without one it is the C of the piano's octave.
    pub fn audition(&mut self, key: Option<Key>) {
        if let Some(key) = key.or(self.editor.piano_key(0)) {
            self.sound_key(KeySource::Pointer, key, FULL_VOLUME);
            self.transport.audition_ends = Some(self.ctx.input(|input| input.time) + AUDITION_SECONDS);
            self.ctx.request_repaint_after(Duration::from_secs_f64(AUDITION_SECONDS));
        }
    }

    fn sound_key(&mut self, finger: KeySource, key: Key, volume: u8) {
        if self.workspace == Workspace::Sounds {
            return self.live.press_sound(finger, key, volume, &self.editor);
        }
        let preset = self.tried_preset().filter(|_| finger == KeySource::Pointer || !self.editor.is_editing);
        let (source, instrument) =
            preset.map_or((self.editor.project(), self.editor.instrument), |index| (self.presets(), index));
        self.live.press(finger, key, volume, &self.editor, source, instrument);
    }

    /// `volume` is a MIDI key's velocity.
    pub fn press_key(&mut self, finger: KeySource, key: Key, volume: Option<u8>) {
        self.sound_key(finger, key, volume.unwrap_or(FULL_VOLUME));
        let is_on_notes = self.editor.cursor.column.field == Field::Note || matches!(finger, KeySource::Midi(_));
        if self.editor.is_editing && is_on_notes && self.dialog.is_none() {
            self.write_note(Note::On(key), volume);
            self.transport.recorded_finger = self.is_recording().then_some(finger);
        }
    }

    pub fn release_key(&mut self, finger: KeySource) {
        self.live.release(finger);
        let was_recorded = self.transport.recorded_finger.take_if(|recorded| *recorded == finger).is_some();
        if was_recorded && self.settings.record_key_offs && self.is_recording() {
            self.write_note(Note::Off, None);
        }
    }

    pub fn write_note(&mut self, note: Note, volume: Option<u8>) {
        match self.transport.moment.filter(|_| self.is_recording()) {
            _ if !self.editor.is_editing => self.editor.notify("Turn on edit mode to write into the grid"),
            Some(moment) => self.editor.record(note, volume, moment, self.settings.quantise),
            None => self.editor.enter_note(note, volume),
        }
    }

    pub fn take_midi(&mut self) {
        let notes: Vec<_> = self.devices.midi_notes.iter().flat_map(|notes| notes.try_iter()).collect();
        for note in notes {
            match note {
                MidiNote::Down { key, volume } => self.press_key(KeySource::Midi(key), key, Some(volume)),
                MidiNote::Up { key } => self.release_key(KeySource::Midi(key)),
            }
        }
    }
}
