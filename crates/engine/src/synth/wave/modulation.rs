//! Works out a voice's controls from its instrument, its channel and its age.

use std::f32::consts::TAU;

use super::Channel;
use super::loaded::LoadedInstrument;
use crate::dsp::pan_gains;
use crate::mixer::Sends;
use keyon_bank::CurveTarget;
use keyon_bank::LowCut;
use keyon_bank::MacroTarget;
use keyon_bank::units;
use keyon_bank::{FULL_VOLUME, Setting};
use keyon_bank::{Filter, FilterEnvelope, Voice};

/// Leaves room for several channels before the master saturates.
pub const FULL_SCALE_AMPLITUDE: f32 = 0.25;
/// Whatever the offsets add up to, the pitch stays between 0.1 Hz and 34 kHz.
const PITCH_LIMITS: [f32; 2] = [-76.0, 144.0];

pub struct Controls {
    pub hz: f64,
    pub wave: usize,
    /// From 0 to 1.
    pub duty: f32,
    pub filter: Option<Filter>,
    pub low_cut_hz: Option<f32>,
    pub gains: Sends<f32>,
}

/// The times of one note, in seconds.
#[derive(Clone, Copy)]
pub struct NoteTime {
    /// On the channel's clock.
    pub now: f64,
    pub age: f64,
    /// The age in the middle of the coming frames, folded into the loop.
    pub along_curves: f64,
    pub released_at: Option<f64>,
}

/// A slow oscillator whose speed may change without a jump.
#[derive(Clone, Copy, Debug, Default)]
struct Wobble {
    turns: f32,
    hz: f32,
}

