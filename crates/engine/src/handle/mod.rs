//! The game's side of the engine. Its calls are in one file for each player that they go to.

#[cfg(feature = "authoring")]
pub mod authoring;
mod exclusive;
pub mod songs;
mod sounds;
#[cfg(feature = "spatial")]
mod space;
#[cfg(feature = "authoring")]
pub mod studio;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use keyon_bank::limits::SAMPLE_RATES;
use rtrb::{Consumer, RingBuffer};

use crate::bank::Bank;
use crate::dsp::SampleRate;
use crate::error::Error;
use crate::event::Event;
use crate::mailbox::{MailboxFull, Outbox, mailbox};
use crate::ranges::VOLUME;
use crate::renderer::capacity::{Capacity, FullMemory};
use crate::renderer::master::MasterControl;
use crate::renderer::requests::{Control, Message};
use crate::renderer::shared::Shared;
use crate::renderer::{HandleLink, Renderer};
use crate::sequencer::remap::Remap;
#[cfg(feature = "prepared")]
use crate::{dsp::tables::Wavetable, synth::wave::table_source::TableSource};
use exclusive::Exclusive;
use songs::SongLedger;
use sounds::SoundLedger;

const MESSAGE_CAPACITY: usize = 1024;
const EVENT_CAPACITY: usize = 256;
/// A new bank takes more memory, its equalizer, its song and that song's layers.
const MESSAGES_TO_REPLACE_BANK: usize = 4;

/// Prepares a bank for playing at a rate from 8,000 to 192,000 Hz.
///
/// Keep the handle in the game and move the renderer to the audio thread.
pub fn open(bank: &Bank, sample_rate: u32) -> Result<(Handle, Renderer), Error> {
    open_with_capacity(bank, sample_rate, Capacity::for_bank(bank))
}

fn open_with_capacity(bank: &Bank, sample_rate: u32, capacity: Capacity) -> Result<(Handle, Renderer), Error> {
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(Error::SampleRate(sample_rate));
    }
    let rate = SampleRate(sample_rate);
    let shared = Arc::new(Shared::new(rate));
    let (outbox, inbox) = mailbox(MESSAGE_CAPACITY);
    let (event_producer, event_consumer) = RingBuffer::new(EVENT_CAPACITY);

    let link = HandleLink { inbox, events: event_producer, shared: Arc::clone(&shared) };
    let renderer = Renderer::new(rate, link, bank.equalizer, capacity);
    let mut handle = Handle {
        rate,
        capacity,
        outbox: Exclusive::new(outbox),
        events: Exclusive::new(event_consumer),
        shared,
        bank: Bank::default(),
        songs: SongLedger::default(),
        sounds: SoundLedger::default(),
        #[cfg(feature = "spatial")]
        space: space::SpaceLedger::default(),
    };
    handle.load(bank);
    Ok((handle, renderer))
}

/// Steers a [`Renderer`] from another thread. No call waits for the audio thread. A handle is `Send` and `Sync`.
///
/// Requests take effect on the first frame of the next render call, in the order in which they were made.
///
/// A request that sets a value can be made any number of times, even while the audio is stalled. Only the newest
/// value is kept, and it takes effect as if the older ones had never been set. Such values are the volumes of the
/// music, the sounds and the layers; the tempo scale; a play's volume, pan and pitch; and in 3D the listener, each
/// source, the room, the HRTF limit and the speaker mode.
///
/// Every other request, such as to play or to stop, waits in a queue. If 1,024 are waiting, the next fails with
/// [`Error::QueueFull`] and changes nothing.
pub struct Handle {
    rate: SampleRate,
    /// What the renderer has room for.
    capacity: Capacity,
    outbox: Exclusive<Outbox<Message, Control>>,
    events: Exclusive<Consumer<Event>>,
    shared: Arc<Shared>,
    bank: Bank,
    songs: SongLedger,
    sounds: SoundLedger,
    #[cfg(feature = "spatial")]
    space: space::SpaceLedger,
}

impl Handle {
    /// Scales all songs, by 0 to 4.
    pub fn set_music_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.set(Control::Master(MasterControl::MusicVolume(volume)));
        Ok(())
    }

    /// Scales all sounds, by 0 to 4.
    pub fn set_sound_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.set(Control::Master(MasterControl::SoundVolume(volume)));
        Ok(())
    }

    /// Takes the oldest cue, section start or song end that has been rendered. Up to 256 wait.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.get_mut().pop().ok()
    }

    /// Whether nothing plays and every tail has ended.
    pub fn is_silent(&self) -> bool {
        !self.is_song_playing() && !self.has_waiting_plays() && !self.shared.status.is_sounding.load(Ordering::Relaxed)
    }

    /// Switches to a new version of the bank, without a click.
    ///
    /// The playing song goes on from the same place, or stops if the new bank has none of its name. Layers and
    /// volumes stay, and sounds that are playing end as they began. Wavetables are built on the calling thread.
    pub fn replace_bank(&mut self, bank: &Bank) -> Result<(), Error> {
        let same_song = self.songs.current_song().and_then(|song| bank.song_index(&song.name));
        self.swap_bank(bank, same_song, Remap::default())
    }

    /// Switches to a bank, in which the current song goes on as the one that has the index `song`.
    fn swap_bank(&mut self, bank: &Bank, song: Option<usize>, remap: Remap) -> Result<(), Error> {
        if self.outbox.get_mut().room() < MESSAGES_TO_REPLACE_BANK {
            return Err(Error::QueueFull);
        }
        // A renderer that has room for anything spares the search through the bank's records.
        if !self.capacity.holds(Capacity::FULL) {
            self.make_room(Capacity::for_bank(bank))?;
        }
        self.load(bank);
        self.shared.store().free_unused();
        self.send(Message::SetEqualizer(bank.equalizer))?;
        self.swap_song(song, remap)
    }

    #[cfg(feature = "prepared")]
    pub(crate) fn adopt_table(&mut self, source: &TableSource, tables: &Arc<Wavetable>) {
        self.shared.store().loader.wave.adopt(source, tables);
    }

    fn load(&mut self, bank: &Bank) {
        #[cfg(feature = "prepared")]
        for (source, tables) in &bank.tables {
            self.adopt_table(source, tables);
        }

        let mut store = self.shared.store();
        self.songs.load(bank, &mut store);
        self.sounds.load(bank, &mut store);
        self.bank = bank.clone();
    }

    /// Gives the renderer room for any bank, unless it has what is needed.
    fn make_room(&mut self, needed: Capacity) -> Result<(), Error> {
        if !self.capacity.holds(needed) {
            self.send(Message::Grow(Box::new(FullMemory::new(self.rate))))?;
            self.capacity = Capacity::FULL;
        }
        Ok(())
    }

    fn send(&mut self, message: Message) -> Result<(), Error> {
        self.outbox.get_mut().send(message).map_err(|MailboxFull| Error::QueueFull)
    }

    fn set(&mut self, control: Control) {
        self.outbox.get_mut().set(control);
    }
}
