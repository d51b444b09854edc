//! The description of how a note sounds, and the table of its parameter groups.
//!
//! To add a group, declare it with `parameters!`, and give it a member in [`Voice`] and a line in the table below.
//! The checks and the bank file follow from the table.

use crate::curve::{Curve, CurveError, CurveTarget};
use crate::field::{Field, OutOfRange};
use crate::filter::{Filter, FilterEnvelope, LowCut};
use crate::fm::Fm;
use crate::generator::{Generator, GeneratorError};
use crate::lfo::Lfo;
use crate::limits::{self, TooMany};
use crate::macros::{Macro, MacroError, MacroTarget};
use crate::parameters::Parameters;
use crate::second_oscillator::{HardSync, Ring, Unison};
use crate::shaping::{Crush, Envelope, Flanger, Placement, Punch, Tone, Vibrato};
use crate::timing::{Jump, Timing};

/// The one description of how a note sounds, for an instrument and for a sound's layer alike.
///
/// `G` is a [`Generator`], or in a project its name.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Voice<G = Generator> {
    /// The voice's signal sources. The first sounds unless a macro or an effect picks another.
    pub generators: Vec<G>,
    pub filter: Option<Filter>,
    /// The voice's macros, indexed by [`MacroTarget`].
    pub macros: [Option<Macro>; MacroTarget::ALL.len()],
    /// The voice's curves, indexed by [`CurveTarget`]. The cutoff's and the duty's replace the fixed values.
    pub curves: [Option<Curve>; CurveTarget::ALL.len()],
    pub jumps: Vec<Jump>,
    /// The patch that [`Generator::Fm`] plays.
    pub fm: Fm,
    pub lfo: Lfo,
    /// Whether a note's wave goes on from where that of the note before has come to, as a chip's does.
    pub keeps_phase: bool,

    pub tone: Tone,
    pub envelope: Envelope,
    pub filter_envelope: FilterEnvelope,
    pub vibrato: Vibrato,
    pub timing: Timing,
    pub punch: Punch,
    pub flanger: Flanger,
    pub crush: Crush,
    pub low_cut: LowCut,
    pub placement: Placement,
    pub sync: HardSync,
    pub ring: Ring,
    pub unison: Unison,
}

/// Makes [`VoiceGroup`], and the methods of [`Voice`] that have a line for each group, from the table below.
macro_rules! voice_groups {
    ($($member:ident: $group:ident { tag: $tag:literal, key: $key:expr },)+) => {
        /// One of the groups of [`Parameters`] that every [`Voice`] has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum VoiceGroup {
            $($group = $tag,)+
        }

        impl VoiceGroup {
            /// Every group, in the order of their tags.
            pub const ALL: &[Self] = &[$(Self::$group),+];

            /// The key of the group's table in a project, or `None` if its numbers stand in the voice's own table.
            pub fn key(self) -> Option<&'static str> {
                match self {
                    $(Self::$group => $key,)+
                }
            }

            /// The ranges and defaults of the group's numbers.
            pub fn fields(self) -> &'static [Field] {
                match self {
                    $(Self::$group => $group::FIELDS,)+
                }
            }
        }

        impl<G> Voice<G> {
            /// Makes a voice that plays `generator`, with everything else at its default.
            pub fn new(generator: G) -> Self {
                Self {
                    generators: vec![generator],
                    filter: None,
                    macros: Default::default(),
                    curves: Default::default(),
                    jumps: Vec::new(),
                    fm: Fm::default(),
                    lfo: Lfo::default(),
                    keeps_phase: false,
                    $($member: $group::default(),)+
                }
            }

            /// Copies the voice with other generators, which may be of another type.
            pub fn with_generators<H>(&self, generators: Vec<H>) -> Voice<H> {
                Voice {
                    generators,
                    filter: self.filter,
                    macros: self.macros.clone(),
                    curves: self.curves.clone(),
                    jumps: self.jumps.clone(),
                    fm: self.fm,
                    lfo: self.lfo,
                    keeps_phase: self.keeps_phase,
                    $($member: self.$member,)+
                }
            }

            /// The value of the group's field at `index`.
            fn value(&self, group: VoiceGroup, index: usize) -> f32 {
                match group {
                    $(VoiceGroup::$group => self.$member.values().as_ref()[index],)+
                }
            }

            /// Lends the group's values to `edit`, in the order of its fields.
            pub fn edit_values<R>(&mut self, group: VoiceGroup, edit: impl FnOnce(&mut [&mut f32]) -> R) -> R {
                match group {
                    $(VoiceGroup::$group => edit(self.$member.values_mut().as_mut()),)+
                }
            }
        }
    };
}

