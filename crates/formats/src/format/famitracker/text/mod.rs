//! Reads FamiTracker's text export.

mod words;

use self::words::{LineError, Words};
use super::chip::{ChipChannel, MOST_N163_CHANNELS};
use super::model::{
    CellId, ChipCell, ChipInstrument, Document, DpcmKey, DpcmSample, Family, MOST_FRAMES, MOST_ROWS, Sequence,
    SequenceId, Track,
};

/// The first line is looked for in this many bytes.
const HEADING_BYTES: usize = 128;
const MOST_STEPS: usize = 255;
const MOST_WAVES: usize = 64;

/// Whether it has the export's first line, or else the commands that every export has.
pub fn has_signature(bytes: &[u8]) -> bool {
    let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEADING_BYTES)]);
    let first_line = start.trim_start().lines().next().unwrap_or_default();
    let has_command = |command: &[u8]| bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(command));
    (first_line.starts_with('#') && first_line.contains("FamiTracker text export"))
        || (has_command(b"COLUMNS :") && has_command(b"ORDER ") && has_command(b"TRACK "))
}

/// An error comes with its line, counted from 1.
pub fn read(text: &str) -> Result<Document, (usize, LineError)> {
    let mut reader = TextReader::default();
    for (number, line) in (1..).zip(text.lines()) {
        for part in line.split('\r') {
            reader.read_line(Words(part)).map_err(|cause| (number, cause))?;
        }
    }

    let mut document = reader.document;
    // An export may list all eight of the N163's channels, however many play.
    let other_channels = ChipChannel::all_of(reader.chips, 0).len();
    let listed = document.tracks.first().map_or(0, |track| track.effect_columns.len());
    document.channels = ChipChannel::all_of(reader.chips, listed.saturating_sub(other_channels));
    Ok(document)
}

#[derive(Default)]
struct TextReader {
    document: Document,
    /// A bit for each expansion chip.
    chips: u8,
    /// The sample and the pattern that further lines add to.
    sample: Option<u8>,
    pattern: Option<u8>,
    /// The tracks that start with a groove, counted from 1.
    tracks_with_groove: Vec<usize>,
}

impl TextReader {
    fn read_line(&mut self, mut words: Words) -> Result<(), LineError> {
        let command = words.next_word().unwrap_or_default().to_ascii_uppercase();
        let document = &mut self.document;
        match command.as_str() {
            "TITLE" => document.title = words.quoted(),
            "AUTHOR" => document.author = words.quoted(),
            "MACHINE" => document.is_pal = words.decimal::<u8>("a machine's number")? != 0,
            "FRAMERATE" => {
                document.custom_tick_hz = Some(words.decimal::<u16>("a rate")?.into()).filter(|&hz| hz > 0.0)
            }
            "PLAYBACKRATE" if words.decimal::<u8>("a kind of rate")? == 1 => {
                document.custom_tick_hz = Some(1e6 / f64::from(words.decimal::<u32>("a number of microseconds")?));
            }
            "EXPANSION" => self.chips = words.decimal("a set of chips")?,
            "SPLIT" => document.lowest_tempo = words.decimal("a tempo")?,
            "N163CHANNELS" => {
                document.n163_channels = words.decimal::<usize>("a number of channels")?.clamp(1, MOST_N163_CHANNELS)
            }
            "LINEARPITCH" => document.has_linear_pitch = words.decimal::<u8>("0 or 1")? != 0,
            "TUNING" => {
                let semitones = f64::from(words.decimal::<i8>("a number of semitones")?);
                document.tuning_semitones = semitones + f64::from(words.decimal::<i8>("a number of cents")?) / 100.0;
            }
            "GROOVE" => {
                let index = words.decimal("a groove's number")?;
                words.decimal::<u8>("a groove's length")?;
                document.grooves.insert(index, words.list(10, "a speed")?);
            }
            "USEGROOVE" => {
                self.tracks_with_groove = words.list(10, "a track's number")?;
                for (number, track) in (1..).zip(&mut document.tracks) {
                    track.uses_groove = self.tracks_with_groove.contains(&number);
                }
            }
            "TRACK" | "COLUMNS" | "ORDER" | "PATTERN" | "ROW" => return self.read_track_line(&command, words),
            _ => return self.read_instrument_line(&command, words),
        }
        Ok(())
    }

