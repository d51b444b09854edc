//! Why a score cannot become a song.

use keyon_project::ValidationError;

/// A reason why imported notes do not fit a song's grid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScoreError {
    #[error("the song is longer than the limit of 2 hours for an import")]
    TooLong,
    #[error("the song needs more than the limit of 4096 positions")]
    TooManyPositions,
    #[error("the tempo at beat {beat} is {bpm}; a song's is from 1 to 999")]
    TempoOutOfRange { beat: usize, bpm: f64 },
    #[error("it does not fit a project: {0}")]
    InvalidProject(#[source] ValidationError),
}
