//! The keys of a song and of its positions.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::grid::Position;
use crate::grid::Row;
use crate::scale::Scale;
use indexmap::IndexMap;
use keyon_bank::{Echo, GAIN, Module, Reverb};
use serde::{Deserialize, Deserializer, Serialize};

use super::channels::{ChannelContext, ChannelFile};
use super::group::Group;
use super::numbers::{Number, Whole, number_in_key, read_count, read_number, write_count, write_number};
use super::spellings::Spellings;
use super::spellings::as_keyon_spells;
use super::{ReadProblems, is_default};
use crate::file::error::ReadError;
use crate::meter::Meter;
use crate::name::Name;
use crate::pattern::Pattern;
use crate::problem::Place;
use crate::song::{PositionSettings, Section, Song};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a song's table")]
pub struct SongFile {
    #[serde(default, skip_serializing_if = "is_default")]
    title: String,
    #[serde(default, serialize_with = "ModuleFile::serialize", deserialize_with = "read_module")]
    #[serde(skip_serializing_if = "is_default")]
    module: Module,
    master: Option<Whole<usize>>,
    bpm: Option<Number>,
    rows_per_beat: Option<Whole<usize>>,
    beats_per_bar: Option<Whole<usize>>,
    meter_unit: Option<Whole<usize>>,
    scale: Option<String>,
    rows: Option<Whole<usize>>,
    r#loop: Option<Whole<usize>>,
    swing: Option<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    groove: Vec<Whole<usize>>,
    gain: Option<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    echo: Group<Echo>,
    #[serde(default, skip_serializing_if = "is_default")]
    reverb: Group<Reverb>,
    /// The positions that have settings of their own, by their numbers.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    positions: IndexMap<String, PositionFile>,
    #[serde(default)]
    channels: Vec<ChannelFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Module", rename_all = "lowercase")]
enum ModuleFile {
    Wave,
    Vgs,
}

fn read_module<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Module, D::Error> {
    ModuleFile::deserialize(as_keyon_spells(deserializer)?)
}

impl SongFile {
    pub fn of(song: &Song) -> Self {
        let positions = song.positions_with_settings();
        Self {
            title: song.title.clone(),
            module: song.module,
            master: write_count(song.master, Song::MASTER),
            // Rows cannot be read without these three, so they are written even at their defaults.
            bpm: Some(song.bpm.into()),
            rows_per_beat: Some(Whole(song.rows_per_beat)),
            rows: Some(Whole(song.rows)),
            beats_per_bar: write_count(song.meter.count, Meter::COUNT),
            meter_unit: write_count(song.meter.unit, Meter::UNIT),
            scale: song.scale.map(|scale| scale.to_string()),
            r#loop: song.loop_position.map(|position| Whole(position.index())),
            swing: write_number(song.swing_percent, Song::SWING),
            groove: song.groove.iter().copied().map(Whole).collect(),
            gain: write_number(song.gain_db, GAIN),
            echo: Group(song.echo),
            reverb: Group(song.reverb),
            positions: positions
                .map(|(position, settings)| (position.to_string(), PositionFile::of(settings)))
                .collect(),
            channels: song.channels.iter().map(|channel| ChannelFile::of(channel)).collect(),
        }
    }

    /// Every line of every pattern, unread.
    pub fn pattern_lines(&self) -> impl Iterator<Item = &str> {
        self.channels.iter().flat_map(ChannelFile::pattern_lines)
    }

