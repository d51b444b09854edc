//! A voice's control-rate work: following its schedule, and taking up new controls.

use keyon_bank::{Macro, MacroTarget};

use super::{Moment, PlayingVoice};
use crate::dsp::QUICK_RAMP_SECONDS;
use crate::synth::block::Sends;
use crate::synth::wave::channel::WaveChannel;
use crate::synth::wave::loaded::LoadedSource;
use crate::synth::wave::modulation::{ControlTiming, NoteTime};

/// The frames between two updates while nothing moves.
const STILL_INTERVAL_FRAMES: u32 = 4096;
/// The frames between two updates while the filter glides, which it does too fast for the usual steps.
const GLIDING_INTERVAL_FRAMES: u32 = 8;

impl PlayingVoice {
    /// Sets the controls from `now` until the next update, and decides when that is.
    pub(super) fn update(&mut self, channel: &WaveChannel, now: Moment) {
        let interval_frames = self.rate.frames(QUICK_RAMP_SECONDS);
        // A new note takes its values at once; the envelope is its only ramp.
        let ramp_frames = if self.has_begun() { interval_frames } else { 0 };

        let is_still = self.instrument.is_still(self.layer) && channel.is_still(self.rate.seconds(now.frame));
        self.frames_until_update = if is_still { STILL_INTERVAL_FRAMES } else { interval_frames };
        self.follow_schedule(interval_frames);

        let time = self.note_time(now);
        let controls = self.modulation.controls(&self.instrument, self.layer, channel, time);
        let (layer, waves) = self.instrument.layer(self.layer);
        self.chain.tune(layer, waves, &controls, ControlTiming { rate: self.rate, interval_frames, ramp_frames });
        // The filters are then fed silence, and their tails are only flushed to zero by an update.
        if self.chain.is_too_high(waves) {
            self.frames_until_update = self.frames_until_update.min(interval_frames);
        }
        if self.modulation.filter_glide.is_under_way() {
            self.frames_until_update = self.frames_until_update.min(GLIDING_INTERVAL_FRAMES);
        }

        self.set_gains(controls.gains, ramp_frames);
        self.end_envelope_if_due(time, interval_frames);
    }

    /// Does what the schedule has due, and brings the next update forward to its next event.
    fn follow_schedule(&mut self, cut_frames: u32) {
        let age = self.age_frames;
        let release_age = self.schedule.release_age;
        if release_age.is_some_and(|release_age| age >= release_age) {
            self.mark_released();
        }

        // A layer that is still sounding makes way for its own next pass.
        let restart_age = self.restart_age();
        let cut_age = restart_age.map(|restart_age| restart_age - u64::from(cut_frames));
        if cut_age.is_some_and(|cut_age| age >= cut_age) {
            self.adsr.cut(cut_frames);
        }

        for event_age in [release_age, cut_age, restart_age].into_iter().flatten() {
            if event_age > age {
                self.frames_until_update = (event_age - age).min(self.frames_until_update.into()) as u32;
            }
        }
    }

    fn note_time(&self, now: Moment) -> NoteTime {
        let midway_age_frames = self.age_frames + u64::from(self.frames_until_update / 2);
        NoteTime {
            now: self.rate.seconds(now.frame),
            age: self.rate.seconds(self.age_frames),
            along_curves: self.rate.seconds(self.schedule.curve_frames(midway_age_frames)),
            released_at: self.released_at_frame.map(|frame| self.rate.seconds(frame)),
            song: *now.song,
        }
    }

    fn set_gains(&mut self, targets: Sends<f32>, ramp_frames: u32) {
        // A slow ramp that is under way keeps its pace.
        let slow_frames = self.slow_ramp_frames.max(self.gains.scope.frames_left());
        self.slow_ramp_frames = 0;

        let frames = if self.has_begun() { ramp_frames.max(slow_frames) } else { 0 };
        for (gain, target) in self.gains.each_mut().into_iter().zip(targets.into_array()) {
            gain.head_for(target, frames);
        }
    }

    /// Releases the envelope of a released note, and cuts that of a note which has nothing more to play.
    fn end_envelope_if_due(&mut self, time: NoteTime, cut_frames: u32) {
        let (layer, waves) = self.instrument.layer(self.layer);
        let volume_macro = layer.macro_for(MacroTarget::Volume);

        let is_ended_by_carriers = matches!(waves, [LoadedSource::Fm]) && layer.is_unshaped();

        // The envelope waits for the volume macro's own release, which it would otherwise cut off.
        if let Some(released_at) = time.released_at
            && time.age - released_at >= volume_macro.map_or(0.0, Macro::release_seconds)
            && !is_ended_by_carriers
        {
            self.adsr.release();
        }
        if self.chain.has_run_out(layer, waves) || volume_macro.is_some_and(|volume| volume.has_died(time.age)) {
            self.adsr.cut(cut_frames);
        }
    }
}
