//! Follows the notes of a channel's note columns, so that a note that rings on keeps its own.

use super::row::{NoteStart, PreviousNote};

/// The last note of one column. Times are in seconds from the song's start.
#[derive(Clone, Copy, Default)]
pub struct ColumnNote {
    started_at: f64,
    /// The time by which it has died away.
    ends_at: f64,
    pub release_seconds: f64,
    peak: f64,
    pub is_held: bool,
    /// The column's volume.
    pub volume: u8,
    /// Whether the position has written that volume, and no fade has moved it since.
    pub is_volume_written: bool,
}

impl ColumnNote {
    pub fn is_sounding(&self, now: f64) -> bool {
        now < self.ends_at
    }

    pub fn release(&mut self, now: f64) {
        self.is_held = false;
        self.ends_at = self.ends_at.min(now + self.release_seconds);
    }

    pub fn cut(&mut self) {
        self.is_held = false;
        self.ends_at = 0.0;
    }

    /// Its highest level at this time, where a plain wave's at full volume is 1.
    pub fn level(&self, now: f64) -> f64 {
        if self.is_sounding(now) {
            self.peak * f64::from(self.volume) / f64::from(keyon_bank::FULL_VOLUME)
        } else {
            0.0
        }
    }
}

/// The note columns of one channel.
pub struct Columns {
    pub notes: Vec<ColumnNote>,
    /// The column of the newest note, which the channel's commands act on.
    pub current: usize,
    most: usize,
}

/// What starting a note did to the others.
#[derive(Default)]
pub struct Handover {
    /// The column whose note is to be released.
    pub released: Option<usize>,
    /// Whether a note that should ring on had to make way.
    pub has_stolen: bool,
}

impl Columns {
    pub fn new(most: usize) -> Self {
        Self { notes: vec![ColumnNote::default()], current: 0, most }
    }

    pub fn note(&mut self) -> &mut ColumnNote {
        &mut self.notes[self.current]
    }

    /// Finds a column for a new note, and makes it the current one.
    pub fn start(&mut self, start: &NoteStart, now: f64) -> Handover {
        let mut handover = Handover::default();
        let previous = *self.note();
        let rings_on = start.previous != PreviousNote::Cut && previous.level(now) > 0.0;

        if rings_on || !previous.is_sounding(now) {
            let left = self.current;
            self.current = self.free_column(now).unwrap_or_else(|| {
                handover.has_stolen = true;
                self.oldest_column()
            });
            if rings_on && start.previous == PreviousNote::Released && previous.is_held && left != self.current {
                self.notes[left].release(now);
                handover.released = Some(left);
            }
        }

        let note = self.note();
        *note = ColumnNote {
            started_at: now,
            ends_at: now + start.held_seconds,
            release_seconds: start.release_seconds,
            peak: start.peak,
            is_held: true,
            ..*note
        };
        handover
    }

    fn free_column(&mut self, now: f64) -> Option<usize> {
        if self.notes.len() < self.most && self.notes.iter().all(|note| note.is_sounding(now)) {
            self.notes.push(ColumnNote::default());
        }
        self.notes.iter().position(|note| !note.is_sounding(now))
    }

    fn oldest_column(&self) -> usize {
        let columns = self.notes.iter().enumerate();
        columns.min_by(|(_, a), (_, b)| a.started_at.total_cmp(&b.started_at)).map_or(0, |(column, _)| column)
    }
}
