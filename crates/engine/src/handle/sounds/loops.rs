//! Carries the loops that are playing over to new banks, or to a new renderer.

use super::{SoundVariant, unplaced};
use crate::error::Error;
use crate::handle::Handle;
use crate::play::{PlayId, PlayOptions};
use crate::players::sounds::{SOUND_CHANNELS, SoundMessage};
use crate::renderer::requests::Message;
#[cfg(feature = "spatial")]
use crate::{
    players::space::{SpaceControl, SpaceMessage},
    renderer::requests::Control,
};

impl Handle {
    /// Gives each loop the version of its sound that the banks have now, or releases it if they have none.
    pub(in crate::handle) fn reload_loops(&mut self) -> Result<(), Error> {
        for index in 0..self.sounds.plays.len() {
            let play = &mut self.sounds.plays[index];
            let id = play.id;
            let Some(mut held) = play.held_loop.take() else { continue };
            let Ok(slot) = self.sounds.slot_of(&held.name) else {
                self.send(Message::Sound(SoundMessage::Release(id)))?;
                continue;
            };

            let design = self.sounds.loaded[slot].design.clone();
            held.group = design.conduct.group;
            self.sounds.plays[index].held_loop = design.conduct.loops.then_some(held);
            self.send(Message::Sound(SoundMessage::Reload(id, design)))?;
        }
        Ok(())
    }

    /// Gives a new renderer the mode, the voice limit and the loops.
    pub(in crate::handle) fn restart_loops(&mut self) -> Result<(), Error> {
        self.send(Message::Sound(SoundMessage::SetMode(self.sounds.mode)))?;
        self.send(Message::Sound(SoundMessage::SetVoiceLimit(self.sounds.voice_limit)))?;

        let plays = &mut self.sounds.plays;
        plays.retain(|play| play.held_loop.is_some());
        // More can have piled up while the audio was stalled.
        plays.drain(..plays.len().saturating_sub(SOUND_CHANNELS));

        for index in 0..self.sounds.plays.len() {
            self.restart_loop(index)?;
        }
        self.send(Message::Sound(SoundMessage::Skip(PlayId(self.sounds.last_play_id))))
    }

    fn restart_loop(&mut self, index: usize) -> Result<(), Error> {
        let play = &self.sounds.plays[index];
        let Some(held) = &play.held_loop else { return Ok(()) };
        let variant = SoundVariant { offset: play.offset, ..self.sound_variant(self.sounds.slot_of(&held.name)?, 0) };
        let start = variant.into_start(play.id, PlayOptions { boundary: None, ..held.options })?;

        #[cfg(feature = "spatial")]
        if let Some(source) = held.source {
            let motion = SpaceControl::Velocity { id: play.id, velocity: held.velocity };
            self.send(Message::Space(SpaceMessage::Play { start, source }))?;
            self.set(Control::Space(motion));
            return Ok(());
        }
        self.send(unplaced(start))
    }
}