    fn read_instrument_line(&mut self, command: &str, mut words: Words) -> Result<(), LineError> {
        let family = match command {
            "MACROVRC6" | "INSTVRC6" => Family::Vrc6,
            "MACRON163" | "INSTN163" => Family::N163,
            _ => Family::Nes,
        };
        match command {
            "MACRO" | "MACROVRC6" | "MACRON163" => {
                let id = SequenceId {
                    family,
                    kind: words.decimal("a sequence's kind")?,
                    index: words.decimal("a sequence's number")?,
                };
                self.document.sequences.insert(id, sequence(&mut words)?);
            }
            "INST2A03" | "INSTVRC6" | "INSTN163" => {
                let number = words.decimal(INSTRUMENT_NUMBER)?;
                self.document.instruments.insert(number, instrument(family, &mut words)?);
            }
            "INSTFDS" => {
                let number = words.decimal(INSTRUMENT_NUMBER)?;
                let mut has_modulation = true;
                for _ in ["switch", "speed", "depth"] {
                    has_modulation &= words.decimal::<i32>("a setting of the modulation")? != 0;
                }
                words.decimal::<i32>("the modulation's delay")?;
                let sequences = [Some(number), Some(number), Some(number), None, None];
                let instrument = ChipInstrument {
                    name: words.quoted(),
                    family: Family::Fds,
                    sequences,
                    has_modulation,
                    ..Default::default()
                };
                self.document.instruments.insert(number, instrument);
            }
            "FDSMACRO" => {
                let id = SequenceId {
                    family: Family::Fds,
                    index: words.decimal(INSTRUMENT_NUMBER)?,
                    kind: words.decimal("a sequence's kind")?,
                };
                self.document.sequences.insert(id, sequence(&mut words)?);
            }
            "FDSWAVE" | "N163WAVE" => {
                let waves = &mut self.instrument(&mut words)?.waves;
                if command == "N163WAVE" {
                    words.decimal::<u8>("a wave's number")?;
                }
                waves.push(words.list(10, "a wave's level")?);
                at_most(waves.len(), MOST_WAVES, "waves in an instrument")?;
            }
            "KEYDPCM" => {
                let keys = &mut self.instrument(&mut words)?.dpcm_keys;
                let octave: u8 = words.decimal("an octave")?;
                keys.insert(
                    octave.saturating_mul(12).saturating_add(words.decimal("a semitone")?),
                    dpcm_key(&mut words)?,
                );
            }
            "DPCMDEF" => {
                let index = words.decimal("a sample's number")?;
                words.decimal::<usize>("a sample's size")?;
                self.document.samples.insert(index, DpcmSample { name: words.quoted(), bytes: Vec::new() });
                self.sample = Some(index);
            }
            "DPCM" => {
                let sample = self
                    .sample
                    .and_then(|index| self.document.samples.get_mut(&index))
                    .ok_or(LineError::Early("DPCMDEF"))?;
                sample.bytes.extend(words.list::<u8>(16, "a byte in hex")?);
                at_most(sample.bytes.len(), DpcmSample::MOST_BYTES, "bytes in a sample")?;
            }
            // Comments, and commands that do not change the sound.
            _ => {}
        }
        Ok(())
    }

    fn instrument(&mut self, words: &mut Words) -> Result<&mut ChipInstrument, LineError> {
        self.document
            .instruments
            .get_mut(&words.decimal(INSTRUMENT_NUMBER)?)
            .ok_or(LineError::Early("INST line of its instrument"))
    }

    fn read_track_line(&mut self, command: &str, mut words: Words) -> Result<(), LineError> {
        let tracks = &mut self.document.tracks;
        if command == "TRACK" {
            let rows = at_most(words.decimal("a number of rows")?, MOST_ROWS, "rows in a pattern")?;
            let speed = words.decimal("a speed")?;
            let tempo = words.decimal("a tempo")?;
            let uses_groove = self.tracks_with_groove.contains(&(tracks.len() + 1));
            tracks.push(Track { title: words.quoted(), rows, speed, tempo, uses_groove, ..Track::default() });
            self.pattern = None;
            return Ok(());
        }

        let track = tracks.last_mut().ok_or(LineError::Early("TRACK"))?;
        match command {
            "COLUMNS" => track.effect_columns = words.list(10, "a number of columns")?,
            "ORDER" => {
                words.hex::<u8>("a frame's number in hex")?;
                track.frames.push(words.list(16, "a pattern's number in hex")?);
                at_most(track.frames.len(), MOST_FRAMES, "frames")?;
            }
            "PATTERN" => self.pattern = Some(words.hex("a pattern's number in hex")?),
            _ => {
                let pattern = self.pattern.ok_or(LineError::Early("PATTERN"))?;
                let row = words.hex::<u8>("a row's number in hex")?.into();
                let cells: Vec<&str> = words.0.split(':').skip(1).collect();
                if cells.len() < track.effect_columns.len() {
                    return Err(LineError::Missing("another channel's cell"));
                }
                for (channel, text) in cells.into_iter().enumerate() {
                    let cell = words::cell(text)?;
                    if cell != ChipCell::default() {
                        track.cells.insert(CellId { channel, pattern, row }, cell);
                    }
                }
            }
        }
        Ok(())
    }
}

const INSTRUMENT_NUMBER: &str = "an instrument's number";

fn at_most(count: usize, most: usize, what: &'static str) -> Result<usize, LineError> {
    if count > most { Err(LineError::TooMany { what, most }) } else { Ok(count) }
}

fn sequence(words: &mut Words) -> Result<Sequence, LineError> {
    let loop_step = words.decimal("a loop point")?;
    let release_step = words.decimal("a release point")?;
    let mode = words.decimal("a sequence's mode")?;
    // Some exports write the steps as bytes without a sign.
    let steps: Vec<i8> = words.list::<i16>(10, "a step")?.into_iter().map(|step| step as i8).collect();
    at_most(steps.len(), MOST_STEPS, "steps in a sequence")?;
    Ok(Sequence { steps, loop_step, release_step, mode })
}

fn instrument(family: Family, words: &mut Words) -> Result<ChipInstrument, LineError> {
    let mut instrument = ChipInstrument { family, ..ChipInstrument::default() };
    for sequence in &mut instrument.sequences {
        *sequence = words.decimal::<i16>("a sequence's number")?.try_into().ok();
    }
    if family == Family::N163 {
        for what in ["a wave's size", "a wave's place", "a number of waves"] {
            words.decimal::<u16>(what)?;
        }
    }
    instrument.name = words.quoted();
    Ok(instrument)
}

fn dpcm_key(words: &mut Words) -> Result<DpcmKey, LineError> {
    let sample = words.decimal("a sample's number")?;
    let rate = words.decimal::<u8>("a sample's rate")? & 0xF;
    let loops = words.decimal::<u8>("0 or 1")? != 0;
    words.decimal::<i32>("a loop point")?;
    // The first exports had no start level.
    let start_level = words.list::<i16>(10, "a start level")?.first().and_then(|&level| u8::try_from(level).ok());
    Ok(DpcmKey { sample, rate, loops, start_level: start_level.filter(|&level| level <= DpcmKey::HIGHEST_LEVEL) })
}
