//! The body of a bank file: a list of chunks, each with a tag of four letters.

use super::bytes::{ByteReader, ByteWriter};
use super::container::{self, MOST_MODELLED_BYTES, Packing};
use super::{songs, voices, waves};
use crate::data::BankData;
use crate::error::{DecodeError, Error, UnknownPart};
use crate::game::{DEFAULT_GROUP, GameMix, Rules};
use crate::generator::Generator;
use crate::instrument::Instrument;
use crate::limits;
use crate::mix::Equalizer;
use crate::song::Module;
use crate::sound::{Sound, SoundBus};

const WAVE: [u8; 4] = *b"WAVE";
const INSTRUMENT: [u8; 4] = *b"INST";
const SONG: [u8; 4] = *b"SONG";
const OWNERS: [u8; 4] = *b"ownr";
const SOUND: [u8; 4] = *b"SOND";
const RULES: [u8; 4] = *b"rule";
const SOUND_BUS: [u8; 4] = *b"SBUS";
const EQUALIZER: [u8; 4] = *b"EQUA";
const GAME_MIX: [u8; 4] = *b"game";

/// Makes the content of a `.kob` file. The data must be valid, its songs and sounds included.
pub fn encode(bank: &BankData) -> Result<Vec<u8>, Error> {
    let stored_waves = waves::stored_waves(bank);
    limits::check("waves", stored_waves.len(), limits::WAVES)?;

    let body = write_body(bank, &stored_waves);
    limits::check("bytes before compression", body.len(), limits::FILE_BYTES)?;

    // Songs from the grid deflate well, and open a hundred times sooner that way. The console's odd times do not.
    let has_vgs_song = bank.songs.iter().any(|song| song.module == Module::Vgs);
    let packing = if has_vgs_song && body.len() <= MOST_MODELLED_BYTES { Packing::Modelled } else { Packing::Deflated };
    Ok(container::seal(&body, packing))
}

/// Reads the content of a `.kob` file. The data is not yet validated.
pub fn decode(file: &[u8]) -> Result<BankData, Error> {
    let body = container::unseal(file)?;
    Ok(read_body(&body)?)
}

fn write_body(bank: &BankData, stored_waves: &[&Generator]) -> Vec<u8> {
    let mut body = ByteWriter::default();
    for wave in stored_waves {
        body.chunk(WAVE, |out| waves::write_wave(out, wave));
    }
    for instrument in &bank.instruments {
        body.chunk(INSTRUMENT, |out| write_instrument(out, instrument, stored_waves));
    }
    for song in &bank.songs {
        body.chunk(SONG, |out| songs::write_song(out, song));
        if song.strip_count() < song.channels.len() {
            body.chunk(OWNERS, |out| songs::write_owners(out, song));
        }
    }
    for sound in &bank.sounds {
        body.chunk(SOUND, |out| write_sound(out, sound, stored_waves));
        if sound.group != DEFAULT_GROUP || sound.rules != Rules::default() {
            body.chunk(RULES, |out| write_rules(out, sound));
        }
    }
    if bank.sound_bus != SoundBus::default() {
        body.chunk(SOUND_BUS, |out| out.parameters(bank.sound_bus));
    }
    if bank.equalizer != Equalizer::default() {
        body.chunk(EQUALIZER, |out| out.parameters(bank.equalizer));
    }
    if bank.game != GameMix::default() {
        body.chunk(GAME_MIX, |out| write_game_mix(out, bank.game));
    }
    body.bytes
}

fn read_body(body: &[u8]) -> Result<BankData, DecodeError> {
    let mut input = ByteReader::new(body);
    let mut bank = BankData::default();
    let mut stored_waves = Vec::new();
    let mut records_left = limits::RECORDS;

    while !input.is_empty() {
        let tag = input.array()?;
        let chunk = &mut input.block()?;
        match tag {
            WAVE => stored_waves.push(waves::read_wave(chunk)?),
            INSTRUMENT => bank.instruments.push(read_instrument(chunk, &stored_waves)?),
            SONG => {
                let song = songs::read_song(chunk, records_left)?;
                records_left = records_left.saturating_sub(song.records.len());
                bank.songs.push(song);
            }
            OWNERS => {
                if let Some(song) = bank.songs.last_mut() {
                    songs::read_owners(chunk, song);
                }
            }
            SOUND => bank.sounds.push(read_sound(chunk, &stored_waves)?),
            RULES => {
                if let Some(sound) = bank.sounds.last_mut() {
                    sound.group = chunk.name()?;
                    sound.rules = chunk.parameters()?;
                }
            }
            GAME_MIX => bank.game = GameMix { has_limiter: chunk.flag()?, ducking: chunk.parameters()? },
            SOUND_BUS => bank.sound_bus = chunk.parameters()?,
            EQUALIZER => bank.equalizer = chunk.parameters()?,
            // A tag that starts in lower case marks a chunk that a reader may skip.
            [b'a'..=b'z', ..] => {}
            _ => return Err(UnknownPart::Chunk(tag).into()),
        }

        // Checking after each chunk keeps a small file from taking a great deal of memory.
        limits::check("waves", stored_waves.len(), limits::WAVES)?;
        limits::check("instruments", bank.instruments.len(), limits::INSTRUMENTS)?;
        limits::check("songs", bank.songs.len(), limits::SONGS)?;
        limits::check("sounds", bank.sounds.len(), limits::SOUNDS)?;
    }
    Ok(bank)
}

fn write_instrument(out: &mut ByteWriter, instrument: &Instrument, stored_waves: &[&Generator]) {
    out.parameters(instrument.playback);
    out.count(instrument.layers.len());
    for layer in &instrument.layers {
        voices::write_voice(out, layer, stored_waves);
    }
}

fn read_instrument(input: &mut ByteReader, stored_waves: &[Generator]) -> Result<Instrument, DecodeError> {
    let playback = input.parameters()?;
    let layers = input.list("layers", limits::LAYERS, |input| voices::read_voice(input, stored_waves))?;
    Ok(Instrument { layers, playback })
}

fn write_sound(out: &mut ByteWriter, sound: &Sound, stored_waves: &[&Generator]) {
    out.name(&sound.name);
    out.parameters(sound.variation);
    write_instrument(out, &sound.instrument, stored_waves);
}

fn read_sound(input: &mut ByteReader, stored_waves: &[Generator]) -> Result<Sound, DecodeError> {
    let name = input.name()?;
    let variation = input.parameters()?;
    let instrument = read_instrument(input, stored_waves)?;
    Ok(Sound { variation, ..Sound::new(&name, instrument) })
}

fn write_rules(out: &mut ByteWriter, sound: &Sound) {
    out.name(&sound.group);
    out.parameters(sound.rules);
}

fn write_game_mix(out: &mut ByteWriter, game: GameMix) {
    out.byte(game.has_limiter.into());
    out.parameters(game.ducking);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_with_chunk(tag: [u8; 4]) -> Result<BankData, Error> {
        let mut body = ByteWriter::default();
        body.chunk(tag, |out| out.number(7_u8));
        decode(&container::seal(&body.bytes, Packing::Deflated))
    }

    #[test]
    fn an_unknown_required_chunk_is_refused_by_name() {
        let error = decode_with_chunk(*b"ZING").unwrap_err();
        assert_eq!(error.to_string(), "unknown chunk `ZING`: the bank needs a newer Keyon");
    }

    #[test]
    fn an_unknown_optional_chunk_is_skipped() {
        assert_eq!(decode_with_chunk(*b"zing"), Ok(BankData::default()));
    }
}
