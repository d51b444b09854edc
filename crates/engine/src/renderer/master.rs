//! The last stage of the mix: the game's two volumes, the equalizer, and the limit of the output.

use std::mem::discriminant;

use keyon_bank::Equalizer;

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
}

impl Replaceable for MasterControl {
    fn replaces(&self, older: &Self) -> bool {
        discriminant(self) == discriminant(older)
    }
}

/// Sums the music and the sounds of each block.
pub struct Master {
    rate: SampleRate,
    music_volume: Ramp,
    sound_volume: Ramp,
    equalizer: MasterEqualizer,
    /// Whether any frame has been rendered. Before that, a volume has nothing to glide from.
    has_begun: bool,
}

impl Master {
    pub fn new(rate: SampleRate, equalizer: Equalizer) -> Self {
        Self {
            rate,
            music_volume: Ramp::at(1.0),
            sound_volume: Ramp::at(1.0),
            equalizer: MasterEqualizer::new(equalizer, rate),
            has_begun: false,
        }
    }

    pub fn set(&mut self, control: MasterControl) {
        let ramp_frames = if self.has_begun { self.rate.frames(SLOW_RAMP_SECONDS) } else { 0 };
        match control {
            MasterControl::MusicVolume(volume) => self.music_volume.head_for(volume, ramp_frames),
            MasterControl::SoundVolume(volume) => self.sound_volume.head_for(volume, ramp_frames),
        }
    }

    pub fn set_equalizer(&mut self, settings: Equalizer) {
        self.equalizer.set(settings);
    }

    pub fn is_silent(&self) -> bool {
        self.equalizer.is_silent()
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
