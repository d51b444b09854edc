//! A voice's running filter: one stage or two, with the drive after the first.

use fearless_simd::Simd;
use keyon_bank::Filter;

use crate::dsp::SampleRate;
use crate::dsp::dc_blocker::DcBlocker;
use crate::dsp::drive::Drive;
use crate::dsp::filter::FilterTuning;
use crate::dsp::state_space::StateSpaceFilter;

#[derive(Clone, Default)]
pub struct VoiceFilter {
    /// The settings that the stages are tuned to. With none the filter is bypassed.
    settings: Option<Filter>,
    stages: [StateSpaceFilter; 2],
    stages_in_use: usize,
    drive: Drive,
    dc_blocker: DcBlocker,
}

impl VoiceFilter {
    pub fn is_on(&self) -> bool {
        self.settings.is_some()
    }

    /// Forgets the past. A filter that comes under a sounding note would ring if its low-pass state began at zero.
    pub fn restart_from(&mut self, last_sample: f32) {
        for stage in &mut self.stages {
            stage.restart_from([0.0, last_sample]);
        }
    }

    pub fn tune(&mut self, settings: Option<Filter>, rate: SampleRate) {
        if settings != self.settings {
            self.settings = settings;
            self.stages_in_use = 0;
            let tunings = settings.map_or([None; 2], |settings| FilterTuning::stages(settings, rate));
            for tuning in tunings.iter().flatten() {
                self.stages[self.stages_in_use].tune(tuning.state_space());
                self.stages_in_use += 1;
            }
        }
        if settings.is_some_and(|settings| settings.drive > 0.0) {
            self.dc_blocker.tune(rate);
        }
        for stage in &mut self.stages[..self.stages_in_use] {
            stage.flush_to_zero();
        }
    }

    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, samples: &mut [f32]) {
        let Some(Filter { drive, .. }) = self.settings else { return };
        for (index, stage) in self.stages[..self.stages_in_use].iter_mut().enumerate() {
            stage.process(simd, samples);
            if index == 0 && drive > 0.0 {
                self.drive.process(drive, samples);
                self.dc_blocker.process(samples);
            }
        }
    }
}
