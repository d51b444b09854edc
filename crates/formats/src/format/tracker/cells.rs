//! Writes one channel's rows as cells. It follows what Keyon will make of them, so that errors do not add up.

use keyon_bank::{FULL_VOLUME, units};
use keyon_project::{Effect, EffectKind, Key, Note, Row, Slot};

use super::columns::Columns;
use super::lasting::{self, LastingEffects};
use super::patterns::PatternDraft;
use super::row::{ChannelRow, Glide, NoteEvent, NoteStart};

/// The highest key to which the engine slides.
const HIGHEST_PITCH: f64 = 132.0;
/// A glide may end its row this many semitones from where it should, before its speed is written anew.
const GLIDE_LEEWAY: f64 = 0.25;
/// The share of its lag that a glide makes up in one row. With more, its speed would swing to and fro.
const GLIDE_CORRECTION: f64 = 0.25;
/// The fastest glide takes too long over more semitones than this to pass for a leap.
const WIDEST_FAST_GLIDE: f64 = 2.0;
/// The most semitones that one `Qxy` or `Rxy` bends.
const WIDEST_BEND: i32 = 15;
/// A note whose release is longer than this is cut at the end of a song, which would otherwise wait for it.
const LONGEST_TAIL_SECONDS: f64 = 3.0;
const ROW_PARTS: f64 = 256.0;

/// Writes the rows of one channel in turn.
pub struct CellWriter {
    pub draft: PatternDraft,
    /// What the rows since the last look could not keep.
    pub losses: Vec<&'static str>,
    pub columns: Columns,
    /// The time at which the next row starts.
    pub now: f64,
    /// The row of the draft that is being written.
    row: Row,
    /// Whether the pan is written, and not left to the mixer.
    writes_pan: bool,
    lasting: LastingEffects,
    /// The pitch that Keyon has reached.
    pitch: f64,
    /// The glide that Keyon has under way.
    glide: Option<Glide>,
}

impl CellWriter {
    pub fn new(most_columns: usize, writes_pan: bool) -> Self {
        Self {
            draft: PatternDraft::default(),
            losses: Vec::new(),
            columns: Columns::new(most_columns),
            now: 0.0,
            row: Row::FIRST,
            writes_pan,
            lasting: LastingEffects::default(),
            pitch: 0.0,
            glide: None,
        }
    }

    /// Gives the position's draft, and starts the next.
    pub fn end_position(&mut self) -> PatternDraft {
        self.row = Row::FIRST;
        for note in &mut self.columns.notes {
            note.is_volume_written = false;
        }
        std::mem::take(&mut self.draft)
    }

    /// Writes the next row, which lasts `seconds`. With `ends_song`, notes that would ring for long are cut.
    pub fn write(&mut self, row: &ChannelRow, seconds: f64, ends_song: bool) {
        self.losses.extend(&row.losses);
        let was_sounding = self.columns.note().is_sounding(self.now);
        match &row.event {
            Some(NoteEvent::Start(start)) => self.start_note(start, row),
            Some(NoteEvent::Release) if was_sounding => self.end_note(Note::Off, row),
            Some(NoteEvent::Cut) if was_sounding => self.end_note(Note::Cut, row),
            _ => {}
        }

        // A note that has died away still takes part in a retrigger.
        if self.columns.note().is_sounding(self.now) || (row.starts > 0 && self.columns.note().is_held) {
            if row.event.is_none() || matches!(row.event, Some(NoteEvent::Legato)) {
                self.write_delay(row);
            }
            self.write_endings(row);
            self.write_volume(row);
            self.write_pitch(row, seconds * (1.0 - row.delay));
            self.write_lasting_effects(row);
            if row.cut_after.is_some() {
                self.columns.note().cut();
            }
        }
        if ends_song {
            self.cut_long_tails();
        }
        self.now += seconds;
        self.row = self.row + 1;
    }

    fn slot(&self) -> Slot {
        Slot { row: self.row, column: self.columns.current }
    }

    /// Adds an effect to the current note's cell. Returns whether there was room.
    fn add(&mut self, kind: EffectKind, value: u8) -> bool {
        self.add_at(self.slot(), Effect { kind, value })
    }

    fn add_at(&mut self, slot: Slot, effect: Effect) -> bool {
        let has_room = self.draft.cell(slot).add_effect(effect);
        if !has_room {
            self.losses.push(PatternDraft::NO_ROOM);
        }
        has_room
    }

    fn want(&mut self, effect: Effect) {
        self.draft.want(self.slot(), effect, !self.lasting.has(effect));
        self.lasting.set(effect);
    }

