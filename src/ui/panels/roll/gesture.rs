//! What a press in the piano roll does, from its start to its release.

use std::ops::Range;

use eframe::egui::{Modifiers, Pos2, Rect};
use keyon_bank::Tick;
use keyon_project::{CellAddress, Key, KeyRange};
use keyon_session::Session;
use keyon_session::edit::roll::{NoteChange, NoteGrab, RollNote};
use keyon_session::edit::{Editor, Selection};

use super::geometry::RollGeometry;

/// A sweep is looked at this often along its way, so that a quick one misses no note.
const SWEEP_STEP: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum NotePart {
    Start,
    Middle,
    End,
}

/// What the roll paints of a gesture that has not changed the song.
#[derive(Clone, Default)]
pub enum Preview {
    #[default]
    Nothing,
    /// The notes that a click would draw.
    Notes {
        ticks: Range<Tick>,
        keys: Vec<Key>,
    },
    Box {
        ticks: Range<Tick>,
        keys: KeyRange,
    },
    Slide {
        from: RollNote,
        to: Pos2,
    },
}

pub enum Gesture {
    Draw(Drawing),
    Change(Changing),
    Erase(Erasing),
    Select(Selecting),
    Slide {
        from: RollNote,
        to: Pos2,
    },
    /// The press has done all that it does.
    Done,
}

impl Gesture {
    pub fn draw(session: &mut Session, geometry: &RollGeometry, pointer: Pos2) -> Self {
        let editor = &mut session.editor;
        let mut grab = editor.grab_notes();
        let start = editor.roll.snap.floor(&grab.notes.clock, geometry.tick_at(pointer.x));
        let keys = editor.stamped_keys(geometry.key_at(pointer.y));
        let times = vec![editor.drawn_ticks(start)];

        let is_drawn = editor.draw_notes(&mut grab, &times, &keys);
        if !is_drawn {
            return Self::Done;
        }
        session.preview_keys(&keys);
        Self::Draw(Drawing { grab, start, keys, times, paints_steps: geometry.kit.is_some() })
    }

    pub fn change(
        session: &mut Session,
        geometry: &RollGeometry,
        note: RollNote,
        part: NotePart,
        pointer: Pos2,
    ) -> Self {
        let editor = &mut session.editor;
        let selected = editor.selected_notes();
        let is_selected = editor.selection != Selection::None && selected.contains(&note);
        editor.pick_note(&note);
        editor.select_notes(if is_selected {
            selected.iter().map(|note| note.address).collect()
        } else {
            vec![note.address]
        });

        let grab = editor.grab_notes();
        session.preview_keys(&[note.key]);
        Self::Change(Changing { grab, note, part, pressed_tick: geometry.tick_at(pointer.x), made: None })
    }

    pub fn erase(editor: &mut Editor, geometry: &RollGeometry, pointer: Pos2) -> Self {
        let mut erasing = Erasing { grab: editor.grab_notes(), erased: Vec::new(), last: pointer };
        erasing.sweep_to(editor, geometry, pointer);
        Self::Erase(erasing)
    }

    /// Begins a box. With `adds`, the notes that are selected stay so.
    pub fn select(editor: &mut Editor, geometry: &RollGeometry, pointer: Pos2, adds: bool) -> Self {
        let tick = geometry.tick_at(pointer.x);
        let key = geometry.key_at(pointer.y);
        let kept = if adds { selected_addresses(editor) } else { Vec::new() };

        editor.put_roll_cursor(editor.roll.snap.floor(&editor.notes().clock, tick), key);
        editor.select_notes(kept.iter().copied());
        Self::Select(Selecting {
            corner_tick: tick,
            corner_key: key,
            ticks: tick..tick,
            keys: KeyRange::of_one(key),
            kept,
        })
    }

    pub fn toggle_selected(editor: &mut Editor, note: &RollNote) -> Self {
        let mut selected = selected_addresses(editor);
        if selected.extract_if(.., |address| *address == note.address).next().is_none() {
            selected.push(note.address);
        }
        editor.select_notes(selected);
        Self::Done
    }

