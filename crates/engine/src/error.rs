//! Why a call fails.

use std::fmt;

use keyon_bank::OutOfRange;
use keyon_bank::limits::SAMPLE_RATES;

/// Why a bank could not be read or a request not be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a bank that this version can play; the text gives the cause.
    BadBank(String),
    /// The bank has no song of this name.
    NoSuchSong(String),
    /// The bank has no sound of this name.
    NoSuchSound(String),
    /// The playing song has no section of this name.
    NoSuchSection(String),
    /// No song of the bank has a layer of this name.
    NoSuchLayer(String),
    /// The call needs a song to be playing or paused.
    NoSongPlaying,
    /// That play of a sound is over.
    StalePlay,
    /// That stream is closed.
    StaleStream,
    /// A number is outside its range; the text says which, and the range.
    OutOfRange(String),
    /// The rate, in Hz, is outside 8,000 to 192,000.
    SampleRate(u32),
    /// The renderer has not yet taken the earlier requests.
    QueueFull,
    /// No sound is in a group of this name.
    NoSuchGroup(String),
    /// No bank has been added under this name.
    NoSuchBank(String),
    /// The text is not a [`MusicState`](crate::MusicState).
    BadMusicState,
}

impl From<keyon_bank::Error> for Error {
    fn from(error: keyon_bank::Error) -> Self {
        Self::BadBank(error.to_string())
    }
}

impl From<OutOfRange> for Error {
    fn from(error: OutOfRange) -> Self {
        Self::OutOfRange(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadBank(cause) | Self::OutOfRange(cause) => f.write_str(cause),
            Self::NoSuchSong(name) => write!(f, "there is no song named `{name}`"),
            Self::NoSuchSound(name) => write!(f, "there is no sound named `{name}`"),
            Self::NoSuchSection(name) => write!(f, "the playing song has no section named `{name}`"),
            Self::NoSuchLayer(name) => write!(f, "no song has a layer named `{name}`"),
            Self::NoSuchGroup(name) => write!(f, "no sound is in a group named `{name}`"),
            Self::NoSuchBank(name) => write!(f, "no bank has been added as `{name}`"),
            Self::BadMusicState => f.write_str("the text is not a saved state of the music"),
            Self::NoSongPlaying => f.write_str("no song is playing"),
            Self::StalePlay => f.write_str("that play of a sound is over"),
            Self::StaleStream => f.write_str("that stream is closed"),
            Self::SampleRate(rate) => {
                let (lowest, highest) = SAMPLE_RATES.into_inner();
                write!(f, "the sample rate must be {lowest} to {highest} Hz, not {rate}")
            }
            Self::QueueFull => f.write_str("the renderer is not taking requests"),
        }
    }
}

impl std::error::Error for Error {}
