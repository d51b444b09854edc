//! The tracker's calls that any handle can take, also one that only renders a file.

use keyon_bank::{Sound, SoundBus, VariantOffset};

use super::Handle;
use super::sounds::{SoundVariant, unplaced};
use crate::bank::ScoredSound;
use crate::error::Error;
use crate::play::{PlayId, PlayOptions, SoundMode};
use crate::players::songs::SongControl;
use crate::players::sounds::{Conduct, DEFAULT_VOICE_LIMIT, SoundDesign};
use crate::ranges::{LOW_PASS, TEMPO_SCALE, VOLUME};
use crate::renderer::capacity::Capacity;
use crate::renderer::master::MasterControl;
use crate::renderer::requests::{Control, Message};

/// What the tracker asks of a handle beyond what a game can.
pub trait Authoring {
    /// Plays the bank's first sound as the game's play of this number would, counted from 0.
    fn play_first_sound(&mut self, variant: u32) -> Result<PlayId, Error>;

    /// Plays a sound that is in no bank.
    fn try_sound(&mut self, sound: Sound, bus: SoundBus, cents: f32, gain_db: f32) -> Result<PlayId, Error>;

    /// Stops the song, the sounds, the keys and every tail.
    fn silence(&mut self) -> Result<(), Error>;

    /// Mutes the song's channels whose bits are set.
    fn set_muted(&mut self, mask: u64) -> Result<(), Error>;

    /// Undoes all that a game can set.
    fn reset_controls(&mut self) -> Result<(), Error>;
}

impl Authoring for Handle {
    fn play_first_sound(&mut self, variant: u32) -> Result<PlayId, Error> {
        if self.bank.sounds.is_empty() {
            return Err(Error::NoSuchSound("0".to_owned()));
        }
        self.start_sound(self.sound_variant(0, variant), PlayOptions::default(), unplaced)
    }

    fn try_sound(&mut self, sound: Sound, bus: SoundBus, cents: f32, gain_db: f32) -> Result<PlayId, Error> {
        self.make_room(Capacity::FULL)?;
        let conduct = Conduct { loops: sound.instrument.playback.loops(), ..Conduct::default() };
        let song = self.link.shared.store().load_sound(&ScoredSound::new(sound)?);
        self.link.shared.store().free_unused();
        let variant =
            SoundVariant { design: SoundDesign { song, conduct }, bus, offset: VariantOffset { cents, gain_db } };
        self.start_sound(variant, PlayOptions::default(), unplaced)
    }

    fn silence(&mut self) -> Result<(), Error> {
        self.send(Message::Silence)?;
        self.songs.current = None;
        self.sounds.let_go_of(|_| true);
        Ok(())
    }

    fn set_muted(&mut self, mask: u64) -> Result<(), Error> {
        self.set(Control::Song(SongControl::Muted(mask)));
        Ok(())
    }

    fn reset_controls(&mut self) -> Result<(), Error> {
        self.songs.layer_volumes.clear();
        self.reset_groups();
        self.set_beat_events(false);
        self.set(Control::Master(MasterControl::Limiter(None)));
        self.duck_music(0.0, 0.0)?;
        self.set_music_low_pass(LOW_PASS.default, 0.0)?;
        #[cfg(feature = "spatial")]
        self.reset_space()?;
        self.set_music_volume(VOLUME.default)?;
        self.set_sound_volume(VOLUME.default)?;
        self.set_tempo_scale(TEMPO_SCALE.default)?;
        self.set_sound_mode(SoundMode::default())?;
        self.set_voice_limit(DEFAULT_VOICE_LIMIT as u32)
    }
}
