//! Works out a voice's controls from its layer's macros, curves and envelopes, its channel's effects, and its age.

mod filter_glide;
mod gain;
mod lfo;
mod pitch;
mod sources;
mod timbre;

use keyon_bank::units::{key_hz, lfo_hz, vibrato_hz};
use keyon_bank::{CurveTarget, Filter, MacroTarget, Setting, Voice};

use super::channel::WaveChannel;
use super::flanger::FlangerControls;
use super::fm::FmControls;
use super::loaded::{LoadedInstrument, LoadedSource};
use super::pair::PairControls;
use super::song_clock::SongClock;
use crate::dsp::SampleRate;
use crate::synth::block::Sends;
use filter_glide::FilterGlide;
pub use gain::FULL_SCALE_AMPLITUDE;
use lfo::{EffectLfo, LayerLfo, LfoValue};

/// What a voice plays with from one update to the next.
pub struct VoiceControls {
    pub hz: f64,
    /// Which of the layer's waves plays.
    pub wave_index: usize,
    /// The duty cycle, from 0 to 1.
    pub duty: f32,
    /// How many frames of a recording the channel's effect leaves out.
    pub offset_frames: u32,
    pub pair: PairControls,
    pub fm: FmControls,
    pub flanger: Option<FlangerControls>,
    pub filter: Option<Filter>,
    pub low_cut_hz: Option<f32>,
    pub gains: Sends<f32>,
}

/// How long a voice has for following its new controls.
#[derive(Clone, Copy)]
pub struct ControlTiming {
    pub rate: SampleRate,
    /// The frames between two updates while anything moves.
    pub interval_frames: u32,
    /// The length of ramps. It is 0 for a new note, which takes its values at once.
    pub ramp_frames: u32,
}

/// The times of one note, in seconds.
#[derive(Clone, Copy)]
pub struct NoteTime {
    /// The time on the channel's clock.
    pub now: f64,
    /// The time since the voice started.
    pub age: f64,
    /// The age at which curves are read: in the middle of the coming frames, and folded into the sound's loop.
    pub along_curves: f64,
    /// The age at which the voice was released.
    pub released_at: Option<f64>,
    pub song: SongClock,
}

/// The state of a voice's modulation. Only the LFOs and the filter's glide have any: the rest is a function of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modulation {
    /// The voice's age at the last update.
    last_age_seconds: f64,
    vibrato: EffectLfo,
    tremolo: EffectLfo,
    lfo: LayerLfo,
    pub filter_glide: FilterGlide,
}

impl Modulation {
    /// Moves the LFOs on to `time`, and returns the controls for the frames that follow.
    pub fn controls(
        &mut self,
        instrument: &LoadedInstrument,
        layer: usize,
        channel: &WaveChannel,
        time: NoteTime,
    ) -> VoiceControls {
        let (layer, waves) = instrument.layer(layer);
        let elapsed_seconds = time.age - self.last_age_seconds;
        self.last_age_seconds = time.age;
        let lfo = self.lfo.advance(&layer.lfo, elapsed_seconds, time);
        let inputs = ModulationInputs { layer, channel, time, lfo };

        let elapsed_seconds = elapsed_seconds as f32;
        let vibrato_phase = self.vibrato.advance(elapsed_seconds, vibrato_hz(inputs.vibrato()));
        let tremolo_phase = self.tremolo.advance(elapsed_seconds, lfo_hz(inputs.setting(Setting::Tremolo)));

        let wave_index = inputs.wave_index(waves.len());
        let wave = &waves[wave_index];

        VoiceControls {
            hz: key_hz(inputs.key(vibrato_phase).into()),
            wave_index,
            duty: inputs.duty(waves.len()),
            offset_frames: channel.state.offset_frames(),
            pair: if let LoadedSource::Pair(_) = wave { inputs.pair() } else { PairControls::default() },
            fm: if let LoadedSource::Fm = wave { inputs.fm() } else { FmControls::default() },
            flanger: inputs.flanger(),
            filter: self.filter_glide.advance(&inputs),
            low_cut_hz: inputs.low_cut_hz(),
            gains: inputs.gains(instrument.definition.playback.gain_db, tremolo_phase),
        }
    }
}

/// What the controls are made from. Each child module adds the methods for one kind of control.
struct ModulationInputs<'a> {
    layer: &'a Voice,
    channel: &'a WaveChannel,
    time: NoteTime,
    lfo: LfoValue,
}

impl ModulationInputs<'_> {
    /// The present value of one of the channel's settings.
    fn setting(&self, setting: Setting) -> u8 {
        self.channel.state.byte(setting)
    }

    /// The channel's vibrato, which is more than a byte if it is a wide one.
    fn vibrato(&self) -> i16 {
        self.channel.state.value(Setting::Vibrato, self.time.now)
    }

    /// The present step of the layer's macro for `target`, if it has one.
    fn macro_value(&self, target: MacroTarget) -> Option<f32> {
        self.layer.macro_for(target).map(|steps| steps.value(self.time.age, self.time.released_at))
    }

    /// The present value of the layer's curve for `target`, if it has one.
    fn curve_value(&self, target: CurveTarget) -> Option<f32> {
        self.layer.curve_value(target, self.time.along_curves)
    }
}

/// How far through a stage `seconds` is, from 0 to 1. A stage of no length is over at once.
fn progress(seconds: f32, stage_seconds: f32) -> f32 {
    if seconds < stage_seconds { seconds / stage_seconds } else { 1.0 }
}
