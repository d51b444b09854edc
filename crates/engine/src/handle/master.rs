//! A game's calls about the whole mix.

use keyon_bank::Rules;

use super::Handle;
use crate::dsp::fade::Fade;
use crate::error::Error;
use crate::ranges::{FADE, LOW_PASS, VOLUME};
use crate::renderer::master::MasterControl;
use crate::renderer::requests::Control;

impl Handle {
    /// Scales all songs, by 0 to 4.
    pub fn set_music_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.set(Control::Master(MasterControl::MusicVolume(volume)));
        Ok(())
    }

    /// Scales all sounds, by 0 to 4.
    pub fn set_sound_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.set(Control::Master(MasterControl::SoundVolume(volume)));
        Ok(())
    }

    /// Turns the music down by 0 to 60 dB, as for speech, and leaves its volume alone. With 0 it comes back.
    ///
    /// A sound whose rules duck the music needs no call. The two add up.
    pub fn duck_music(&mut self, decibels: f32, fade_seconds: f32) -> Result<(), Error> {
        Rules::DUCK.check(decibels)?;
        FADE.check(fade_seconds)?;
        self.set(Control::Master(MasterControl::Duck(Fade { target: decibels, seconds: fade_seconds })));
        Ok(())
    }

    /// Muffles the music, by 12 dB an octave above a cutoff from 20 to 20,000 Hz. At 20,000, as at first, it is off.
    pub fn set_music_low_pass(&mut self, hz: f32, fade_seconds: f32) -> Result<(), Error> {
        LOW_PASS.check(hz)?;
        FADE.check(fade_seconds)?;
        self.songs.low_pass_hz = hz;
        self.set(Control::Master(MasterControl::LowPass(Fade { target: hz, seconds: fade_seconds })));
        Ok(())
    }

    /// Sets whether a mix that is too loud is turned down, rather than clipped. At first the project decides.
    ///
    /// The limiter adds no delay, and leaves a mix alone that stays under -0.3 dBFS.
    pub fn set_limiter(&mut self, is_on: bool) {
        self.set(Control::Master(MasterControl::Limiter(Some(is_on))));
    }
}
