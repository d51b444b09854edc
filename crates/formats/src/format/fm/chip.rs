//! A patch as a chip's registers hold it. Files have values that are out of range, and the chips keep their low bits.

use keyon_bank::OPERATORS;

/// One operator's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChipOperator {
    pub multiple: u8,
    /// From -3 to 3.
    pub detune: i8,
    /// The YM2151's second detuning, from 0 to 3.
    pub coarse_detune: u8,
    pub total_level: u8,
    pub key_scale: u8,
    pub attack_rate: u8,
    pub decay_rate: u8,
    pub sustain_rate: u8,
    pub release_rate: u8,
    pub sustain_level: u8,
    pub ssg_envelope: u8,
    pub has_tremolo: bool,
    /// Whether a key-on leaves the operator out.
    pub is_muted: bool,
}

impl ChipOperator {
    /// The operator as a chip would take it.
    pub fn masked(self) -> Self {
        Self {
            multiple: self.multiple & 15,
            coarse_detune: self.coarse_detune & 3,
            total_level: self.total_level & 127,
            key_scale: self.key_scale & 3,
            attack_rate: self.attack_rate & 31,
            decay_rate: self.decay_rate & 31,
            sustain_rate: self.sustain_rate & 31,
            release_rate: self.release_rate & 15,
            sustain_level: self.sustain_level & 15,
            ssg_envelope: self.ssg_envelope & 15,
            ..self
        }
    }
}

/// The YM2151's LFO, which only an OPM bank stores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChipLfo {
    pub speed: u8,
    pub tremolo_depth: u8,
    pub vibrato_depth: u8,
    pub wave: u8,
}

/// One voice's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChipPatch {
    pub algorithm: u8,
    pub feedback: u8,
    /// The operators in the order in which the algorithms number them.
    pub operators: [ChipOperator; OPERATORS],
    pub vibrato_sensitivity: u8,
    pub tremolo_sensitivity: u8,
    pub lfo: Option<ChipLfo>,
    /// Whether the YM2151 plays noise in place of the last operator.
    pub has_noise: bool,
}
