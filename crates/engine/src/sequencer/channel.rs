//! What the records have told one channel so far.

use keyon_bank::units;
use keyon_bank::{Action, FULL_VOLUME, Setting};

/// Slides stop at these keys.
const PITCH_RANGE: [f32; 2] = [0.0, 132.0];

/// A value that moves at a fixed speed, as a function of time so that a seek can skip ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slide {
    from: f32,
    to: f32,
    per_second: f32,
    since_seconds: f64,
}

impl Slide {
    pub fn resting(value: f32) -> Self {
        Self { from: value, to: value, per_second: 0.0, since_seconds: 0.0 }
    }

    pub fn at(&self, now_seconds: f64) -> f32 {
        let reach = self.per_second * (now_seconds - self.since_seconds).max(0.0) as f32;
        self.to.clamp(self.from - reach, self.from + reach)
    }

    pub fn has_arrived(&self, now_seconds: f64) -> bool {
        self.per_second == 0.0 || self.at(now_seconds) == self.to
    }

    /// Arrives after `seconds`. If it is already on its way there, it goes on as it was.
    pub fn fade_to(&mut self, to: f32, seconds: f32, now_seconds: f64) {
        if to != self.to {
            self.head_for(to, (to - self.at(now_seconds)).abs() / seconds, now_seconds);
        }
    }

    fn head_for(&mut self, to: f32, per_second: f32, now_seconds: f64) {
        *self = Self { from: self.at(now_seconds), to, per_second, since_seconds: now_seconds };
    }

    /// Heads for one end of the range, by the sign of the speed.
    fn drift(&mut self, per_second: f32, [lowest, highest]: [f32; 2], now_seconds: f64) {
        if per_second == 0.0 {
            *self = Self::resting(self.at(now_seconds));
        } else {
            self.head_for(if per_second < 0.0 { lowest } else { highest }, per_second.abs(), now_seconds);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub key: u8,
    pub instrument: u8,
    pub since_seconds: f64,
}

/// What an action means for the channel's voices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Nothing,
    Controls,
    Start(Note),
    Release,
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub struct ChannelState {
    settings: [i16; Setting::ALL.len()],
    pub volume: Slide,
    /// In keys.
    pub pitch: Slide,
    last_note: Option<Note>,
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
    /// For the settings that are one byte.
    pub fn byte(&self, setting: Setting) -> u8 {
        self.settings[setting as usize] as u8
    }

    /// The value that would bring another channel to this one's state.
    pub fn value(&self, setting: Setting, now_seconds: f64) -> i16 {
        match setting {
            Setting::Volume => (self.volume.at(now_seconds) + 0.5) as i16,
            _ => self.settings[setting as usize],
        }
    }

    pub fn held_note(&self) -> Option<Note> {
        self.last_note.filter(|_| self.is_held)
    }

    pub fn without_note(self) -> Self {
        Self { is_held: false, ..self }
    }

    /// The same state on a clock that reads `seconds` more.
    pub fn shifted(mut self, seconds: f64) -> Self {
        self.volume.since_seconds += seconds;
        self.pitch.since_seconds += seconds;
        if let Some(note) = &mut self.last_note {
            note.since_seconds += seconds;
        }
        self
    }

    pub fn apply(&mut self, action: Action, now_seconds: f64) -> Change {
        match action {
            Action::KeyOn { key } => self.key_on(key, now_seconds),
            Action::Retrigger => self.last_note.map_or(Change::Nothing, |note| self.start(note.key, now_seconds)),
            Action::KeyOff | Action::Cut => {
                self.is_held = false;
                if action == Action::Cut { Change::Cut } else { Change::Release }
            }
            Action::Bend { semitones, speed } => {
                let is_drifting = self.settings[Setting::PitchSlide as usize] != 0;
                let base = if is_drifting { self.pitch.at(now_seconds) } else { self.pitch.to };
                let target = (base + f32::from(semitones)).clamp(PITCH_RANGE[0], PITCH_RANGE[1]);
                match units::bend_speed(speed) {
                    Some(per_second) => self.pitch.head_for(target, per_second, now_seconds),
                    None => self.pitch = Slide::resting(target),
                }
                Change::Controls
            }
            Action::Set { setting, value } => self.set(setting, value, now_seconds),
        }
    }

    fn key_on(&mut self, key: u8, now_seconds: f64) -> Change {
        match (self.byte(Setting::Glide), self.held_note()) {
            (speed @ 1.., Some(note)) => {
                self.last_note = Some(Note { key, ..note });
                self.pitch.head_for(key.into(), speed.into(), now_seconds);
                Change::Controls
            }
            _ => self.start(key, now_seconds),
        }
    }

    fn start(&mut self, key: u8, now_seconds: f64) -> Change {
        let note = Note { key, instrument: self.byte(Setting::Instrument), since_seconds: now_seconds };
        (self.last_note, self.is_held) = (Some(note), true);
        self.pitch = Slide::resting(key.into());
        self.drift_pitch(now_seconds);
        Change::Start(note)
    }

    fn set(&mut self, setting: Setting, value: i16, now_seconds: f64) -> Change {
        let is_new = std::mem::replace(&mut self.settings[setting as usize], value) != value;
        match setting {
            Setting::Volume | Setting::VolumeSlide => {
                if setting == Setting::Volume {
                    self.volume = Slide::resting(value.into());
                }
                let speed = units::volume_slide_speed(self.byte(Setting::VolumeSlide));
                self.volume.drift(speed, [0.0, FULL_VOLUME.into()], now_seconds);
            }
            Setting::PitchSlide => self.drift_pitch(now_seconds),
            Setting::Glide
                if value > 0 && self.held_note().is_some_and(|note| f32::from(note.key) == self.pitch.to) =>
            {
                self.pitch.head_for(self.pitch.to, value.into(), now_seconds);
            }
            Setting::Instrument => return Change::Nothing,
            _ if !is_new => return Change::Nothing,
            _ => {}
        }
        Change::Controls
    }

    fn drift_pitch(&mut self, now_seconds: f64) {
        self.pitch.drift(self.settings[Setting::PitchSlide as usize].into(), PITCH_RANGE, now_seconds);
    }
}
