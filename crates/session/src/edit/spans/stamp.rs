//! The chords that one click can draw.

use keyon_project::{Key, Scale};
use strum::{Display, EnumIter};

/// What is drawn on a key.
#[derive(Clone, Copy, Debug, Default, Display, EnumIter, PartialEq, Eq)]
pub enum ChordStamp {
    #[default]
    #[strum(to_string = "One note")]
    Single,
    /// The triad that the song's scale has on the key.
    #[strum(to_string = "Triad in scale")]
    TriadInScale,
    #[strum(to_string = "Seventh in scale")]
    SeventhInScale,
    Major,
    Minor,
    Seventh,
    #[strum(to_string = "Major seventh")]
    MajorSeventh,
    #[strum(to_string = "Minor seventh")]
    MinorSeventh,
    Suspended,
    Diminished,
    Fifth,
    Octave,
}

impl ChordStamp {
    /// The chord's keys on a root, without those that are out of range. A song with no scale counts as in C major.
    pub fn keys(self, root: Key, scale: Option<Scale>) -> Vec<Key> {
        let scale = scale.unwrap_or(Scale::C_MAJOR);
        let by_steps = |steps: &[i32]| steps.iter().filter_map(|&steps| scale.stepped(root, steps)).collect();
        let by_semitones =
            |semitones: &[i32]| semitones.iter().filter_map(|&semitones| root.transposed(semitones)).collect();
        match self {
            Self::Single => vec![root],
            Self::TriadInScale => by_steps(&[0, 2, 4]),
            Self::SeventhInScale => by_steps(&[0, 2, 4, 6]),
            Self::Major => by_semitones(&[0, 4, 7]),
            Self::Minor => by_semitones(&[0, 3, 7]),
            Self::Seventh => by_semitones(&[0, 4, 7, 10]),
            Self::MajorSeventh => by_semitones(&[0, 4, 7, 11]),
            Self::MinorSeventh => by_semitones(&[0, 3, 7, 10]),
            Self::Suspended => by_semitones(&[0, 5, 7]),
            Self::Diminished => by_semitones(&[0, 3, 6]),
            Self::Fifth => by_semitones(&[0, 7]),
            Self::Octave => by_semitones(&[0, 12]),
        }
    }
}
