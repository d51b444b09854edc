//! A rack of sound modules with its own echo and reverb.

use keyon_bank::{Echo, Reverb, SoundBus};

use super::capacity::BusCapacity;
use crate::dsp::echo::{EchoTuning, StereoEcho};
use crate::dsp::ramp::Declick;
use crate::dsp::reverb::StereoReverb;
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::synth::assets::SynthAssets;
use crate::synth::block::{Block, SILENCE, Stereo};
use crate::synth::rack::{Rack, RackMemory};

/// The settings of a bus's echo and reverb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BusEffects {
    pub echo: Echo,
    pub reverb: Reverb,
    /// The length of the beats that the echo's delay is counted in.
    pub seconds_per_beat: f64,
}

impl From<SoundBus> for BusEffects {
    fn from(bus: SoundBus) -> Self {
        Self { echo: bus.echo(), reverb: bus.reverb(), seconds_per_beat: 1.0 }
    }
}

/// The parts of a bus that are large.
pub struct BusMemory {
    rack: RackMemory,
    echo: StereoEcho,
}

impl BusMemory {
    pub fn new(rate: SampleRate, channels: usize, capacity: BusCapacity) -> Self {
        Self {
            rack: RackMemory::for_voices(channels * capacity.voices_per_channel()),
            echo: if capacity.has_echo { StereoEcho::new(rate) } else { StereoEcho::unused(rate) },
        }
    }
}

/// Sums the voices of a rack, and adds the echo and the reverb that they send to.
pub struct Bus {
    pub rack: Rack,
    /// The sums of the frames last rendered.
    pub block: Block,
    rate: SampleRate,
    /// The settings that the echo and the reverb are tuned to, if they are.
    effects: Option<BusEffects>,
    echo: StereoEcho,
    reverb: StereoReverb,
    /// Hides the end of each side's tails when they are cleared.
    declick: [Declick; 2],
}

impl Bus {
    pub fn new(rate: SampleRate, channels: usize, memory: BusMemory, has_scopes: bool) -> Self {
        Self {
            rack: Rack::new(rate, channels, memory.rack, has_scopes),
            block: Block::new(has_scopes),
            rate,
            effects: None,
            echo: memory.echo,
            reverb: StereoReverb::new(rate),
            declick: Default::default(),
        }
    }

    /// Goes on in `larger`, which is left with what is no longer needed.
    pub fn grow(&mut self, larger: &mut BusMemory) {
        self.rack.grow(&mut larger.rack);
        if self.echo.is_unused() {
            std::mem::swap(&mut self.echo, &mut larger.echo);
            if let Some(effects) = self.effects.take() {
                self.set_effects(effects);
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        self.rack.is_silent() && self.echo.is_silent() && self.reverb.is_silent()
    }

    pub fn set_effects(&mut self, effects: BusEffects) {
        if self.effects == Some(effects) {
            return;
        }
        self.effects = Some(effects);

        let Echo { delay_beats, feedback, ping_pong } = effects.echo;
        let delay_seconds = f64::from(delay_beats) * effects.seconds_per_beat;
        let delay_frames = self.rate.frames(delay_seconds as f32) as usize;
        self.echo.tune(EchoTuning { delay_frames, feedback, ping_pong });
        self.reverb.tune(effects.reverb);
    }

    /// Cuts the notes and the tails without a click. The module that `assets` are for takes the next records.
    pub fn reset(&mut self, assets: Option<&SynthAssets>) {
        self.rack.reset(assets);
        self.echo.clear();
        self.reverb.clear();
        // Tuning again ends any ramp that was under way.
        self.effects = None;
        for side in &mut self.declick {
            side.expect_jump(self.rate.frames(QUICK_RAMP_SECONDS));
        }
    }

    /// Cuts the notes and the tails at once, for a bus that is not being heard.
    pub fn clear(&mut self) {
        self.reset(None);
        self.rack.drop_fades();
        self.declick = Default::default();
    }

    /// Adds the next frames of the mixed modules and of the effects to `output`.
    pub fn render(&mut self, output: &mut Stereo, frames: usize) {
        let is_resting = self.is_resting();
        if !is_resting || self.block.scopes.is_some() {
            self.block.clear(frames);
        }
        self.rack.render_mixed(&mut self.block, frames);
        if is_resting {
            self.reverb.rest(frames);
        } else {
            self.add_with_effects(output, frames);
        }
    }

    /// Does the same as [`Self::render`], with what `add_more` puts into the sums.
    #[cfg(feature = "spatial")]
    pub fn render_with(&mut self, output: &mut Stereo, frames: usize, add_more: impl FnOnce(&mut Block)) {
        self.block.clear(frames);
        self.rack.render_mixed(&mut self.block, frames);
        add_more(&mut self.block);
        self.add_with_effects(output, frames);
    }

    /// Whether rendering would add nothing, and change nothing but the time.
    fn is_resting(&self) -> bool {
        self.rack.is_mixed_silent()
            && self.echo.is_silent()
            && self.reverb.is_silent()
            && self.echo.is_resting()
            && self.declick.iter().all(Declick::is_resting)
    }

    fn add_with_effects(&mut self, output: &mut Stereo, frames: usize) {
        let Block { dry, echo, reverb, .. } = &self.block;
        let mut wet = SILENCE;
        let [wet_left, wet_right] = &mut wet;
        self.echo.process([&echo[0][..frames], &echo[1][..frames]], [wet_left, wet_right]);
        self.reverb.process(&reverb[..frames], [wet_left, wet_right]);

        for side in 0..2 {
            self.declick[side].process(&mut wet[side][..frames]);
            for frame in 0..frames {
                output[side][frame] += dry[side][frame] + wet[side][frame];
            }
        }
    }
}
