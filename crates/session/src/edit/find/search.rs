//! What the user typed and chose in the find dialog.

/// Where a search looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FindScope {
    Selection,
    Channel,
    #[default]
    Song,
}

/// The typed text for each field of a cell. A blank field matches anything, and in a replacement changes nothing.
///
/// An effect's letter alone stands for any value, and `.` stands for an empty field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldTexts {
    pub note: String,
    /// An instrument's name, or its number in hex.
    pub instrument: String,
    pub volume: String,
    pub effect: String,
}

/// What to find, what to replace it with, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FindRequest {
    pub find: FieldTexts,
    pub replace: FieldTexts,
    pub scope: FindScope,
}
