//! A short song that is played once over the music, from one of the music's boundaries.

use std::sync::Arc;

use keyon_bank::Tick;
use keyon_bank::limits::CHANNELS;

use super::song::SongPlayer;
use crate::boundary::{Boundary, Reached};
use crate::dsp::SampleRate;
use crate::mixer::capacity::BusCapacity;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::Excerpt;

/// Which song is to be the stinger, and when.
pub struct StingerStart {
    pub song: Arc<LoadedSong>,
    /// The tick at which it ends, although it may loop there.
    pub end_tick: Tick,
    pub at: Boundary,
}

/// Plays one stinger at a time. It is made when a game first needs it.
pub struct StingerPlayer {
    pub player: SongPlayer,
    pub waiting: Option<StingerStart>,
}

impl StingerPlayer {
    pub fn new(rate: SampleRate, silence: Arc<LoadedSong>) -> Self {
        Self { player: SongPlayer::new(rate, silence, BusCapacity::FULL, false), waiting: None }
    }

    /// Starts the waiting stinger, if this is its boundary. One that is playing is cut.
    pub fn reach(&mut self, reached: Reached, tempo_scale: f32) {
        let Some(start) = self.waiting.take_if(|start| reached.has(start.at)) else { return };
        let player = &mut self.player;
        if player.is_frozen() {
            player.clear();
        }
        player.sequencer.set_tempo_scale(tempo_scale);
        player.sequencer.set_excerpt(Some(Excerpt { ticks: Tick::ZERO..start.end_tick, repeats: false }));
        player.play(start.song, Tick::ZERO, [1.0; CHANNELS]);
        player.fade_in(0.0);
    }
}