    pub fn slide(from: RollNote, pointer: Pos2) -> Self {
        Self::Slide { from, to: pointer }
    }

    pub fn drag(&mut self, session: &mut Session, geometry: &RollGeometry, pointer: Pos2, modifiers: Modifiers) {
        match self {
            Self::Draw(drawing) => drawing.drag(&mut session.editor, geometry.tick_at(pointer.x)),
            Self::Change(changing) => changing.drag(session, geometry, pointer, modifiers),
            Self::Erase(erasing) => erasing.sweep_to(&mut session.editor, geometry, pointer),
            Self::Select(selecting) => selecting.drag(&mut session.editor, geometry, pointer),
            Self::Slide { to, .. } => *to = pointer,
            Self::Done => {}
        }
    }

    /// Ends the gesture. Returns whether it was one of erasing that met no note.
    pub fn end(self, session: &mut Session, geometry: &RollGeometry, pointer: Pos2, has_moved: bool) -> bool {
        let editor = &mut session.editor;
        match self {
            Self::Erase(erasing) if erasing.erased.is_empty() => {
                // The menu's Paste goes where the click was.
                let tick = editor.roll.snap.floor(&erasing.grab.notes.clock, geometry.tick_at(pointer.x));
                editor.put_roll_cursor(tick, geometry.key_at(pointer.y));
                return true;
            }
            // A step that stayed selected could not be switched off.
            Self::Draw(drawing) if drawing.paints_steps => editor.select_notes([]),
            Self::Change(changing) if !has_moved => editor.select_notes([changing.note.address]),
            Self::Slide { from, .. } => end_slide(editor, geometry, &from, pointer),
            _ => {}
        }
        false
    }

    pub fn preview(&self) -> Preview {
        match self {
            Self::Select(selecting) => Preview::Box { ticks: selecting.ticks.clone(), keys: selecting.keys },
            Self::Slide { from, to } => Preview::Slide { from: from.clone(), to: *to },
            _ => Preview::Nothing,
        }
    }
}

fn selected_addresses(editor: &Editor) -> Vec<CellAddress> {
    let is_selected = editor.selection_test();
    editor.notes().notes.iter().map(|note| note.address).filter(|&address| is_selected(address)).collect()
}

/// A line to another note makes a slide between the two. A click switches the slide into a note.
fn end_slide(editor: &mut Editor, geometry: &RollGeometry, from: &RollNote, pointer: Pos2) {
    let notes = editor.notes();
    let under_pointer = geometry.visible_notes(&notes, editor).filter(|(_, rect)| rect.contains(pointer)).last();
    match under_pointer.map(|(note, _)| note.clone()) {
        Some(to) if to.address != from.address => editor.slide_between(from.address, to.address),
        Some(to) => {
            editor.pick_note(&to);
            editor.select_notes([to.address]);
            editor.toggle_slides();
        }
        None => editor.notify("To draw a slide, drag from one note to a later one"),
    }
}

/// New notes, which a drag makes longer or, on a kit's channel, more.
pub struct Drawing {
    grab: NoteGrab,
    start: Tick,
    keys: Vec<Key>,
    times: Vec<Range<Tick>>,
    paints_steps: bool,
}

impl Drawing {
    fn drag(&mut self, editor: &mut Editor, tick: Tick) {
        let snap = editor.roll.snap;
        let clock = &self.grab.notes.clock;

        let mut times = Vec::new();
        if self.paints_steps {
            let mut step = snap.floor(clock, tick).min(self.start);
            while step <= tick.max(self.start) {
                let next = snap.next(clock, step);
                let is_taken = |note: &RollNote| note.key == self.keys[0] && (step..next).contains(&note.ticks.start);
                if !self.grab.notes.notes.iter().any(is_taken) {
                    times.push(step..next);
                }
                step = next;
            }
        } else {
            times.push(self.start..snap.nearest(clock, tick).max(self.start + snap.shortest(clock, self.start)));
        }

        if times != self.times {
            editor.draw_notes(&mut self.grab, &times, &self.keys);
            self.times = times;
        }
    }
}