// The tags that are left out belong to the properties that are more than numbers: see `file/voices.rs`.
voice_groups! {
    tone: Tone { tag: 1, key: None },
    envelope: Envelope { tag: 2, key: Some("envelope") },
    filter_envelope: FilterEnvelope { tag: 4, key: Some("filter_envelope") },
    vibrato: Vibrato { tag: 5, key: Some("vibrato") },
    timing: Timing { tag: 7, key: None },
    punch: Punch { tag: 10, key: Some("punch") },
    flanger: Flanger { tag: 11, key: Some("flanger") },
    crush: Crush { tag: 12, key: Some("crush") },
    low_cut: LowCut { tag: 13, key: Some("low_cut") },
    placement: Placement { tag: 14, key: None },
    sync: HardSync { tag: 15, key: Some("sync") },
    ring: Ring { tag: 16, key: Some("ring") },
    unison: Unison { tag: 17, key: Some("unison") },
}

impl VoiceGroup {
    /// The byte that announces the group in a bank file.
    pub(crate) fn tag(self) -> u8 {
        self as u8
    }

    pub(crate) fn from_tag(tag: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.tag() == tag)
    }
}

impl<G> Voice<G> {
    /// Pairs each field of a group with the voice's value for it.
    pub fn fields(&self, group: VoiceGroup) -> impl Iterator<Item = (Field, f32)> {
        group.fields().iter().enumerate().map(move |(index, &field)| (field, self.value(group, index)))
    }

    #[inline]
    pub fn macro_for(&self, target: MacroTarget) -> Option<&Macro> {
        self.macros[target as usize].as_ref()
    }

    #[inline]
    pub fn curve_for(&self, target: CurveTarget) -> Option<&Curve> {
        self.curves[target as usize].as_ref()
    }

    /// The value of the target's curve, if it has one, at `seconds` from the layer's start.
    #[inline]
    pub fn curve_value(&self, target: CurveTarget, seconds: f64) -> Option<f32> {
        let curve = self.curve_for(target)?;
        let curve_seconds = self.timing.repeated(seconds, curve.end_seconds());
        Some(curve.value(target, curve_seconds))
    }

    /// The sum of the jumps that are in force at `seconds` from the layer's start.
    #[inline]
    pub fn jumped_semitones(&self, seconds: f64) -> f32 {
        let in_force = self.jumps.iter().filter(|jump| jump.is_in_force(self.timing, seconds));
        in_force.map(|jump| jump.semitones).sum()
    }

    /// Whether the duty is ever anything but half.
    #[inline]
    pub fn is_skewed(&self) -> bool {
        self.tone.duty_percent != Tone::DUTY.default
            || self.macro_for(MacroTarget::Duty).is_some()
            || self.curve_for(CurveTarget::Duty).is_some()
            || self.lfo.duty_percent != 0.0
    }

    /// Whether the sync interval is ever anything but 0.
    pub fn has_sync(&self) -> bool {
        self.sync.interval_semitones != 0.0
            || self.sync.sweep_semitones != 0.0
            || self.macro_for(MacroTarget::Sync).is_some()
            || self.curve_for(CurveTarget::Sync).is_some()
            || self.lfo.sync_semitones != 0.0
    }

    pub fn has_ring(&self) -> bool {
        self.ring.mix > 0.0
    }

    /// Whether the voice has no envelope or length of its own, which leaves an FM note's end to its carriers.
    pub fn is_unshaped(&self) -> bool {
        self.envelope == Envelope::default() && self.timing.length_seconds == 0.0
    }
}

/// Why a [`Voice`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum VoiceError {
    #[error("a layer must have 1 to {} waves", limits::WAVES_IN_A_LAYER)]
    GeneratorCount,
    #[error(transparent)]
    Generator(#[from] GeneratorError),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Curve(#[from] CurveError),
    #[error(transparent)]
    Macro(#[from] MacroError),
}

impl Voice {
    pub(crate) fn validate(&self) -> Result<(), VoiceError> {
        if !(1..=limits::WAVES_IN_A_LAYER).contains(&self.generators.len()) {
            return Err(VoiceError::GeneratorCount);
        }
        for generator in &self.generators {
            generator.validate()?;
        }

        for &group in VoiceGroup::ALL {
            for (field, value) in self.fields(group) {
                field.check(value)?;
            }
        }
        if let Some(filter) = &self.filter {
            filter.check_ranges()?;
        }

        self.fm.validate()?;
        self.lfo.check_ranges()?;

        limits::check("jumps", self.jumps.len(), limits::JUMPS)?;
        for jump in &self.jumps {
            jump.check_ranges()?;
        }

        for target in CurveTarget::ALL {
            if let Some(curve) = self.curve_for(target) {
                curve.validate(target)?;
            }
        }
        for target in MacroTarget::ALL {
            if let Some(sequence) = self.macro_for(target) {
                sequence.validate(target)?;
            }
        }
        Ok(())
    }
}
