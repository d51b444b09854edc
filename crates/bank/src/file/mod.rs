//! The `.kob` format, described in `docs/bank-format.md`.

mod bytes;
mod gaps;
mod instruments;
mod modelled;
mod records;
mod songs;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::mix::Equalizer;
use super::song::Module;
use super::sound::{Sound, SoundBus};
use super::{BankData, limits};
use crate::Error;
use bytes::{Reader, Writer};

pub const SIGNATURE: &[u8; 4] = b"KOB\x1A";
/// With one small table, as the browser player pays for each byte.
const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const FORMAT_VERSION: u8 = 1;
const DEFLATE_LEVEL: u8 = 9;
/// Modelling takes over a second for each megabyte, so a larger body is deflated.
const MOST_MODELLED_BYTES: usize = 256 << 10;

const WAVE: [u8; 4] = *b"WAVE";
const INSTRUMENT: [u8; 4] = *b"INST";
const SONG: [u8; 4] = *b"SONG";
const SOUND: [u8; 4] = *b"SOND";
const SOUND_BUS: [u8; 4] = *b"SBUS";
const EQUALIZER: [u8; 4] = *b"EQUA";

/// The content of a `.kob` file, for data that [`BankData::into_bank`] accepts.
pub fn encode(bank: &BankData) -> Result<Vec<u8>, Error> {
    let mut body = Writer::default();
    let of_sounds = bank.sounds.iter().map(|sound| &sound.instrument);
    let waves = instruments::stored_waves(bank.instruments.iter().chain(of_sounds));
    limits::check("waves", waves.len(), limits::WAVES)?;
    for wave in &waves {
        body.chunk(&WAVE, |chunk| instruments::write_wave(chunk, wave));
    }
    for instrument in &bank.instruments {
        body.chunk(&INSTRUMENT, |chunk| instruments::write_instrument(chunk, instrument, &waves));
    }
    for song in &bank.songs {
        body.chunk(&SONG, |chunk| songs::write_song(chunk, song));
    }
    for sound in &bank.sounds {
        body.chunk(&SOUND, |chunk| {
            chunk.block(sound.name.as_bytes());
            chunk.parameters(sound.variation);
            instruments::write_instrument(chunk, &sound.instrument, &waves);
        });
    }
    if bank.sound_bus != SoundBus::default() {
        body.chunk(&SOUND_BUS, |chunk| chunk.parameters(bank.sound_bus));
    }
    if bank.equalizer != Equalizer::default() {
        body.chunk(&EQUALIZER, |chunk| chunk.parameters(bank.equalizer));
    }
    limits::check("bytes before compression", body.bytes.len(), limits::FILE_BYTES)?;
    // Songs from the grid deflate well, and open a hundred times sooner that way. The console's odd times do not.
    let has_vgs = bank.songs.iter().any(|song| song.module == Module::Vgs);
    Ok(seal(&body.bytes, has_vgs && body.bytes.len() <= MOST_MODELLED_BYTES))
}

pub fn seal(body: &[u8], is_modelled: bool) -> Vec<u8> {
    let mut out = Writer::default();
    out.optional(is_modelled.then_some(body.len()));
    let packed =
        [out.bytes, if is_modelled { modelled::pack(body) } else { compress_to_vec(body, DEFLATE_LEVEL) }].concat();
    [SIGNATURE.as_slice(), &[FORMAT_VERSION], &CRC.checksum(&packed).to_le_bytes(), &packed].concat()
}

pub fn decode(file: &[u8]) -> Result<BankData, Error> {
    let body = unseal(file)?;
    let mut body = Reader::new(&body);
    let mut bank = BankData::default();
    let mut waves = Vec::new();
    let mut records_left = limits::RECORDS;
    while !body.is_empty() {
        let tag = body.array()?;
        let mut chunk = body.block()?;
        match tag {
            WAVE => waves.push(instruments::read_wave(&mut chunk)?),
            INSTRUMENT => bank.instruments.push(instruments::read_instrument(&mut chunk, &waves)?),
            SONG => bank.songs.push(songs::read_song(&mut chunk, &mut records_left)?),
            SOUND => bank.sounds.push(Sound {
                name: chunk.name()?,
                variation: chunk.parameters()?,
                instrument: instruments::read_instrument(&mut chunk, &waves)?,
            }),
            SOUND_BUS => bank.sound_bus = chunk.parameters()?,
            EQUALIZER => bank.equalizer = chunk.parameters()?,
            [first, ..] if first.is_ascii_lowercase() => {}
            _ => return Err(unknown("chunk", format_args!("`{}`", tag.escape_ascii()))),
        }
        limits::check("waves", waves.len(), limits::WAVES)?;
        limits::check("instruments", bank.instruments.len(), limits::INSTRUMENTS)?;
        limits::check("songs", bank.songs.len(), limits::SONGS)?;
        limits::check("sounds", bank.sounds.len(), limits::SOUNDS)?;
    }
    Ok(bank)
}

pub fn unseal(file: &[u8]) -> Result<Vec<u8>, Error> {
    limits::check("bytes", file.len(), limits::FILE_BYTES)?;
    let after_signature = file.strip_prefix(SIGNATURE).ok_or(Error::bad_bank("it is not a Keyon bank"))?;
    let mut header = Reader::new(after_signature);
    let version = header.byte()?;
    if version != FORMAT_VERSION {
        return Err(unknown("format version", version));
    }
    let checksum = u32::from_le_bytes(header.array()?);
    let packed = header.rest();
    if CRC.checksum(packed) != checksum {
        return Err(Error::bad_bank("the bank is damaged or cut short: its checksum does not match"));
    }
    let mut packed = Reader::new(packed);
    if let Some(length) = packed.optional()? {
        limits::check("modelled bytes", length, MOST_MODELLED_BYTES)?;
        return Ok(modelled::unpack(packed.rest(), length));
    }
    decompress_to_vec_with_limit(packed.rest(), limits::FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::bad_bank("the bank unpacks to more than the limit of 64 MiB"),
        _ => Error::BadBank(format!("the bank is damaged: {error}")),
    })
}

/// Whether `bytes` start as a bank file does.
pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

fn unknown(what: &str, name: impl std::fmt::Display) -> Error {
    Error::BadBank(format!("unknown {what} {name}: the bank needs a newer Keyon"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_chunk(tag: &[u8; 4]) -> Result<BankData, Error> {
        let mut body = Writer::default();
        body.chunk(tag, |chunk| chunk.number(7_u8));
        decode(&seal(&body.bytes, false))
    }

    #[test]
    fn an_unknown_required_chunk_is_refused_by_name() {
        assert!(with_chunk(b"ZING").unwrap_err().to_string().contains("chunk `ZING`"));
    }

    #[test]
    fn an_unknown_optional_chunk_is_skipped() {
        assert_eq!(with_chunk(b"zing"), Ok(BankData::default()));
    }
}
