//! The buffers that sound modules add their voices to, and the gains on the way there.

use keyon_bank::ChannelSetup;
use keyon_bank::limits::STRIPS;
use keyon_bank::units::gain_from_db;

use crate::dsp::ramp::Ramp;

/// The most frames that are rendered in one go.
pub const BLOCK_FRAMES: usize = 512;
/// One signal's samples for one block.
pub type Buffer = [f32; BLOCK_FRAMES];
/// The left and the right buffer.
pub type Stereo = [Buffer; 2];
pub const SILENCE: Stereo = [[0.0; BLOCK_FRAMES]; 2];

/// A channel's strip, with the song's gain and a follower's volume folded in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    pub gain: f32,
    pub pan: f32,
    pub echo_send: f32,
    pub reverb_send: f32,
    pub detune_cents: f32,
    /// The strip whose mute and scope are the channel's.
    pub strip_number: u8,
}

impl Route {
    pub fn new(channel: u8, setup: &ChannelSetup, song_gain_db: f32) -> Self {
        let ChannelSetup { strip, follow, .. } = setup;
        Self {
            gain: gain_from_db(strip.gain_db + song_gain_db) * follow.map_or(1.0, |follow| follow.volume),
            pan: strip.pan,
            echo_send: strip.echo_send,
            reverb_send: strip.reverb_send,
            detune_cents: follow.map_or(0.0, |follow| follow.detune_cents),
            strip_number: setup.strip_number(channel),
        }
    }
}

/// One value for each place that a voice goes to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sends<T> {
    pub dry: [T; 2],
    pub echo: [T; 2],
    pub reverb: T,
    /// The channel's own scope and meter, before pan.
    pub scope: T,
}

impl<T> Sends<T> {
    pub fn into_array(self) -> [T; 6] {
        let Self { dry: [left, right], echo: [echo_left, echo_right], reverb, scope } = self;
        [left, right, echo_left, echo_right, reverb, scope]
    }

    /// The values in the order of [`Self::into_array`].
    pub fn each_mut(&mut self) -> [&mut T; 6] {
        let Self { dry: [left, right], echo: [echo_left, echo_right], reverb, scope } = self;
        [left, right, echo_left, echo_right, reverb, scope]
    }
}

/// The sums of one bus for up to [`BLOCK_FRAMES`] frames.
pub struct Block {
    pub dry: Stereo,
    pub echo: Stereo,
    pub reverb: Buffer,
    /// Each strip by itself, which only the editor asks for.
    pub scopes: Option<Box<[Buffer; STRIPS]>>,
}

impl Block {
    pub fn new(has_scopes: bool) -> Self {
        Self {
            dry: SILENCE,
            echo: SILENCE,
            reverb: [0.0; BLOCK_FRAMES],
            scopes: has_scopes.then(|| Box::new([[0.0; BLOCK_FRAMES]; STRIPS])),
        }
    }

    /// Zeroes the first `frames` frames of every buffer.
    pub fn clear(&mut self, frames: usize) {
        clear_buffers(&mut self.dry, frames);
        clear_buffers(&mut self.echo, frames);
        self.reverb[..frames].fill(0.0);
        if let Some(scopes) = &mut self.scopes {
            clear_buffers(scopes.as_mut_slice(), frames);
        }
    }

    /// Adds a voice's samples from the frame `start` on, and moves its gains on by as many.
    #[inline(always)]
    pub fn add(&mut self, strip_number: u8, start: usize, samples: &[f32], gains: &mut Sends<Ramp>) {
        for side in 0..2 {
            gains.dry[side].mix(samples, &mut self.dry[side][start..]);
            gains.echo[side].mix(samples, &mut self.echo[side][start..]);
        }
        gains.reverb.mix(samples, &mut self.reverb[start..]);
        match &mut self.scopes {
            Some(scopes) => gains.scope.mix(samples, &mut scopes[usize::from(strip_number)][start..]),
            None => gains.scope.skip(samples.len()),
        }
    }
}

fn clear_buffers(buffers: &mut [Buffer], frames: usize) {
    for buffer in buffers {
        buffer[..frames].fill(0.0);
    }
}
