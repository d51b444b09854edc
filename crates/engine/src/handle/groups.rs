//! A game's calls about groups of sounds.

use keyon_bank::limits::GROUPS;

use super::Handle;
use crate::bank::Bank;
use crate::dsp::fade::Fade;
use crate::error::Error;
use crate::names::is_same_name;
use crate::players::sounds::{SoundControl, SoundMessage};
use crate::ranges::{FADE, VOLUME};
use crate::renderer::requests::{Control, Message};

/// The numbers by which the renderer knows the groups. A group keeps its number for as long as a bank has it.
#[derive(Default)]
pub(super) struct GroupLedger {
    names: Vec<Option<String>>,
    /// The numbers whose groups are gone, and those that another group has taken since, until the renderer is told.
    retired: Vec<u8>,
    reused: Vec<u8>,
    /// Whether any group has ever been paused.
    pub has_paused: bool,
}

impl GroupLedger {
    /// Numbers the groups of the banks, which have passed [`check_count`].
    pub fn load(&mut self, banks: &[&Bank]) {
        let names = distinct_names(banks.iter().copied());
        for (number, known) in self.names.iter_mut().enumerate() {
            if known.take_if(|known| !names.iter().any(|name| is_same_name(name, known))).is_some() {
                self.retired.push(number as u8);
            }
        }

        for name in names {
            if self.find(name).is_some() {
                continue;
            }
            // A number is used again as late as can be, since the sounds of its old group may still be playing.
            if self.names.len() < GROUPS {
                self.names.push(Some(name.to_owned()));
            } else if let Some(number) = self.names.iter().position(Option::is_none) {
                self.names[number] = Some(name.to_owned());
                self.reused.push(number as u8);
            }
        }
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        let number =
            self.names.iter().position(|known| known.as_ref().is_some_and(|known| is_same_name(known, name)))?;
        Some(number as u8)
    }

    fn number_of(&self, name: &str) -> Result<u8, Error> {
        self.find(name).ok_or_else(|| Error::NoSuchGroup(name.to_owned()))
    }
}

fn distinct_names<'a>(banks: impl IntoIterator<Item = &'a Bank>) -> Vec<&'a str> {
    let mut names: Vec<&str> = Vec::new();
    for name in banks.into_iter().flat_map(Bank::group_names) {
        if !names.iter().any(|known| is_same_name(known, name)) {
            names.push(name);
        }
    }
    names
}

/// Refuses banks that have more groups together than a renderer has room for.
pub(super) fn check_count<'a>(banks: impl IntoIterator<Item = &'a Bank>) -> Result<(), Error> {
    let count = distinct_names(banks).len();
    if count > GROUPS {
        return Err(Error::BadBank(format!("there would be {count} groups of sounds; the limit is {GROUPS}")));
    }
    Ok(())
}

/// Groups of sounds. The project puts each sound in one, and a sound that names none is in `default`.
impl Handle {
    /// Fades a group to a volume from 0 to 4. Later plays have it too.
    pub fn set_group_volume(&mut self, name: &str, volume: f32, fade_seconds: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        FADE.check(fade_seconds)?;
        let group = self.groups.number_of(name)?;
        let fade = Fade { target: volume, seconds: fade_seconds };
        self.set(Control::Sound(SoundControl::GroupVolume { group, fade }));
        Ok(())
    }

    /// Holds a group's sounds where they are; echo and reverb die away. A new play waits for the pause to end.
    pub fn pause_group(&mut self, name: &str) -> Result<(), Error> {
        self.set(Control::Sound(SoundControl::GroupPause { group: self.groups.number_of(name)?, is_paused: true }));
        self.groups.has_paused = true;
        Ok(())
    }

    /// Lets a paused group go on.
    pub fn resume_group(&mut self, name: &str) -> Result<(), Error> {
        self.set(Control::Sound(SoundControl::GroupPause { group: self.groups.number_of(name)?, is_paused: false }));
        Ok(())
    }

    /// Cuts a group's sounds; echo and reverb die away.
    pub fn stop_group(&mut self, name: &str) -> Result<(), Error> {
        let group = self.groups.number_of(name)?;
        self.send(Message::Sound(SoundMessage::StopGroup(group)))?;
        self.sounds.let_go_of(|held| held.group == group);
        Ok(())
    }

    /// Tells the renderer of the groups that have gone with their banks.
    pub(super) fn retire_groups(&mut self) {
        for group in std::mem::take(&mut self.groups.retired) {
            self.set(Control::Sound(SoundControl::GroupGone { group }));
        }
        for group in std::mem::take(&mut self.groups.reused) {
            self.reset_group(group);
        }
    }

    fn reset_group(&mut self, group: u8) {
        let fade = Fade { target: VOLUME.default, seconds: 0.0 };
        self.set(Control::Sound(SoundControl::GroupVolume { group, fade }));
        self.set(Control::Sound(SoundControl::GroupPause { group, is_paused: false }));
    }

    #[cfg(feature = "authoring")]
    pub(super) fn reset_groups(&mut self) {
        for group in 0..self.groups.names.len() {
            self.reset_group(group as u8);
        }
    }
}
