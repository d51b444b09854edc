//! What the records have told one channel so far, and what each [`Setting`] does to it.

use std::ops::RangeInclusive;

use keyon_bank::{Action, FULL_VOLUME, Setting, units};

use super::slide::Slide;

/// The keys at which slides and bends stop.
const PITCH_RANGE: RangeInclusive<f32> = 0.0..=132.0;
const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=FULL_VOLUME as f32;

/// A note that a channel has started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelNote {
    pub key: u8,
    pub instrument: u8,
    pub since_seconds: f64,
}

/// What an action means for the channel's voices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VoiceChange {
    Nothing,
    /// Their pitch, volume or timbre must be worked out anew.
    Controls,
    Start(ChannelNote),
    Release,
    Cut,
}

/// A channel's settings, slides and note. It makes no sound, so a seek can run it far ahead.
#[derive(Clone, Copy, Debug)]
pub struct ChannelState {
    settings: [i16; Setting::ALL.len()],
    /// The volume, from 0 to [`FULL_VOLUME`].
    pub volume: Slide,
    /// The pitch, in keys.
    pub pitch: Slide,
    last_note: Option<ChannelNote>,
    is_held: bool,
}

impl Default for ChannelState {
    fn default() -> Self {
        Self {
            settings: Setting::ALL.map(Setting::initial_value),
            volume: Slide::resting(FULL_VOLUME.into()),
            pitch: Slide::default(),
            last_note: None,
            is_held: false,
        }
    }
}

impl ChannelState {
    /// The value of a setting that is one byte.
    pub fn byte(&self, setting: Setting) -> u8 {
        self.settings[setting as usize] as u8
    }

    /// The value of a setting that would bring another channel to this one's state.
    pub fn value(&self, setting: Setting, now_seconds: f64) -> i16 {
        match setting {
            Setting::Volume => (self.volume.at(now_seconds) + 0.5) as i16,
            _ => self.settings[setting as usize],
        }
    }

    /// Whether nothing moves until the next action.
    pub fn is_still(&self, now_seconds: f64) -> bool {
        Setting::ALL.iter().all(|&setting| !setting.is_periodic() || self.byte(setting) == 0)
            && self.pitch.has_arrived(now_seconds)
            && self.volume.has_arrived(now_seconds)
    }

    pub fn held_note(&self) -> Option<ChannelNote> {
        if self.is_held { self.last_note } else { None }
    }

    pub fn held_key(&self) -> Option<u8> {
        self.held_note().map(|note| note.key)
    }

    /// The same state on a clock that reads `seconds` more.
    pub fn shifted(mut self, seconds: f64) -> Self {
        self.volume.shift(seconds);
        self.pitch.shift(seconds);
        if let Some(note) = &mut self.last_note {
            note.since_seconds += seconds;
        }
        self
    }

    pub fn apply(&mut self, action: Action, now_seconds: f64) -> VoiceChange {
        match action {
            Action::KeyOn { key } => self.key_on(key, now_seconds),
            Action::Retrigger => match self.last_note {
                Some(note) => self.start_note(note.key, now_seconds),
                None => VoiceChange::Nothing,
            },
            Action::KeyOff => {
                self.is_held = false;
                VoiceChange::Release
            }
            Action::Cut => {
                self.is_held = false;
                VoiceChange::Cut
            }
            Action::Bend { semitones, speed } => {
                self.bend(semitones, speed, now_seconds);
                VoiceChange::Controls
            }
            Action::Set { setting, value } => self.set(setting, value, now_seconds),
        }
    }

    /// Glides the held note to the key if there is a glide, and otherwise starts a new one.
    fn key_on(&mut self, key: u8, now_seconds: f64) -> VoiceChange {
        let glide_speed = self.byte(Setting::Glide);
        if glide_speed > 0
            && let Some(note) = self.held_note()
        {
            self.last_note = Some(ChannelNote { key, ..note });
            self.pitch.head_for(key.into(), glide_speed.into(), now_seconds);
            return VoiceChange::Controls;
        }
        self.start_note(key, now_seconds)
    }

    fn start_note(&mut self, key: u8, now_seconds: f64) -> VoiceChange {
        let note = ChannelNote { key, instrument: self.byte(Setting::Instrument), since_seconds: now_seconds };
        self.last_note = Some(note);
        self.is_held = true;
        self.pitch = Slide::resting(key.into());
        self.slide_pitch(now_seconds);
        VoiceChange::Start(note)
    }

    fn bend(&mut self, semitones: i8, speed: u8, now_seconds: f64) {
        let is_sliding = self.settings[Setting::PitchSlide as usize] != 0;
        let base = if is_sliding { self.pitch.at(now_seconds) } else { self.pitch.target() };
        let target = (base + f32::from(semitones)).clamp(*PITCH_RANGE.start(), *PITCH_RANGE.end());
        match units::bend_speed(speed) {
            Some(per_second) => self.pitch.head_for(target, per_second, now_seconds),
            None => self.pitch = Slide::resting(target),
        }
    }

    /// Stores a setting. One that the voices only read needs no arm here.
    fn set(&mut self, setting: Setting, value: i16, now_seconds: f64) -> VoiceChange {
        let is_new = self.settings[setting as usize] != value;
        self.settings[setting as usize] = value;

        match setting {
            Setting::Instrument => return VoiceChange::Nothing,
            Setting::Volume => {
                self.volume = Slide::resting(value.into());
                self.slide_volume(now_seconds);
            }
            Setting::VolumeSlide => self.slide_volume(now_seconds),
            Setting::PitchSlide => self.slide_pitch(now_seconds),
            Setting::Glide if value > 0 && self.is_heading_for_held_key() => {
                self.pitch.head_for(self.pitch.target(), value.into(), now_seconds);
            }
            _ => return if is_new { VoiceChange::Controls } else { VoiceChange::Nothing },
        }
        VoiceChange::Controls
    }

    fn is_heading_for_held_key(&self) -> bool {
        self.held_key().is_some_and(|key| f32::from(key) == self.pitch.target())
    }

    fn slide_volume(&mut self, now_seconds: f64) {
        let per_second = units::volume_slide_speed(self.byte(Setting::VolumeSlide));
        self.volume.drift(per_second, VOLUME_RANGE, now_seconds);
    }

    fn slide_pitch(&mut self, now_seconds: f64) {
        let per_second = self.settings[Setting::PitchSlide as usize].into();
        self.pitch.drift(per_second, PITCH_RANGE, now_seconds);
    }
}
