//! What an import has to drop or change, for its report.

use std::fmt;

use indexmap::IndexMap;
use keyon_project::{Name, Position, Row};

/// One line of an import's report.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// What happened and how often, in words for the user.
    pub text: String,
    /// Where it first happened, if that is in a song.
    pub place: Option<RemarkPlace>,
}

/// A row of an imported song.
#[derive(Clone, Debug, PartialEq)]
pub struct RemarkPlace {
    pub song: Name,
    pub channel: Option<Name>,
    pub position: Position,
    pub row: Row,
}

impl<Text: Into<String>> From<Text> for Remark {
    fn from(text: Text) -> Self {
        Self { text: text.into(), place: None }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}, first in {place}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

impl fmt::Display for RemarkPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`, ", self.song)?;
        if let Some(channel) = &self.channel {
            write!(f, "channel `{channel}`, ")?;
        }
        write!(f, "position {}, row {}", self.position, self.row)
    }
}

/// How often each remark applies, in the order that they first came up.
#[derive(Default)]
pub struct RemarkCounts {
    tallies: IndexMap<&'static str, Tally>,
}

#[derive(Default)]
struct Tally {
    count: usize,
    first_place: Option<RemarkPlace>,
    /// The time of the first case, while the song has no rows yet.
    first_seconds: Option<f64>,
}

impl RemarkCounts {
    /// Counts one more case of a remark such as "pitch bends were dropped".
    pub fn count(&mut self, remark: &'static str) {
        self.tally(remark);
    }

    /// Counts a case at a place. The earliest place in the first song that has any is kept.
    pub fn count_at(&mut self, remark: &'static str, place: RemarkPlace) {
        let first = self.tally(remark).first_place.get_or_insert_with(|| place.clone());
        if first.song == place.song && (place.position, place.row) < (first.position, first.row) {
            *first = place;
        }
    }

    /// Counts a case at a time, which [`Self::place_times`] turns into a place.
    pub fn count_at_time(&mut self, remark: &'static str, seconds: f64) {
        let first = self.tally(remark).first_seconds.get_or_insert(seconds);
        *first = first.min(seconds);
    }

    pub fn place_times(&mut self, place_of: impl Fn(f64) -> RemarkPlace) {
        for tally in self.tallies.values_mut() {
            if let Some(seconds) = tally.first_seconds.take() {
                tally.first_place = Some(place_of(seconds));
            }
        }
    }

    fn tally(&mut self, remark: &'static str) -> &mut Tally {
        let tally = self.tallies.entry(remark).or_default();
        tally.count += 1;
        tally
    }

    /// The report, with a line for each remark.
    pub fn into_remarks(self) -> Vec<Remark> {
        let line = |(remark, tally): (&str, Tally)| Remark {
            text: format!("{remark}: {}", tally.count),
            place: tally.first_place,
        };
        self.tallies.into_iter().map(line).collect()
    }
}

/// The texts of remarks, without their places.
#[cfg(test)]
pub fn texts(remarks: &[Remark]) -> Vec<String> {
    remarks.iter().map(|remark| remark.text.clone()).collect()
}
