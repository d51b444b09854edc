//! The session's end of a link: it numbers the messages, and keeps what has been reported.

use keyon_bank::Tick;
use keyon_engine::authoring::ScopeFrame;
use keyon_engine::{Error, Event, MusicState, SongPosition};

use super::EngineLink;
use super::message::EngineMessage;
use super::number::{MessageNumber, PlayNumber};
use super::report::EngineReport;

/// How many of the latest refusals can be looked up.
const REFUSALS_KEPT: usize = 1024;

/// What the session knows of the engine. Until a message is answered, it is taken to have been carried out.
#[derive(Default)]
pub(crate) struct EngineClient {
    /// The link, while there is a sound device.
    link: Option<Box<dyn EngineLink>>,
    report: EngineReport,
    last_sent: MessageNumber,
    last_song_start: MessageNumber,
    last_song_stop: MessageNumber,
}

impl EngineClient {
    pub fn new(link: Option<Box<dyn EngineLink>>) -> Self {
        Self { link, ..Self::default() }
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_some()
    }

    /// Sends a message. Gives its number, unless there is no link.
    pub fn send(&mut self, message: EngineMessage<'_>) -> Option<MessageNumber> {
        let link = self.link.as_mut()?;
        let number = self.last_sent.next();
        self.last_sent = number;
        if message.starts_song() {
            self.last_song_start = number;
        } else if message.stops_song() {
            self.last_song_stop = number;
        }
        link.send(number, message);

        // A local engine has answered already.
        self.poll();
        Some(number)
    }

    /// Takes in what the engine has reported.
    pub fn poll(&mut self) {
        let Some(report) = self.link.as_mut().and_then(|link| link.poll()) else { return };
        self.report.append(report);

        let excess = self.report.refusals.len().saturating_sub(REFUSALS_KEPT);
        self.report.refusals.drain(..excess);
    }

    pub fn is_answered(&self, number: MessageNumber) -> bool {
        number <= self.report.status.last_message
    }

    /// Why the engine refused a message, if it has.
    pub fn refusal(&self, number: MessageNumber) -> Option<&Error> {
        let refusals = &self.report.refusals;
        let index = refusals.binary_search_by_key(&number, |refused| refused.number).ok()?;
        Some(&refusals[index].error)
    }

    pub fn is_refused(&self, number: MessageNumber) -> bool {
        self.refusal(number).is_some()
    }

    /// Whether a song plays or is paused. It does as soon as it is asked for.
    pub fn is_song_playing(&self) -> bool {
        if self.is_song_status_current() {
            self.report.status.song_position.is_some()
        } else {
            self.last_song_start > self.last_song_stop
        }
    }

    /// The song's last rendered tick.
    pub fn tick(&self) -> Option<Tick> {
        if self.is_song_status_current() { self.report.status.tick } else { None }
    }

    pub fn song_position(&self) -> Option<SongPosition> {
        if self.is_song_status_current() { self.report.status.song_position } else { None }
    }

    pub fn music_state(&self) -> Option<&MusicState> {
        self.report.status.music.as_ref().filter(|_| self.is_song_status_current())
    }

    /// Whether anything sounds, or may be about to.
    pub fn is_sounding(&self) -> bool {
        self.report.status.is_sounding || !self.is_answered(self.last_sent)
    }

    pub fn is_sound_playing(&self, play: PlayNumber) -> bool {
        !self.is_answered(play.0) || self.report.status.plays.contains(&play)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.report.events)
    }

    pub fn take_scope_frames(&mut self) -> Vec<ScopeFrame> {
        std::mem::take(&mut self.report.scope_frames)
    }

    /// Whether the last report was made after the song was last started or stopped.
    fn is_song_status_current(&self) -> bool {
        self.is_answered(self.last_song_start) && self.is_answered(self.last_song_stop)
    }
}
