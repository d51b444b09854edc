//! What the records have told one channel so far, and what each [`Setting`] does to it.

use std::ops::RangeInclusive;

use keyon_bank::{Action, FULL_VOLUME, MOST_CUTOFF_SHIFT, MOST_DUTY_SHIFT, Setting, SweepTarget, units};

use super::slide::Slide;

/// The keys at which slides and bends stop.
const PITCH_RANGE: RangeInclusive<f32> = 0.0..=132.0;
const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=FULL_VOLUME as f32;
const DUTY_SHIFT_RANGE: RangeInclusive<f32> = -MOST_DUTY_SHIFT as f32..=MOST_DUTY_SHIFT as f32;
const CUTOFF_SHIFT_RANGE: RangeInclusive<f32> = -MOST_CUTOFF_SHIFT as f32..=MOST_CUTOFF_SHIFT as f32;

/// A note that a channel has started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelNote {
    pub key: u8,
    pub instrument: u8,
    /// The value of [`Setting::SampleOffset`] that the note took.
    pub sample_offset: u8,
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelState {
    settings: [i16; Setting::ALL.len()],
    /// The volume, from 0 to [`FULL_VOLUME`].
    pub volume: Slide,
    /// The pitch, in keys.
    pub pitch: Slide,
    /// The pan, from 0 to 255.
    pub pan: Slide,
    /// What slides have added to the duty, in percent.
    pub duty_shift: Slide,
    /// What slides have added to the cutoff, in semitones.
    pub cutoff_shift: Slide,
    /// A count of the times that the cutoff's shift has leapt, which wraps.
    pub cutoff_resets: u8,
    /// The time of the last arpeggio effect.
    pub arpeggio_since_seconds: f64,
    last_note: Option<ChannelNote>,
    is_held: bool,
}

impl Default for ChannelState {
    fn default() -> Self {
        Self {
            settings: Setting::ALL.map(Setting::initial_value),
            volume: Slide::resting(FULL_VOLUME.into()),
            pitch: Slide::default(),
            pan: Slide::resting(Setting::Pan.initial_value().into()),
            duty_shift: Slide::default(),
            cutoff_shift: Slide::default(),
            cutoff_resets: 0,
            arpeggio_since_seconds: 0.0,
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
            Setting::Pan => (self.pan.at(now_seconds) + 0.5) as i16,
            Setting::DutyShift => libm::roundf(self.duty_shift.at(now_seconds)) as i16,
            Setting::CutoffShift => libm::roundf(self.cutoff_shift.at(now_seconds)) as i16,
            _ => self.settings[setting as usize],
        }
    }

    /// Whether nothing moves until the next action.
    pub fn is_still(&self, now_seconds: f64) -> bool {
        Setting::ALL.iter().all(|&setting| !setting.is_periodic() || self.byte(setting) == 0)
            && self.pitch.has_arrived(now_seconds)
            && self.volume.has_arrived(now_seconds)
            && self.pan.has_arrived(now_seconds)
            && self.duty_shift.has_arrived(now_seconds)
            && self.cutoff_shift.has_arrived(now_seconds)
    }

    /// How many frames of its recordings the last note leaves out.
    pub fn offset_frames(&self) -> u32 {
        self.last_note.map_or(0, |note| units::offset_frames(note.sample_offset))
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
        self.pan.shift(seconds);
        self.arpeggio_since_seconds += seconds;
        self.duty_shift.shift(seconds);
        self.cutoff_shift.shift(seconds);
        if let Some(note) = &mut self.last_note {
            note.since_seconds += seconds;
        }
        self
    }

