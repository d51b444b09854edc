use keyon_engine::authoring::Authoring;
use keyon_engine::{Bank, Error, Handle, Renderer};

use super::binaural::{Binaural, Placement};

const BLOCK_FRAMES: usize = 4096;

/// A bank's first song or else its first sound, rendered as a game would.
pub struct Stream {
    pub handle: Handle,
    pub frames_rendered: u64,
    renderer: Renderer,
    binaural: Option<Binaural>,
    block: Vec<[f32; 2]>,
}

/// `variant` is for a sound; 0 is the sound as designed.
pub fn play_first(handle: &mut Handle, bank: &Bank, variant: u32) -> Result<(), Error> {
    match bank.song_names().next() {
        Some(song) => handle.play_song(song),
        None => handle.play_first_sound(variant).map(drop),
    }
}

impl Stream {
    pub fn new(bank: &Bank, rate_hz: u32, variant: u32) -> Result<Self, Error> {
        let (mut handle, renderer) = keyon_engine::open(bank, rate_hz)?;
        play_first(&mut handle, bank, variant)?;
        Ok(Self { handle, frames_rendered: 0, renderer, binaural: None, block: vec![[0.0; 2]; BLOCK_FRAMES] })
    }

    pub fn placed(self, placement: Option<Placement>, rate_hz: u32) -> Result<Self, Error> {
        Ok(Self { binaural: placement.map(|placement| Binaural::new(placement, rate_hz)).transpose()?, ..self })
    }

    pub fn is_silent(&self) -> bool {
        self.handle.is_silent() && self.binaural.iter().all(Binaural::is_silent)
    }

    /// Fewer than `most_frames` if that is more than one block.
    pub fn next_block(&mut self, most_frames: u64) -> &mut [[f32; 2]] {
        let block = &mut self.block[..most_frames.min(BLOCK_FRAMES as u64) as usize];
        self.renderer.render(block.as_flattened_mut());
        self.binaural.iter_mut().for_each(|binaural| binaural.process(block));
        self.frames_rendered += block.len() as u64;
        block
    }

    pub fn skip(&mut self, mut frames: u64) {
        while frames > 0 {
            frames -= self.next_block(frames).len() as u64;
        }
    }
}
