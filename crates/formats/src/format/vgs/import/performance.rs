//! Follows a VGS song through one pass, and lists each channel's notes with the settings that they play with.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Pass, PassStep, Record};

use crate::format::vgs::mml::MmlState;
use crate::format::vgs::song::VgsSong;

/// Songs open with a rest shorter than this, so that the default settings do not overwrite channel 0's own.
const OPENING_REST_BEATS: f64 = 1.0 / 24.0;
/// No position can be shorter than this.
const SHORTEST_INTRO_SECONDS: f64 = 0.016;

/// The settings of a channel that make up an instrument.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct VgsPatch {
    pub tone: u8,
    pub attack_samples: u32,
    pub release_samples: u32,
    pub pitch_down_samples: u32,
}

/// The share of its written length for which a note is held, in hundredths of a percent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GateShare(pub u32);

impl GateShare {
    pub const ONE_PERCENT: Self = Self(100);
    pub const FULL: Self = Self::from_percent(100);

    pub const fn from_percent(percent: u32) -> Self {
        Self(percent * Self::ONE_PERCENT.0)
    }

    pub fn percent(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE_PERCENT.0)
    }
}

/// A note, or a change of a channel's settings between notes.
pub struct VgsEvent<'a> {
    pub seconds: f64,
    /// The console's key, or `None` for a change of settings.
    pub key: Option<u8>,
    /// The time of a note's first key-off.
    pub release_seconds: Option<f64>,
    pub patch: VgsPatch,
    pub volume: u8,
    pub gate: GateShare,
    pub mml: Option<&'a MmlState>,
}

impl VgsEvent<'_> {
    pub fn is_note(&self) -> bool {
        self.key.is_some()
    }
}

/// A channel's events, and its settings after the last of them.
#[derive(Default)]
pub struct VgsChannelEvents<'a> {
    pub events: Vec<VgsEvent<'a>>,
    patch: VgsPatch,
    volume: u8,
}

/// A change of the master volume, which is for all channels.
pub struct MasterVolumeChange {
    pub seconds: f64,
    pub volume: u16,
}

/// All that a VGS song plays in one pass.
#[derive(Default)]
pub struct VgsPerformance<'a> {
    pub channels: [VgsChannelEvents<'a>; vgs::CHANNELS as usize],
    pub master_volumes: Vec<MasterVolumeChange>,
    pub loop_start_seconds: Option<f64>,
    pub end_seconds: f64,
}

impl<'a> VgsPerformance<'a> {
    /// Plays a song with its MML's exact times, or else with its records' own.
    pub fn of(file: &'a VgsSong) -> Self {
        let pass = Pass::new(&file.song);
        let end_seconds = pass.duration(&file.song).length;
        let mut performance = Self { end_seconds, ..Self::default() };

        for (step, PassStep { index, seconds: record_seconds }) in pass.steps().enumerate() {
            let mml = file.mml_states.as_ref().map(|states| &states[index]);
            let seconds = mml.map_or(record_seconds, |state| state.seconds);
            if Some(step) == pass.loop_step {
                performance.loop_start_seconds = Some(seconds);
            }
            if mml.is_some() {
                performance.end_seconds = seconds;
            }

            match file.song.records[index] {
                Record::Vgs { operation: Operation::Master, value, .. } => {
                    performance.master_volumes.push(MasterVolumeChange { seconds, volume: value as u16 });
                }
                Record::Vgs { channel, operation, value } => {
                    performance.channels[usize::from(channel)].apply(operation, value, seconds, mml);
                }
                _ => {}
            }
        }
        performance
    }

    /// The notes of all channels, one channel after the other.
    pub fn notes(&self) -> impl Iterator<Item = &VgsEvent<'a>> {
        self.channels.iter().flat_map(VgsChannelEvents::notes)
    }

    /// The times at which each channel's notes start.
    pub fn onsets(&self) -> Vec<Vec<f64>> {
        self.channels.iter().map(|channel| channel.notes().map(|note| note.seconds).collect()).collect()
    }

    /// Moves each channel of MML up by its opening rest, and returns the longest of those.
    pub fn drop_opening_rests(&mut self) -> f64 {
        let mut longest_seconds = 0.0_f64;
        for channel in &mut self.channels {
            let rest_seconds = channel.opening_rest_seconds();
            channel.move_earlier(rest_seconds);
            longest_seconds = longest_seconds.max(rest_seconds);
        }

        let earlier = |seconds: f64| (seconds - longest_seconds).max(0.0);
        for change in &mut self.master_volumes {
            change.seconds = earlier(change.seconds);
        }
        self.loop_start_seconds = self.loop_start_seconds.map(earlier);
        self.end_seconds = earlier(self.end_seconds);
        longest_seconds
    }

    /// Loops the song from its start if its intro is too short for a position. The loop keeps its length.
    pub fn drop_tiny_intro(&mut self) {
        if let Some(intro_seconds) = self.loop_start_seconds
            && intro_seconds < SHORTEST_INTRO_SECONDS
        {
            self.loop_start_seconds = Some(0.0);
            self.end_seconds -= intro_seconds;
        }
    }
}

impl<'a> VgsChannelEvents<'a> {
    fn notes(&self) -> impl Iterator<Item = &VgsEvent<'a>> {
        self.events.iter().filter(|event| event.is_note())
    }

    fn apply(&mut self, operation: Operation, value: u32, seconds: f64, mml: Option<&'a MmlState>) {
        let mut played_key = None;
        match operation {
            Operation::KeyOn => {
                let tone = vgs::tone_of(value);
                let key = vgs::key_of(value);
                self.patch.tone = tone.min(vgs::TONES - 1);
                played_key = Some(key % vgs::KEYS);
            }
            Operation::Attack => self.patch.attack_samples = value,
            Operation::Release => self.patch.release_samples = value,
            Operation::PitchDown => self.patch.pitch_down_samples = value,
            Operation::Volume => self.volume = value as u8,
            Operation::KeyOff => {
                self.release_last_note(seconds);
                return;
            }
            Operation::Master => return,
        }
        self.push_event(played_key, seconds, mml);
    }

    fn release_last_note(&mut self, seconds: f64) {
        if let Some(note) = self.events.iter_mut().rfind(|event| event.is_note()) {
            note.release_seconds.get_or_insert(seconds);
        }
    }

    /// Settings before a channel's first note, or at the time of the next, are part of that note and make no event.
    fn push_event(&mut self, key: Option<u8>, seconds: f64, mml: Option<&'a MmlState>) {
        self.events.pop_if(|last| !last.is_note() && last.seconds == seconds);
        if key.is_none() && self.events.is_empty() {
            return;
        }
        self.events.push(VgsEvent {
            seconds,
            key,
            release_seconds: None,
            patch: self.patch,
            volume: self.volume,
            gate: mml.map_or(GateShare::FULL, |state| GateShare::from_percent(state.gate_percent)),
            mml,
        });
    }

    /// The length of the tiny rest that the channel's MML opens with, or 0.
    fn opening_rest_seconds(&self) -> f64 {
        let Some(state) = self.events.first().and_then(|first| first.mml) else { return 0.0 };
        let beats = state.first_wait_seconds * f64::from(state.bpm) / 60.0;
        if beats < OPENING_REST_BEATS { state.first_wait_seconds } else { 0.0 }
    }

    fn move_earlier(&mut self, by_seconds: f64) {
        for event in &mut self.events {
            event.seconds = (event.seconds - by_seconds).max(0.0);
            event.release_seconds = event.release_seconds.map(|seconds| seconds - by_seconds);
        }
    }
}