/// The selected notes, held by one of them.
pub struct Changing {
    grab: NoteGrab,
    note: RollNote,
    part: NotePart,
    pressed_tick: Tick,
    made: Option<NoteChange>,
}

impl Changing {
    fn drag(&mut self, session: &mut Session, geometry: &RollGeometry, pointer: Pos2, modifiers: Modifiers) {
        let editor = &mut session.editor;
        let dragged = geometry.tick_at(pointer.x) - self.pressed_tick;
        let change = match self.part {
            NotePart::Start => NoteChange::MoveStart(self.snapped(editor, self.note.ticks.start, dragged)),
            NotePart::End => NoteChange::MoveEnd(self.snapped(editor, self.note.ticks.end, dragged)),
            NotePart::Middle => NoteChange::Move {
                ticks: self.snapped(editor, self.note.ticks.start, dragged),
                steps: editor.allowed_keys().steps_between(self.note.key, geometry.key_at(pointer.y)),
                copies: modifiers.command || modifiers.alt,
            },
        };
        if self.made == Some(change) || self.made.is_none() && change.is_nothing() {
            return;
        }

        self.made = Some(change);
        let key_before = editor.roll.key;
        editor.change_notes(&mut self.grab, change);
        let key = editor.roll.key;
        if key != key_before {
            session.preview_keys(&[key]);
        }
    }

    /// How far an edge goes for a drag. One that is between steps stays there until it is dragged by half a step.
    fn snapped(&self, editor: &Editor, edge: Tick, dragged: Tick) -> Tick {
        let snap = editor.roll.snap;
        let clock = &self.grab.notes.clock;
        if 2 * dragged.0.abs() < snap.shortest(clock, edge).0 {
            return Tick::ZERO;
        }
        snap.nearest(clock, (edge + dragged).max(Tick::ZERO)) - edge
    }
}

pub struct Erasing {
    grab: NoteGrab,
    erased: Vec<CellAddress>,
    last: Pos2,
}

impl Erasing {
    fn sweep_to(&mut self, editor: &mut Editor, geometry: &RollGeometry, pointer: Pos2) {
        let from = std::mem::replace(&mut self.last, pointer);
        let steps = (from.distance(pointer) / SWEEP_STEP) as usize + 1;
        let is_swept = |rect: &Rect| {
            rect.intersects(Rect::from_two_pos(from, pointer))
                && (0..=steps).any(|step| rect.contains(from.lerp(pointer, step as f32 / steps as f32)))
        };

        let swept = geometry.visible_notes(&self.grab.notes, editor).filter(|(_, rect)| is_swept(rect));
        let new: Vec<CellAddress> =
            swept.map(|(note, _)| note.address).filter(|address| !self.erased.contains(address)).collect();
        if !new.is_empty() {
            self.erased.extend(new);
            editor.erase_notes(&mut self.grab, &self.erased);
        }
    }
}

pub struct Selecting {
    corner_tick: Tick,
    corner_key: Key,
    ticks: Range<Tick>,
    keys: KeyRange,
    kept: Vec<CellAddress>,
}

impl Selecting {
    fn drag(&mut self, editor: &mut Editor, geometry: &RollGeometry, pointer: Pos2) {
        let tick = geometry.tick_at(pointer.x);
        self.ticks = tick.min(self.corner_tick)..tick.max(self.corner_tick);
        self.keys = KeyRange::between(self.corner_key, geometry.key_at(pointer.y));

        let within = editor.notes_within(&self.ticks, &(self.keys.lowest..=self.keys.highest));
        editor.select_notes(within.into_iter().chain(self.kept.iter().copied()));
    }
}
