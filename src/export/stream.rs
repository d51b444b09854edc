use keyon_engine::{Bank, Error, Handle, Renderer};

const BLOCK_FRAMES: usize = 4096;

/// A bank's first song, rendered as a game would.
pub struct Stream {
    pub handle: Handle,
    renderer: Renderer,
    block: Vec<[f32; 2]>,
}

impl Stream {
    pub fn new(bank: &Bank, rate_hz: u32) -> Result<Self, Error> {
        let (mut handle, renderer) = keyon_engine::open(bank, rate_hz)?;
        handle.play_song(bank.song_names().next().unwrap_or_default())?;
        Ok(Self { handle, renderer, block: vec![[0.0; 2]; BLOCK_FRAMES] })
    }

    /// Fewer than `most_frames` if that is more than one block.
    pub fn next_block(&mut self, most_frames: u64) -> &mut [[f32; 2]] {
        let block = &mut self.block[..most_frames.min(BLOCK_FRAMES as u64) as usize];
        self.renderer.render(block.as_flattened_mut());
        block
    }

    pub fn skip(&mut self, mut frames: u64) {
        while frames > 0 {
            frames -= self.next_block(frames).len() as u64;
        }
    }
}
