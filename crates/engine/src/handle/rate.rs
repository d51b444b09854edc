//! Moves a game to another sample rate, as when its sound device changes.

use std::iter;

use super::{Handle, RendererLink};
use crate::error::Error;
use crate::renderer::Renderer;

impl Handle {
    /// The rate of the renderer, in Hz.
    pub fn sample_rate(&self) -> u32 {
        self.link.rate.0
    }

    /// Makes a renderer for another rate, and steers that from now on. Drop the old one off the audio thread.
    ///
    /// The music goes on as after [`Self::restore_music`]. The banks, all that the game has set, the waiting events
    /// and the count of frames stay. Loops start again and keep their ids, and other sounds end.
    pub fn set_sample_rate(&mut self, sample_rate: u32) -> Result<Renderer, Error> {
        let (link, renderer) = RendererLink::open(&self.bank, sample_rate, self.link.capacity, self.frames_rendered())?;
        let music = self.save_music();
        self.forget_finished_plays();

        let old_link = std::mem::replace(&mut self.link, link);
        self.earlier_events.extend(iter::from_fn(|| old_link.shared.events.pop()));
        self.songs.forget_renderer();
        self.load_banks();

        // The new queue has room for all of this, and each value has been checked before.
        #[cfg(feature = "spatial")]
        self.reopen_space()?;
        for control in std::mem::take(&mut self.lasting_controls) {
            self.set(control);
        }
        self.restart_loops()?;
        let has_left_first_pass = self.songs.has_left_first_pass;
        self.restore_music(&music, 0.0)?;
        self.songs.has_left_first_pass = has_left_first_pass;
        Ok(renderer)
    }
}
