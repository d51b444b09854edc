//! Builds module files of each kind, byte by byte.

use keyon_project::Key;

use crate::format::module::model::Kind;

const ROWS: usize = 64;
const CHANNELS: usize = 4;
const CYCLE_FRAMES: usize = 32;

/// A module with one sample. Its C-4, or an IT's C-5, plays that at its own rate.
#[derive(Clone)]
pub struct ModuleFile {
    pub kind: Kind,
    pub orders: Vec<u8>,
    /// Each is a list of `row channel note instrument volume effect`, such as `0 0 C-4 1 32 A04, 4 1 off`.
    pub patterns: Vec<String>,
    pub frames: Vec<i8>,
    pub loops: bool,
    pub has_linear_slides: bool,
    /// The volume envelope's ticks and values.
    pub envelope: Vec<(u16, u8)>,
    pub sustain_point: Option<u8>,
    pub new_note_action: u8,
    /// The notes from this one up play a second sample in an IT, an octave higher.
    pub split_note: u8,
}

#[derive(Clone, Copy, Default)]
struct TestCell {
    /// The note from C-0, or 255 for a key-off.
    note: Option<u8>,
    instrument: u8,
    volume: Option<u8>,
    effect: Option<(u8, u8)>,
}

pub fn sine(frames: usize, cycle_frames: usize) -> Vec<i8> {
    (0..frames)
        .map(|frame| (127.0 * (std::f64::consts::TAU * (frame as f64 + 0.5) / cycle_frames as f64).sin()) as i8)
        .collect()
}

