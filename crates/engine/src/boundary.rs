//! The places in a song that a section, a stinger or a sound can wait for.

/// When a song goes to another section, or something starts in time with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Boundary {
    /// On the next beat.
    Beat,
    /// On the first beat of the next bar.
    Bar,
    /// Where the song would enter another section, jump or end.
    SectionEnd,
}

/// The kinds of boundary that a song has come to.
#[derive(Clone, Copy, Default)]
pub struct Reached {
    pub beat: bool,
    pub bar: bool,
    pub section_end: bool,
}

impl Reached {
    /// With no song, nothing has to wait.
    pub const ALL: Self = Self { beat: true, bar: true, section_end: true };

    pub fn has(self, boundary: Boundary) -> bool {
        match boundary {
            Boundary::Beat => self.beat,
            Boundary::Bar => self.bar,
            Boundary::SectionEnd => self.section_end,
        }
    }
}
