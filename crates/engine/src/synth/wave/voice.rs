//! One layer of one note: oscillator, filter, envelope, then gain, pan and sends.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Channel;
use super::flanger::LateCopy;
use super::loaded::{LoadedInstrument, LoadedWave};
use super::modulation::{FULL_SCALE_AMPLITUDE, Modulation, NoteTime};
use super::oscillator::Oscillator;
use super::schedule::Schedule;
use crate::dsp::adsr::{Adsr, AdsrShape};
use crate::dsp::crush::Crusher;
use crate::dsp::filter::FilterTuning;
use crate::dsp::low_cut::LowCutFilter;
use crate::dsp::ramp::{Declick, Ramp};
use crate::dsp::two_state::TwoStateFilter;
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::mixer::{Block, Buffer, Sends};
use keyon_bank::Filter;
use keyon_bank::LoopRole;
use keyon_bank::units::{gain_from_db, key_hz};
use keyon_bank::{Macro, MacroTarget};

/// Between two updates while nothing moves.
const STILL_FRAMES: u32 = 4096;

#[derive(Clone)]
pub struct PlayingVoice {
    pub channel: u8,
    /// The 3D source that it plays into.
    pub outlet: Option<u16>,
    pub instrument: Arc<LoadedInstrument>,
    layer: usize,
    rate: SampleRate,
    schedule: Schedule,
    is_key_down: bool,
    /// Until it starts.
    wait_frames: u64,
    /// Since it started.
    age_frames: u64,
    released_at_frame: Option<u64>,
    /// It has left its channel: its controls stand still while it fades out.
    is_fading: bool,
    frames_until_update: u32,
    /// The frames that the gains have for reaching their next values, if more than usual.
    slow_frames: u32,
    modulation: Modulation,
    wave: usize,
    oscillator: Oscillator,
    flanger: LateCopy,
    filter: Option<Filter>,
    filter_state: TwoStateFilter,
    low_cut: LowCutFilter,
    crusher: Crusher,
    declick: Declick,
    adsr: Adsr,
    gains: Sends<Ramp>,
}

impl PlayingVoice {
    pub fn new(channel: u8, instrument: Arc<LoadedInstrument>, layer: usize, rate: SampleRate) -> Self {
        let definition = instrument.layer(layer).0;
        let schedule = Schedule::new(definition.timing, instrument.definition.playback, rate);
        Self {
            adsr: Adsr::new(AdsrShape::new(definition.envelope, rate)),
            oscillator: Oscillator::starting_at(definition.timing.phase),
            schedule,
            is_key_down: true,
            wait_frames: if schedule.role == LoopRole::Closing { u64::MAX } else { schedule.wait_frames },
            channel,
            outlet: None,
            instrument,
            layer,
            rate,
            age_frames: 0,
            released_at_frame: None,
            is_fading: false,
            frames_until_update: 0,
            slow_frames: 0,
            modulation: Modulation::default(),
            wave: 0,
            flanger: LateCopy::default(),
            filter: None,
            filter_state: TwoStateFilter::default(),
            low_cut: LowCutFilter::default(),
            crusher: Crusher::default(),
            declick: Declick::default(),
            gains: Sends::default(),
        }
    }

    pub fn belongs_to(&self, channel: u8) -> bool {
        self.channel == channel && !self.is_fading
    }

    pub fn is_held(&self) -> bool {
        self.is_key_down && self.released_at_frame.is_none() && !self.is_fading
    }

    #[cfg(feature = "spatial")]
    pub fn has_begun(&self) -> bool {
        self.age_frames > 0
    }

    pub fn is_over(&self) -> bool {
        self.adsr.is_over() || (self.is_fading && self.frames_until_update == 0)
    }

    /// Whether a note of this key that was held this long would have nothing left to play.
    pub fn would_be_over(&self, key: u8, seconds: f64) -> bool {
        let (layer, waves) = self.instrument.layer(self.layer);
        let sample_has_ended = matches!(waves, [LoadedWave::Sample { sample, frames_per_period, .. }]
            if sample.loop_frames.is_none()
                && seconds * key_hz(key.into()) * frames_per_period >= sample.frames.len() as f64);
        let (shape, frames) = (AdsrShape::new(layer.envelope, self.rate), (seconds * self.rate.hz()) as u64);
        if matches!(self.schedule.role, LoopRole::Recurring | LoopRole::Closing) || frames <= self.wait_frames {
            return false;
        }
        sample_has_ended
            || self.schedule.release_age.is_some_and(|age| frames >= self.wait_frames + age)
            || Adsr::held_for(shape, frames - self.wait_frames).is_over()
            || layer.macro_for(MacroTarget::Volume).is_some_and(|volume| volume.has_died(seconds))
    }

