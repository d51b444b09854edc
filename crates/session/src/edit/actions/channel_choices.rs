//! Gives each channel back the instrument and the octave that it was last written with.

use keyon_bank::FULL_VOLUME;
use keyon_project::Key;

use super::typing::OCTAVES;
use crate::edit::editor::Editor;
use crate::edit::memory::{ChannelChoices, ChannelName};
use crate::edit::spans::stamp::ChordStamp;

/// The MIDI numbers of the keys around which an empty channel is written: G-2 for a bass, and else G-4.
const BASS_KEY: i32 = 43;
const USUAL_KEY: i32 = 67;

impl Editor {
    /// Takes up the choices of the cursor's channel, if the cursor has come to another.
    pub fn sync_channel_choices(&mut self) {
        let here = ChannelName { song: self.song_name().clone(), channel: self.channel().name.clone() };
        if self.channel_memory.current.as_ref() == Some(&here) {
            return;
        }
        let instrument = self.instrument_name().cloned();
        let present = ChannelChoices { instrument, octave: self.octave, key: self.roll.key, volume: self.roll.volume };
        if let Some(left) = self.channel_memory.current.replace(here.clone()) {
            self.channel_memory.left.insert(left, present);
        }

        self.roll.stamp = ChordStamp::Single;
        let remembered = self.channel_memory.left.get(&here).cloned();
        let Some(choices) = remembered.or_else(|| self.choices_of_notes()).or_else(|| self.choices_of_name()) else {
            return;
        };
        let index = choices.instrument.and_then(|name| self.project.instruments.get_index_of(&name));
        self.instrument = index.unwrap_or(self.instrument);
        self.octave = choices.octave;
        self.roll.key = choices.key;
        self.roll.volume = choices.volume;
    }

    /// The choices of the channel's note that is nearest to the cursor.
    fn choices_of_notes(&self) -> Option<ChannelChoices> {
        let tick = self.roll_tick();
        let notes = self.notes();
        let nearest = notes.notes.iter().min_by_key(|note| (note.ticks.start - tick).0.abs())?;
        let instrument = nearest.instrument.clone();
        Some(ChannelChoices { instrument, octave: octave_of(nearest.key), key: nearest.key, volume: nearest.volume })
    }

    /// The choices for an empty channel that has an instrument's name.
    fn choices_of_name(&self) -> Option<ChannelChoices> {
        let (name, instrument) = self.project.instruments.get_key_value(&self.channel().name)?;
        let first_drum = instrument.kit.as_ref().and_then(|kit| kit.keys().next());
        let key = first_drum.or(Key::from_midi(if name.as_str().contains("bass") { BASS_KEY } else { USUAL_KEY }))?;
        Some(ChannelChoices { instrument: Some(name.clone()), octave: octave_of(key), key, volume: FULL_VOLUME })
    }
}

fn octave_of(key: Key) -> i32 {
    (i32::from(key.midi()) / 12 - 1).clamp(*OCTAVES.start(), *OCTAVES.end())
}
