//! A sound module with its own echo and reverb.

use super::capacity::BusCapacity;
use super::{BLOCK_FRAMES, Block, Stereo};
use crate::dsp::echo::{EchoTuning, StereoEcho};
use crate::dsp::ramp::Declick;
use crate::dsp::reverb::StereoReverb;
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::synth::wave::{VoicePool, WaveModule};
use keyon_bank::SoundBus;
use keyon_bank::{Echo, Reverb};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BusEffects {
    pub echo: Echo,
    pub reverb: Reverb,
    pub seconds_per_beat: f64,
}

impl From<SoundBus> for BusEffects {
    fn from(bus: SoundBus) -> Self {
        Self { echo: bus.echo(), reverb: bus.reverb(), seconds_per_beat: 1.0 }
    }
}

pub struct Bus {
    pub module: WaveModule,
    pub block: Block,
    rate: SampleRate,
    effects: Option<BusEffects>,
    echo: StereoEcho,
    reverb: StereoReverb,
    declick: [Declick; 2],
}

/// The parts of a bus that are large.
pub struct BusMemory {
    voices: VoicePool,
    echo: StereoEcho,
}

impl BusMemory {
    pub fn new(rate: SampleRate, channels: usize, capacity: BusCapacity) -> Self {
        let echo = if capacity.has_echo { StereoEcho::new(rate) } else { StereoEcho::unused(rate) };
        Self { voices: VoicePool::with_capacity(channels * capacity.voices_a_channel()), echo }
    }
}

impl Bus {
    pub fn new(rate: SampleRate, channels: usize, capacity: BusCapacity, with_scopes: bool) -> Self {
        let BusMemory { voices, echo } = BusMemory::new(rate, channels, capacity);
        Self {
            module: WaveModule::new(rate, channels, voices),
            block: Block::new(with_scopes),
            rate,
            effects: None,
            echo,
            reverb: StereoReverb::new(rate),
            declick: Default::default(),
        }
    }

    /// Goes on in `larger`, which is left with what is no longer needed.
    pub fn grow(&mut self, larger: &mut BusMemory) {
        self.module.move_into(&mut larger.voices);
        if self.echo.is_unused() {
            std::mem::swap(&mut self.echo, &mut larger.echo);
            self.effects.take().into_iter().for_each(|effects| self.set_effects(effects));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.module.is_silent() && self.echo.is_silent() && self.reverb.is_silent()
    }

    pub fn set_effects(&mut self, effects: BusEffects) {
        if self.effects.replace(effects) != Some(effects) {
            let Echo { delay_beats, feedback, ping_pong } = effects.echo;
            let delay_frames = self.rate.frames((f64::from(delay_beats) * effects.seconds_per_beat) as f32) as usize;
            self.echo.tune(EchoTuning { delay_frames, feedback, ping_pong });
            self.reverb.tune(effects.reverb);
        }
    }

    pub fn silence(&mut self) {
        self.module.reset();
        self.clear_tails();
    }

    /// At once, for when it is not being heard.
    pub fn clear(&mut self) {
        self.silence();
        self.module.drop_voices();
        self.declick = Default::default();
    }

    fn clear_tails(&mut self) {
        self.echo.clear();
        self.reverb.clear();
        // Tuning again ends any ramp that was under way.
        self.effects = None;
        self.declick.iter_mut().for_each(|side| side.expect_jump(self.rate.frames(QUICK_RAMP_SECONDS)));
    }

    /// Adds the next `frames` frames to `master`.
    pub fn render(&mut self, master: &mut Stereo, frames: usize) {
        let is_resting = self.is_silent() && self.echo.is_resting() && self.declick.iter().all(Declick::is_resting);
        if !is_resting || self.block.scopes.is_some() {
            self.block.clear(frames);
        }
        self.module.render(&mut self.block, frames);
        if is_resting { self.reverb.rest(frames) } else { self.add_with_effects(master, frames) }
    }

    /// The same, with what `add_more` puts into the sums.
    #[cfg(feature = "spatial")]
    pub fn render_with(&mut self, master: &mut Stereo, frames: usize, add_more: impl FnOnce(&mut Block)) {
        self.block.clear(frames);
        self.module.render(&mut self.block, frames);
        add_more(&mut self.block);
        self.add_with_effects(master, frames);
    }

    fn add_with_effects(&mut self, master: &mut Stereo, frames: usize) {
        let Block { dry, echo, reverb, .. } = &self.block;
        let mut wet = [[0.0; BLOCK_FRAMES]; 2];
        self.echo.process(echo.each_ref().map(|side| &side[..frames]), wet.each_mut().map(|side| &mut side[..]));
        self.reverb.process(&reverb[..frames], wet.each_mut().map(|side| &mut side[..]));
        for side in 0..2 {
            self.declick[side].process(&mut wet[side][..frames]);
            for frame in 0..frames {
                master[side][frame] += dry[side][frame] + wet[side][frame];
            }
        }
    }
}
