//! The last stage of the mix: what a game does to all its music and sounds, the equalizer, and the limiter.

use crate::dsp::fade::Fade;
use crate::dsp::limiter::Limiter;
use crate::dsp::low_pass::SweptLowPass;
use crate::players::song::MusicBuffers;
use std::mem::discriminant;

use keyon_bank::units::gain_from_db;
use keyon_bank::{Equalizer, GameMix};

use crate::dsp::equalizer::MasterEqualizer;
use crate::dsp::ramp::Ramp;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate, saturate};
use crate::mailbox::Replaceable;
use crate::synth::block::Stereo;

/// The master's values, of which only the newest matters.
#[derive(Clone, Copy)]
pub enum MasterControl {
    MusicVolume(f32),
    SoundVolume(f32),
    /// How far the game turns the music down, in dB.
    Duck(Fade),
    /// The cutoff of the music's filter, in Hz.
    LowPass(Fade),
    /// With none, the bank decides.
    Limiter(Option<bool>),
}

impl Replaceable for MasterControl {
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Duck(fade), Self::Duck(older)) | (Self::LowPass(fade), Self::LowPass(older)) => {
                fade.replaces(*older)
            }
            _ => discriminant(self) == discriminant(older),
        }
    }
}

/// What a bank says of the whole mix.
#[derive(Clone, Copy)]
pub struct MasterSettings {
    pub equalizer: Equalizer,
    pub game: GameMix,
}

/// Sums the music and the sounds of each block.
pub struct Master {
    rate: SampleRate,
    music_volume: Ramp,
    sound_volume: Ramp,
    equalizer: MasterEqualizer,
    game: GameMix,
    /// The gain that the game's own ducking leaves to the music.
    game_duck: Ramp,
    /// The gain that the playing sounds leave to the music, and the depth that it is heading for.
    sound_duck: Ramp,
    sound_duck_db: f32,
    /// It filters both sides of the mixed and of the direct modules.
    low_pass: SweptLowPass<4>,
    limiter: Limiter,
    limiter_choice: Option<bool>,
    /// Whether any frame has been rendered. Before that, a volume has nothing to glide from.
    has_begun: bool,
}

impl Master {
    pub fn new(rate: SampleRate, settings: MasterSettings) -> Self {
        Self {
            rate,
            music_volume: Ramp::at(1.0),
            sound_volume: Ramp::at(1.0),
            equalizer: MasterEqualizer::new(settings.equalizer, rate),
            game: settings.game,
            game_duck: Ramp::at(1.0),
            sound_duck: Ramp::at(1.0),
            sound_duck_db: 0.0,
            low_pass: SweptLowPass::new(rate),
            limiter: Limiter::new(rate, settings.game.has_limiter),
            limiter_choice: None,
            has_begun: false,
        }
    }

    pub fn set(&mut self, control: MasterControl, is_music_heard: bool) {
        let ramp_frames = if self.has_begun { self.rate.frames(SLOW_RAMP_SECONDS) } else { 0 };
        match control {
            MasterControl::MusicVolume(volume) => self.music_volume.head_for(volume, ramp_frames),
            MasterControl::SoundVolume(volume) => self.sound_volume.head_for(volume, ramp_frames),
            MasterControl::Duck(depth) => {
                let gain = Fade { target: gain_from_db(-depth.target), ..depth };
                gain.steer(&mut self.game_duck, self.rate, is_music_heard);
            }
            MasterControl::LowPass(cutoff) => self.low_pass.sweep(cutoff, is_music_heard),
            MasterControl::Limiter(choice) => {
                self.limiter_choice = choice;
                self.switch_limiter();
            }
        }
    }

    pub fn take_settings(&mut self, settings: MasterSettings) {
        self.equalizer.set(settings.equalizer);
        self.game = settings.game;
        self.switch_limiter();
    }

    fn switch_limiter(&mut self) {
        self.limiter.is_on = self.limiter_choice.unwrap_or(self.game.has_limiter);
    }

    /// Lets the music make way for the sounds that are playing.
    pub fn duck_for_sounds(&mut self, duck_db: f32) {
        if duck_db == self.sound_duck_db {
            return;
        }
        let ducking = self.game.ducking;
        let seconds = if duck_db > self.sound_duck_db { ducking.attack_seconds } else { ducking.release_seconds };
        self.sound_duck_db = duck_db;
        self.sound_duck.head_for(gain_from_db(-duck_db), self.rate.frames(seconds));
    }

    /// Filters and ducks the music.
    pub fn shape_music(&mut self, music: &mut MusicBuffers, frames: usize) {
        let MusicBuffers { mixed: [left, right], direct: [direct_left, direct_right] } = music;
        self.low_pass.process([left, right, direct_left, direct_right], frames);

        for duck in [&mut self.game_duck, &mut self.sound_duck] {
            for side in music.mixed.iter_mut().chain(&mut music.direct) {
                let mut gain = *duck;
                gain.scale(&mut side[..frames]);
            }
            duck.skip(frames);
        }
    }

    pub fn is_silent(&self) -> bool {
        self.equalizer.is_silent() && self.low_pass.is_silent()
    }

    pub fn add_music(&self, music: &Stereo, output: &mut Stereo, frames: usize) {
        add_scaled(music, self.music_volume, output, frames);
    }

    pub fn add_sounds(&self, sounds: &Stereo, output: &mut Stereo, frames: usize) {
        add_scaled(sounds, self.sound_volume, output, frames);
    }

    pub fn equalize(&mut self, output: &mut Stereo, frames: usize) {
        let [left, right] = output;
        self.equalizer.process([&mut left[..frames], &mut right[..frames]]);
    }

    /// Limits the block to full scale, and moves the volumes on to the next.
    pub fn finish(&mut self, output: &mut Stereo, frames: usize) {
        let [left, right] = output;
        self.limiter.process(&mut left[..frames], &mut right[..frames]);
        for side in output {
            for sample in &mut side[..frames] {
                *sample = saturate(*sample);
            }
        }
        self.music_volume.skip(frames);
        self.sound_volume.skip(frames);
        self.has_begun = true;
    }
}

fn add_scaled(input: &Stereo, gain: Ramp, output: &mut Stereo, frames: usize) {
    for (input, output) in input.iter().zip(output) {
        let mut side_gain = gain;
        side_gain.mix(&input[..frames], output);
    }
}
