//! An FM operator's envelope. It works on attenuation: the dB by which the operator is under its peak.

use keyon_bank::{Operator, Repeat};

/// The attenuation of an envelope that has not begun, or has ended.
const FLOOR_DB: f64 = 96.24;
/// The attack closes in on a level this far above the peak, and stops when it gets to the peak.
const ATTACK_OVERSHOOT_DB: f64 = 0.7526;
/// How often the distance to that level halves in an attack from the floor.
const ATTACK_HALVINGS: f64 = 7.01;
const REPEAT_DB: f64 = Operator::REPEAT_DB as f64;

/// What an envelope does in one step of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnvelopeRates {
    /// The share that is left of the attack's distance.
    attack_factor: f64,
    decay_db: f64,
    /// The attenuation at which the decay hands over to the fade.
    sustain_db: f64,
    fade_db: f64,
    release_db: f64,
    pub repeat: Option<Repeat>,
    starts_inverted: bool,
}

impl EnvelopeRates {
    /// The rates for steps that each take `step_seconds` of the operator's times.
    pub fn new(operator: &Operator, step_seconds: f64) -> Self {
        let share_of = |seconds: f32| if seconds > 0.0 { step_seconds / f64::from(seconds) } else { f64::MAX };
        let sustain_db = -f64::from(operator.sustain_db);
        Self {
            attack_factor: libm::exp2(-ATTACK_HALVINGS * share_of(operator.attack_seconds)),
            decay_db: sustain_db * share_of(operator.decay_seconds).min(1.0),
            sustain_db,
            fade_db: f64::from(operator.fade_db_per_second) * step_seconds,
            release_db: f64::from(Operator::RELEASE_DB) * share_of(operator.release_seconds),
            repeat: operator.repeat,
            starts_inverted: operator.is_inverted && operator.repeat.is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Attack,
    Decay,
    Fade,
    /// A [`Repeat`] has stopped the envelope.
    Still,
    Release,
}

/// The running envelope of one operator.
#[derive(Clone, Copy, Debug)]
pub struct OperatorEnvelope {
    stage: Stage,
    attenuation_db: f64,
    is_inverted: bool,
}

impl OperatorEnvelope {
    pub fn new(rates: &EnvelopeRates) -> Self {
        let attenuation_db = match rates.repeat {
            _ if rates.attack_factor == 0.0 => 0.0,
            Some(_) => REPEAT_DB,
            None => FLOOR_DB,
        };
        Self { stage: Stage::Attack, attenuation_db, is_inverted: rates.starts_inverted }
    }

    /// The attenuation that is heard.
    #[inline]
    pub fn heard_db(&self) -> f64 {
        if self.is_inverted { REPEAT_DB - self.attenuation_db } else { self.attenuation_db }
    }

    /// Whether the level can never rise again.
    pub fn only_falls(&self, rates: &EnvelopeRates) -> bool {
        match self.stage {
            Stage::Attack => false,
            Stage::Decay | Stage::Fade => rates.repeat.is_none(),
            Stage::Still | Stage::Release => true,
        }
    }

    pub fn release(&mut self) {
        self.rest_at(Stage::Release, self.heard_db());
    }

    /// Takes one step. Returns whether the operator's sine is to start again.
    #[inline]
    pub fn advance(&mut self, rates: &EnvelopeRates) -> bool {
        match self.stage {
            Stage::Attack => {
                self.attack(rates);
                return false;
            }
            Stage::Decay => {
                self.attenuation_db = (self.attenuation_db + rates.decay_db).min(rates.sustain_db);
                if self.attenuation_db == rates.sustain_db {
                    self.stage = Stage::Fade;
                }
            }
            Stage::Fade => self.attenuation_db = (self.attenuation_db + rates.fade_db).min(FLOOR_DB),
            Stage::Release => self.attenuation_db = (self.attenuation_db + rates.release_db).min(FLOOR_DB),
            Stage::Still => return false,
        }

        match rates.repeat {
            Some(repeat) if self.attenuation_db >= REPEAT_DB => self.repeat(repeat, rates),
            _ => false,
        }
    }

    fn attack(&mut self, rates: &EnvelopeRates) {
        let distance_db = (self.attenuation_db + ATTACK_OVERSHOOT_DB) * rates.attack_factor;
        self.attenuation_db = (distance_db - ATTACK_OVERSHOOT_DB).max(0.0);
        if self.attenuation_db == 0.0 {
            self.stage = Stage::Decay;
        }
    }

    fn repeat(&mut self, repeat: Repeat, rates: &EnvelopeRates) -> bool {
        match repeat {
            _ if self.stage == Stage::Release => self.rest_at(Stage::Release, FLOOR_DB),
            Repeat::Stop => self.rest_at(Stage::Still, FLOOR_DB),
            Repeat::Hold => self.rest_at(Stage::Still, 0.0),
            Repeat::Bounce => *self = Self { is_inverted: !self.is_inverted, ..Self::new(rates) },
            Repeat::Restart => {
                *self = Self::new(rates);
                return true;
            }
        }
        false
    }

    fn rest_at(&mut self, stage: Stage, attenuation_db: f64) {
        *self = Self { stage, attenuation_db, is_inverted: false };
    }
}
