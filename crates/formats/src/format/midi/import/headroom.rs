//! Finds the gain at which an imported song does not clip.

use keyon_bank::{FULL_VOLUME, GAIN, units};

use crate::format::score::ScorePart;

/// The song's gain, in whole dB and at most 0, that leaves room for its loudest chord.
pub fn song_gain_db(parts: &[ScorePart]) -> f32 {
    /// The level that the mix has room for, in notes at full volume.
    const HEADROOM: f32 = 3.5;
    /// The peaks of several notes seldom coincide, so a chord is quieter than the sum of its notes.
    const SUMMING_EXPONENT: f32 = 0.85;

    let ratio = HEADROOM / peak_level(parts).powf(SUMMING_EXPONENT);
    GAIN.clamp((20.0 * ratio.log10()).floor().min(0.0))
}

/// The highest sum of the levels of notes that sound at once, where 1 is a centred note at full volume.
fn peak_level(parts: &[ScorePart]) -> f32 {
    struct LevelStep {
        seconds: f64,
        change: f32,
    }

    let mut steps = Vec::new();
    for (part, column) in parts.iter().flat_map(|part| part.columns.iter().map(move |column| (part, column))) {
        let gain = units::gain_from_db(part.strip.gain_db);
        let mut changes = column.expression_changes.iter().peekable();
        for note in &column.notes {
            let end_seconds = note.release_seconds.unwrap_or(note.start_seconds);
            let mut volume = note.volume;
            while let Some(change) = changes.next_if(|change| change.seconds < end_seconds) {
                volume = volume.max(change.volume);
            }
            let pan = part.strip.pan + units::bipolar(note.expression.pan);
            let level = f32::from(volume) / f32::from(FULL_VOLUME) * gain * (1.0 + pan.abs());
            steps.push(LevelStep { seconds: note.start_seconds, change: level });
            steps.push(LevelStep { seconds: end_seconds, change: -level });
        }
    }
    // At one time, the notes that end come before those that start.
    steps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.change.total_cmp(&b.change)));

    let mut level = 0.0;
    let mut peak = 0.0_f32;
    for step in steps {
        level += step.change;
        peak = peak.max(level);
    }
    peak
}
