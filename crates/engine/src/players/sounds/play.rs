//! One play of a sound, and how it is held still and let go again.

use super::requests::Conduct;
use crate::boundary::Boundary;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};
use crate::play::PlayId;
use crate::synth::block::Route;
use crate::synth::rack::Rack;
use crate::synth::slide::Slide;

/// What a game has set for a group of sounds.
#[derive(Clone, Copy)]
pub struct Group {
    pub volume: Slide,
    pub is_paused: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self { volume: Slide::resting(1.0), is_paused: false }
    }
}

/// Whether a play's time passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Running,
    /// It is fading to silence, and will then be frozen.
    Halting {
        frames_left: u64,
    },
    Frozen,
}

/// A play that has a channel.
#[derive(Clone, Copy)]
pub struct ActivePlay {
    pub id: PlayId,
    pub channel: u8,
    /// It no longer `loops` once it has been released.
    pub conduct: Conduct,
    pub route: Route,
    pub doppler_cents: f32,
    /// What is left of its loudness at the listener, which is 1 unless it is placed.
    pub distance_gain: f32,
    /// The boundary of the song that it will start on.
    pub awaited: Option<Boundary>,
    /// Whether it is a loop that waits for a voice.
    pub is_stolen: bool,
    pub has_begun: bool,
    pub motion: Motion,
}

impl ActivePlay {
    pub fn is_running(&self) -> bool {
        self.motion == Motion::Running
    }

    pub fn is_frozen(&self) -> bool {
        self.motion == Motion::Frozen
    }

    pub fn is_paused(&self, groups: &[Group]) -> bool {
        groups[usize::from(self.conduct.group)].is_paused
    }

    /// Brings its channel up to date. Each reason to hold a play fades it out and then freezes it.
    pub fn sync(&mut self, groups: &[Group], rack: &mut Rack, rate: SampleRate) {
        let is_held = self.is_stolen || self.awaited.is_some() || self.is_paused(groups);
        self.motion = match self.motion {
            _ if !is_held => Motion::Running,
            _ if !self.has_begun => Motion::Frozen,
            Motion::Running => Motion::Halting { frames_left: rate.frames(SLOW_RAMP_SECONDS).into() },
            halted => halted,
        };

        let gain = if is_held { 0.0 } else { self.route.gain };
        let detune_cents = self.route.detune_cents + self.doppler_cents;
        rack.set_route(self.channel, Route { gain, detune_cents, ..self.route });
        rack.set_frozen(self.channel, self.is_frozen());
    }

    /// Lets frames pass, no more than it has left to halt.
    pub fn advance(&mut self, frames: u64, rack: &mut Rack) {
        self.has_begun = true;
        if let Motion::Halting { frames_left } = &mut self.motion {
            *frames_left -= frames;
            if *frames_left == 0 {
                self.motion = Motion::Frozen;
                rack.set_frozen(self.channel, true);
            }
        }
    }

    /// How loud it is at the listener. One that is held counts as it would be when let go.
    pub fn loudness(&self, groups: &[Group], rack: &Rack) -> f32 {
        if self.is_running() {
            rack.loudness(self.channel) * self.distance_gain
        } else {
            self.designed_loudness(groups, rack)
        }
    }

    /// How loud it is at the listener when it is at its height.
    pub fn designed_loudness(&self, groups: &[Group], rack: &Rack) -> f32 {
        let group_volume = groups[usize::from(self.conduct.group)].volume.target();
        rack.designed_loudness(self.channel) * self.route.gain * group_volume * self.distance_gain
    }
}
