//! The SONG chunk.

use super::bytes::{Reader, Writer};
use super::{records, unknown};
use crate::Error;
use crate::limits;
use crate::song::{ChannelSetup, Follow, Module, Section, Song};

pub fn write_song(out: &mut Writer, song: &Song) {
    out.block(song.name.as_bytes());
    out.byte(song.module as u8);
    out.float(song.gain_db);
    out.parameters(song.echo);
    out.parameters(song.reverb);
    out.count(song.channels.len());
    for channel in &song.channels {
        out.parameters(channel.strip);
        out.optional(channel.layer.map(usize::from));
        out.optional(channel.follow.map(|follow| follow.leader.into()));
        if let Some(follow) = channel.follow {
            out.number(follow.delay_ticks);
            out.float(follow.volume);
            out.float(follow.detune_cents);
        }
    }
    for names in [&song.layers, &song.cues] {
        out.count(names.len());
        names.iter().for_each(|name| out.block(name.as_bytes()));
    }
    out.count(song.sections.len());
    for section in &song.sections {
        out.block(section.name.as_bytes());
        out.number(section.label);
    }
    records::write(out, &song.records, song.channels.len());
}

pub fn read_song(chunk: &mut Reader, records_left: &mut usize) -> Result<Song, Error> {
    let name = chunk.name()?;
    let module = chunk.byte()?;
    let module = *Module::ALL.get(usize::from(module)).ok_or_else(|| unknown("sound module", module))?;
    let (gain_db, echo, reverb) = (chunk.float()?, chunk.parameters()?, chunk.parameters()?);
    let channels = (0..chunk.count("channels", limits::CHANNELS)?).map(|_| read_channel(chunk));
    let channels: Vec<_> = channels.collect::<Result<_, _>>()?;
    let mut names = |what, most| (0..chunk.count(what, most)?).map(|_| chunk.name()).collect::<Result<_, _>>();
    let (layers, cues) = (names("layers of channels", limits::CHANNELS)?, names("cue names", limits::CUE_NAMES)?);
    let sections = (0..chunk.count("sections", limits::SECTIONS)?)
        .map(|_| Ok(Section { name: chunk.name()?, label: chunk.number()? }));
    let sections = sections.collect::<Result<_, Error>>()?;
    let records = records::read(chunk, channels.len(), *records_left)?;
    *records_left = records_left.saturating_sub(records.len());
    Ok(Song { name, module, gain_db, echo, reverb, channels, sections, layers, cues, records })
}

fn read_channel(chunk: &mut Reader) -> Result<ChannelSetup, Error> {
    let (strip, layer) = (chunk.parameters()?, chunk.number::<u8>()?.checked_sub(1));
    let follow = match chunk.number::<u8>()?.checked_sub(1) {
        Some(leader) => {
            Some(Follow { leader, delay_ticks: chunk.number()?, volume: chunk.float()?, detune_cents: chunk.float()? })
        }
        None => None,
    };
    Ok(ChannelSetup { layer, strip, follow })
}