    pub fn apply(&mut self, action: Action, now_seconds: f64) -> VoiceChange {
        match action {
            Action::KeyOn { key } => self.key_on(key, now_seconds),
            Action::Retrigger => match self.last_note {
                Some(note) => self.start_note(note.key, note.sample_offset, now_seconds),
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
            Action::Sweep { target, value, milliseconds } => {
                self.sweep(target, value.into(), f32::from(milliseconds) / 1e3, now_seconds);
                VoiceChange::Controls
            }
            Action::Set { setting, value } => self.set(setting, value, now_seconds),
        }
    }

    /// Glides the held note to the key if there is a glide, and otherwise starts a new one.
    fn key_on(&mut self, key: u8, now_seconds: f64) -> VoiceChange {
        let sample_offset = std::mem::take(&mut self.settings[Setting::SampleOffset as usize]) as u8;
        let glide_speed = self.byte(Setting::Glide);
        if glide_speed > 0
            && let Some(note) = self.held_note()
        {
            self.last_note = Some(ChannelNote { key, ..note });
            self.pitch.head_for(key.into(), glide_speed.into(), now_seconds);
            return VoiceChange::Controls;
        }
        self.start_note(key, sample_offset, now_seconds)
    }

    fn start_note(&mut self, key: u8, sample_offset: u8, now_seconds: f64) -> VoiceChange {
        let instrument = self.byte(Setting::Instrument);
        let note = ChannelNote { key, instrument, sample_offset, since_seconds: now_seconds };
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

    fn sweep(&mut self, target: SweepTarget, value: f32, seconds: f32, now_seconds: f64) {
        let (slide, end) = match target {
            SweepTarget::Volume => (&mut self.volume, value),
            SweepTarget::Pan => (&mut self.pan, value),
            SweepTarget::Pitch => {
                let key = self.pitch.at(now_seconds) + value / units::PITCH_STEPS_PER_SEMITONE;
                (&mut self.pitch, key.clamp(*PITCH_RANGE.start(), *PITCH_RANGE.end()))
            }
        };
        slide.arrive_in(end, seconds, now_seconds);
    }

    /// Stores a setting. One that the voices only read needs no arm here.
    fn set(&mut self, setting: Setting, value: i16, now_seconds: f64) -> VoiceChange {
        let is_new = self.settings[setting as usize] != value;
        self.settings[setting as usize] = value;
        if setting == Setting::Arpeggio {
            self.arpeggio_since_seconds = now_seconds;
        }

        match setting {
            Setting::Instrument | Setting::SampleOffset => return VoiceChange::Nothing,
            Setting::Volume => {
                self.volume = Slide::resting(value.into());
                self.slide_volume(now_seconds);
            }
            Setting::Pan => {
                let was_there = self.pan.has_arrived(now_seconds) && self.pan.target() == f32::from(value);
                self.pan = Slide::resting(value.into());
                if was_there {
                    return VoiceChange::Nothing;
                }
            }
            Setting::VolumeSlide => self.slide_volume(now_seconds),
            Setting::PitchSlide => self.slide_pitch(now_seconds),
            Setting::DutySlide => self.slide_duty(now_seconds),
            Setting::DutyShift => self.shift_duty(value, now_seconds),
            Setting::Timbre if has_moved(&self.duty_shift, now_seconds) => self.shift_duty(0, now_seconds),
            Setting::CutoffSlide => self.slide_cutoff(now_seconds),
            Setting::CutoffShift => self.shift_cutoff(value, now_seconds),
            Setting::Cutoff if has_moved(&self.cutoff_shift, now_seconds) => self.shift_cutoff(0, now_seconds),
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

    fn shift_duty(&mut self, percent: i16, now_seconds: f64) {
        self.duty_shift = Slide::resting(percent.into());
        self.slide_duty(now_seconds);
    }

    fn slide_duty(&mut self, now_seconds: f64) {
        let per_second = units::duty_slide_speed(self.byte(Setting::DutySlide));
        self.duty_shift.drift(per_second, DUTY_SHIFT_RANGE, now_seconds);
    }

    fn shift_cutoff(&mut self, semitones: i16, now_seconds: f64) {
        self.cutoff_shift = Slide::resting(semitones.into());
        self.cutoff_resets = self.cutoff_resets.wrapping_add(1);
        self.slide_cutoff(now_seconds);
    }

    fn slide_cutoff(&mut self, now_seconds: f64) {
        let per_second = units::cutoff_slide_speed(self.byte(Setting::CutoffSlide));
        self.cutoff_shift.drift(per_second, CUTOFF_SHIFT_RANGE, now_seconds);
    }

    fn slide_pitch(&mut self, now_seconds: f64) {
        let per_second = self.settings[Setting::PitchSlide as usize].into();
        self.pitch.drift(per_second, PITCH_RANGE, now_seconds);
    }
}

fn has_moved(shift: &Slide, now_seconds: f64) -> bool {
    shift.at(now_seconds) != 0.0
}
