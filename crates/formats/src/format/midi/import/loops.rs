//! The marks with which games' MIDI files say where they loop.

use crate::format::midi::protocol::{LOOP_END_MARKER, LOOP_START_MARKER, controller};
use crate::format::remark::RemarkCounts;

/// The counts of passes that stand for "for ever".
const ENDLESS_COUNTS: [u8; 2] = [0, 127];

/// A loop as a file marks it, in seconds. Either end may be left out.
#[derive(Clone, Copy, Default)]
pub struct MarkedLoop {
    pub start: Option<f64>,
    pub end: Option<f64>,
}

impl MarkedLoop {
    fn is_marked(self) -> bool {
        self.start.is_some() || self.end.is_some()
    }
}

/// The marks of each convention that a file has had so far.
#[derive(Default)]
pub struct LoopMarks {
    markers: MarkedLoop,
    whole_song: MarkedLoop,
    tracks: MarkedLoop,
    /// The time of controller 110.
    paired_start: Option<f64>,
    /// The time of controller 111.
    start_or_paired_end: Option<f64>,
    /// Whether the next end belongs to a loop that is played a number of times.
    is_in_counted_loop: bool,
}

impl LoopMarks {
    /// Takes a marker's text. Returns false if it is not about the loop.
    pub fn add_marker(&mut self, text: &[u8], seconds: f64) -> bool {
        if is_marker(text, LOOP_START_MARKER) || text == b"[" {
            self.markers.start = Some(seconds);
        } else if is_marker(text, LOOP_END_MARKER) || text == b"]" {
            self.markers.end = Some(seconds);
        } else {
            return false;
        }
        true
    }

    /// Takes a controller's value. Returns false if it is not about the loop.
    pub fn add_controller(&mut self, number: u8, value: u8, seconds: f64, remarks: &mut RemarkCounts) -> bool {
        match number {
            controller::PAIRED_LOOP_START => self.paired_start = Some(seconds),
            controller::LOOP_START => self.start_or_paired_end = Some(seconds),
            controller::TRACK_LOOP_START | controller::SONG_LOOP_START => {
                self.is_in_counted_loop = !ENDLESS_COUNTS.contains(&value);
                if self.is_in_counted_loop {
                    remarks.count("loops with a number of passes are played once");
                } else {
                    self.marked_by(number).start.get_or_insert(seconds);
                }
            }
            controller::TRACK_LOOP_END | controller::SONG_LOOP_END => {
                if !self.is_in_counted_loop && self.marked_by(number).start.is_some() {
                    self.marked_by(number).end = Some(seconds);
                }
                self.is_in_counted_loop = false;
            }
            _ => return false,
        }
        true
    }

    fn marked_by(&mut self, number: u8) -> &mut MarkedLoop {
        if number >= controller::SONG_LOOP_START { &mut self.whole_song } else { &mut self.tracks }
    }

    /// The file's loop, if it marks one. Markers come first, and EMIDI has other uses for controllers 110 and 111.
    pub fn chosen(&self) -> Option<MarkedLoop> {
        let by_110_and_111 = match (self.paired_start, self.start_or_paired_end) {
            (Some(start), Some(end)) if start < end => MarkedLoop { start: Some(start), end: Some(end) },
            (paired_start, start) => MarkedLoop { start: start.or(paired_start), end: None },
        };
        let by_controllers = [self.whole_song, self.tracks].into_iter().find(|marks| marks.is_marked());
        let by_controllers = by_controllers.unwrap_or(by_110_and_111);

        let chosen = MarkedLoop {
            start: self.markers.start.or(by_controllers.start),
            end: self.markers.end.or(by_controllers.end),
        };
        chosen.is_marked().then_some(chosen)
    }
}

/// Compares only the letters, in any case, as programs also write `LOOP_START` and `[loop start]`.
fn is_marker(text: &[u8], marker: &str) -> bool {
    let letters: Vec<u8> = text.iter().copied().filter(u8::is_ascii_alphabetic).collect();
    letters.eq_ignore_ascii_case(marker.as_bytes())
}
