//! A game's calls about songs in random orders, against a simple model of how loud each song should be.

use keyon_bank::Song;
use keyon_engine::Handle;
use keyon_tools::testing::{FULL_VOICE_PEAK, listen};

use crate::builder::{SongBuilder, open, sine, song_bank};
use crate::keys::{A4, A5, E5};

const SONGS: [(&str, u8); 3] = [("a", A4), ("b", E5), ("c", A5)];

/// A game's frame. Every fade is a whole number of them.
const STEP_SECONDS: f64 = 0.1;
const STEPS: usize = 60;

#[derive(Clone, Copy, Debug)]
enum Call {
    Crossfade { song: usize, steps: u32 },
    FadeOut { steps: u32 },
    Stop,
    Pause,
    Resume,
}

/// A song that can be heard, with its power on the way to 0 or 1.
#[derive(Debug)]
struct Audible {
    song: usize,
    power: f64,
    target: f64,
    steps_left: u32,
}

#[derive(Debug, Default)]
struct Model {
    /// The current song is the last.
    audible: Vec<Audible>,
    is_paused: bool,
}

impl Model {
    fn apply(&mut self, call: Call) {
        match call {
            Call::Crossfade { song, steps } => {
                self.fade_out(steps);
                let power = if steps == 0 { 1.0 } else { 0.0 };
                self.audible.push(Audible { song, power, target: 1.0, steps_left: steps });
                self.is_paused = false;
            }
            Call::FadeOut { steps } => self.fade_out(steps),
            Call::Stop => self.audible.clear(),
            Call::Pause => self.is_paused = true,
            Call::Resume => self.is_paused = false,
        }
    }

    fn fade_out(&mut self, steps: u32) {
        if steps == 0 || self.is_paused {
            self.audible.clear();
        }
        for song in &mut self.audible {
            song.steps_left = if song.target == 0.0 { song.steps_left.min(steps) } else { steps };
            song.target = 0.0;
        }
    }

    /// Lets a step pass, and returns the power at its middle.
    fn advance(&mut self) -> f64 {
        if self.is_paused {
            return 0.0;
        }
        let before = self.power();
        for song in self.audible.iter_mut().filter(|song| song.steps_left > 0) {
            song.power += (song.target - song.power) / f64::from(song.steps_left);
            song.steps_left -= 1;
        }
        self.audible.retain(|song| song.target > 0.0 || song.steps_left > 0);
        (before + self.power()) / 2.0
    }

    fn power(&self) -> f64 {
        self.audible.iter().map(|song| song.power).sum()
    }

    /// Two plays of one song could add up or cancel, and a pause needs a song to hold.
    fn allows(&self, call: Call) -> bool {
        match call {
            Call::Crossfade { song, .. } => self.audible.iter().all(|other| other.song != song),
            Call::Pause | Call::Resume => !self.audible.is_empty(),
            Call::FadeOut { .. } | Call::Stop => true,
        }
    }
}

fn random_call(random: &mut fastrand::Rng) -> Call {
    let steps = [0, 4, 10][random.usize(..3)];
    match random.u8(..10) {
        0..4 => Call::Crossfade { song: random.usize(..SONGS.len()), steps },
        4 => Call::FadeOut { steps },
        5 => Call::Stop,
        6 | 7 => Call::Pause,
        _ => Call::Resume,
    }
}

fn make(call: Call, handle: &mut Handle) {
    let seconds = |steps| (f64::from(steps) * STEP_SECONDS) as f32;
    // A fade runs on while a pause sets in, so the song may have ended a moment before the model's.
    _ = match call {
        Call::Crossfade { song, steps } => handle.crossfade_to(SONGS[song].0, seconds(steps)),
        Call::FadeOut { steps } => handle.fade_out_song(seconds(steps)),
        Call::Stop => handle.stop_song(),
        Call::Pause => handle.pause_song(),
        Call::Resume => handle.resume_song(),
    };
}

#[test]
fn in_any_order_of_calls_the_music_is_as_loud_as_the_model_says() {
    let song_of = |(name, key): (&str, u8)| Song {
        name: name.to_owned(),
        ..SongBuilder::new().key_on(key).wait_beats(64.0).build()
    };
    let mut bank = song_bank(sine(), song_of(SONGS[0]));
    bank.songs = SONGS.map(song_of).to_vec();
    let full_power = f64::from(FULL_VOICE_PEAK).powi(2) / 2.0;

    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut handle, mut renderer) = open(&bank);
        let mut model = Model::default();
        let mut call = Call::Stop;

        for step in 0..STEPS {
            // Games often make the same call in every frame.
            if random.bool() {
                call = random_call(&mut random);
            }
            if model.allows(call) {
                model.apply(call);
                make(call, &mut handle);
            }

            let expected = model.advance();
            let power = listen(&mut renderer, STEP_SECONDS).part(0.025, 0.075).rms().powi(2) / full_power;
            assert!((power - expected).abs() < 0.07, "seed {seed}, step {step}, {call:?}: {power} for {model:?}");
        }
    }
}
