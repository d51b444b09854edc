//! What only the editor's renderer has: keys, a metronome and scopes.

use keyon_bank::limits::STRIPS;
use rtrb::Producer;

use super::Renderer;
use crate::dsp::SampleRate;
use crate::players::keys::KeyPlayer;
use crate::synth::block::{Block, Stereo};

/// One frame for the editor's scopes and meters.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ScopeFrame {
    /// What the device gets, left then right.
    pub master: [f32; 2],
    /// The song's strips, before pan.
    #[cfg_attr(feature = "serde", serde(with = "serde_big_array::BigArray"))]
    pub channels: [f32; STRIPS],
}

/// The editor's part of a renderer.
pub struct Monitor {
    pub keys: KeyPlayer,
    scope: Producer<ScopeFrame>,
}

impl Monitor {
    /// Sends the finished `output` of a block to the scopes, with the channels of the current song's `block`.
    pub fn show(&mut self, output: &Stereo, block: &Block, frames: usize) {
        let Some(channels) = &block.scopes else { return };
        for frame in 0..frames {
            let master = [output[0][frame], output[1][frame]];
            let channels = channels.each_ref().map(|channel| channel[frame]);
            // An editor that falls behind misses frames.
            let _ = self.scope.push(ScopeFrame { master, channels });
        }
    }
}

impl Renderer {
    /// Makes this the editor's renderer, before it goes to the audio thread.
    pub(crate) fn attach_monitor(&mut self, rate: SampleRate, scope: Producer<ScopeFrame>) {
        self.feedback.monitor = Some(Box::new(Monitor { keys: KeyPlayer::new(rate), scope }));
    }
}