    pub fn into_song(self, instruments: &Spellings, place: &Place, problems: &mut ReadProblems) -> Song {
        let positions = self.position_settings(place, problems);

        // One position and one channel too many are enough to be refused, and bound the work.
        let context = ChannelContext {
            instruments,
            channels: Spellings::of(self.channels.iter().map(|channel| channel.name.clone())),
            positions: positions.len().min(Song::MOST_POSITIONS + 1),
        };
        let mut channels = Vec::new();
        for (index, file) in self.channels.into_iter().take(Song::MOST_CHANNELS + 1).enumerate() {
            channels.push(Arc::new(file.into_channel(&context, &place.key("channels").index(index), problems)));
        }

        let scale = self.scale.map(|text| text.parse::<Scale>()).transpose().unwrap_or_else(|error| {
            problems.add(place.key("scale"), error);
            None
        });

        Song {
            title: self.title,
            module: self.module,
            master: read_count(self.master, Song::MASTER),
            bpm: read_number(self.bpm, Song::BPM),
            rows_per_beat: read_count(self.rows_per_beat, Song::ROWS_PER_BEAT),
            meter: read_meter(self.beats_per_bar, self.meter_unit),
            scale,
            rows: read_count(self.rows, Song::ROWS),
            loop_position: self.r#loop.map(|number| Position(number.get())),
            swing_percent: read_number(self.swing, Song::SWING),
            groove: self.groove.into_iter().map(Whole::get).collect(),
            gain_db: read_number(self.gain, GAIN),
            echo: self.echo.0,
            reverb: self.reverb.0,
            positions,
            channels,
        }
    }

    /// The settings of every position. The first order that is written says how many there are.
    fn position_settings(&self, song: &Place, problems: &mut ReadProblems) -> Vec<PositionSettings> {
        let count = self.channels.iter().find_map(|channel| channel.order.as_ref()).map_or(0, Vec::len);
        let mut positions = vec![PositionSettings::default(); count];

        for (key, file) in &self.positions {
            let place = song.key("positions").key(key);
            match number_in_key(key) {
                Some(position) if position < count => positions[position] = file.settings(&place, problems),
                _ => problems.add(place, ReadError::UnknownPosition { key: key.clone(), positions: count }),
            }
        }
        positions
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `rows`, `bpm`, `section` or `cues`")]
struct PositionFile {
    rows: Option<Whole<usize>>,
    bpm: Option<Number>,
    beats_per_bar: Option<Whole<usize>>,
    meter_unit: Option<Whole<usize>>,
    section: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    repeat: bool,
    /// The name of each cue, by its row.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    cues: IndexMap<String, Name>,
}

impl PositionFile {
    fn of(settings: &PositionSettings) -> Self {
        Self {
            rows: settings.rows.map(Whole),
            bpm: settings.bpm.map(Number::from),
            beats_per_bar: settings.meter.map(|meter| Whole(meter.count)),
            meter_unit: settings.meter.and_then(|meter| write_count(meter.unit, Meter::UNIT)),
            section: settings.section.as_ref().map(|section| section.name.clone()),
            repeat: settings.section.as_ref().is_some_and(|section| section.repeats),
            cues: settings.cues.iter().map(|(row, name)| (row.to_string(), name.clone())).collect(),
        }
    }

    fn settings(&self, place: &Place, problems: &mut ReadProblems) -> PositionSettings {
        if self.repeat && self.section.is_none() {
            problems.add(place.key("repeat"), ReadError::RepeatWithoutSection);
        }

        let mut cues = BTreeMap::new();
        for (key, name) in &self.cues {
            if let Some(row) = number_in_key(key).map(Row)
                && row < Pattern::END_ROW
            {
                cues.insert(row, name.clone());
            } else {
                problems.add(place.key("cues"), ReadError::BadCueRow(key.clone()));
            }
        }

        let has_meter = self.beats_per_bar.is_some() || self.meter_unit.is_some();
        PositionSettings {
            rows: self.rows.map(Whole::get),
            meter: has_meter.then(|| read_meter(self.beats_per_bar, self.meter_unit)),
            bpm: self.bpm.map(Number::get),
            section: self.section.clone().map(|name| Section { name, repeats: self.repeat }),
            cues,
        }
    }
}

fn read_meter(count: Option<Whole<usize>>, unit: Option<Whole<usize>>) -> Meter {
    Meter { count: read_count(count, Meter::COUNT), unit: read_count(unit, Meter::UNIT) }
}
