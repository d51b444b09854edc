//! What a handle asks of the sounds.

use std::sync::Arc;

use keyon_bank::Rules;

use crate::boundary::Boundary;
use crate::dsp::fade::Fade;
use crate::mailbox::Replaceable;
use crate::mixer::bus::BusEffects;
use crate::play::{PlayId, SoundMode};
use crate::sequencer::loaded::LoadedSong;
use crate::synth::block::Route;

/// The requests that take effect in order.
pub enum SoundMessage {
    Play(SoundStart),
    /// Counts a play as over before it has begun.
    Skip(PlayId),
    /// Lets a loop go on in a new version of its sound.
    Reload(PlayId, SoundDesign),
    Release(PlayId),
    Stop(PlayId),
    StopGroup(u8),
    StopAll,
    /// The mode and the limit are no controls, as even a passing value drops plays.
    SetMode(SoundMode),
    SetVoiceLimit(usize),
}

/// What a bank says of a sound.
#[derive(Clone)]
pub struct SoundDesign {
    pub song: Arc<LoadedSong>,
    pub conduct: Conduct,
}

/// How a sound behaves among the others.
#[derive(Clone, Copy, Default)]
pub struct Conduct {
    /// The sound's place in the project, which decides in [`SoundMode::Priority`].
    pub slot: usize,
    /// The number that the handle has given to its group.
    pub group: u8,
    pub rules: Rules,
    pub loops: bool,
}

/// How a sound is to be started.
pub struct SoundStart {
    pub design: SoundDesign,
    pub id: PlayId,
    /// Whether earlier plays of the same sound stop.
    pub restarts: bool,
    pub boundary: Option<Boundary>,
    pub route: Route,
    pub effects: BusEffects,
}

/// The values of which only the newest matters.
#[derive(Clone, Copy)]
pub enum SoundControl {
    /// The volume, pan and pitch of a play.
    Route {
        id: PlayId,
        route: Route,
    },
    GroupVolume {
        group: u8,
        fade: Fade,
    },
    GroupPause {
        group: u8,
        is_paused: bool,
    },
    /// No bank has the group any more, so nothing could end its pause.
    GroupGone {
        group: u8,
    },
}

impl Replaceable for SoundControl {
    fn replaces(&self, older: &Self) -> bool {
        match (*self, *older) {
            (Self::Route { id, .. }, Self::Route { id: older_id, .. }) => id == older_id,
            (Self::GroupVolume { group, fade }, Self::GroupVolume { group: older_group, fade: older_fade }) => {
                group == older_group && fade.replaces(older_fade)
            }
            (Self::GroupPause { group, .. }, Self::GroupPause { group: older_group, .. }) => group == older_group,
            (Self::GroupGone { group }, Self::GroupGone { group: older_group }) => group == older_group,
            _ => false,
        }
    }
}
