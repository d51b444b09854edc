//! What a game can ask about the playing song.

use std::sync::atomic::Ordering;

use keyon_bank::Tick;

use super::Handle;

/// Where a song is, as of the last render call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SongPosition {
    /// The time from the song's start at its own tempo. It goes back when the song loops. A section that only the
    /// game enters is counted on from the end of the first pass.
    pub seconds: f64,
    /// The beat, counted down the order from 0.
    pub beat: f64,
    /// The bar, counted from 0.
    pub bar: u32,
    /// The beats since the start of that bar.
    pub beat_in_bar: f64,
    /// The tempo that is heard, with the tempo scale.
    pub bpm: f64,
}

impl Handle {
    /// Whether a song has been started and has not ended or been stopped. A paused one counts, and mere tails do not.
    pub fn is_song_playing(&self) -> bool {
        let ended_serial = self.link.shared.status.ended_song_serial.load(Ordering::Acquire);
        self.songs.current.is_some() && ended_serial < self.songs.serial
    }

    /// The name of the song that is playing or paused.
    pub fn song_name(&self) -> Option<&str> {
        Some(&self.playing_song().ok()?.score.song.name)
    }

    /// The name of the section that the song is in, as of the last render call.
    pub fn section_name(&self) -> Option<&str> {
        let section = self.playing_song().ok()?.score.section_at(self.next_tick())?;
        Some(&section.name)
    }

    /// Where the song is, or none while no song is playing.
    pub fn song_position(&self) -> Option<SongPosition> {
        let tick = self.next_tick();
        let moment = self.playing_song().ok()?.score.moment_at(tick);
        Some(SongPosition {
            seconds: moment.seconds,
            beat: tick.beats(),
            bar: moment.bar,
            beat_in_bar: moment.ticks_into_bar.beats(),
            bpm: moment.tempo.bpm() * f64::from(self.songs.tempo_scale),
        })
    }

    /// The tick from which the song goes on.
    pub(super) fn next_tick(&self) -> Tick {
        if !self.has_song_started() {
            return self.songs.start_tick;
        }
        Tick(self.link.shared.status.next_tick.load(Ordering::Relaxed)).max(Tick::ZERO)
    }

    /// The last tick that was rendered, once the renderer has started the song.
    #[cfg(feature = "authoring")]
    pub(super) fn played_tick(&self) -> Option<Tick> {
        let is_under_way = self.has_song_started() && self.is_song_playing();
        is_under_way.then(|| Tick(self.link.shared.status.tick.load(Ordering::Relaxed)))
    }

    fn has_song_started(&self) -> bool {
        self.link.shared.status.started_song_serial.load(Ordering::Acquire) == self.songs.serial
    }
}
