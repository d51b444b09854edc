//! Where the song is, for the LFOs that run on with it or count its beats.

/// The tempo of notes that belong to no song: 120 beats a minute.
const DEFAULT_BEATS_PER_SECOND: f64 = 2.0;

/// The song's time and its beats, as functions of the time on a module's clock.
#[derive(Clone, Copy, Debug)]
pub struct SongClock {
    /// The song's time and beats when the module's clock read 0, had it always kept this tempo.
    seconds_at_zero: f64,
    beats_at_zero: f64,
    beats_per_second: f64,
}

impl Default for SongClock {
    fn default() -> Self {
        Self { seconds_at_zero: 0.0, beats_at_zero: 0.0, beats_per_second: DEFAULT_BEATS_PER_SECOND }
    }
}

impl SongClock {
    pub fn set_seconds(&mut self, song_seconds: f64, now_seconds: f64) {
        self.seconds_at_zero = song_seconds - now_seconds;
    }

    pub fn set_beats(&mut self, beats: f64, seconds_per_beat: f64, now_seconds: f64) {
        self.beats_per_second = 1.0 / seconds_per_beat;
        self.beats_at_zero = beats - now_seconds * self.beats_per_second;
    }

    pub fn seconds(&self, now_seconds: f64) -> f64 {
        self.seconds_at_zero + now_seconds
    }

    pub fn beats(&self, now_seconds: f64) -> f64 {
        self.beats_at_zero + now_seconds * self.beats_per_second
    }

    pub fn beats_per_second(&self) -> f64 {
        self.beats_per_second
    }
}
