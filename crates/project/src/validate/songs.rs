//! The rules for a song's rows, positions and channels.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_bank::{self as bank, GAIN, limits};

use super::checks::Findings;
use super::error::ValidationError;
use crate::channel::{Channel, Follow};
use crate::meter::Meter;
use crate::name::Name;
use crate::problem::Place;
use crate::song::Song;

/// Checks a song. The patterns of channels that it shares with a `valid` one are not looked at again.
pub fn check_song(findings: &mut Findings, place: &Place, song: &Song, valid: Option<&Song>) {
    check_settings(findings, place, song);
    check_positions(findings, &place.key("positions"), song);

    let channels = place.key("channels");
    let first_order = channels.index(0).key("order");
    findings.check_count(channels.index(Song::MOST_CHANNELS), "channels", song.channels.len(), Song::MOST_CHANNELS);
    check_columns(findings, &channels, song);
    findings.check_count(first_order.clone(), "positions", song.positions.len(), Song::MOST_POSITIONS);
    if song.channels.is_empty() || song.positions.is_empty() {
        findings.add(first_order, ValidationError::EmptySong);
        return;
    }

    let last = song.last_position();
    if let Some(position) = song.loop_position
        && position > last
    {
        findings.add(place.key("loop"), ValidationError::LoopPastEnd { position, last });
    }

    let numbered = song.channels.iter().enumerate();
    findings.check_unique(numbered.map(|(index, channel)| (channel.name.clone(), channels.index(index).key("name"))));
    for (index, channel) in song.channels.iter().enumerate() {
        let is_known = valid.and_then(|valid| valid.channels.get(index)).is_some_and(|own| Arc::ptr_eq(own, channel));
        check_channel(findings, &channels.index(index), song, channel, is_known);
    }
}

/// Checks the number of note columns, and blames the channel of the first that is too many.
fn check_columns(findings: &mut Findings, channels: &Place, song: &Song) {
    let columns = song.columns();
    if let Some(beyond) = columns.get(Song::MOST_COLUMNS) {
        findings.check_count(channels.index(beyond.channel), "note columns", columns.len(), Song::MOST_COLUMNS);
    }
}

fn check_settings(findings: &mut Findings, place: &Place, song: &Song) {
    findings.check_number(place, Song::BPM, song.bpm);
    findings.check_number(place, Song::ROWS_PER_BEAT, song.rows_per_beat as f32);
    check_meter(findings, place, song.meter);
    findings.check_number(place, Song::ROWS, song.rows as f32);
    findings.check_number(place, Song::MASTER, song.master as f32);
    findings.check_number(place, Song::SWING, song.swing_percent);
    findings.check_number(place, GAIN, song.gain_db);

    findings.check_count(place.key("groove"), "steps in the groove", song.groove.len(), Song::MOST_GROOVE_STEPS);
    for &step in &song.groove {
        findings.check_number(place, Song::GROOVE_STEP, step as f32);
    }

    findings.check_group(&place.key("echo"), song.echo);
    findings.check_group(&place.key("reverb"), song.reverb);
}

fn check_meter(findings: &mut Findings, place: &Place, meter: Meter) {
    findings.check_number(place, Meter::COUNT, meter.count as f32);
    if !Meter::UNITS.contains(&meter.unit) {
        findings.add(place.key(Meter::UNIT.key), ValidationError::MeterUnit(meter.unit));
    }
}

/// Checks what positions have of their own. `table` is the song's `positions`.
fn check_positions(findings: &mut Findings, table: &Place, song: &Song) {
    for (position, settings) in song.positions_with_settings() {
        if let Some(rows) = settings.rows {
            findings.check_number(&table.key(position), Song::ROWS, rows as f32);
        }
        if let Some(bpm) = settings.bpm {
            findings.check_number(&table.key(position), Song::BPM, bpm);
        }
        if let Some(meter) = settings.meter {
            check_meter(findings, &table.key(position), meter);
        }
    }

    findings.check_count(table.clone(), "sections", song.sections().count(), limits::SECTIONS);
    let section_place = |position| table.key(position).key("section");
    findings.check_unique(song.sections().map(|(position, section)| (section.name.clone(), section_place(position))));

    let cue_names: HashSet<&Name> = song.cue_names().collect();
    findings.check_count(table.clone(), "names of cues", cue_names.len(), limits::CUE_NAMES);
}

fn check_channel(findings: &mut Findings, place: &Place, song: &Song, channel: &Channel, has_valid_patterns: bool) {
    findings.check_group(&place.key("mix"), channel.strip);
    findings.check_number(place, Channel::NOTE_COLUMNS, channel.note_columns as f32);
    findings.check_number(place, Channel::EFFECT_COLUMNS, channel.effect_columns as f32);

    let entries = channel.order.len();
    let positions = song.positions.len();
    if entries != positions {
        findings.add(place.key("order"), ValidationError::OrderLength { entries, positions });
    }
    if !has_valid_patterns {
        check_patterns(findings, place, channel);
        check_order(findings, &place.key("order"), channel);
    }
    if let Some(follow) = &channel.follow {
        check_follow(findings, place.key("follow"), song, follow);
    }
}

fn check_patterns(findings: &mut Findings, place: &Place, channel: &Channel) {
    let patterns = place.key("patterns");
    findings.check_unique(channel.patterns.keys().map(|name| (name.clone(), patterns.key(name))));
    for (name, pattern) in &channel.patterns {
        if let Some(rows_per_beat) = pattern.rows_per_beat {
            findings.check_number(&place.key("styles").key(name), Song::ROWS_PER_BEAT, rows_per_beat as f32);
        }
    }
}

fn check_order(findings: &mut Findings, place: &Place, channel: &Channel) {
    for (position, entry) in channel.order.iter().enumerate() {
        if let Some(entry) = entry
            && !channel.patterns.contains_key(&entry.pattern)
        {
            let error =
                ValidationError::UnknownPattern { channel: channel.name.clone(), pattern: entry.pattern.clone() };
            findings.add(place.index(position), error);
        }
    }
}

fn check_follow(findings: &mut Findings, place: Place, song: &Song, follow: &Follow) {
    findings.check_number(&place, Follow::DELAY, follow.delay_rows);
    findings.check_number(&place, bank::Follow::VOLUME, follow.volume);
    findings.check_number(&place, bank::Follow::DETUNE, follow.detune_cents);

    match song.channel_index(&follow.leader) {
        None => findings.add(place, ValidationError::UnknownLeader(follow.leader.clone())),
        Some(leader) if song.channels[leader].follow.is_some() => {
            findings.add(place, ValidationError::LeaderFollows(follow.leader.clone()));
        }
        Some(_) => {}
    }
}
