//! Where voices are summed.

pub mod bus;
pub mod capacity;

use crate::dsp::ramp::Ramp;
use keyon_bank::ChannelSetup;
use keyon_bank::limits::CHANNELS;
use keyon_bank::units::gain_from_db;

pub const BLOCK_FRAMES: usize = 256;
pub type Buffer = [f32; BLOCK_FRAMES];
pub type Stereo = [Buffer; 2];
pub const SILENCE: Stereo = [[0.0; BLOCK_FRAMES]; 2];

/// Adds `frames` of `input`, scaled by a gain that it leaves where it is.
pub fn add_scaled(input: &Stereo, gain: Ramp, sum: &mut Stereo, frames: usize) {
    input.iter().zip(sum).for_each(|(input, sum)| { gain }.mix(&input[..frames], sum));
}

/// A channel's strip, with the song's gain and a follower's volume folded in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    pub gain: f32,
    pub pan: f32,
    pub echo_send: f32,
    pub reverb_send: f32,
    pub detune_cents: f32,
}

impl Route {
    pub fn new(ChannelSetup { strip, follow, .. }: &ChannelSetup, song_gain_db: f32) -> Self {
        Self {
            gain: gain_from_db(strip.gain_db + song_gain_db) * follow.map_or(1.0, |follow| follow.volume),
            pan: strip.pan,
            echo_send: strip.echo_send,
            reverb_send: strip.reverb_send,
            detune_cents: follow.map_or(0.0, |follow| follow.detune_cents),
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

    pub fn each_mut(&mut self) -> [&mut T; 6] {
        Sends { dry: self.dry.each_mut(), echo: self.echo.each_mut(), reverb: &mut self.reverb, scope: &mut self.scope }
            .into_array()
    }
}

/// The sums of one bus for up to [`BLOCK_FRAMES`] frames.
pub struct Block {
    pub dry: [Buffer; 2],
    pub echo: [Buffer; 2],
    pub reverb: Buffer,
    /// Only kept while someone watches.
    pub scopes: Option<Box<[Buffer; CHANNELS]>>,
}

impl Block {
    pub fn new(with_scopes: bool) -> Self {
        let silence = [0.0; BLOCK_FRAMES];
        Self {
            dry: [silence; 2],
            echo: [silence; 2],
            reverb: silence,
            scopes: with_scopes.then(|| Box::new([silence; CHANNELS])),
        }
    }

    pub fn clear(&mut self, frames: usize) {
        let scopes = self.scopes.iter_mut().flat_map(|scopes| scopes.iter_mut());
        for buffer in self.dry.iter_mut().chain(&mut self.echo).chain([&mut self.reverb]).chain(scopes) {
            buffer[..frames].fill(0.0);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, channel: u8, start: usize, samples: &[f32], gains: &mut Sends<Ramp>) {
        for side in 0..2 {
            gains.dry[side].mix(samples, &mut self.dry[side][start..]);
            gains.echo[side].mix(samples, &mut self.echo[side][start..]);
        }
        gains.reverb.mix(samples, &mut self.reverb[start..]);
        match &mut self.scopes {
            Some(scopes) => gains.scope.mix(samples, &mut scopes[usize::from(channel)][start..]),
            None => gains.scope.skip(samples.len()),
        }
    }
}
