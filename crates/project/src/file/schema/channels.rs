//! The keys of a channel: its order, its patterns and their styles, and the channel that it follows.

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{self as bank, Strip};
use serde::{Deserialize, Serialize};

use super::group::Group;
use super::numbers::{Number, Whole, read_count, read_number, write_count, write_number};
use super::spellings::{AnyCase, Spellings};
use super::{ReadProblems, is_default};
use crate::channel::{Channel, Entry, EntryError, Follow};
use crate::file::error::ReadError;
use crate::file::pattern_text;
use crate::name::Name;
use crate::pattern::{Pattern, PatternColor};
use crate::problem::Place;

/// The entry of an order for a position in which the channel plays no pattern.
const EMPTY_ENTRY: &str = ".";

/// What reading a channel needs to know of its song and its project.
pub struct ChannelContext<'a> {
    pub instruments: &'a Spellings,
    pub channels: Spellings,
    /// The number of the song's positions.
    pub positions: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a channel's table")]
pub struct ChannelFile {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    mix: Group<Strip>,
    layer: Option<Name>,
    follow: Option<FollowFile>,
    note_columns: Option<Whole<usize>>,
    effect_columns: Option<Whole<usize>>,
    /// The entry for each position. A channel that follows another may leave it out.
    pub order: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    styles: IndexMap<Name, StyleFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    patterns: IndexMap<Name, String>,
}

impl ChannelFile {
    pub fn of(channel: &Channel) -> Self {
        let mut styles = IndexMap::new();
        let mut patterns = IndexMap::new();
        for (name, pattern) in &channel.patterns {
            let style =
                StyleFile { color: pattern.color.map(AnyCase), rows_per_beat: pattern.rows_per_beat.map(Whole) };
            if !is_default(&style) {
                styles.insert(name.clone(), style);
            }
            patterns.insert(name.clone(), pattern.cells.to_string());
        }

        let needs_order = channel.follow.is_none() || channel.order.iter().any(Option::is_some);
        Self {
            name: channel.name.clone(),
            mix: Group(channel.strip),
            layer: channel.layer.clone(),
            follow: channel.follow.as_ref().map(FollowFile::of),
            note_columns: write_count(channel.note_columns, Channel::NOTE_COLUMNS),
            effect_columns: write_count(channel.effect_columns, Channel::EFFECT_COLUMNS),
            order: needs_order.then(|| channel.order.iter().map(format_entry).collect()),
            styles,
            patterns,
        }
    }

    /// Every line of every pattern, unread.
    pub fn pattern_lines(&self) -> impl Iterator<Item = &str> {
        self.patterns.values().flat_map(|text| text.lines())
    }

    pub fn into_channel(self, context: &ChannelContext<'_>, place: &Place, problems: &mut ReadProblems) -> Channel {
        let mut patterns = IndexMap::new();
        for (name, text) in self.patterns {
            let pattern = read_pattern(&text, context.instruments, &place.key("patterns").key(&name), problems);
            patterns.insert(name, pattern);
        }
        let pattern_names = Spellings::of(patterns.keys().cloned());

        for (name, style) in self.styles {
            if let Some(pattern) = patterns.get_mut(&pattern_names.correct(&name)) {
                pattern.color = style.color.map(|color| color.0);
                pattern.rows_per_beat = style.rows_per_beat.map(Whole::get);
            } else {
                problems.add(place.key("styles").key(&name), ReadError::StyleWithoutPattern(name));
            }
        }

        let order = match &self.order {
            Some(entries) => read_order(entries, &pattern_names, &place.key("order"), problems),
            None if self.follow.is_some() => vec![None; context.positions],
            None => Vec::new(),
        };

        Channel {
            name: self.name,
            order,
            patterns,
            strip: self.mix.0,
            layer: self.layer,
            follow: self.follow.map(|follow| follow.into_follow(&context.channels)),
            note_columns: read_count(self.note_columns, Channel::NOTE_COLUMNS),
            effect_columns: read_count(self.effect_columns, Channel::EFFECT_COLUMNS),
        }
    }
}

/// Reads a pattern without its style. One that has a problem is empty.
fn read_pattern(text: &str, instruments: &Spellings, place: &Place, problems: &mut ReadProblems) -> Pattern {
    let mut cells = match pattern_text::parse(text, place) {
        Ok(cells) => cells,
        Err(problem) => {
            problems.add(problem.place, problem.cause);
            return Pattern::default();
        }
    };
    cells.change_each(|cell| cell.instrument = cell.instrument.as_ref().map(|name| instruments.correct(name)));
    Pattern { cells: Arc::new(cells), ..Pattern::default() }
}

/// Reads an order. An entry that has a problem is empty.
fn read_order(
    entries: &[String],
    patterns: &Spellings,
    place: &Place,
    problems: &mut ReadProblems,
) -> Vec<Option<Entry>> {
    let mut order = vec![None; entries.len()];
    for (position, text) in entries.iter().enumerate() {
        match parse_entry(text.trim(), patterns) {
            Ok(entry) => order[position] = entry,
            Err(error) => problems.add(place.index(position), error),
        }
    }
    order
}

fn parse_entry(text: &str, patterns: &Spellings) -> Result<Option<Entry>, EntryError> {
    if text == EMPTY_ENTRY {
        return Ok(None);
    }
    let entry: Entry = text.parse()?;
    Ok(Some(Entry { pattern: patterns.correct(&entry.pattern), ..entry }))
}

fn format_entry(entry: &Option<Entry>) -> String {
    match entry {
        Some(entry) => entry.to_string(),
        None => EMPTY_ENTRY.to_owned(),
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `color` or `rows_per_beat`")]
struct StyleFile {
    color: Option<AnyCase<PatternColor>>,
    rows_per_beat: Option<Whole<usize>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `channel`")]
struct FollowFile {
    channel: Name,
    delay: Option<Number>,
    volume: Option<Number>,
    detune: Option<Number>,
}

impl FollowFile {
    fn of(follow: &Follow) -> Self {
        Self {
            channel: follow.leader.clone(),
            delay: write_number(follow.delay_rows, Follow::DELAY),
            volume: write_number(follow.volume, bank::Follow::VOLUME),
            detune: write_number(follow.detune_cents, bank::Follow::DETUNE),
        }
    }

    fn into_follow(self, channels: &Spellings) -> Follow {
        Follow {
            leader: channels.correct(&self.channel),
            delay_rows: read_number(self.delay, Follow::DELAY),
            volume: read_number(self.volume, bank::Follow::VOLUME),
            detune_cents: read_number(self.detune, bank::Follow::DETUNE),
        }
    }
}
