//! Decides where an imported MIDI song ends, and where it loops.

use super::note::PlayedNote;
use super::playback::MidiPerformance;
use crate::format::remark::RemarkCounts;

/// The most silence that is kept after the last note. Some files end minutes after it.
const LONGEST_TAIL_SECONDS: f64 = 8.0;

/// The part of a performance that becomes the song.
pub struct SongExtent {
    pub loop_start_seconds: Option<f64>,
    pub end_seconds: f64,
}

impl SongExtent {
    /// A loop with no marked start begins with the file, and one with no marked end lasts until the file's end.
    ///
    /// A loop in which no note starts is how some games are told to play a jingle once.
    pub fn of(performance: &MidiPerformance) -> Self {
        let file_end = performance.end_seconds;
        if let Some(marked) = performance.loop_marks.chosen() {
            let start = marked.start.unwrap_or(0.0);
            let end = marked.end.filter(|&end| end > start).unwrap_or(file_end);
            if performance.notes.iter().any(|note| (start..end).contains(&note.start_seconds)) {
                return Self { loop_start_seconds: Some(start), end_seconds: end };
            }
        }

        let last_note_end = performance.notes.iter().map(PlayedNote::audible_end_seconds).fold(0.0, f64::max);
        let end_seconds = file_end.clamp(last_note_end, last_note_end + LONGEST_TAIL_SECONDS);
        Self { loop_start_seconds: None, end_seconds }
    }

    pub fn drop_notes_outside(&self, notes: &mut Vec<PlayedNote>, remarks: &mut RemarkCounts) {
        notes.retain(|note| {
            let is_inside = note.start_seconds < self.end_seconds;
            if !is_inside {
                remarks.count_at_time("notes were dropped, as they come after the loop's end", note.start_seconds);
            }
            is_inside
        });
    }
}
