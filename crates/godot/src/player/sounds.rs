//! The player's calls about sounds.

use godot::prelude::*;
use keyon_engine::{Handle, PlayId, PlayOptions, SoundRules};

use super::{KeyonPlayer, boundary_of};

#[godot_api(secondary)]
impl KeyonPlayer {
    /// Plays a sound, and returns the number of this play, or 0 if it fails. The pitch is in semitones.
    #[func]
    fn play_sound(
        &mut self,
        name: String,
        #[opt(default = 1.0)] volume: f32,
        #[opt(default = 0.0)] pan: f32,
        #[opt(default = 0.0)] pitch: f32,
    ) -> i64 {
        let options = PlayOptions::default().volume(volume).pan(pan).pitch(pitch);
        self.call(|handle| handle.play_sound_with(&name, options)).map_or(0, number_of)
    }

    /// Plays a sound on the very frame of the song's next `BEAT`, `BAR` or `SECTION_END`.
    #[func]
    fn play_sound_on_next(&mut self, name: String, #[opt(default = KeyonPlayer::BAR)] at: i32) -> i64 {
        let play = self.call(|handle| handle.play_sound_with(&name, PlayOptions::default().on_next(boundary_of(at)?)));
        play.map_or(0, number_of)
    }

    /// Gives a play another volume, pan and pitch.
    #[func]
    fn adjust_sound(
        &mut self,
        play: i64,
        #[opt(default = 1.0)] volume: f32,
        #[opt(default = 0.0)] pan: f32,
        #[opt(default = 0.0)] pitch: f32,
    ) -> bool {
        let options = PlayOptions::default().volume(volume).pan(pan).pitch(pitch);
        self.request(|handle| handle.adjust_sound(id_of(play), options))
    }

    /// Lets a play go into its release. This is how a loop is ended.
    #[func]
    fn release_sound(&mut self, play: i64) -> bool {
        self.request(|handle| handle.release_sound(id_of(play)))
    }

    /// Cuts a play.
    #[func]
    fn stop_sound(&mut self, play: i64) -> bool {
        self.request(|handle| handle.stop_sound(id_of(play)))
    }

    /// Cuts all sounds.
    #[func]
    fn stop_all_sounds(&mut self) -> bool {
        self.request(Handle::stop_all_sounds)
    }

    /// Whether a play goes on.
    #[func]
    fn is_sound_playing(&self, play: i64) -> bool {
        self.is_playing(id_of(play))
    }

    /// Scales all sounds, by 0 to 4.
    #[func]
    fn set_sound_volume(&mut self, volume: f32) -> bool {
        self.request(|handle| handle.set_sound_volume(volume))
    }

    /// Fades a group of sounds to a volume from 0 to 4. A sound with no group is in `default`.
    #[func]
    fn set_group_volume(&mut self, name: String, volume: f32, #[opt(default = 0.0)] fade_seconds: f32) -> bool {
        self.request(|handle| handle.set_group_volume(&name, volume, fade_seconds))
    }

    /// Holds a group's sounds where they are.
    #[func]
    fn pause_group(&mut self, name: String) -> bool {
        self.request(|handle| handle.pause_group(&name))
    }

    /// Lets a paused group go on.
    #[func]
    fn resume_group(&mut self, name: String) -> bool {
        self.request(|handle| handle.resume_group(&name))
    }

    /// Cuts a group's sounds.
    #[func]
    fn stop_group(&mut self, name: String) -> bool {
        self.request(|handle| handle.stop_group(&name))
    }

    /// Allows 1 to 256 sounds at once, and at first 64.
    #[func]
    fn set_voice_limit(&mut self, sounds: u32) -> bool {
        self.request(|handle| handle.set_voice_limit(sounds))
    }

    /// Replaces the priority, the cap on plays, the cooldown and the ducking that the project gives a sound.
    #[func]
    fn set_sound_rules(&mut self, name: String, priority: u32, instances: u32, cooldown: f32, duck: f32) -> bool {
        let rules = SoundRules::default().priority(priority).instances(instances).cooldown(cooldown).duck(duck);
        self.request(|handle| handle.set_sound_rules(&name, rules))
    }

    /// Sets whether a mix that is too loud is turned down, rather than clipped. At first the project decides.
    #[func]
    fn set_limiter(&mut self, is_on: bool) -> bool {
        self.request(|handle| {
            handle.set_limiter(is_on);
            Ok(())
        })
    }
}

impl KeyonPlayer {
    /// Whether a play of a sound goes on. The nodes for 2D and 3D ask this.
    pub fn is_playing(&self, id: PlayId) -> bool {
        self.handle.as_ref().is_some_and(|handle| handle.is_sound_playing(id))
    }
}

fn number_of(id: PlayId) -> i64 {
    id.to_bits().cast_signed()
}

fn id_of(play: i64) -> PlayId {
    PlayId::from_bits(play.cast_unsigned())
}
