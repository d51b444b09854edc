//! Starts and stops the song, and follows it with the cursor.

use keyon_bank::Tick;
use keyon_project::{CellAddress, Row, SongTime};

use crate::Session;
use crate::audio::Extent;
use crate::edit::Selection;
use crate::stage::music::SavedMusic;
use crate::workspace::Workspace;

/// Where the song is.
#[derive(Default)]
pub struct Transport {
    /// The tick that is being heard, while the song plays.
    pub tick: Option<Tick>,
    /// The same place, as a position and a time in it.
    pub time: Option<SongTime>,
    interrupted: Option<Interrupted>,
}

/// What was playing when the sound device went away.
enum Interrupted {
    Grid { from: CellAddress, extent: Extent },
    Stage(Box<SavedMusic>),
}

impl Transport {
    /// Whether a song waits for a sound device, to go on.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.is_some()
    }
}

impl Session {
    pub fn cursor_address(&self) -> CellAddress {
        self.editor.cursor.cell_address()
    }

    /// The tick that is being heard, or else that of the cursor's row.
    pub fn current_tick(&self) -> Tick {
        match (self.transport.tick, &self.live.playable) {
            (Some(heard), _) => heard,
            (None, Some(playable)) => playable.timeline.row_ticks(self.cursor_address()).start,
            (None, None) => Tick::ZERO,
        }
    }

    /// Whether the song plays. A single row does not count.
    pub fn is_playing(&self) -> bool {
        matches!(self.live.extent(), Some(Extent::Song | Extent::Loop(_)))
    }

    pub(crate) fn is_looping(&self) -> bool {
        matches!(self.live.extent(), Some(Extent::Loop(_)))
    }

    /// Whether the cursor moves with the playing song.
    pub fn is_following(&self) -> bool {
        self.options.follow && self.is_playing()
    }

    /// Whether keys are written where the song is heard.
    pub fn is_recording(&self) -> bool {
        self.editor.is_editing && self.is_following()
    }

    /// Stops the song, or else plays it from the top of the cursor's position.
    pub fn play_or_stop(&mut self) {
        if self.is_playing() || self.transport.is_interrupted() {
            self.stop();
        } else {
            self.play(CellAddress { row: Row::FIRST, ..self.cursor_address() }, Extent::Song);
        }
    }

    pub(crate) fn play_from_start(&mut self) {
        self.play(CellAddress::default(), Extent::Song);
    }

    pub(crate) fn play_from_cursor(&mut self) {
        self.play(self.cursor_address(), Extent::Song);
    }

    /// Loops the selected positions, or the cursor's.
    pub(crate) fn play_loop(&mut self) {
        let positions = self.editor.order_block().positions;
        self.play(CellAddress { position: positions.start, ..CellAddress::default() }, Extent::Loop(positions));
    }

    /// Plays the cursor's row alone, and steps to the next.
    pub(crate) fn play_row(&mut self) {
        let here = self.cursor_address();
        self.play(here, Extent::Row(here));
        self.editor.move_rows(1);
    }

    pub(crate) fn stop(&mut self) {
        self.transport.interrupted = None;
        self.live.stop();
    }

    /// Stops the song, the sounds, the keys and every tail.
    pub(crate) fn silence(&mut self) {
        self.transport.interrupted = None;
        self.live.silence();
        self.audition.forget_playing();
    }

    fn play(&mut self, from: CellAddress, extent: Extent) {
        self.sync_sound();
        if !self.can_play() {
            return;
        }
        if self.workspace == Workspace::Stage {
            let name = self.editor.song_name().to_string();
            self.stage_song(&name);
            return;
        }

        if self.options.follow {
            self.editor.selection = Selection::None;
        }
        self.transport.tick = None;
        self.transport.time = None;
        self.live.play(from, extent);
    }

    /// Sends a song that the cursor follows to the position that the user has just picked.
    pub fn take_playback_along(&mut self) {
        if !self.is_following() {
            return;
        }
        let position = self.editor.cursor.position;
        match self.live.extent().cloned() {
            Some(Extent::Loop(looped)) if !looped.contains(&position) => self.play_loop(),
            Some(extent) => self.play(CellAddress { position, ..CellAddress::default() }, extent),
            None => {}
        }
    }

    pub(crate) fn move_positions(&mut self, positions: isize) {
        self.editor.move_positions(positions);
        self.take_playback_along();
    }

    pub(crate) fn go_to_first_position(&mut self) {
        self.move_positions(-(self.editor.cursor.position.index() as isize));
    }

    pub(crate) fn go_to_last_position(&mut self) {
        let last = self.editor.song().last_position();
        self.move_positions((last - self.editor.cursor.position) as isize);
    }

    /// The cell of the cursor's channel that plays at `time`.
    fn address_at(&self, time: SongTime) -> CellAddress {
        let song = self.editor.song();
        let channel = self.editor.cursor.channel;
        let position = time.position.min(song.last_position());
        let row = song.channel_clock(channel, position).row_at(time.tick_in_position);
        CellAddress { position, channel, column: self.editor.cursor.column, row }
    }

    /// Notes what is playing, before the sound device is closed.
    pub(crate) fn remember_playback(&mut self) {
        if let Some(time) = self.transport.time
            && let Some(extent) = self.live.extent().cloned()
        {
            self.transport.interrupted = Some(Interrupted::Grid { from: self.address_at(time), extent });
        } else if let Some(music) = self.save_staged_music() {
            self.transport.interrupted = Some(Interrupted::Stage(Box::new(music)));
        }
    }

    pub(crate) fn resume_playback(&mut self) {
        match self.transport.interrupted.take() {
            Some(Interrupted::Grid { from, extent }) => self.play(from, extent),
            Some(Interrupted::Stage(music)) if self.workspace == Workspace::Stage => self.restore_staged_music(*music),
            _ => {}
        }
    }

    /// Finds what is being heard, and moves the cursor there unless the user is selecting or has a menu open.
    pub(crate) fn follow_playback(&mut self) {
        self.transport.tick = self.live.heard_tick(self.devices.latency());
        self.transport.time = match (self.transport.tick, &self.live.playable) {
            (Some(tick), Some(song)) => Some(song.timeline.time_at(tick)),
            _ => None,
        };

        let is_selecting = self.editor.selection != Selection::None;
        let is_user_busy = is_selecting
            || self.window.is_dialog_open
            || self.window.is_menu_open
            || self.editor.roll.has_focus && self.window.is_pointer_down;
        if let Some(time) = self.transport.time
            && self.is_following()
            && !is_user_busy
        {
            self.editor.go_to(self.address_at(time));
        }
    }
}
