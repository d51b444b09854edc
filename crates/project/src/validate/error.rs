//! The rules that a project can break.

use crate::grid::Position;
use keyon_bank::{CurveError, GeneratorError, MacroError, OutOfRange, PlaybackError};

use crate::name::Name;

/// One way in which a project is not valid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValidationError {
    #[error("meter_unit is 1, 2, 4, 8, 16 or 32, not {0}")]
    MeterUnit(usize),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("there are {count} {what}; the limit is {most}")]
    TooMany { what: &'static str, count: usize, most: usize },
    #[error("the name `{name}` is taken by `{other}`; case, `-` and `_` do not tell names apart")]
    NameTaken { name: Name, other: Name },

    #[error(transparent)]
    Wave(#[from] GeneratorError),
    #[error(transparent)]
    Macro(#[from] MacroError),
    #[error(transparent)]
    Curve(#[from] CurveError),
    #[error(transparent)]
    Loop(#[from] PlaybackError),
    #[error("there is no wave or sample `{name}`; there are {}", listed(.known))]
    UnknownWave { name: Name, known: Vec<Name> },
    #[error("there is no sound `{0}`")]
    UnknownSound(Name),
    #[error("there is no instrument `{0}`")]
    UnknownInstrument(Name),
    #[error("`{0}` is a kit, and a zone cannot play a kit")]
    KitInKit(Name),
    #[error("a sound needs a layer")]
    EmptySound,
    #[error("instances must be a whole number")]
    PartOfAnInstance,

    #[error("a song needs a channel with at least one entry in its order")]
    EmptySong,
    #[error("the loop goes to position {position}, but the last is {last}")]
    LoopPastEnd { position: Position, last: Position },
    #[error("this order has {entries} entries and the first has {positions}; `.` is an empty one")]
    OrderLength { entries: usize, positions: usize },
    #[error("channel `{channel}` has no pattern `{pattern}`")]
    UnknownPattern { channel: Name, pattern: Name },
    #[error("there is no channel `{0}` to follow")]
    UnknownLeader(Name),
    #[error("`{0}` cannot be followed, as it follows a channel itself")]
    LeaderFollows(Name),
}

fn listed(names: &[Name]) -> String {
    let names: Vec<&str> = names.iter().map(Name::as_str).collect();
    names.join(", ")
}