    fn start_note(&mut self, start: &NoteStart, row: &ChannelRow) {
        let handover = self.columns.start(start, self.now);
        if let Some(column) = handover.released {
            self.draft.cell(Slot { row: self.row, column }).note = Some(Note::Off);
        }
        if handover.has_stolen {
            self.losses.push("notes that ring on were ended early, for want of a note column");
        }

        let key = nearest_octave_in_range(start.key);
        let cell = self.draft.cell(self.slot());
        cell.note = Some(Note::On(key));
        cell.instrument = Some(start.instrument.clone());
        self.pitch = key.midi().into();
        self.glide = None;

        self.write_delay(row);
        if start.offset > 0 {
            self.add(EffectKind::SampleOffset, start.offset);
        }
        self.want(Effect { kind: EffectKind::Glide, value: 0 });
    }

    fn end_note(&mut self, ending: Note, row: &ChannelRow) {
        self.draft.cell(self.slot()).note = Some(ending);
        self.write_delay(row);
        let now = self.now;
        if ending == Note::Off { self.columns.note().release(now) } else { self.columns.note().cut() }
    }

    fn write_delay(&mut self, row: &ChannelRow) {
        if row_parts(row.delay) > 0 {
            self.add(EffectKind::Delay, row_parts(row.delay));
        }
    }

    fn write_endings(&mut self, row: &ChannelRow) {
        if row.starts > 0 {
            self.add(EffectKind::Retrigger, row.starts);
        }
        if let Some(share) = row.cut_after {
            self.add(EffectKind::CutAfter, row_parts(share - row.delay));
        } else if let Some(share) = row.release_after {
            self.add(EffectKind::KeyOffAfter, row_parts(share - row.delay));
            // The note is still heard for the rest of this row.
            let now = self.now;
            self.columns.note().release(now);
        }
    }

    fn write_volume(&mut self, row: &ChannelRow) {
        let [start, end] =
            [row.volume.start, row.volume.end].map(|volume| (volume * f64::from(FULL_VOLUME)).round() as u8);
        let note = *self.columns.note();
        let is_new_note = matches!(row.event, Some(NoteEvent::Start(_)));
        if start != note.volume || (is_new_note && !note.is_volume_written) {
            self.draft.cell(self.slot()).volume = Some(start);
            self.columns.note().volume = start;
            self.columns.note().is_volume_written = true;
        }
        if end != start && row.cut_after.is_none() && self.add(EffectKind::Fade, end) {
            self.columns.note().volume = end;
            self.columns.note().is_volume_written = false;
        }
    }

    fn write_pitch(&mut self, row: &ChannelRow, seconds: f64) {
        let beyond_fine_pitch = row.detune_semitones - row.detune_semitones.clamp(-1.0, 1.0);
        let wanted = row.pitch.map(|pitch| (pitch + beyond_fine_pitch).clamp(0.0, HIGHEST_PITCH));
        if self.write_glide(row, wanted.end, seconds) {
            return;
        }

        if let Some(glide) = self.glide
            && (f64::from(glide.target_key) - self.pitch).abs() < GLIDE_LEEWAY
        {
            self.pitch = glide.target_key.into();
            self.glide = None;
        }
        if (wanted.start - self.pitch).abs() > 1.0 - GLIDE_LEEWAY {
            self.bend_at_once((wanted.start - self.pitch).round() as i32);
        }
        self.slide_to(wanted.end);
    }

    /// Leaves the row's pitch to a `3xx`, if it is one that Keyon's glide can do. Returns whether it is.
    fn write_glide(&mut self, row: &ChannelRow, wanted_end: f64, seconds: f64) -> bool {
        let Some(wanted) = row.glide else { return false };
        let mut glide = match (&row.event, Key::from_midi(wanted.target_key), self.glide) {
            (Some(NoteEvent::Legato), Some(key), _) if self.columns.note().is_held => {
                self.draft.cell(self.slot()).note = Some(Note::On(key));
                Glide { semitones_per_second: 0.0, ..wanted }
            }
            (_, _, Some(glide)) if glide.target_key == wanted.target_key => glide,
            _ => return false,
        };

        let target = f64::from(glide.target_key);
        if wanted.semitones_per_second.is_infinite() {
            self.leap_to(target);
            return false;
        }
        let end_with = |speed: f64| target.clamp(self.pitch - speed * seconds, self.pitch + speed * seconds);
        let lag = (wanted_end - end_with(glide.semitones_per_second)).abs();
        if glide.semitones_per_second == 0.0 || lag > GLIDE_LEEWAY {
            let own_speed = wanted.semitones_per_second;
            let to_catch_up = (wanted_end - self.pitch).abs() / seconds;
            let speed = if row.pitch.end == target {
                own_speed.max(to_catch_up)
            } else {
                own_speed + GLIDE_CORRECTION * (to_catch_up - own_speed)
            };
            glide.semitones_per_second = speed.round().clamp(1.0, u8::MAX.into());
        }
        self.pitch = end_with(glide.semitones_per_second);
        self.glide = (self.pitch != target).then_some(glide);
        self.want(Effect { kind: EffectKind::Glide, value: glide.semitones_per_second as u8 });
        true
    }

