//! Plays a bank's first song, or else its first sound, into blocks of frames.

use super::direction::{Direction, SectionChange};
use std::borrow::Cow;

use keyon_bank::{BankData, Song};
use keyon_engine::authoring::Authoring;
use keyon_engine::{Bank, Error, Handle, Renderer};

use super::binaural::{Binaural, SpatialPlacement};
use crate::format::audio::StereoFrame;
use crate::job::JobContext;

/// The most frames that are rendered at once, and so the size of a job's step.
pub(super) const BLOCK_FRAMES: u64 = 4096;
/// A sample below this, which is -90 dBFS, counts as silence.
pub(super) const INAUDIBLE: f32 = 3.162e-5;

pub(super) fn is_audible(frame: &StereoFrame) -> bool {
    frame.iter().any(|sample| sample.abs() >= INAUDIBLE)
}

pub fn has_notes(song: &Song) -> bool {
    song.records.iter().any(|record| record.is_key_on())
}

/// Whether a bank has a sound, or a song with notes.
pub(super) fn has_anything_to_play(bank: &BankData) -> bool {
    !bank.sounds.is_empty() || bank.songs.iter().any(has_notes)
}

/// The first song, or else the first sound in the form of a song. The bank must have one or the other.
pub fn first_records(bank: &BankData) -> Cow<'_, Song> {
    match bank.songs.first() {
        Some(song) => Cow::Borrowed(song),
        None => Cow::Owned(bank.sounds[0].song()),
    }
}

/// Starts the first song, or else a variant of the first sound. Variant 0 is the sound as designed.
pub fn play_first(handle: &mut Handle, bank: &Bank, variant: u32) -> Result<(), Error> {
    match bank.song_names().next() {
        Some(song) => handle.play_song(song),
        None => handle.play_first_sound(variant).map(drop),
    }
}

/// A bank's first song or else its first sound, rendered as a game would.
pub struct Stream {
    pub frames_rendered: u64,
    handle: Handle,
    renderer: Renderer,
    binaural: Option<Binaural>,
    block: Vec<StereoFrame>,
    /// The changes of section that are yet to be asked for, with the earliest last.
    changes: Vec<SectionChange>,
}

impl Stream {
    pub fn new(bank: &Bank, rate_hz: u32, variant: u32) -> Result<Self, Error> {
        let (mut handle, renderer) = keyon_engine::open(bank, rate_hz)?;
        play_first(&mut handle, bank, variant)?;
        let block = vec![[0.0; 2]; BLOCK_FRAMES as usize];
        Ok(Self { frames_rendered: 0, handle, renderer, binaural: None, block, changes: Vec::new() })
    }

    /// Gives the audio a place in 3D.
    pub(super) fn place(&mut self, placement: SpatialPlacement, rate_hz: u32) -> Result<(), Error> {
        self.binaural = Some(Binaural::new(placement, rate_hz)?);
        Ok(())
    }

    /// Makes a game's calls, each on its frame.
    pub(super) fn direct(&mut self, direction: &Direction) -> Result<(), Error> {
        self.changes = direction.changes_to_come();
        direction.set_layers(&mut self.handle)
    }

    /// Mutes the strips whose bits are not set.
    pub(super) fn solo(&mut self, strips: u64) -> Result<(), Error> {
        self.handle.set_muted(!strips)
    }

    /// Whether everything has ended, with its echoes.
    pub(super) fn is_silent(&self) -> bool {
        self.handle.is_silent() && self.binaural.as_ref().is_none_or(Binaural::is_silent)
    }

    /// Renders `most_frames`, or one block if that is less.
    pub fn next_block(&mut self, most_frames: u64) -> &mut [StereoFrame] {
        let block = &mut self.block[..most_frames.min(BLOCK_FRAMES) as usize];
        let rate_hz = f64::from(self.handle.sample_rate());
        let frame_of =
            |change: &SectionChange| ((change.seconds * rate_hz).round() as u64 - self.frames_rendered) as usize;
        let mut done = 0;
        while let Some(change) = self.changes.pop_if(|change| frame_of(change) < block.len()) {
            self.renderer.render(block[done..frame_of(&change)].as_flattened_mut());
            done = frame_of(&change);
            change.ask(&mut self.handle);
        }
        self.renderer.render(block[done..].as_flattened_mut());

        if let Some(binaural) = &mut self.binaural {
            binaural.process(block);
        }
        self.frames_rendered += block.len() as u64;
        block
    }

    /// Renders frames and throws them away.
    pub fn skip(&mut self, mut frames: u64) {
        while frames > 0 {
            frames -= self.next_block(frames).len() as u64;
        }
    }

    /// Skips to the frame of this number, with a step of `job` for each block.
    pub(super) async fn skip_to(&mut self, frame: u64, job: &JobContext) {
        while self.frames_rendered < frame {
            self.next_block(frame - self.frames_rendered);
            job.pause().await;
        }
    }
}
