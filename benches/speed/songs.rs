//! Seeded songs in which every channel always sounds.

pub const ROWS: usize = 64;
pub const BPM: u8 = 125;
const NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

#[derive(Clone, Copy)]
pub struct Note {
    pub key: u8,
    /// Of 64.
    pub volume: u8,
    pub pan: u8,
}

/// There is one in every even row, and in a third of the others.
pub fn note(position: usize, channel: usize, row: usize) -> Option<Note> {
    let mut dice = fastrand::Rng::with_seed(((position * 32 + channel) * ROWS + row) as u64);
    let note = Note { key: dice.u8(48..96), volume: dice.u8(4..10), pan: dice.u8(32..224) };
    (row.is_multiple_of(2) || dice.u8(..3) == 0).then_some(note)
}

/// A square, a saw, and then ever other shapes.
pub fn steps(wave: usize) -> [i8; 32] {
    std::array::from_fn(|step| match wave {
        0 => [120, -120][step / 16],
        _ => ((step * wave % 32) as i32 * 8 - 124) as i8,
    })
}

#[derive(Clone, Copy, Default)]
pub struct Song<'a> {
    pub channels: usize,
    /// Each has patterns of its own, and lasts 7.68 s.
    pub positions: usize,
    pub waves: usize,
    /// More keys for each.
    pub instrument: &'a str,
    pub channel: &'a str,
    pub is_vgs: bool,
}

impl Song<'_> {
    pub fn text(&self) -> String {
        let mut text = "format = 1\n".to_owned();
        for wave in 0..self.waves {
            let name =
                if self.is_vgs { ["triangle", "saw", "square", "noise"][wave].into() } else { format!("w{wave}") };
            text += &format!("[waves.w{wave}]\nsteps = {:?}\n", steps(wave));
            text += &format!("[instruments.i{wave}]\nwave = \"{name}\"\n{}\n", self.instrument);
        }
        let module = if self.is_vgs { "module = \"vgs\"\n" } else { "" };
        text += &format!("[songs.main]\n{module}bpm = {BPM}\nrows = {ROWS}\nloop = 0\n");
        let order = Vec::from_iter((0..self.positions).map(|position| format!("p{position}")));
        for channel in 0..self.channels {
            text += &format!("[[songs.main.channels]]\nname = \"c{channel}\"\norder = {order:?}\n{}\n", self.channel);
            for position in 0..self.positions {
                let rows = String::from_iter((0..ROWS).filter_map(|row| self.line(position, channel, row)));
                text += &format!("patterns.p{position} = \"\"\"\n{rows}\"\"\"\n");
            }
        }
        text
    }

    fn line(&self, position: usize, channel: usize, row: usize) -> Option<String> {
        let Note { key, volume, pan } = note(position, channel, row)?;
        let (name, octave, wave) = (NAMES[usize::from(key % 12)], key / 12 - 1, channel % self.waves);
        let pan = if self.is_vgs { String::new() } else { format!(" 8{pan:02X}") };
        Some(format!("{row} {name}{octave} i{wave} {:02X}{pan}\n", 2 * volume))
    }
}