impl Wobble {
    /// The angle after `seconds` more at the old speed, unless it stops.
    fn advance(&mut self, seconds: f32, new_hz: f32) -> Option<f32> {
        self.turns = if new_hz == 0.0 { 0.0 } else { (self.turns + self.hz * seconds).fract() };
        self.hz = new_hz;
        (new_hz != 0.0).then_some(TAU * self.turns)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modulation {
    last_age_seconds: f64,
    vibrato: Wobble,
    tremolo: Wobble,
}

impl Modulation {
    pub fn controls(
        &mut self,
        instrument: &LoadedInstrument,
        layer: usize,
        channel: &Channel,
        time: NoteTime,
    ) -> Controls {
        let (layer, waves) = instrument.layer(layer);
        let elapsed = (time.age - std::mem::replace(&mut self.last_age_seconds, time.age)) as f32;
        let timbre = channel.state.byte(Setting::Timbre);
        // One effect serves both: it picks a wave where there are several, and else sets the duty.
        let (chosen_wave, chosen_duty) =
            if waves.len() > 1 { (timbre.into(), None) } else { (0, units::duty_percent(timbre)) };
        let wave = step(layer, MacroTarget::Wave, time).map_or(chosen_wave, |wave| wave as usize);
        let moving_duty =
            step(layer, MacroTarget::Duty, time).or(layer.curve_value(CurveTarget::Duty, time.along_curves));
        let duty_percent = moving_duty.or(chosen_duty).unwrap_or(layer.tone.duty_percent);
        Controls {
            hz: units::key_hz(self.pitch(layer, channel, time, elapsed).into()),
            wave: wave.min(waves.len() - 1),
            duty: duty_percent / 100.0,
            filter: filter(layer, channel, time),
            low_cut_hz: low_cut_hz(layer.low_cut, time),
            gains: self.gains(layer, instrument.definition.playback.gain_db, channel, time, elapsed),
        }
    }

    fn pitch(&mut self, layer: &Voice, channel: &Channel, time: NoteTime, elapsed: f32) -> f32 {
        let state = &channel.state;
        let played = state.pitch.at(time.now) + layer.tone.transpose_semitones;
        let mut key = match layer.macro_for(MacroTarget::Arpeggio) {
            Some(arpeggio) => arpeggio.value(time.age, time.released_at) + if arpeggio.fixed { 0.0 } else { played },
            None => played,
        };
        if let Some(hz) = layer.curve_value(CurveTarget::Pitch, time.along_curves) {
            key += 12.0 * libm::log2f(hz / CurveTarget::Pitch.field().default);
        }
        key += layer.jumped_semitones(time.along_curves);
        let (second, third) = units::digits(state.byte(Setting::Arpeggio));
        key += f32::from([0, second, third][(time.age * units::ARPEGGIO_STEPS_PER_SECOND + 1e-9) as usize % 3]);
        key += units::bipolar(state.byte(Setting::FinePitch));
        key += (channel.route.detune_cents + step(layer, MacroTarget::Pitch, time).unwrap_or(0.0)) / 100.0;

        let vibrato = state.byte(Setting::Vibrato);
        if let Some(angle) = self.vibrato.advance(elapsed, units::wobble_hz(vibrato)) {
            key += units::vibrato_semitones(vibrato) * libm::sinf(angle);
        }
        let own_seconds = time.age - f64::from(layer.vibrato.delay_seconds);
        if layer.vibrato.depth_cents != 0.0 && own_seconds > 0.0 {
            let turns = (own_seconds * f64::from(layer.vibrato.rate_hz)).fract() as f32;
            key += layer.vibrato.depth_cents / 100.0 * libm::sinf(TAU * turns);
        }
        key.clamp(PITCH_LIMITS[0], PITCH_LIMITS[1])
    }

    fn gains(&mut self, layer: &Voice, gain_db: f32, channel: &Channel, time: NoteTime, elapsed: f32) -> Sends<f32> {
        let (state, route) = (&channel.state, &channel.route);
        let tremolo = state.byte(Setting::Tremolo);
        let dip =
            self.tremolo.advance(elapsed, units::wobble_hz(tremolo)).map_or(0.0, |it| (1.0 - libm::cosf(it)) / 2.0);
        let curve_db = layer.curve_value(CurveTarget::Volume, time.along_curves).unwrap_or(0.0);
        let level = FULL_SCALE_AMPLITUDE
            * units::gain_from_db(gain_db + layer.tone.gain_db + curve_db)
            * punch(layer, time)
            * step(layer, MacroTarget::Volume, time).map_or(1.0, |volume| volume / MacroTarget::Volume.field().max)
            * (state.volume.at(time.now) / f32::from(FULL_VOLUME))
            * (1.0 - units::tremolo_depth(tremolo) * dip)
            * if channel.is_muted { 0.0 } else { route.gain * channel.fader.at(time.now) };
        let pan = (layer.placement.pan + route.pan + units::bipolar(state.byte(Setting::Pan))).clamp(-1.0, 1.0);
        let dry = pan_gains(pan).map(|side| side * level);
        let echo_send = units::amount(state.byte(Setting::EchoSend)).unwrap_or(route.echo_send);
        let reverb_send = units::amount(state.byte(Setting::ReverbSend)).unwrap_or(route.reverb_send);
        let [echo_send, reverb_send] =
            [echo_send + layer.placement.echo_send, reverb_send + layer.placement.reverb_send]
                .map(|send| send.min(1.0));
        Sends { dry, echo: dry.map(|side| side * echo_send), reverb: level * reverb_send, scope: level }
    }
}

fn step(layer: &Voice, target: MacroTarget, time: NoteTime) -> Option<f32> {
    layer.macro_for(target).map(|sequence| sequence.value(time.age, time.released_at))
}

fn punch(layer: &Voice, time: NoteTime) -> f32 {
    let seconds = time.age as f32 - layer.envelope.attack_seconds;
    if layer.punch.gain_db == 0.0 || !(0.0..layer.punch.seconds).contains(&seconds) {
        return 1.0;
    }
    1.0 + (units::gain_from_db(layer.punch.gain_db) - 1.0) * (1.0 - seconds / layer.punch.seconds)
}

fn low_cut_hz(low_cut: LowCut, time: NoteTime) -> Option<f32> {
    let swept = || low_cut.cutoff_hz * libm::exp2f(low_cut.octaves_per_second * time.along_curves as f32);
    (low_cut != LowCut::default()).then(|| LowCut::CUTOFF.clamp(swept()))
}

/// The cutoff effect gives a low-pass to an instrument that has no filter.
fn filter(layer: &Voice, channel: &Channel, time: NoteTime) -> Option<Filter> {
    let chosen_hz = units::cutoff_hz(channel.state.byte(Setting::Cutoff));
    let own = layer.filter.or(chosen_hz.map(|_| Filter::default()))?;
    let semitones = step(layer, MacroTarget::Cutoff, time).unwrap_or(0.0)
        + layer.filter_envelope.depth_semitones * envelope_level(layer.filter_envelope, time);
    let base_hz = chosen_hz.or(layer.curve_value(CurveTarget::Cutoff, time.along_curves)).unwrap_or(own.cutoff_hz);
    Some(Filter {
        cutoff_hz: Filter::CUTOFF.clamp(base_hz * libm::exp2f(semitones / 12.0)),
        resonance: units::amount(channel.state.byte(Setting::Resonance)).unwrap_or(own.resonance),
        ..own
    })
}

fn envelope_level(envelope: FilterEnvelope, time: NoteTime) -> f32 {
    let progress = |seconds: f32, length: f32| if seconds < length { seconds / length } else { 1.0 };
    let held_seconds = time.released_at.unwrap_or(time.age) as f32;
    let held = match held_seconds - envelope.attack_seconds {
        ..0.0 => held_seconds / envelope.attack_seconds,
        decaying => 1.0 - (1.0 - envelope.sustain) * progress(decaying, envelope.decay_seconds),
    };
    time.released_at.map_or(held, |at| held * (1.0 - progress((time.age - at) as f32, envelope.release_seconds)))
}
