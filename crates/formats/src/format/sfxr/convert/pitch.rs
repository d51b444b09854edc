//! Converts the sliders of the pitch: the slide, the jump, the repeat and the vibrato.
//!
//! The slide has no formula, so this runs the programs' own steps and traces the result. Periods count samples of
//! their oscillator.

use keyon_bank::{CurveTarget, Jump, Timing, Vibrato};
use keyon_project::{Curves, SoundLayer, rounded};

use super::curves::{self, TracePoint};
use super::units::{CONTROL_HZ, OSCILLATOR_HZ, OVERSAMPLING, fitted};
use crate::format::sfxr::sliders::{SfxrProgram, Sliders};

/// The pitch is traced about every millisecond.
const STEPS_PER_POINT: usize = 44;
/// In a dive whose period grows faster than this, the lag is followed within each cycle.
const STEEP_PERIOD_GROWTH: f64 = 0.15;

/// Sets all that moves a layer's pitch. Returns the sound's length in seconds, as a falling pitch can end it early.
pub fn set_pitch(layer: &mut SoundLayer, sliders: &Sliders, envelope_seconds: f64) -> f64 {
    let vibrato_ratio = set_vibrato(layer, sliders);
    let has_vibrato = layer.vibrato.depth_cents != 0.0;
    let model = PitchModel::new(sliders, envelope_seconds, has_vibrato);

    let mut trace = model.trace();
    for point in &mut trace.points {
        point.value *= vibrato_ratio;
    }
    layer.set_curve(CurveTarget::Pitch, curves::simplify(CurveTarget::Pitch, &trace.points));

    if let Some(steps) = model.repeat_steps {
        layer.timing.repeat_seconds = Timing::REPEAT.clamp(rounded(seconds_of(steps), 5));
    }
    if let Some(step) = model.jump_step {
        layer.jumps.push(Jump {
            seconds: fitted(Jump::AT, seconds_of(step)),
            semitones: fitted(Jump::BY, model.jump_semitones()),
            once: model.jumps_once && model.repeat_steps.is_some(),
        });
    }
    seconds_of(trace.end_step)
}

/// Sets the vibrato, and returns the ratio by which it raises the pitch's centre.
///
/// The programs divide the frequency by 1 + a sine. In semitones, that is nearly a sine around a higher centre.
fn set_vibrato(layer: &mut SoundLayer, sliders: &Sliders) -> f64 {
    let rate_hz = 70.19 * sliders.p_vib_speed.powi(2);
    if sliders.p_vib_strength <= 0.0 || rate_hz < f64::from(Vibrato::RATE.min) {
        return 1.0;
    }

    // The depth and the centre are the first two terms of the Fourier series of log(1 + amplitude * sine).
    let amplitude = (0.5 * sliders.p_vib_strength).min(0.99);
    let root = (1.0 - amplitude * amplitude).sqrt();
    layer.vibrato.depth_cents = fitted(Vibrato::DEPTH, -1200.0 * 2.0 * (1.0 - root) / amplitude / 2f64.ln());
    layer.vibrato.rate_hz = fitted(Vibrato::RATE, rate_hz);
    2.0 / (1.0 + root)
}

/// What the sliders say of the pitch, in the programs' own units.
struct PitchModel {
    total_steps: usize,
    first_period: f64,
    longest_period: f64,
    /// Whether the sound ends when its period passes the longest, or else stays there.
    ends_at_longest_period: bool,
    /// The factor by which each step changes the period, at first.
    first_slide: f64,
    /// What each step takes off that factor.
    slide_decrement: f64,
    /// Whether the period stays as it is, but for the jump.
    is_steady: bool,
    repeat_steps: Option<usize>,
    jump_step: Option<usize>,
    /// The factor by which the jump changes the period, so below 1 for a jump up.
    jump_factor: f64,
    /// Whether the jump outlasts a repeat, as in jsfxr. The other programs jump anew in each repeat.
    jumps_once: bool,
}

/// The pitch in Hz up to the first repeat, without the jump, and the step at which the sound ends.
struct PitchTrace {
    points: Vec<TracePoint>,
    end_step: usize,
}

impl PitchModel {
    fn new(sliders: &Sliders, envelope_seconds: f64, has_vibrato: bool) -> Self {
        let total_steps = (envelope_seconds * CONTROL_HZ) as usize;
        let repeat_delay = delay_steps(sliders.p_repeat_speed);
        let repeats = sliders.p_repeat_speed != 0.0 && repeat_delay < total_steps;

        let jumps_once = sliders.program == SfxrProgram::Jsfxr;
        let jump_delay = delay_steps(sliders.p_arp_speed);
        let jump_deadline = if repeats && !jumps_once { repeat_delay } else { total_steps };
        let jumps = sliders.p_arp_speed != 1.0 && sliders.p_arp_mod != 0.0 && jump_delay < jump_deadline;
        let jump_scale = if sliders.p_arp_mod >= 0.0 { 0.9 } else { -10.0 };

        Self {
            total_steps,
            first_period: period_of(sliders.p_base_freq),
            longest_period: period_of(sliders.p_freq_limit),
            ends_at_longest_period: sliders.p_freq_limit > 0.0,
            first_slide: 1.0 - 0.01 * sliders.p_freq_ramp.powi(3),
            slide_decrement: 1e-6 * sliders.p_freq_dramp.powi(3),
            is_steady: sliders.p_freq_ramp == 0.0 && sliders.p_freq_dramp == 0.0 && !has_vibrato,
            repeat_steps: repeats.then_some(repeat_delay),
            jump_step: jumps.then_some(jump_delay),
            jump_factor: (1.0 - sliders.p_arp_mod.powi(2) * jump_scale).max(1e-3),
            jumps_once,
        }
    }