    pub fn loudness(&self, route_gain: f32) -> f32 {
        if self.age_frames > 0 {
            return self.gains.scope.value() * self.adsr.coming_level();
        }
        let gain_db = self.instrument.definition.playback.gain_db + self.instrument.layer(self.layer).0.tone.gain_db;
        FULL_SCALE_AMPLITUDE * gain_from_db(gain_db) * route_gain
    }

    /// The channel has changed, so the controls are worked out anew on the next frame.
    pub fn touch(&mut self) {
        self.frames_until_update = 0;
    }

    pub fn touch_slowly(&mut self, frames: u32) {
        self.touch();
        self.slow_frames = frames;
    }

    pub fn release(&mut self) {
        match self.schedule.role {
            _ if !std::mem::take(&mut self.is_key_down) => {}
            LoopRole::Closing => self.wait_frames = self.schedule.wait_frames,
            _ if self.wait_frames > 0 => self.fade_out(0),
            _ => {
                self.released_at_frame.get_or_insert(self.age_frames);
                self.touch();
            }
        }
    }

    pub fn fade_out(&mut self, frames: u32) {
        self.is_fading = true;
        self.frames_until_update = if self.age_frames == 0 { 0 } else { frames };
        self.gains.each_mut().into_iter().for_each(|gain| gain.head_for(0.0, frames));
    }

    /// Fades out, and returns the same note on another instrument, which fades in.
    pub fn hand_over(&mut self, instrument: &Arc<LoadedInstrument>, frames: u32) -> Option<Self> {
        let heir = instrument.definition.layers.get(self.layer).map(|layer| Self {
            instrument: Arc::clone(instrument),
            adsr: Adsr::held_for(AdsrShape::new(layer.envelope, self.rate), self.age_frames),
            schedule: Schedule::new(layer.timing, instrument.definition.playback, self.rate),
            gains: Sends::default(),
            frames_until_update: 0,
            slow_frames: frames,
            ..self.clone()
        });
        self.fade_out(frames);
        heir
    }

