//! Follows the tempo in playing order, to settle what depends on it: lengths of rows, and sweeps that last a row.

use keyon_bank::limits::MILLI_BPM;
use keyon_bank::{Action, Tempo, units};

use crate::compile::event::SongEventKind;

#[derive(Clone, Copy, PartialEq)]
pub struct Pace {
    unstretched_milli_bpm: u32,
    tempo: Tempo,
}

impl Default for Pace {
    fn default() -> Self {
        Self { unstretched_milli_bpm: *MILLI_BPM.start(), tempo: Tempo::default() }
    }
}

impl Pace {
    /// Turns a stretch into a tempo, and gives a sweep its time.
    pub fn resolve(&mut self, kind: &mut SongEventKind) {
        match *kind {
            SongEventKind::Tempo { milli_bpm } => {
                self.unstretched_milli_bpm = milli_bpm;
                self.tempo = Tempo::from_milli_bpm(milli_bpm);
            }
            SongEventKind::Stretch(value) => {
                let milli_bpm = stretched(self.unstretched_milli_bpm, value);
                self.tempo = Tempo::from_milli_bpm(milli_bpm);
                *kind = SongEventKind::Tempo { milli_bpm };
            }
            SongEventKind::Sweep { target, value, ticks } => {
                // Rounding down lets the sweep arrive before the next row starts another from there.
                let milliseconds = (1e3 * self.tempo.seconds(ticks.into())) as u16;
                *kind = SongEventKind::Channel(Action::Sweep { target, value, milliseconds });
            }
            _ => {}
        }
    }
}

fn stretched(milli_bpm: u32, value: u8) -> u32 {
    let (longer, shorter) = units::digits(value);
    if longer == 0 || shorter == 0 {
        return milli_bpm;
    }
    let exact = f64::from(milli_bpm) * f64::from(shorter) / f64::from(longer);
    (exact.round() as u32).clamp(*MILLI_BPM.start(), *MILLI_BPM.end())
}
