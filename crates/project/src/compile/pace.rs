//! Follows the tempo in playing order, to settle what depends on it: lengths of rows, and sweeps that last a row.

use keyon_bank::limits::MILLI_BPM;
use keyon_bank::{Action, Tempo, units};

use super::event::{SongEvent, SongEventKind, playing_order, sort_events};

/// Turns each stretch into a tempo, and gives each sweep its time.
pub fn resolve(events: &mut [SongEvent]) {
    if !events.iter().any(|event| matches!(event.kind, SongEventKind::Stretch(_) | SongEventKind::Sweep { .. })) {
        return;
    }
    sort_events(events);

    let mut unstretched_milli_bpm = *MILLI_BPM.start();
    let mut tempo = Tempo::default();
    for index in playing_order(events) {
        let kind = &mut events[index].kind;
        match *kind {
            SongEventKind::Tempo { milli_bpm } | SongEventKind::TempoBeforeJump { milli_bpm } => {
                unstretched_milli_bpm = milli_bpm;
                tempo = Tempo::from_milli_bpm(milli_bpm);
            }
            SongEventKind::Stretch(value) => {
                let milli_bpm = stretched(unstretched_milli_bpm, value);
                tempo = Tempo::from_milli_bpm(milli_bpm);
                *kind = SongEventKind::Tempo { milli_bpm };
            }
            SongEventKind::Sweep { target, value, ticks } => {
                // Rounding down lets the sweep arrive before the next row starts another from there.
                let milliseconds = (1e3 * tempo.seconds(ticks.into())) as u16;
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
