//! The game's side of the engine. Its calls are in one file for each player that they go to.

#[cfg(feature = "authoring")]
pub mod authoring;
mod banks;
mod exclusive;
mod groups;
mod master;
pub mod music_state;
pub mod position;
mod rate;
mod songs;
mod sounds;
#[cfg(feature = "spatial")]
mod space;
#[cfg(feature = "authoring")]
pub mod studio;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use keyon_bank::limits::SAMPLE_RATES;

use crate::bank::Bank;
use crate::dsp::SampleRate;
use crate::error::Error;
use crate::event::Event;
use crate::mailbox::{MailboxFull, Outbox, Replaceable, mailbox};
use crate::renderer::capacity::Capacity;
use crate::renderer::master::MasterSettings;
use crate::renderer::requests::{Control, Message};
use crate::renderer::shared::Shared;
use crate::renderer::{HandleLink, Renderer};
use banks::AddedBank;
use exclusive::Exclusive;
use groups::GroupLedger;
use songs::SongLedger;
use sounds::SoundLedger;

const MESSAGE_CAPACITY: usize = 1024;

/// Prepares a bank for playing at a rate from 8,000 to 192,000 Hz.
///
/// Keep the handle in the game and move the renderer to the audio thread.
pub fn open(bank: &Bank, sample_rate: u32) -> Result<(Handle, Renderer), Error> {
    open_with_capacity(bank, sample_rate, Capacity::for_bank(bank))
}

fn open_with_capacity(bank: &Bank, sample_rate: u32, capacity: Capacity) -> Result<(Handle, Renderer), Error> {
    groups::check_count([bank])?;
    let (link, renderer) = RendererLink::open(bank, sample_rate, capacity, 0)?;
    let mut handle = Handle {
        link,
        bank: bank.clone(),
        added_banks: Vec::new(),
        lasting_controls: Vec::new(),
        earlier_events: VecDeque::new(),
        songs: SongLedger::default(),
        sounds: SoundLedger::default(),
        groups: GroupLedger::default(),
        #[cfg(feature = "spatial")]
        space: space::SpaceLedger::default(),
    };
    handle.load_banks();
    Ok((handle, renderer))
}

/// A handle's connections to its renderer.
struct RendererLink {
    rate: SampleRate,
    /// What the renderer has room for.
    capacity: Capacity,
    outbox: Exclusive<Outbox<Message, Control>>,
    shared: Arc<Shared>,
}

impl RendererLink {
    /// Makes a renderer that counts its frames from `first_frame`.
    fn open(bank: &Bank, sample_rate: u32, capacity: Capacity, first_frame: u64) -> Result<(Self, Renderer), Error> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(Error::SampleRate(sample_rate));
        }
        let rate = SampleRate(sample_rate);
        let shared = Arc::new(Shared::new(rate));
        shared.status.frames.store(first_frame, Ordering::Relaxed);
        let (outbox, inbox) = mailbox(MESSAGE_CAPACITY);

        let link = HandleLink { inbox, shared: Arc::clone(&shared) };
        let renderer = Renderer::new(rate, link, master_settings(bank), capacity);
        Ok((Self { rate, capacity, outbox: Exclusive::new(outbox), shared }, renderer))
    }
}

fn master_settings(bank: &Bank) -> MasterSettings {
    MasterSettings { equalizer: bank.equalizer, game: bank.game }
}

/// Steers a [`Renderer`] from another thread. No call waits for the audio thread. A handle is `Send` and `Sync`.
///
/// Requests take effect on the first frame of the next render call, in the order in which they were made.
///
/// A request that sets a value can be made any number of times, even while the audio is stalled. Only the newest
/// value is kept, and it takes effect as if the older ones had never been set. Such values are the volumes of the
/// music, the sounds, the layers and the groups; a group's pause; the tempo scale, ducking, the low-pass and the
/// limiter; a play's volume, pan and pitch; and in 3D all places, velocities and settings. A fade that follows a jump
/// starts from there.
///
/// Every other request, such as to play or to stop, waits in a queue. If 1,024 are waiting, the next fails with
/// [`Error::QueueFull`] and changes nothing.
///
/// A name may be given in any case, and with `_` for `-`.
pub struct Handle {
    link: RendererLink,
    /// The bank that it was opened with, or the one that has replaced that.
    bank: Bank,
    added_banks: Vec<AddedBank>,
    /// The newest of each value that a new renderer would need.
    lasting_controls: Vec<Control>,
    /// The events that an earlier renderer has left.
    earlier_events: VecDeque<Event>,
    songs: SongLedger,
    sounds: SoundLedger,
    groups: GroupLedger,
    #[cfg(feature = "spatial")]
    space: space::SpaceLedger,
}

impl Handle {
    /// Takes the oldest event that has been rendered. The newest 256 wait.
    pub fn next_event(&mut self) -> Option<Event> {
        self.earlier_events.pop_front().or_else(|| self.link.shared.events.pop())
    }

    /// Sets whether beats, bars and loops are events too. At first they are not.
    pub fn set_beat_events(&mut self, are_wanted: bool) {
        self.set(Control::BeatEvents(are_wanted));
    }

    /// How many frames have been rendered. An event's frame counts on the same clock.
    pub fn frames_rendered(&self) -> u64 {
        self.link.shared.status.frames_rendered()
    }

    /// Whether nothing plays and every tail has ended.
    pub fn is_silent(&self) -> bool {
        let awaits_renderer = self.has_waiting_plays() || !self.has_taken(self.songs.stinger_message);
        !self.is_song_playing() && !awaits_renderer && !self.link.shared.status.is_sounding.load(Ordering::Relaxed)
    }

    fn messages_sent(&mut self) -> u64 {
        self.link.outbox.get_mut().messages_sent()
    }

    /// Whether the renderer has carried out the message that has this number, from 1.
    fn has_taken(&self, message: u64) -> bool {
        self.link.shared.status.messages_taken.load(Ordering::Acquire) >= message
    }

    /// Refuses a call that needs several messages, unless all of them fit.
    fn check_room(&mut self, messages: usize) -> Result<(), Error> {
        if self.link.outbox.get_mut().room() < messages { Err(Error::QueueFull) } else { Ok(()) }
    }

    fn send(&mut self, message: Message) -> Result<(), Error> {
        self.link.outbox.get_mut().send(message).map_err(|MailboxFull| Error::QueueFull)
    }

    fn set(&mut self, control: Control) {
        if let Some(lasting) = control.lasting() {
            self.lasting_controls.retain(|older| !lasting.replaces(older));
            self.lasting_controls.push(lasting);
        }
        self.link.outbox.get_mut().set(control);
    }
}
