//! Fits sung notes to the snap and the scale.

use std::ops::Range;

use keyon_bank::Tick;
use keyon_project::Key;

use super::rewrite::Rewrite;
use crate::edit::chord::PlayedKey;
use crate::edit::editor::Editor;

impl Editor {
    /// Adds notes that follow one another, each with its time and its MIDI number as it was sung, and selects them.
    pub(crate) fn draw_sung_notes(&mut self, sung: &[(Range<Tick>, f32)]) {
        let times = self.snapped_times(sung.iter().map(|(ticks, _)| ticks.clone()));
        let keys = self.keys_to_sing();
        let nearest_key = |sung_key: f32| {
            let distance = |key: &Key| (f32::from(key.midi()) - sung_key).abs();
            keys.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Key::MIDDLE_C)
        };
        let notes = times
            .into_iter()
            .zip(sung)
            .map(|(ticks, (_, key))| self.new_note(ticks, PlayedKey { key: nearest_key(*key), volume: None }));
        let rewrite = notes.collect::<Result<_, _>>().map(|added| Rewrite { added, ..Rewrite::default() });

        let mut grab = self.grab_notes();
        if let Some(added) = self.rewrite(&mut grab, "hum notes", rewrite) {
            let plural = if added.len() == 1 { "" } else { "s" };
            self.notify(format!("Wrote {} note{plural} into {}", added.len(), self.channel().name));
            self.select_added(added, Some(0));
        }
    }

    fn keys_to_sing(&self) -> Vec<Key> {
        let mut keys = self.row_keys();
        if let Some(scale) = self.song().scale.filter(|_| self.channel_kit().is_none()) {
            keys.retain(|&key| scale.contains(key));
        }
        keys
    }

    /// Each note gets a step of its own at least, and ends before the next starts.
    fn snapped_times(&self, sung: impl Iterator<Item = Range<Tick>>) -> Vec<Range<Tick>> {
        let clock = &self.notes().clock;
        let snap = self.roll.snap;
        let mut times: Vec<Range<Tick>> = Vec::new();
        for ticks in sung {
            let mut start = snap.nearest(clock, ticks.start);
            if let Some(last) = times.last_mut() {
                start = start.max(last.start + snap.shortest(clock, last.start));
                last.end = last.end.min(start);
            }
            times.push(start..snap.nearest(clock, ticks.end).max(start + snap.shortest(clock, start)));
        }
        times
    }
}
