//! A voice's level, and its split into pan and sends.

use keyon_bank::{CurveTarget, FULL_VOLUME, MacroTarget, Setting, units};

use super::ModulationInputs;
use crate::dsp::pan_gains;
use crate::synth::block::Sends;

/// The amplitude of a voice at full volume. It leaves room for several channels before the master saturates.
pub const FULL_SCALE_AMPLITUDE: f32 = 0.25;

impl ModulationInputs<'_> {
    /// The gains to the bus, its effects and the scope. `tremolo_phase` is that of the channel's LFO, in radians.
    pub(super) fn gains(&self, instrument_gain_db: f32, tremolo_phase: Option<f32>) -> Sends<f32> {
        let placement = self.layer.placement;
        let route = &self.channel.route;
        let level = self.level(instrument_gain_db, tremolo_phase);

        let lfo_pan = self.layer.lfo.pan * self.lfo.swing;
        let pan = placement.pan + route.pan + units::bipolar(self.channel.state.pan.at(self.time.now)) + lfo_pan;
        let dry = pan_gains(pan.clamp(-1.0, 1.0)).map(|side| side * level);

        let echo_send = self.send(Setting::EchoSend, route.echo_send, placement.echo_send);
        let reverb_send = self.send(Setting::ReverbSend, route.reverb_send, placement.reverb_send);
        Sends { dry, echo: dry.map(|side| side * echo_send), reverb: level * reverb_send, scope: level }
    }

    /// A send's level. The channel's setting takes the place of its mixer strip's send, and the layer's adds to that.
    fn send(&self, setting: Setting, strip_send: f32, layer_send: f32) -> f32 {
        let channel_send = units::amount(self.setting(setting)).unwrap_or(strip_send);
        (channel_send + layer_send).min(1.0)
    }

    /// The voice's amplitude before its envelope and pan.
    fn level(&self, instrument_gain_db: f32, tremolo_phase: Option<f32>) -> f32 {
        let channel = self.channel;
        let now = self.time.now;

        let curve_db = self.curve_value(CurveTarget::Volume).unwrap_or(0.0);
        let layer_gain = units::gain_from_db(instrument_gain_db + self.layer.tone.gain_db + curve_db);
        let macro_gain = match self.macro_value(MacroTarget::Volume) {
            Some(volume) => volume / MacroTarget::Volume.field().max,
            None => 1.0,
        };
        let song_gain = units::song_gain(self.setting(Setting::SongVolume));
        let volume_gain = song_gain * channel.state.volume.at(now) / f32::from(FULL_VOLUME);
        let tremolo_gain = self.tremolo_gain(tremolo_phase) * (1.0 - self.layer.lfo.volume * self.lfo.dip);
        let mixer_gain = if channel.is_muted { 0.0 } else { channel.route.gain * channel.fader.at(now) };

        FULL_SCALE_AMPLITUDE * layer_gain * self.punch_gain() * macro_gain * volume_gain * tremolo_gain * mixer_gain
    }

    /// Tremolo starts at full level, and only dips below it.
    fn tremolo_gain(&self, phase: Option<f32>) -> f32 {
        let Some(phase) = phase else { return 1.0 };
        let dip = (1.0 - libm::cosf(phase)) / 2.0;
        1.0 - units::tremolo_depth(self.setting(Setting::Tremolo)) * dip
    }

    /// Punch is a boost at the end of the attack, which fades in a straight line.
    fn punch_gain(&self) -> f32 {
        let punch = self.layer.punch;
        let seconds = self.time.age as f32 - self.layer.envelope.attack_seconds;
        if punch.gain_db == 0.0 || !(0.0..punch.seconds).contains(&seconds) {
            return 1.0;
        }
        1.0 + (units::gain_from_db(punch.gain_db) - 1.0) * (1.0 - seconds / punch.seconds)
    }
}
