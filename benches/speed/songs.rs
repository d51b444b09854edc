//! Seeded songs in which every channel always sounds.

use std::array;

use base64::prelude::*;

pub const ROWS: usize = 64;
pub const BPM: u8 = 125;
pub const WAVE_STEPS: usize = 32;
/// At this rate a wave's steps sound middle C.
pub const MIDDLE_C_RATE_HZ: u32 = 8372;
const MOST_CHANNELS: usize = 32;
const KEY_NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];
const VGS_WAVES: [&str; 4] = ["triangle", "saw", "square", "noise"];

/// A note that each player is given in its own format.
#[derive(Clone, Copy)]
pub struct SeededNote {
    pub key: u8,
    /// The volume, out of 64.
    pub volume: u8,
    pub pan: u8,
}

/// Returns a cell's note. There is one in every even row, and in a third of the others.
pub fn note_at(position: usize, channel: usize, row: usize) -> Option<SeededNote> {
    let cell_number = (position * MOST_CHANNELS + channel) * ROWS + row;
    let mut random = fastrand::Rng::with_seed(cell_number as u64);
    let note = SeededNote { key: random.u8(48..96), volume: random.u8(4..10), pan: random.u8(32..224) };
    let has_note = row.is_multiple_of(2) || random.u8(..3) == 0;
    has_note.then_some(note)
}

/// Returns a wave's shape: first a square, next a saw, and then ever other shapes.
pub fn wave_steps(wave: usize) -> [i8; WAVE_STEPS] {
    if wave == 0 {
        return array::from_fn(|step| if step < WAVE_STEPS / 2 { 120 } else { -120 });
    }
    array::from_fn(|step| {
        let level = (step * wave % WAVE_STEPS) as i32;
        (level * 8 - 124) as i8
    })
}

/// Returns 256 cycles of a wave, with noise so that they never repeat.
pub fn recording(wave: usize) -> Vec<i8> {
    let mut random = fastrand::Rng::with_seed(wave as u64);
    wave_steps(wave).repeat(256).into_iter().map(|step| step / 8 * 7 + random.i8(-8..=8)).collect()
}

/// What the instruments of a song play.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Timbre {
    #[default]
    DrawnWaves,
    Recordings,
    Noise,
}

/// The size and the settings of a song to generate.
#[derive(Clone, Copy, Default)]
pub struct SeededSong<'a> {
    pub channels: usize,
    /// The number of positions. Each has patterns of its own, and lasts 7.68 s.
    pub positions: usize,
    pub waves: usize,
    pub timbre: Timbre,
    /// More lines of TOML for each instrument.
    pub instrument_keys: &'a str,
    /// More lines of TOML for each channel.
    pub channel_keys: &'a str,
    pub is_vgs: bool,
}

impl SeededSong<'_> {
    /// Writes the project's text.
    pub fn text(&self) -> String {
        let mut text = "format = 1\n".to_owned();
        for wave in 0..self.waves {
            text += &self.wave_and_instrument(wave);
        }

        let module = if self.is_vgs { "module = \"vgs\"\n" } else { "" };
        text += &format!("[songs.main]\n{module}bpm = {BPM}\nrows = {ROWS}\nloop = 0\n");
        for channel in 0..self.channels {
            text += &self.channel(channel);
        }
        text
    }

    fn wave_and_instrument(&self, wave: usize) -> String {
        let (name, definition) = match self.timbre {
            _ if self.is_vgs => (VGS_WAVES[wave].to_owned(), String::new()),
            Timbre::Noise => ("noise".to_owned(), String::new()),
            Timbre::DrawnWaves => (format!("w{wave}"), format!("[waves.w{wave}]\nsteps = {:?}\n", wave_steps(wave))),
            Timbre::Recordings => (format!("w{wave}"), looped_sample(wave, recording(wave))),
        };
        let more_keys = self.instrument_keys;
        format!("{definition}[instruments.i{wave}]\nwave = \"{name}\"\n{more_keys}\n")
    }

    fn channel(&self, channel: usize) -> String {
        let order: Vec<_> = (0..self.positions).map(|position| format!("p{position}")).collect();
        let more_keys = self.channel_keys;
        let mut text = format!("[[songs.main.channels]]\nname = \"c{channel}\"\norder = {order:?}\n{more_keys}\n");
        for position in 0..self.positions {
            let rows: String = (0..ROWS).filter_map(|row| self.row(position, channel, row)).collect();
            text += &format!("patterns.p{position} = \"\"\"\n{rows}\"\"\"\n");
        }
        text
    }

    fn row(&self, position: usize, channel: usize, row: usize) -> Option<String> {
        let note = note_at(position, channel, row)?;
        let key_name = key_name(note.key);
        let instrument = channel % self.waves;
        let volume = 2 * note.volume;
        let pan_effect = if self.is_vgs { String::new() } else { format!(" 8{:02X}", note.pan) };
        Some(format!("{row} {key_name} i{instrument} {volume:02X}{pan_effect}\n"))
    }
}

pub fn key_name(key: u8) -> String {
    format!("{}{}", KEY_NAMES[usize::from(key % 12)], key / 12 - 1)
}

/// Writes the sample `w` with this number.
pub fn looped_sample(wave: usize, frames: Vec<i8>) -> String {
    let length = frames.len();
    let bytes: Vec<_> = frames.into_iter().flat_map(|frame| (256 * i16::from(frame)).to_le_bytes()).collect();
    let data = BASE64_STANDARD.encode(bytes);
    format!("[samples.w{wave}]\ndata = '{data}'\nrate = {MIDDLE_C_RATE_HZ}\nroot = 'C-4'\nloop = [0, {length}]\n")
}
