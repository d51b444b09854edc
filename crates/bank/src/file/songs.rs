//! The SONG chunk.

use super::bytes::{ByteReader, ByteWriter};
use super::records::read::read_records;
use super::records::write::write_records;
use crate::error::DecodeError;
use crate::limits;
use crate::song::{ChannelSetup, Follow, Module, Section, Song};

pub fn write_song(out: &mut ByteWriter, song: &Song) {
    out.name(&song.name);
    out.byte(song.module as u8);
    out.float(song.gain_db);
    out.parameters(song.echo);
    out.parameters(song.reverb);

    out.count(song.channels.len());
    for channel in &song.channels {
        write_channel(out, channel);
    }

    write_names(out, &song.layers);
    write_names(out, &song.cues);

    out.count(song.sections.len());
    for section in &song.sections {
        out.name(&section.name);
        out.number(section.label);
    }

    write_records(out, &song.records, song.channels.len());
}

/// Reads a song, and refuses one that has more than `most_records`.
pub fn read_song(input: &mut ByteReader, most_records: usize) -> Result<Song, DecodeError> {
    let name = input.name()?;
    let module = read_module(input)?;
    let gain_db = input.float()?;
    let echo = input.parameters()?;
    let reverb = input.parameters()?;
    let channels = input.list("channels", limits::CHANNELS, read_channel)?;
    let layers = input.list("layers of channels", limits::CHANNELS, ByteReader::name)?;
    let cues = input.list("cue names", limits::CUE_NAMES, ByteReader::name)?;
    let sections = input.list("sections", limits::SECTIONS, read_section)?;
    let records = read_records(input, channels.len(), most_records)?;
    Ok(Song { name, module, gain_db, echo, reverb, channels, sections, layers, cues, records })
}

/// Writes the owner of each channel that has one.
pub fn write_owners(out: &mut ByteWriter, song: &Song) {
    for owner in song.channels.iter().filter_map(|channel| channel.owner) {
        out.byte(owner);
    }
}

/// Reads the owners of a song's last channels.
pub fn read_owners(input: &mut ByteReader, song: &mut Song) {
    for (channel, &owner) in song.channels.iter_mut().rev().zip(input.rest().iter().rev()) {
        channel.owner = Some(owner);
    }
}

fn write_names(out: &mut ByteWriter, names: &[String]) {
    out.count(names.len());
    for name in names {
        out.name(name);
    }
}

fn write_channel(out: &mut ByteWriter, channel: &ChannelSetup) {
    out.parameters(channel.strip);
    out.optional(channel.layer.map(usize::from));
    out.optional(channel.follow.map(|follow| follow.leader.into()));
    if let Some(follow) = channel.follow {
        out.number(follow.delay_ticks);
        out.float(follow.volume);
        out.float(follow.detune_cents);
    }
}

fn read_channel(input: &mut ByteReader) -> Result<ChannelSetup, DecodeError> {
    let strip = input.parameters()?;
    let layer = read_optional_index(input)?;
    let follow = read_follow(input)?;
    Ok(ChannelSetup { layer, strip, follow, owner: None })
}

fn read_follow(input: &mut ByteReader) -> Result<Option<Follow>, DecodeError> {
    let Some(leader) = read_optional_index(input)? else {
        return Ok(None);
    };
    let delay_ticks = input.number()?;
    let volume = input.float()?;
    let detune_cents = input.float()?;
    Ok(Some(Follow { leader, delay_ticks, volume, detune_cents }))
}

/// Reads the index of a layer or a channel that [`ByteWriter::optional`] wrote.
fn read_optional_index(input: &mut ByteReader) -> Result<Option<u8>, DecodeError> {
    let number: u8 = input.number()?;
    Ok(number.checked_sub(1))
}

fn read_module(input: &mut ByteReader) -> Result<Module, DecodeError> {
    let number = input.byte()?;
    Module::ALL.get(usize::from(number)).copied().ok_or(DecodeError::unknown("sound module", number))
}

fn read_section(input: &mut ByteReader) -> Result<Section, DecodeError> {
    let name = input.name()?;
    let label = input.number()?;
    Ok(Section { name, label })
}