    fn trace(&self) -> PitchTrace {
        let first_hz = self.hz(self.first_period.min(self.longest_period));
        let traced_steps = self.repeat_steps.unwrap_or(self.total_steps);
        let mut points = vec![TracePoint { seconds: 0.0, value: first_hz }];
        let mut oscillator = SfxrOscillator::default();

        for step in 0..self.total_steps {
            oscillator.move_period(self, step);
            if oscillator.period > self.longest_period && self.ends_at_longest_period {
                return PitchTrace { points, end_step: step };
            }
            oscillator.period = oscillator.period.min(self.longest_period);
            oscillator.advance_cycle();

            let steps_done = step + 1;
            let is_point_due = steps_done.is_multiple_of(STEPS_PER_POINT) || steps_done == traced_steps;
            if step < traced_steps && is_point_due {
                let value = if self.is_steady { first_hz } else { oscillator.heard_hz(self) };
                points.push(TracePoint { seconds: seconds_of(step), value });
            }
        }
        PitchTrace { points, end_step: self.total_steps }
    }

    /// The programs round a period down, which takes off half a sample on average while it moves.
    fn hz(&self, period: f64) -> f64 {
        let played_period = if self.is_steady { period.floor() } else { period - 0.5 };
        OSCILLATOR_HZ / played_period.max(OVERSAMPLING)
    }

    fn jump_semitones(&self) -> f64 {
        let ratio = if self.is_steady {
            let jumped_period = (self.first_period * self.jump_factor).min(self.longest_period);
            self.hz(jumped_period) / self.hz(self.first_period)
        } else {
            1.0 / self.jump_factor
        };
        12.0 * ratio.log2()
    }
}

/// The state of the programs' oscillator.
#[derive(Default)]
struct SfxrOscillator {
    period: f64,
    slide: f64,
    /// The jump's factor once it has come, and 1 until then.
    applied_jump: f64,
    /// The samples since the current cycle began.
    cycle_age: f64,
    /// Whether the period has outrun the current cycle, so that the wave stands still.
    has_stalled: bool,
}

impl SfxrOscillator {
    /// Applies one step of the repeat, the jump and the slide.
    fn move_period(&mut self, model: &PitchModel, step: usize) {
        let steps_since_repeat = model.repeat_steps.map_or(step, |repeat_steps| step % repeat_steps);
        if steps_since_repeat == 0 {
            self.period = model.first_period;
            self.slide = model.first_slide;
            self.applied_jump = 1.0;
        }

        let steps_towards_jump = if model.jumps_once { step } else { steps_since_repeat };
        let is_jump_due = model.jump_step.is_some_and(|jump_step| jump_step <= steps_towards_jump);
        if is_jump_due && self.applied_jump == 1.0 {
            self.period *= model.jump_factor;
            self.applied_jump = model.jump_factor;
        }

        self.slide -= model.slide_decrement;
        self.period *= self.slide;
    }

    fn advance_cycle(&mut self) {
        self.cycle_age += OVERSAMPLING;
        if self.cycle_age >= self.period {
            self.cycle_age %= self.period.max(OVERSAMPLING);
            self.has_stalled = false;
        }
    }

    /// The frequency that is heard now, without the jump.
    ///
    /// A cycle ends when its age reaches the period, so a period that grows runs away from it and the wave lags.
    fn heard_hz(&mut self, model: &PitchModel) -> f64 {
        let is_sliding = self.period < model.longest_period;
        let growth_per_sample = if is_sliding { (self.slide - 1.0) * self.period / OVERSAMPLING } else { 0.0 };
        let phase = if growth_per_sample > STEEP_PERIOD_GROWTH { self.cycle_age / self.period } else { 0.5 };
        let speed = 1.0 - growth_per_sample * phase;

        if speed <= 0.0 {
            self.has_stalled = true;
        }
        if self.has_stalled { 0.0 } else { model.hz(self.period) * self.applied_jump * speed }
    }
}

fn period_of(frequency_slider: f64) -> f64 {
    100.0 / (frequency_slider * frequency_slider + 0.001)
}

/// The steps until a jump or a repeat.
fn delay_steps(speed_slider: f64) -> usize {
    (20_000.0 * (1.0 - speed_slider).powi(2) + 32.0) as usize
}

fn seconds_of(steps: usize) -> f64 {
    steps as f64 / CONTROL_HZ
}
