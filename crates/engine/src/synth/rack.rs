//! One of each sound module, for one player.

use keyon_bank::limits::CHANNELS;

use super::Synth;
use super::assets::SynthAssets;
use super::block::{Block, Route, Stereo};
use super::slide::Slide;
use super::vgs::console::VgsConsole;
use super::wave::module::{VoicePool, WaveModule};
use crate::dsp::SampleRate;

/// The volume that a game has given to each channel's layer.
pub type LayerLevels = [f32; CHANNELS];

/// Runs the records that are due on a module, and returns how many of the given number of samples it may then make.
pub type Conductor<'a> = dyn FnMut(&mut Synth, usize) -> usize + 'a;

/// The part of a rack's memory that depends on the bank.
pub struct RackMemory {
    voices: VoicePool,
}

impl RackMemory {
    pub fn for_voices(count: usize) -> Self {
        Self { voices: VoicePool::with_capacity(count) }
    }
}

/// The sound modules of one player. One of them takes the records, while the others may still be fading out.
///
/// A module is *mixed* if it plays at the output's rate into a [`Block`], which has sends and passes the equalizer.
/// It is *direct* if it runs at a rate of its own, a little ahead, and goes to the output as it is.
pub struct Rack {
    pub(super) wave: WaveModule,
    pub(super) vgs: VgsConsole,
}

impl Rack {
    pub fn new(rate: SampleRate, channels: usize, memory: RackMemory, has_scopes: bool) -> Self {
        Self { wave: WaveModule::new(rate, channels, memory.voices), vgs: VgsConsole::new(rate, has_scopes) }
    }

    /// Goes on in `larger`, which is left with the old memory.
    pub fn grow(&mut self, larger: &mut RackMemory) {
        self.wave.move_into(&mut larger.voices);
    }

    /// The module that takes the records.
    pub fn synth(&mut self) -> Synth<'_> {
        if self.vgs.is_running() { Synth::Vgs(&mut self.vgs.module) } else { Synth::Wave(&mut self.wave) }
    }

    /// Whether the module that takes the records is a direct one, which sets its sequencer's pace.
    pub fn is_direct(&self) -> bool {
        self.vgs.is_running()
    }

    pub fn is_silent(&self) -> bool {
        self.is_mixed_silent() && self.vgs.is_silent()
    }

    /// Whether [`Self::render_mixed`] would add nothing.
    pub fn is_mixed_silent(&self) -> bool {
        self.wave.is_silent()
    }

    /// Cuts every note and forgets every setting. The module that `assets` are for takes the next records.
    pub fn reset(&mut self, assets: Option<&SynthAssets>) {
        let vgs_kit = match assets {
            Some(SynthAssets::Vgs(kit)) => Some(kit),
            Some(SynthAssets::Wave(_)) | None => None,
        };
        self.wave.reset();
        self.vgs.reset(vgs_kit);
    }

    /// Drops the short fades that a reset leaves, for a rack that is not being heard.
    pub fn drop_fades(&mut self) {
        self.wave.drop_voices();
        self.vgs.drop_fade();
    }

    /// Stops a direct module that has nothing left to play, so that it costs nothing.
    pub fn rest_if_finished(&mut self) {
        self.vgs.rest_if_finished();
    }

    /// Fades a channel to its layer's level, unless it will be there sooner. With no seconds it jumps.
    pub fn fade_layer(&mut self, channel: usize, level: f32, seconds: f32) {
        self.wave.fade_layer(channel as u8, level, seconds);
        self.vgs.fade_layer(channel, level, seconds);
    }

    /// The level that a channel's layer is heading for. It moves with the channel when a song is swapped.
    pub fn layer_level(&self, channel: usize) -> f32 {
        self.wave.layer_level(channel as u8)
    }

    /// Mutes the strips whose bits are set, at once if nothing has been heard yet.
    #[cfg(feature = "authoring")]
    pub fn set_muted(&mut self, mask: u64, has_begun: bool) {
        self.wave.set_muted(mask);
        self.vgs.set_muted(mask, has_begun);
    }

    /// Adds the next frames of the mixed modules to `block`.
    pub fn render_mixed(&mut self, block: &mut Block, frames: usize) {
        self.wave.render(block, frames);
    }

    /// Adds the next frames of the direct modules to `output`, and shows them on the scopes of `block`.
    pub fn render_direct(&mut self, output: &mut Stereo, block: &mut Block, frames: usize, conductor: &mut Conductor) {
        self.vgs.render(output, block, frames, &mut |module, most| conductor(&mut Synth::Vgs(module), most));
    }
}

/// Calls for sound effects, each of which has one channel of the mixed modules.
impl Rack {
    pub fn set_route(&mut self, channel: u8, route: Route) {
        self.wave.set_route(channel, route);
    }

    pub fn is_sounding(&self, channel: u8) -> bool {
        self.wave.is_sounding(channel)
    }

    /// How loud a channel is or, while its note is still rising, how loud it will be.
    pub fn loudness(&self, channel: u8) -> f32 {
        self.wave.loudness(channel)
    }

    pub fn designed_loudness(&self, channel: u8) -> f32 {
        self.wave.designed_loudness(channel)
    }

    /// The time on the clock that faders move by.
    pub fn now_seconds(&self) -> f64 {
        self.wave.now_seconds()
    }

    pub fn set_fader(&mut self, channel: u8, fader: Slide) {
        self.wave.set_fader(channel, fader);
    }

    pub fn set_frozen(&mut self, channel: u8, is_frozen: bool) {
        self.wave.set_frozen(channel, is_frozen);
    }

    pub fn fade_out(&mut self, channel: u8, seconds: f32) {
        self.wave.fade_out(channel, seconds);
    }
}

/// Calls for 3D sound. An outlet is the number of a 3D source that voices play into, in place of the bus.
#[cfg(feature = "spatial")]
impl Rack {
    /// Sends a channel's note to an outlet. Returns whether any of the note has been played.
    pub fn connect_outlet(&mut self, channel: u8, outlet: u16) -> bool {
        self.wave.connect_outlet(channel, outlet)
    }

    pub fn outlet_of(&self, channel: u8) -> Option<u16> {
        self.wave.outlet_of(channel)
    }

    /// The outlet of each voice that has one.
    pub fn outlets(&self) -> impl Iterator<Item = u16> {
        self.wave.outlets()
    }

    /// Renders the voices that have outlets, before [`Self::render_mixed`]. An outlet with no block only keeps time.
    pub fn render_outlets<T>(
        &mut self,
        frames: usize,
        outlets: &mut [T],
        block_of: impl Fn(&mut T) -> Option<&mut Block>,
    ) {
        self.wave.render_outlets(frames, outlets, block_of);
    }
}