    /// Adds `frames` frames to the block, the first of which is at `first_frame` on the channel's clock.
    ///
    /// With no block it only keeps time.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        (channel, first_frame): (&Channel, u64),
        buffer: &mut Buffer,
        mut block: Option<&mut Block>,
        frames: usize,
    ) {
        let mut done = 0;
        while done < frames && !self.is_over() {
            if self.wait_frames > 0 {
                let waited = self.wait_frames.min((frames - done) as u64);
                (self.wait_frames, done) = (self.wait_frames - waited, done + waited as usize);
                continue;
            }
            if self.frames_until_update == 0 {
                self.update(channel, first_frame + done as u64);
            }
            let count = (frames - done).min(self.frames_until_update as usize);
            if let Some(block) = &mut block {
                self.synthesize(simd, buffer, count);
                block.add(self.channel, done, &buffer[..count], &mut self.gains);
            } else {
                self.keep_time(count);
            }
            done += count;
            self.age_frames += count as u64;
            self.frames_until_update -= count as u32;
            if let Some(age) = self.restart_age().filter(|_| self.adsr.is_over()) {
                self.restart_at(age);
            }
        }
    }

    fn restart_at(&mut self, age: u64) {
        let again = Self::new(self.channel, Arc::clone(&self.instrument), self.layer, self.rate);
        *self = Self { wait_frames: age.saturating_sub(self.age_frames), outlet: self.outlet, ..again };
    }

    #[inline(always)]
    fn synthesize<S: Simd>(&mut self, simd: S, buffer: &mut Buffer, frames: usize) {
        let wave = &self.instrument.layer(self.layer).1[self.wave];
        self.oscillator.render(simd, wave, buffer, frames);
        let samples = &mut buffer[..frames];
        self.flanger.add_to(simd, wave, samples);
        if self.filter.is_some() {
            self.filter_state.process(simd, samples);
        }
        self.low_cut.process(samples);
        self.declick.process(samples);
        self.crusher.hold(samples);
        self.adsr.apply(samples);
        self.crusher.round(samples);
    }

    fn keep_time(&mut self, frames: usize) {
        self.oscillator.skip(frames);
        self.flanger = LateCopy::default();
        self.adsr.skip(frames);
        self.gains.each_mut().into_iter().for_each(|gain| gain.skip(frames));
    }

    fn restart_age(&self) -> Option<u64> {
        self.schedule.restart_age().filter(|_| self.is_key_down && !self.is_fading)
    }

    /// Does what is due, and returns the frames until the controls are next needed.
    fn follow_schedule(&mut self, interval: u32, most_frames: u32) -> u32 {
        let (age, release_age) = (self.age_frames, self.schedule.release_age);
        if release_age.is_some_and(|release_age| age >= release_age) {
            self.released_at_frame.get_or_insert(age);
        }
        // A layer that is still sounding makes way for its own next pass.
        let restart_age = self.restart_age();
        let cut_age = restart_age.map(|restart_age| restart_age - u64::from(interval));
        if cut_age.is_some_and(|cut_age| age >= cut_age) {
            self.adsr.cut(interval);
        }
        let ahead = [release_age, cut_age, restart_age].into_iter().flatten().filter(|&event| event > age);
        ahead.map(|event| event - age).fold(most_frames.into(), u64::min) as u32
    }

    fn update(&mut self, channel: &Channel, frame: u64) {
        let interval = self.rate.frames(QUICK_RAMP_SECONDS);
        let is_still = self.instrument.is_still(self.layer) && channel.is_still(self.rate.seconds(frame));
        self.frames_until_update = self.follow_schedule(interval, if is_still { STILL_FRAMES } else { interval });
        let (layer, waves) = self.instrument.layer(self.layer);
        let time = NoteTime {
            along_curves: self
                .rate
                .seconds(self.schedule.curve_frames(self.age_frames + u64::from(self.frames_until_update / 2))),
            now: self.rate.seconds(frame),
            age: self.rate.seconds(self.age_frames),
            released_at: self.released_at_frame.map(|frame| self.rate.seconds(frame)),
        };
        let controls = self.modulation.controls(&self.instrument, self.layer, channel, time);
        // A new note takes its values at once; the envelope is its only ramp.
        let ramp_frames = if self.age_frames == 0 { 0 } else { interval };

        if controls.wave != self.wave {
            self.wave = controls.wave;
            self.oscillator.rewind();
            self.declick.expect_jump(ramp_frames);
        }
        self.oscillator.tune(&waves[self.wave], controls.hz, self.rate);
        // Filters that are fed silence need their tails ended.
        if self.oscillator.is_too_high(&waves[self.wave]) {
            self.frames_until_update = self.frames_until_update.min(interval);
        }
        self.oscillator.duty.head_for(controls.duty, ramp_frames);
        self.flanger.tune(layer.flanger, &self.oscillator, time.along_curves as f32, interval, self.rate);
        self.low_cut.tune(controls.low_cut_hz, self.rate);
        self.crusher.tune(layer.crush, self.rate);

        if controls.filter.is_some() != self.filter.is_some() {
            self.filter_state.clear();
            self.declick.expect_jump(ramp_frames);
        }
        if std::mem::replace(&mut self.filter, controls.filter) != controls.filter {
            self.filter.iter().for_each(|&it| self.filter_state.tune(FilterTuning::new(it, self.rate).recurrence()));
        }
        self.filter_state.flush();

        let slow_frames = std::mem::take(&mut self.slow_frames).max(self.gains.scope.frames_left());
        let gain_frames = if ramp_frames == 0 { 0 } else { ramp_frames.max(slow_frames) };
        for (gain, target) in self.gains.each_mut().into_iter().zip(controls.gains.into_array()) {
            gain.head_for(target, gain_frames);
        }

        // The envelope waits for the volume macro's own release, which it would otherwise cut off.
        let volume = layer.macro_for(MacroTarget::Volume);
        if time.released_at.is_some_and(|at| time.age - at >= volume.map_or(0.0, Macro::release_seconds)) {
            self.adsr.release();
        }
        let has_run_out = waves.len() == 1 && self.oscillator.has_run_out(&waves[0]);
        if has_run_out || volume.is_some_and(|volume| volume.has_died(time.age)) {
            self.adsr.cut(interval);
        }
    }
}