    /// Takes the cell's note at once, with no new attack. A bend by nothing brings a glide to its end.
    fn leap_to(&mut self, pitch: f64) {
        self.want(Effect { kind: EffectKind::Glide, value: u8::MAX });
        if (pitch - self.pitch).abs() > WIDEST_FAST_GLIDE {
            self.add(EffectKind::BendUp, 0);
        }
        self.pitch = pitch;
        self.glide = None;
    }

    fn bend_at_once(&mut self, semitones: i32) {
        // A bend counts from the target of a glide that is under way.
        if self.glide.is_some() {
            return;
        }
        let kind = if semitones > 0 { EffectKind::BendUp } else { EffectKind::BendDown };
        for distance in two_parts(semitones.abs(), WIDEST_BEND) {
            if self.add(kind, distance as u8) {
                self.pitch += f64::from(distance * semitones.signum());
            }
        }
    }

    fn slide_to(&mut self, pitch: f64) {
        let steps_per_semitone = f64::from(units::PITCH_STEPS_PER_SEMITONE);
        let exact_steps = (pitch - self.pitch) * steps_per_semitone;
        // Less than a whole step is left alone, so that a steady note never has a slide.
        let steps = if exact_steps.abs() < 1.0 { 0 } else { exact_steps.round() as i32 };
        let kind = if steps < 0 { EffectKind::RowSlideDown } else { EffectKind::RowSlideUp };

        // Even a slide by nothing stops a glide.
        if self.glide.take().is_some() && steps == 0 {
            self.add(kind, 0);
        }
        for distance in two_parts(steps.abs(), u8::MAX.into()) {
            if self.add(kind, distance as u8) {
                self.pitch += f64::from(distance * steps.signum()) / steps_per_semitone;
            }
        }
    }

    fn write_lasting_effects(&mut self, row: &ChannelRow) {
        for effect in lasting::wanted_effects(row) {
            let is_restart = row.restarts_arpeggio && effect.kind == EffectKind::Arpeggio;
            self.draft.want(self.slot(), effect, is_restart || !self.lasting.has(effect));
            self.lasting.set(effect);
        }
        if row.vibrato.is_some_and(lasting::is_beyond_reach) {
            self.losses.push("rows of vibrato were held to 15 Hz and 3.75 semitones");
        }

        if self.writes_pan {
            let [start, end] = [row.pan.start, row.pan.end].map(|pan| units::bipolar_value(pan as f32));
            self.want(Effect { kind: EffectKind::Pan, value: start });
            if end != start && self.add(EffectKind::PanSlide, end) {
                self.lasting.set(Effect { kind: EffectKind::Pan, value: end });
            }
        }
    }

    fn cut_long_tails(&mut self) {
        for column in 0..self.columns.notes.len() {
            let note = self.columns.notes[column];
            if note.is_sounding(self.now) && note.release_seconds > LONGEST_TAIL_SECONDS {
                self.add_at(Slot { row: self.row, column }, Effect { kind: EffectKind::CutAfter, value: u8::MAX });
            }
        }
    }
}

fn row_parts(share: f64) -> u8 {
    (share * ROW_PARTS).round() as u8
}

/// As much of `amount` as two effects of at most `most` each can give.
fn two_parts(amount: i32, most: i32) -> impl Iterator<Item = i32> {
    [amount.min(most), (amount - most).min(most)].into_iter().filter(|&part| part > 0)
}

/// The key, moved by octaves if it is out of range. A bend then takes its note back.
fn nearest_octave_in_range(key: i32) -> Key {
    let octaves = (0..).map(|octaves| if key > Key::MIDDLE_C.midi().into() { -octaves } else { octaves });
    octaves.filter_map(|octaves| Key::from_midi(key + 12 * octaves)).next().unwrap_or(Key::MIDDLE_C)
}
