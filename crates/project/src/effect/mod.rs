//! The effects of a cell, such as `437`: a letter or digit that says which effect, and a value in hex.
//!
//! Everything that differs between effects is in one table, in `table.rs`.

mod definition;
mod explain;
mod table;

use std::fmt;
use std::str::FromStr;

use keyon_bank::{Module, SweepTarget};

pub(crate) use self::definition::Lowering;
use self::explain::EffectValue;
pub(crate) use self::explain::ROW_PARTS;
pub use self::table::EffectKind;

/// What one effect column of a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub kind: EffectKind,
    pub value: u8,
}

/// What an effect acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectScope {
    /// The note in its own row and column.
    Note,
    /// Every column of its channel, until it is changed.
    Channel,
    Song,
}

/// Why a text is not an effect, or why a song cannot have an effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum EffectError {
    #[error("`{0}` is not an effect; write a letter or digit and two hex digits, like 437")]
    Malformed(String),
    #[error("there is no effect `{0}`; the effects are {all}", all = letters_of(|_| true))]
    UnknownLetter(char),
    #[error("the effect `{0}` is only for a VGS song")]
    OnlyInVgs(char),
    #[error("VGS has no effect `{0}`; it has {of_vgs}", of_vgs = letters_of(|kind| kind.is_in(Module::Vgs)))]
    NotInVgs(char),
}

fn letters_of(is_listed: fn(&EffectKind) -> bool) -> String {
    EffectKind::ALL.into_iter().filter(is_listed).map(EffectKind::letter).collect()
}

impl EffectKind {
    /// The letter or digit that stands for the effect in the grid.
    pub fn letter(self) -> char {
        self.definition().letter
    }

    /// How the manual writes the effect, such as `4xy`.
    pub fn code(self) -> String {
        format!("{}{}", self.letter(), self.definition().digits)
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// What the digits of [`Self::code`] mean.
    pub fn help(self) -> &'static str {
        self.definition().help
    }

    /// Whether a song for this module can have the effect.
    pub fn is_in(self, module: Module) -> bool {
        self.definition().modules.contains(&module)
    }

    /// Says why not, if a song for this module cannot have the effect.
    pub fn check_module(self, module: Module) -> Result<(), EffectError> {
        if self.is_in(module) {
            return Ok(());
        }
        Err(match module {
            Module::Wave => EffectError::OnlyInVgs(self.letter()),
            Module::Vgs => EffectError::NotInVgs(self.letter()),
        })
    }

    pub fn scope(self) -> EffectScope {
        match self.lowering() {
            Lowering::Set(_)
            | Lowering::SetNegated(_)
            | Lowering::SetPlus(..)
            | Lowering::Sweep { target: SweepTarget::Pan, .. } => EffectScope::Channel,
            Lowering::SetForNote(_)
            | Lowering::Bend { .. }
            | Lowering::Sweep { .. }
            | Lowering::Delay
            | Lowering::After(_)
            | Lowering::Early(_)
            | Lowering::Retrigger => EffectScope::Note,
            Lowering::SetInSong(_)
            | Lowering::Tempo
            | Lowering::Stretch
            | Lowering::Master
            | Lowering::GoToPosition
            | Lowering::GoToRow => EffectScope::Song,
        }
    }

    pub(crate) fn lowering(self) -> Lowering {
        self.definition().lowering
    }
}

/// Finds the effect of a letter, in either case.
impl TryFrom<char> for EffectKind {
    type Error = EffectError;

    fn try_from(letter: char) -> Result<Self, EffectError> {
        let capital = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|kind| kind.letter() == capital).ok_or(EffectError::UnknownLetter(letter))
    }
}

impl Effect {
    /// The effect in real units, such as `437: vibrato, 2.1 Hz, 47 cents`, on a row that lasts `row_seconds`.
    pub fn explain(self, row_seconds: f32) -> String {
        let definition = self.kind.definition();
        let meaning = (definition.explain)(EffectValue::new(self.value, row_seconds));
        format!("{self}: {}, {meaning}", definition.name)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02X}", self.kind.letter(), self.value)
    }
}

impl FromStr for Effect {
    type Err = EffectError;

    fn from_str(text: &str) -> Result<Self, EffectError> {
        let characters: Vec<char> = text.chars().collect();
        if let [letter, high, low] = characters[..]
            && let Some(high) = high.to_digit(16)
            && let Some(low) = low.to_digit(16)
        {
            return Ok(Self { kind: letter.try_into()?, value: (high * 16 + low) as u8 });
        }
        Err(EffectError::Malformed(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_effect_has_a_letter_of_its_own() {
        for kind in EffectKind::ALL {
            assert_eq!(EffectKind::try_from(kind.letter().to_ascii_lowercase()), Ok(kind));
        }
    }

    #[test]
    fn an_effect_that_the_console_lacks_is_refused_with_those_that_it_has() {
        let error = EffectKind::Vibrato.check_module(Module::Vgs).unwrap_err();

        assert_eq!(error.to_string(), "VGS has no effect `4`; it has BDFGLMSTU");
    }

    #[test]
    fn effects_are_spelled_out_in_real_units() {
        for line in [
            "437: vibrato, 2.1 Hz, 47 cents",
            "400: vibrato, off",
            "518: row slide up, 1.5 semitones in 125 ms",
            "C20: fade, to volume 20 in 125 ms",
            "IB2: arpeggio speed, 2 steps, 50 a second",
            "O40: song volume, 50%",
            "X00: pan slide, to 100% left in 125 ms",
            "Y6A: wide vibrato, 6.0 Hz, 250 cents",
            "Z32: row length, 3/2 of the usual",
            "047: arpeggio, +4 and +7 semitones",
            "10C: slide up, 12 semitones a second",
            "78F: tremolo, 5.6 Hz, 100% deep",
            "840: pan, 50% left",
            "880: pan, centre",
            "A04: volume slide, down, the whole range in 0.99 s",
            "B10: jump, to position 16",
            "F96: tempo, 150 beats a minute",
            "G40: delay, 64/256 of a row, 31 ms",
            "910: sample offset, 4096 frames in",
            "H30: duty slide, up, 30% a second",
            "J06: cutoff slide, down, 24 semitones a second",
            "KFF: cutoff, 20000 Hz",
            "PFF: fine pitch, +100 cents",
            "Q12: bend up, 2 semitones in 250 ms",
            "T05: retrigger, 5 times, 25 ms apart",
            "V20: duty or wave, 12.5% or wave 32",
            "W00: reverb send, the mixer's",
        ] {
            let effect: Effect = line[..3].parse().unwrap();
            assert_eq!(effect.explain(0.125), line);
        }
    }
}
