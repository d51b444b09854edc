//! The channels of the NES and its expansion chips.

pub const MOST_N163_CHANNELS: usize = 8;

/// How a channel makes its sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChipVoice {
    Pulse,
    Triangle,
    Noise,
    Dpcm,
    Vrc6Pulse,
    Vrc6Saw,
    Fds,
    N163,
    Vrc7,
    Sunsoft,
    Unknown,
}

/// A channel, by FamiTracker's own number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChipChannel(pub u8);

impl ChipChannel {
    const FIRST_N163: u8 = 11;

    /// The channels that a file has, in their order, by its bit for each expansion chip.
    pub fn all_of(chips: u8, n163_channels: usize) -> Vec<Self> {
        let n163_end = Self::FIRST_N163 + n163_channels.min(MOST_N163_CHANNELS) as u8;
        let expansions = [
            (0x01, 5..8),
            (0x08, 8..10),
            (0x10, Self::FIRST_N163..n163_end),
            (0x04, 19..20),
            (0x02, 20..26),
            (0x20, 26..29),
        ];
        let present = expansions.into_iter().filter(|(bit, _)| chips & bit != 0).flat_map(|(_, numbers)| numbers);
        (0..5).chain(present).map(Self).collect()
    }

    /// Whether the console has it without an expansion chip.
    pub fn is_built_in(self) -> bool {
        self.0 < 5
    }

    pub fn voice(self) -> ChipVoice {
        match self.0 {
            0 | 1 | 8 | 9 => ChipVoice::Pulse,
            2 => ChipVoice::Triangle,
            3 => ChipVoice::Noise,
            4 => ChipVoice::Dpcm,
            5 | 6 => ChipVoice::Vrc6Pulse,
            7 => ChipVoice::Vrc6Saw,
            11..=18 => ChipVoice::N163,
            19 => ChipVoice::Fds,
            20..=25 => ChipVoice::Vrc7,
            26..=28 => ChipVoice::Sunsoft,
            _ => ChipVoice::Unknown,
        }
    }

    pub fn name(self) -> String {
        let (stem, first) = match self.0 {
            0 | 1 => ("pulse", 0),
            5 | 6 => ("vrc6-pulse", 5),
            8 | 9 => ("mmc5-pulse", 8),
            11..=18 => ("namco", Self::FIRST_N163),
            20..=25 => ("vrc7-fm", 20),
            26..=28 => ("sunsoft", 26),
            _ => return self.voice().word().to_owned(),
        };
        format!("{stem}{}", self.0 - first + 1)
    }
}

impl ChipVoice {
    /// The word for it in the names of channels and instruments.
    pub fn word(self) -> &'static str {
        match self {
            Self::Pulse => "pulse",
            Self::Triangle => "triangle",
            Self::Noise => "noise",
            Self::Dpcm => "dpcm",
            Self::Vrc6Pulse => "vrc6",
            Self::Vrc6Saw => "saw",
            Self::Fds => "fds",
            Self::N163 => "namco",
            Self::Vrc7 | Self::Sunsoft | Self::Unknown => "other",
        }
    }

    /// The report's remark on each of its notes, if Keyon does not play it.
    pub fn loss(self) -> Option<&'static str> {
        match self {
            Self::Vrc7 => Some("notes of the VRC7's channels were left out"),
            Self::Sunsoft => Some("notes of the Sunsoft 5B's channels were left out"),
            Self::Unknown => Some("notes of an unknown chip's channels were left out"),
            _ => None,
        }
    }
}
