//! Shares a song's mix out between the MIDI channels' volumes and the notes' velocities.

use keyon_bank::{Module, Song, units};

use super::transcription::{TranscribedNote, Transcription};
use crate::format::midi::protocol::{DEFAULT_VOLUME, gain_of, value_of_gain};

/// How one of the song's channels sets the MIDI channel that a note goes to.
#[derive(Clone, Copy)]
pub struct ChannelMix {
    /// The value of the volume controller.
    pub volume: u8,
    /// The level of a note that gets the highest velocity.
    pub full_level: f32,
    /// The mixer's pan.
    pub pan: f32,
}

/// The gains of a song's channels, as far as MIDI has room for them.
pub struct SongMix<'a> {
    song: &'a Song,
    /// What a channel's gain is multiplied by to give General MIDI's.
    scale: f32,
    /// The highest gain of a channel that plays drums. All drums share one MIDI channel, and so its volume.
    drum_gain: f32,
    full_level: f32,
}

impl<'a> SongMix<'a> {
    pub fn new(song: &'a Song, transcription: &Transcription) -> Self {
        let highest_gain = |plays: fn(&TranscribedNote) -> bool| {
            let channels = song.channels.iter().zip(&transcription.channels);
            let playing = channels.filter(|(_, channel)| channel.notes.iter().any(plays));
            playing.map(|(setup, _)| units::gain_from_db(setup.strip.gain_db)).fold(0.0, f32::max)
        };
        // A VGS song's levels have no upper limit, so its loudest note sets the scale.
        let notes = transcription.channels.iter().flat_map(|channel| &channel.notes);
        let highest_level = notes.map(TranscribedNote::peak_level).fold(1.0, f32::max);
        Self {
            song,
            scale: gain_of(DEFAULT_VOLUME).min(1.0 / highest_gain(|_| true)),
            drum_gain: highest_gain(TranscribedNote::is_drum),
            full_level: if song.module == Module::Vgs { highest_level } else { 1.0 },
        }
    }

    /// The mix for a note of the song's channel `index`.
    pub fn for_note(&self, index: usize, note: &TranscribedNote) -> ChannelMix {
        let strip = self.song.channels[index].strip;
        let own_gain = units::gain_from_db(strip.gain_db);
        let gain = if note.is_drum() { self.drum_gain } else { own_gain };
        let volume = value_of_gain(self.scale * gain);
        ChannelMix { volume, full_level: self.full_level * gain / own_gain, pan: strip.pan }
    }
}