/// Writes `bytes` at an offset, and grows the file to hold them.
pub fn put(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(file.len().max(offset + bytes.len()), 0);
    file[offset..offset + bytes.len()].copy_from_slice(bytes);
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn double_words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

impl ModuleFile {
    /// One pattern, on a looped cycle of a sine.
    pub fn new(kind: Kind, pattern: &str) -> Self {
        Self {
            kind,
            orders: vec![0],
            patterns: vec![pattern.into()],
            frames: sine(CYCLE_FRAMES, CYCLE_FRAMES),
            loops: true,
            has_linear_slides: true,
            envelope: Vec::new(),
            sustain_point: None,
            new_note_action: 0,
            split_note: u8::MAX,
        }
    }

    pub fn name(&self) -> String {
        format!("a.{:?}", self.kind).to_lowercase()
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self.kind {
            Kind::Mod => self.amiga(),
            Kind::Xm => self.xm(),
            Kind::S3m => self.s3m(),
            Kind::It => self.it(),
        }
    }

    fn grids(&self) -> impl Iterator<Item = [[TestCell; CHANNELS]; ROWS]> {
        self.patterns.iter().map(|text| {
            let mut grid = [[TestCell::default(); CHANNELS]; ROWS];
            for line in text.split_terminator(", ") {
                let fields: Vec<&str> = line.split(' ').collect();
                let field = |index: usize| fields.get(index).copied().filter(|&field| field != ".");
                let number = |index: usize| field(index).map(|field| field.parse::<u8>().unwrap());
                grid[usize::from(number(0).unwrap())][usize::from(number(1).unwrap())] = TestCell {
                    note: field(2).map(|note| Key::parse(note).map_or(u8::MAX, |key| key.midi() - 12)),
                    instrument: number(3).unwrap_or(0),
                    volume: number(4),
                    effect: field(5).map(|effect| {
                        (self.effect_number(&effect[..1]), u8::from_str_radix(&effect[1..], 16).unwrap())
                    }),
                };
            }
            grid
        })
    }

    fn effect_number(&self, letter: &str) -> u8 {
        u8::from_str_radix(letter, 36).unwrap() - if matches!(self.kind, Kind::S3m | Kind::It) { 9 } else { 0 }
    }

    fn loop_end(&self) -> usize {
        if self.loops { self.frames.len() } else { 0 }
    }

    fn amiga(&self) -> Vec<u8> {
        let mut file = b"Test".to_vec();
        put(&mut file, 20, b"Sine");
        put(&mut file, 42, &(self.frames.len() as u16 / 2).to_be_bytes());
        put(&mut file, 45, &[64]);
        put(&mut file, 48, &(self.loop_end() as u16 / 2).to_be_bytes());
        put(&mut file, 950, &[self.orders.len() as u8, 127]);
        put(&mut file, 952, &self.orders);
        put(&mut file, 1080, b"M.K.");
        for cell in self.grids().flatten().flatten() {
            let period =
                cell.note.map_or(0, |note| (428.0 * (f64::from(48 - i16::from(note)) / 12.0).exp2()).round() as u16);
            let (effect, value) = cell.effect.or(cell.volume.map(|volume| (0xC, volume))).unwrap_or_default();
            file.extend(period.to_be_bytes());
            file.extend([(cell.instrument << 4) | effect, value]);
        }
        file.extend(self.frames.iter().map(|&frame| frame as u8));
        file
    }

    fn xm(&self) -> Vec<u8> {
        let mut file = b"Extended Module: Test".to_vec();
        put(&mut file, 37, b"\x1AOpenMPT");
        put(&mut file, 58, &words(&[0x104, 276, 0, self.orders.len(), 0, CHANNELS, self.patterns.len(), 1]));
        file.extend(words(&[self.has_linear_slides.into(), 6, 125]));
        file.extend(&self.orders);
        file.resize(336, 0);
        for grid in self.grids() {
            file.extend([9, 0, 0, 0, 0]);
            file.extend(words(&[ROWS, 5 * ROWS * CHANNELS]));
            for cell in grid.into_iter().flatten() {
                let (effect, value) = cell.effect.unwrap_or_default();
                let note = cell.note.map_or(0, |note| note.min(96) + 1);
                file.extend([note, cell.instrument, cell.volume.map_or(0, |volume| volume + 0x10), effect, value]);
            }
        }

        let mut instrument = double_words(&[263]);
        put(&mut instrument, 4, b"Sine");
        put(&mut instrument, 27, &words(&[1, 40]));
        for (index, &(tick, value)) in self.envelope.iter().enumerate() {
            put(&mut instrument, 129 + 4 * index, &words(&[tick.into(), value.into()]));
        }
        put(&mut instrument, 225, &[self.envelope.len() as u8, 0, self.sustain_point.unwrap_or(0)]);
        put(
            &mut instrument,
            233,
            &[u8::from(!self.envelope.is_empty()) | (u8::from(self.sustain_point.is_some()) << 1)],
        );
        put(&mut instrument, 263, &double_words(&[self.frames.len(), 0, self.loop_end()]));
        instrument.extend([64, 0, self.loops.into(), 128]);
        instrument.resize(303, 0);
        file.extend(instrument);

        let mut previous = 0;
        file.extend(self.frames.iter().map(|&frame| frame.wrapping_sub(std::mem::replace(&mut previous, frame)) as u8));
        file
    }

    fn s3m(&self) -> Vec<u8> {
        let mut file = b"Test".to_vec();
        put(&mut file, 28, &[0x1A, 16]);
        put(&mut file, 32, &words(&[self.orders.len(), 1, self.patterns.len(), 0, 0x1320, 2]));
        file.extend(b"SCRM\x40\x06\x7D\xB0");
        put(&mut file, 64, &[0, 8, 1, 9]);
        put(&mut file, 96, &self.orders);
        let pointers = file.len();
        put(&mut file, pointers, &words(&[32]));
        put(&mut file, 528, &double_words(&[self.frames.len(), 0, self.loop_end()]));
        file.extend([64, 0, 0, self.loops.into()]);
        file.extend(double_words(&[8363]));
        put(&mut file, 560, b"Sine");
        put(&mut file, 588, b"SCRS");

        for (index, grid) in self.grids().enumerate() {
            let mut packed = Vec::new();
            for row in grid {
                for (channel, cell) in (0..).zip(row) {
                    let note = cell
                        .note
                        .map_or(255, |note| if note == u8::MAX { 254 } else { ((note / 12) << 4) | (note % 12) });
                    let (effect, value) = cell.effect.unwrap_or_default();
                    packed.extend([0xE0 | channel, note, cell.instrument, cell.volume.unwrap_or(255), effect, value]);
                }
                packed.push(0);
            }
            let paragraph = file.len().div_ceil(16);
            put(&mut file, pointers + 2 + 2 * index, &words(&[paragraph]));
            put(&mut file, 16 * paragraph, &[words(&[packed.len() + 2]), packed].concat());
        }
        let paragraph = file.len().div_ceil(16);
        put(&mut file, 512, &[1]);
        put(&mut file, 526, &words(&[paragraph]));
        put(&mut file, 16 * paragraph, &self.frames.iter().map(|&frame| frame as u8 ^ 0x80).collect::<Vec<_>>());
        file
    }

    /// The offset of an IT's first sample header.
    pub const IT_SAMPLE: usize = 1100;

    fn it(&self) -> Vec<u8> {
        let mut file = b"IMPMTest".to_vec();
        let flags = if self.has_linear_slides { 0x0D } else { 0x05 };
        put(&mut file, 32, &words(&[self.orders.len(), 1, 2, self.patterns.len(), 0x214, 0x214, flags, 0]));
        file.extend([128, 48, 6, 125, 128]);
        put(&mut file, 64, &[[32; 64], [64; 64]].concat());
        file.extend(&self.orders);
        file.extend(double_words(&[512, Self::IT_SAMPLE, Self::IT_SAMPLE + 80]));
        let pattern_pointers = file.len();
        put(&mut file, 512, &self.it_instrument());

        let frames_offset = Self::IT_SAMPLE + 160;
        for (index, rate_hz) in [8363, 2 * 8363].into_iter().enumerate() {
            let start = Self::IT_SAMPLE + 80 * index;
            put(&mut file, start, b"IMPS");
            put(&mut file, start + 17, &[64, 1 | (u8::from(self.loops) << 4), 64]);
            put(&mut file, start + 20, ["Low", "High"][index].as_bytes());
            put(&mut file, start + 46, &[1]);
            put(
                &mut file,
                start + 48,
                &double_words(&[self.frames.len(), 0, self.loop_end(), rate_hz, 0, 0, frames_offset, 0]),
            );
        }
        file.extend(self.frames.iter().map(|&frame| frame as u8));

        for (index, grid) in self.grids().enumerate() {
            let mut packed = Vec::new();
            for row in grid {
                for (channel, cell) in (0x81..).zip(row) {
                    let (effect, value) = cell.effect.unwrap_or_default();
                    packed.extend([
                        channel,
                        0x0F,
                        cell.note.unwrap_or(253),
                        cell.instrument,
                        cell.volume.unwrap_or(255),
                        effect,
                        value,
                    ]);
                }
                packed.push(0);
            }
            let start = file.len();
            put(&mut file, pattern_pointers + 4 * index, &double_words(&[start]));
            file.extend([words(&[packed.len(), ROWS, 0, 0]), packed].concat());
        }
        file
    }

    fn it_instrument(&self) -> Vec<u8> {
        let mut bytes = b"IMPI".to_vec();
        put(&mut bytes, 17, &[self.new_note_action]);
        put(&mut bytes, 24, &[128, 0x80]);
        put(&mut bytes, 32, b"Sine");
        put(
            &mut bytes,
            64,
            &(0..120).flat_map(|note| [note, 1 + u8::from(note >= self.split_note)]).collect::<Vec<_>>(),
        );
        let flags = u8::from(!self.envelope.is_empty()) | (u8::from(self.sustain_point.is_some()) << 2);
        let sustain = self.sustain_point.unwrap_or(0);
        bytes.extend([flags, self.envelope.len() as u8, 0, 0, sustain, sustain]);
        for &(tick, value) in &self.envelope {
            bytes.push(value);
            bytes.extend(tick.to_le_bytes());
        }
        bytes.resize(554, 0);
        bytes
    }
}
