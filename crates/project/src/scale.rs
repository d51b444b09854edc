//! A song's key and scale, such as A minor.

use std::fmt;
use std::str::FromStr;

use crate::note::{Key, PITCH_NAMES, SEMITONES_PER_OCTAVE};

/// The notes of a scale, whatever its root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScaleKind {
    pub name: &'static str,
    /// Each note's distance above the root.
    semitones: &'static [u8],
}

impl ScaleKind {
    pub const ALL: [Self; 10] = [
        Self { name: "major", semitones: &[0, 2, 4, 5, 7, 9, 11] },
        Self { name: "minor", semitones: &[0, 2, 3, 5, 7, 8, 10] },
        Self { name: "major pentatonic", semitones: &[0, 2, 4, 7, 9] },
        Self { name: "minor pentatonic", semitones: &[0, 3, 5, 7, 10] },
        Self { name: "blues", semitones: &[0, 3, 5, 6, 7, 10] },
        Self { name: "harmonic minor", semitones: &[0, 2, 3, 5, 7, 8, 11] },
        Self { name: "dorian", semitones: &[0, 2, 3, 5, 7, 9, 10] },
        Self { name: "phrygian", semitones: &[0, 1, 3, 5, 7, 8, 10] },
        Self { name: "lydian", semitones: &[0, 2, 4, 6, 7, 9, 11] },
        Self { name: "mixolydian", semitones: &[0, 2, 4, 5, 7, 9, 10] },
    ];
}

/// A scale on a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The root's semitones above C, from 0 to 11.
    pub root: u8,
    pub kind: ScaleKind,
}

/// Why a text is not a scale.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a scale; write a note and one of {kinds}", kinds = ScaleKind::ALL.map(|kind| kind.name).join(", "))]
pub struct ScaleError(String);

impl Scale {
    pub const ROOTS: u8 = SEMITONES_PER_OCTAVE;
    pub const C_MAJOR: Self = Self { root: 0, kind: ScaleKind::ALL[0] };

    /// The name of a root, such as `F#`.
    pub fn root_name(root: u8) -> &'static str {
        PITCH_NAMES[usize::from(root)].trim_end_matches('-')
    }

    pub fn is_root(self, key: Key) -> bool {
        self.semitones_above_root(key) == 0
    }

    pub fn contains(self, key: Key) -> bool {
        self.kind.semitones.contains(&self.semitones_above_root(key))
    }

    /// The key that is so many of the scale's notes higher, if it is in range.
    pub fn stepped(self, mut key: Key, steps: i32) -> Option<Key> {
        for _ in 0..steps.abs() {
            key = key.transposed(steps.signum())?;
            while !self.contains(key) {
                key = key.transposed(steps.signum())?;
            }
        }
        Some(key)
    }

    fn semitones_above_root(self, key: Key) -> u8 {
        (key.midi() - self.root) % SEMITONES_PER_OCTAVE
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Self::root_name(self.root), self.kind.name)
    }
}

impl FromStr for Scale {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        let error = || ScaleError(text.to_owned());
        let plain = text.to_lowercase().replace(['-', '_'], " ");
        let mut words = plain.split_whitespace();

        // Any octave would do, to read the root as a key.
        let root = Key::parse(&format!("{}4", words.next().ok_or_else(error)?)).map_err(|_| error())?;
        let name = words.collect::<Vec<_>>().join(" ");
        let kind = ScaleKind::ALL.into_iter().find(|kind| kind.name == name).ok_or_else(error)?;
        Ok(Self { root: root.midi() % SEMITONES_PER_OCTAVE, kind })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_read_as_people_type_it() {
        for text in ["A# harmonic minor", " bb  Harmonic_Minor", "B♭ harmonic-minor"] {
            assert_eq!(text.parse::<Scale>().unwrap().to_string(), "A# harmonic minor");
        }
        assert!("H major".parse::<Scale>().is_err() && "C".parse::<Scale>().is_err());
    }

    #[test]
    fn keys_move_along_a_scale() {
        let key = |text: &str| Key::parse(text).unwrap();
        let scale: Scale = "D major".parse().unwrap();

        assert_eq!(scale.stepped(key("D-4"), 2), Some(key("F#4")));
        assert_eq!(scale.stepped(key("C-4"), -1), Some(key("B-3")));
        assert_eq!(scale.stepped(key("B-8"), 1), None);
    }
}
