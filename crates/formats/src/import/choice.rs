//! Picks songs and sounds out of a file, by their names or their order.

use std::ops::Range;

use keyon_bank::BankData;
use keyon_project::{Name, Project};

use crate::error::{ChoiceError, PlayableKind};

/// Which of a file's songs and sounds are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice<'a> {
    All,
    /// The first song, or else the first sound.
    First,
    Song(&'a str),
    Sound(&'a str),
    FirstSound,
    EverySound,
}

/// The indices of the songs and of the sounds that a [`Choice`] comes to.
pub(super) struct ChosenIndices {
    pub songs: Range<usize>,
    pub sounds: Range<usize>,
}

impl ChosenIndices {
    fn song(index: usize) -> Self {
        Self { songs: index..index + 1, sounds: 0..0 }
    }

    fn sound(index: usize) -> Self {
        Self { songs: 0..0, sounds: index..index + 1 }
    }
}

/// The names of a file's songs and sounds, in its order.
pub(super) struct Catalogue<'a> {
    songs: Vec<&'a str>,
    sounds: Vec<&'a str>,
}

impl<'a> Catalogue<'a> {
    pub fn of_project(project: &'a Project) -> Self {
        Self {
            songs: project.songs.keys().map(Name::as_str).collect(),
            sounds: project.sounds.keys().map(Name::as_str).collect(),
        }
    }

    pub fn of_bank(bank: &'a BankData) -> Self {
        Self {
            songs: bank.songs.iter().map(|song| song.name.as_str()).collect(),
            sounds: bank.sounds.iter().map(|sound| sound.name.as_str()).collect(),
        }
    }

    pub fn choose(&self, choice: Choice) -> Result<ChosenIndices, ChoiceError> {
        match choice {
            Choice::All => Ok(ChosenIndices { songs: 0..self.songs.len(), sounds: 0..self.sounds.len() }),
            Choice::First if !self.songs.is_empty() => Ok(ChosenIndices::song(0)),
            Choice::First if self.sounds.is_empty() => Err(ChoiceError::Empty),
            Choice::FirstSound | Choice::EverySound if self.sounds.is_empty() => Err(ChoiceError::NoSounds),
            Choice::First | Choice::FirstSound => Ok(ChosenIndices::sound(0)),
            Choice::EverySound => Ok(ChosenIndices { songs: 0..0, sounds: 0..self.sounds.len() }),
            Choice::Song(name) => self.find(PlayableKind::Song, name).map(ChosenIndices::song),
            Choice::Sound(name) => self.find(PlayableKind::Sound, name).map(ChosenIndices::sound),
        }
    }

    fn find(&self, kind: PlayableKind, name: &str) -> Result<usize, ChoiceError> {
        if let Some(index) = self.position(kind, name) {
            return Ok(index);
        }
        let other_kind = if kind == PlayableKind::Song { PlayableKind::Sound } else { PlayableKind::Song };
        if self.position(other_kind, name).is_some() {
            return Err(ChoiceError::OtherKind { name: name.to_owned(), actual: other_kind });
        }
        if self.names(kind).is_empty() {
            return Err(ChoiceError::NoneOfKind { kind, name: name.to_owned() });
        }
        let known = self.names(kind).iter().map(ToString::to_string).collect();
        Err(ChoiceError::UnknownName { kind, name: name.to_owned(), known })
    }

    /// Looks for a name as a user would type it, so case does not count.
    fn position(&self, kind: PlayableKind, name: &str) -> Option<usize> {
        let wanted = Name::from_any(name);
        self.names(kind).iter().position(|known| Name::from_any(known).folded() == wanted.folded())
    }

    fn names(&self, kind: PlayableKind) -> &[&'a str] {
        match kind {
            PlayableKind::Song => &self.songs,
            PlayableKind::Sound => &self.sounds,
        }
    }
}
