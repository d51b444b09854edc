//! The reasons why the editor refuses a change or a search.

use keyon_bank::Module;
use keyon_project::{
    CellError, Effect, EffectError, Entry, Key, NOTE_COLUMNS, Name, Pattern, Row, Song, ValidationError,
};

/// Why an edit or a search was refused. The text completes a notice such as "Cannot transpose: ".
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// The changed project would not be valid.
    #[error(transparent)]
    Invalid(#[from] ValidationError),
    /// Typed or pasted text is not a field of a cell.
    #[error(transparent)]
    CellText(#[from] CellError),
    /// A typed letter is no effect of the song's sound module.
    #[error(transparent)]
    EffectLetter(#[from] EffectError),
    /// The first line of pasted rows has no field number.
    #[error("the first line of the rows is damaged")]
    RowsHeader,

    #[error("the name `{0}` is taken")]
    NameTaken(Name),
    #[error("`{0}` is built in")]
    BuiltInWave(Name),
    #[error("`{channel}` follows `{leader}`, so write there")]
    ChannelFollows { channel: Name, leader: Name },

    #[error("there is no sound yet")]
    NoSound,
    #[error("there is no instrument yet; add one")]
    NoInstrument,
    #[error("there is no instrument `{0}`")]
    UnknownInstrument(Name),
    #[error("there is no instrument {0:02X}")]
    UnknownInstrumentNumber(usize),
    #[error("there is none here")]
    NoPattern,
    #[error("fill in a field to find")]
    EmptySearch,

    #[error("a project needs at least one song")]
    LastSong,
    #[error("a song needs at least one channel")]
    LastChannel,
    #[error("a song needs at least one position")]
    LastPosition,

    #[error("this is the first position")]
    NothingBefore,
    #[error("the last column still holds effects")]
    EffectColumnInUse,

    #[error("the project would be too large to save (64 MiB); remove a sample in the Song panel")]
    TooManySampleBytes,
    #[error("VGS has {} channels", Module::Vgs.most_channels())]
    TooManyVgsChannels,
    #[error("VGS has no chords: a channel plays one note at a time")]
    ChordOnConsole,
    #[error("a channel plays at most {NOTE_COLUMNS} notes at once")]
    NoFreeColumn,
    #[error("the last note column still holds notes")]
    NoteColumnInUse,
    #[error("row {0} has no effect column left for the note's timing or effects")]
    NoFreeEffectColumn(Row),
    #[error("a song has at most {} positions", Song::MOST_POSITIONS)]
    SongTooLong,
    #[error("a line of the notes is damaged")]
    NotesText,
    #[error("select notes first, or put the cursor on one")]
    NoNotes,
    #[error("a slide needs an earlier note to start from")]
    NoNoteToSlideFrom,
    #[error("the rows do not fit there")]
    BlockDoesNotFit,
    #[error("a pattern has at most {} rows", Pattern::MOST_ROWS)]
    TooManyRows,
    #[error("it would push notes past row {}", Pattern::MOST_ROWS - 1)]
    NotesPushedOut,
    #[error("{0} would leave the range C-0 to B-8")]
    KeyOutOfRange(Key),
    #[error("it is out of range under this entry's transposition")]
    KeyOutOfRangeInEntry,
    #[error("the most is {} semitones", Entry::MOST_TRANSPOSE)]
    TransposedTooFar,
    #[error("{0} would have to jump past position 255")]
    JumpOutOfRange(Effect),
}
