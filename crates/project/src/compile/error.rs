//! Why a song cannot be compiled, and where in the song the reason lies.

use std::fmt;

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::{Module, limits};

use crate::console::{UnplayableFeatures, UnplayableKey};
use crate::effect::EffectError;
use crate::grid::CellAddress;
use crate::name::Name;
use crate::note::Key;
use crate::problem::{Place, Problem};
use crate::project::Project;

/// One reason why a song cannot be compiled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct CompileError {
    /// The song's index in its project.
    pub song: usize,
    pub location: ErrorLocation,
    pub cause: CompileErrorKind,
}

/// The part of a song that a [`CompileError`] is about.
#[derive(Clone, Debug, PartialEq)]
pub enum ErrorLocation {
    WholeSong,
    /// A key of the song or of one of its channels.
    Key(Place),
    Cell(CellAddress),
}

/// What is wrong with a song that keeps the rules of [`Project::validate`], and still cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum CompileErrorKind {
    #[error("the songs come to more than the limit of {} records", limits::RECORDS)]
    TooManyRecords,
    #[error("there is no instrument `{0}`")]
    UnknownInstrument(Name),
    #[error("this note comes before any instrument on its channel")]
    NoteBeforeInstrument,
    #[error("{key} moved by {semitones:+} is outside C-0 to B-8")]
    TransposedOutOfRange { key: Key, semitones: i32 },
    #[error(transparent)]
    Effect(#[from] EffectError),
    #[error("F00 would stop time; a tempo is F01 or more")]
    ZeroTempo,
    #[error("B{:02X} jumps to position {position}, but the last is {last}", position.index())]
    PositionPastEnd { position: Position, last: Position },
    #[error("D{:02X} goes to row {row}, but position {position} has {rows} rows", row.index())]
    RowPastEnd { row: Row, position: Position, rows: usize },

    #[error("{key} is in no zone of the kit `{kit}`, and is silent")]
    KeyInNoZone { key: Key, kit: Name },
    #[error("VGS has no chords: a channel plays one note at a time, so put this on another channel")]
    ChordOnConsole,
    #[error("VGS has no gain; set `master` and the volumes")]
    GainOnConsole,
    #[error("VGS has {most} channels, and this song has {0}", most = Module::Vgs.most_channels())]
    TooManyChannelsForConsole(usize),
    #[error("VGS has no gain, pan or sends for channel `{0}`")]
    MixOnConsole(Name),
    #[error("on VGS, channel `{0}` cannot follow another")]
    FollowerOnConsole(Name),
    #[error("instrument `{instrument}` has what VGS lacks: {features}")]
    InstrumentBeyondConsole { instrument: Name, features: UnplayableFeatures },
    #[error(transparent)]
    KeyBeyondConsole(#[from] UnplayableKey),
    #[error("V holds a master volume of {most} at most; use Classic")]
    MasterBeyondContainer { most: usize },
    #[error("instrument `{instrument}` has a longer {time} than the 2.97 s that V holds; use Classic")]
    TimeBeyondContainer { instrument: Name, time: &'static str },
}

impl CompileError {
    /// The cell that the error is in, if it is in one.
    pub fn cell(&self) -> Option<CellAddress> {
        match self.location {
            ErrorLocation::Cell(address) => Some(address),
            ErrorLocation::WholeSong | ErrorLocation::Key(_) => None,
        }
    }

    /// The error at its place in the file of `project`, which is the project that was compiled.
    pub fn problem(&self, project: &Project) -> Problem<CompileErrorKind> {
        self.location.place(project, self.song).problem(self.cause.clone())
    }
}

impl ErrorLocation {
    pub(crate) fn place(&self, project: &Project, song_index: usize) -> Place {
        let (name, song) = project.songs.get_index(song_index).expect("an error comes from a song of its project");
        let song_place = Place::of("songs", name);
        match *self {
            Self::WholeSong => song_place,
            Self::Key(ref place) => place.clone(),
            Self::Cell(address) => match &song.channels[address.channel].order[address.position] {
                Some(entry) => song_place
                    .key("channels")
                    .index(address.channel)
                    .key("patterns")
                    .key(&entry.pattern)
                    .cell(address.slot()),
                None => song_place,
            },
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cell) = self.cell() {
            write!(f, "position {}, row {}: ", cell.position, cell.slot())?;
        }
        self.cause.fmt(f)
    }
}
