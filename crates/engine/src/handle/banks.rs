//! A game's calls about banks: reloading one, and having several at once.

use std::iter;
use std::sync::Arc;

use super::{Handle, groups, master_settings};
use crate::bank::Bank;
use crate::error::Error;
use crate::renderer::capacity::{Capacity, FullMemory};
use crate::renderer::requests::Message;
use crate::sequencer::remap::Remap;

#[cfg(feature = "prepared")]
use crate::{dsp::tables::Wavetable, synth::wave::table_source::TableSource};

/// A change of banks takes more memory, the master's settings, the song and its layers. Each loop needs one more.
const MESSAGES_TO_CHANGE_BANKS: usize = 4;

pub(super) struct AddedBank {
    name: String,
    bank: Bank,
}

impl Handle {
    /// Switches to a new version of the bank that it was opened with, without a click.
    ///
    /// The playing song goes on from the same place, or stops if no bank has one of its name any more. All that the
    /// game has set stays. A looping sound that has changed starts again in its new form, and one that is gone is
    /// released. Other sounds end as they began. Wavetables are built on the calling thread.
    pub fn replace_bank(&mut self, bank: &Bank) -> Result<(), Error> {
        self.take_first_bank(bank)?;
        self.go_on_in_new_banks()
    }

    /// Adds the songs and sounds of another bank, such as a level's, or reloads the one that has this name.
    ///
    /// Where two banks have a song or a sound of one name, the one that was added later wins. The equalizer, the
    /// limiter, the times of ducking, and the sounds' echo and reverb stay those of the first bank.
    pub fn add_bank(&mut self, name: &str, bank: &Bank) -> Result<(), Error> {
        let others = self.added_banks.iter().filter(|added| added.name != name).map(|added| &added.bank);
        groups::check_count(others.chain([&self.bank, bank]))?;
        self.prepare_for(bank)?;

        match self.added_banks.iter_mut().find(|added| added.name == name) {
            Some(added) => added.bank = bank.clone(),
            None => self.added_banks.push(AddedBank { name: name.to_owned(), bank: bank.clone() }),
        }
        self.go_on_in_new_banks()
    }

    /// Takes an added bank away. Its song stops, its loops are released, and its other sounds play to their end,
    /// unless they are paused in a group that goes with it.
    pub fn remove_bank(&mut self, name: &str) -> Result<(), Error> {
        let index = self.added_banks.iter().position(|added| added.name == name);
        let index = index.ok_or_else(|| Error::NoSuchBank(name.to_owned()))?;
        self.check_room_for_new_banks()?;
        self.added_banks.remove(index);
        self.go_on_in_new_banks()
    }

    /// The bank that it was opened with, and then those that have been added.
    pub fn banks(&self) -> impl DoubleEndedIterator<Item = &Bank> {
        iter::once(&self.bank).chain(self.added_banks.iter().map(|added| &added.bank))
    }

    pub(super) fn take_first_bank(&mut self, bank: &Bank) -> Result<(), Error> {
        groups::check_count(self.banks().skip(1).chain([bank]))?;
        self.prepare_for(bank)?;
        self.bank = bank.clone();
        self.send(Message::SetMaster(master_settings(bank)))
    }

    /// Sees that nothing can fail once the bank is taken.
    fn prepare_for(&mut self, bank: &Bank) -> Result<(), Error> {
        self.check_room_for_new_banks()?;
        // A renderer that has room for anything spares the search through the bank's records.
        if self.link.capacity.holds(Capacity::FULL) { Ok(()) } else { self.make_room(Capacity::for_bank(bank)) }
    }

    fn check_room_for_new_banks(&mut self) -> Result<(), Error> {
        self.forget_finished_plays();
        self.check_room(MESSAGES_TO_CHANGE_BANKS + self.sounds.loop_count)
    }

    fn go_on_in_new_banks(&mut self) -> Result<(), Error> {
        if !self.is_song_playing() {
            self.songs.current = None;
        }
        let old_score = self.songs.current().map(|song| Arc::clone(&song.score));
        self.load_banks();
        self.reload_loops()?;
        self.retire_groups();

        let Some(old_score) = old_score else { return Ok(()) };
        let index = self.songs.index_of(&old_score.song.name).ok();
        if index.is_some_and(|index| Arc::ptr_eq(&self.songs.loaded[index].score, &old_score)) {
            self.songs.current = index;
            return Ok(());
        }
        self.swap_song(index, Remap::default())
    }

    /// Makes the songs and sounds of all banks ready for the renderer.
    pub(super) fn load_banks(&mut self) {
        let added = self.added_banks.iter().map(|added| &added.bank);
        let banks: Vec<_> = iter::once(&self.bank).chain(added).collect();
        let mut store = self.link.shared.store();
        #[cfg(feature = "prepared")]
        for (source, tables) in banks.iter().flat_map(|bank| &bank.tables) {
            store.loader.wave.adopt(source, tables);
        }

        self.groups.load(&banks);
        self.songs.load(&banks, &mut store);
        self.sounds.load(&banks, &self.groups, &mut store);
        store.free_unused();
    }

    #[cfg(feature = "prepared")]
    pub(crate) fn adopt_table(&mut self, source: &TableSource, tables: &Arc<Wavetable>) {
        self.link.shared.store().loader.wave.adopt(source, tables);
    }

    /// Gives the renderer room for any bank, unless it has what is needed.
    pub(super) fn make_room(&mut self, needed: Capacity) -> Result<(), Error> {
        if !self.link.capacity.holds(needed) {
            self.send(Message::Grow(Box::new(FullMemory::new(self.link.rate))))?;
            self.link.capacity = Capacity::FULL;
        }
        Ok(())
    }
}
