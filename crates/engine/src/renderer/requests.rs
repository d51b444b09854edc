//! All that a handle can ask of the renderer, and which player each request goes to.

use super::Renderer;
use super::capacity::FullMemory;
use super::master::{MasterControl, MasterSettings};
use crate::boundary::Reached;
use crate::mailbox::{Replaceable, Request};
#[cfg(feature = "authoring")]
use crate::players::keys::KeyMessage;
use crate::players::songs::{SongControl, SongMessage};
use crate::players::sounds::{SoundControl, SoundMessage};
#[cfg(feature = "spatial")]
use crate::players::space::{SpaceControl, SpaceMessage, SpacePlayer};

/// A request that waits in the queue, and takes effect in its turn.
#[expect(clippy::large_enum_variant, reason = "the audio thread could not free a box")]
pub enum Message {
    Song(SongMessage),
    Sound(SoundMessage),
    SetMaster(MasterSettings),
    /// Gives the buses room for any bank. It is sent once at most.
    Grow(Box<FullMemory>),
    /// Turns 3D sound on. It is sent once at most.
    #[cfg(feature = "spatial")]
    OpenSpace(Box<SpacePlayer>),
    #[cfg(feature = "spatial")]
    Space(SpaceMessage),
    #[cfg(feature = "authoring")]
    Key(KeyMessage),
    /// Stops the song, the sounds, the keys and every tail.
    #[cfg(feature = "authoring")]
    Silence,
}

/// A value of which only the newest matters.
#[derive(Clone, Copy)]
pub enum Control {
    Master(MasterControl),
    Song(SongControl),
    Sound(SoundControl),
    /// Whether the game hears of beats, bars and loops.
    BeatEvents(bool),
    #[cfg(feature = "spatial")]
    Space(SpaceControl),
}

impl Control {
    /// What gives a new renderer the value that this ends at. A value of one play or song has nothing.
    pub fn lasting(self) -> Option<Self> {
        match self {
            Self::Master(MasterControl::Duck(fade)) => Some(Self::Master(MasterControl::Duck(fade.settled()))),
            Self::Master(MasterControl::LowPass(fade)) => Some(Self::Master(MasterControl::LowPass(fade.settled()))),
            Self::Sound(SoundControl::GroupVolume { group, fade }) => {
                Some(Self::Sound(SoundControl::GroupVolume { group, fade: fade.settled() }))
            }
            Self::Song(SongControl::Layer { .. })
            | Self::Sound(SoundControl::Route { .. } | SoundControl::GroupGone { .. }) => None,
            #[cfg(feature = "spatial")]
            Self::Space(SpaceControl::Source { .. } | SpaceControl::Velocity { .. }) => None,
            _ => Some(self),
        }
    }
}

impl Replaceable for Control {
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Master(newer), Self::Master(older)) => newer.replaces(older),
            (Self::Song(newer), Self::Song(older)) => newer.replaces(older),
            (Self::Sound(newer), Self::Sound(older)) => newer.replaces(older),
            #[cfg(feature = "spatial")]
            (Self::Space(newer), Self::Space(older)) => newer.replaces(older),
            (Self::BeatEvents(_), Self::BeatEvents(_)) => true,
            _ => false,
        }
    }
}

impl Renderer {
    /// Applies the requests that have been made since the last call.
    pub(super) fn take_requests(&mut self) {
        // What is asked for now waits for a later boundary than those of the last block.
        if !self.awaits_song() {
            self.feedback.reached = Reached::default();
        }
        self.inbox.collect();
        while let Some(request) = self.inbox.next_request() {
            match request {
                Request::Message(message) => self.apply(message),
                Request::Control(control) => self.set(control),
            }
        }
    }

    fn apply(&mut self, message: Message) {
        match message {
            Message::Song(message) => self.songs.apply(message),
            Message::Sound(message) => self.sounds.apply(message),
            Message::SetMaster(settings) => self.master.take_settings(settings),
            Message::Grow(memory) => {
                let memory = self.outgrown.insert(memory);
                self.songs.grow(&mut memory.songs);
                self.sounds.bus.grow(&mut memory.sounds);
            }
            #[cfg(feature = "spatial")]
            Message::OpenSpace(space) => self.space = Some(space),
            #[cfg(feature = "spatial")]
            Message::Space(message) => {
                if let Some(space) = &mut self.space {
                    space.apply(message, &mut self.sounds);
                }
            }
            #[cfg(feature = "authoring")]
            Message::Key(message) => {
                if let Some(monitor) = &mut self.feedback.monitor {
                    monitor.keys.apply(message);
                }
            }
            #[cfg(feature = "authoring")]
            Message::Silence => {
                self.songs.silence();
                self.sounds.silence();
                if let Some(monitor) = &mut self.feedback.monitor {
                    monitor.keys.silence();
                }
            }
        }
    }

    fn set(&mut self, control: Control) {
        match control {
            Control::Master(control) => self.master.set(control, !self.songs.is_silent()),
            Control::BeatEvents(are_wanted) => self.feedback.has_beat_events = are_wanted,
            Control::Song(control) => self.songs.set(control),
            Control::Sound(control) => self.sounds.set(control),
            #[cfg(feature = "spatial")]
            Control::Space(control) => {
                if let Some(space) = &mut self.space {
                    space.set(control, &mut self.sounds);
                }
            }
        }
    }
}
