//! One channel of the `wave` module, as its voices see it.

use crate::synth::block::Route;
use crate::synth::channel::ChannelState;
use crate::synth::slide::Slide;

/// What the records, the mixer and the game have set on a channel.
#[derive(Clone, Copy)]
pub struct WaveChannel {
    pub state: ChannelState,
    pub route: Route,
    pub is_muted: bool,
    /// Whether its voices stand still, as those of a paused sound do.
    pub is_frozen: bool,
    /// The level that the game gives the channel's layer.
    pub fader: Slide,
}

impl Default for WaveChannel {
    fn default() -> Self {
        Self {
            state: ChannelState::default(),
            route: Route::default(),
            is_muted: false,
            is_frozen: false,
            fader: Slide::resting(1.0),
        }
    }
}

impl WaveChannel {
    /// Whether its controls stay as they are until a record or a call changes them.
    pub fn is_still(&self, now_seconds: f64) -> bool {
        self.state.is_still(now_seconds) && self.fader.has_arrived(now_seconds)
    }
}
