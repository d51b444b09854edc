//! The lane below the piano roll, with a stem for each note's volume.

use std::collections::HashMap;

use eframe::egui::{Align2, Color32, FontId, Id, Mesh, Pos2, Rangef, Rect, Role, Sense, Ui, pos2, vec2};
use keyon_bank::FULL_VOLUME;
use keyon_project::CellAddress;
use keyon_session::edit::Editor;
use keyon_session::edit::roll::{NoteGrab, RollNote};

use super::geometry::RollGeometry;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const MARGIN: f32 = 4.0;
/// How far left and right of its stem a note is caught.
const REACH: Rangef = Rangef { min: -4.0, max: 8.0 };
const HEAD_SIZE: [f32; 2] = [7.0, 3.0];

#[derive(Default)]
pub struct VolumeLane {
    sweep: Option<Sweep>,
}

/// A drag along the lane, which sets the volume of each note that it passes.
struct Sweep {
    grab: NoteGrab,
    /// Whether it began on a chord of which only some notes are selected, and so leaves the others alone.
    keeps_to_selection: bool,
    volumes: HashMap<CellAddress, u8>,
    last: Pos2,
}

impl VolumeLane {
    pub fn is_dragging(&self) -> bool {
        self.sweep.is_some()
    }

    pub fn handle(&mut self, ui: &Ui, geometry: &RollGeometry, editor: &mut Editor) {
        let response = ui.interact(geometry.volumes(), Id::unique("roll volumes"), Sense::DRAG);
        let response = widgets::with_accessible_name(response, Role::Slider, "Volumes of the notes");
        let Some(pointer) = response.interact_pointer_pos() else {
            self.sweep = None;
            return;
        };

        let sweep = self.sweep.get_or_insert_with(|| {
            editor.roll.has_focus = true;
            let grab = editor.grab_notes();
            let is_selected = editor.selection_test();
            let is_on_selected =
                caught(geometry, &grab.notes.notes, pointer, pointer).any(|note| is_selected(note.address));

            let is_on_others =
                caught(geometry, &grab.notes.notes, pointer, pointer).any(|note| !is_selected(note.address));
            let keeps_to_selection = is_on_selected && is_on_others;
            Sweep { grab, keeps_to_selection, volumes: HashMap::new(), last: pointer }
        });
        sweep.go_to(pointer, geometry, editor);
    }
}

impl Sweep {
    fn go_to(&mut self, pointer: Pos2, geometry: &RollGeometry, editor: &mut Editor) {
        let from = std::mem::replace(&mut self.last, pointer);
        let scale = scale(geometry);
        let before = self.volumes.clone();
        {
            let is_selected = editor.selection_test();
            for note in caught(geometry, &self.grab.notes.notes, from, pointer) {
                if self.keeps_to_selection && !is_selected(note.address) {
                    continue;
                }
                let along = if from.x == pointer.x {
                    1.0
                } else {
                    (geometry.x_of(note.ticks.start) - from.x) / (pointer.x - from.x)
                };
                let level = (scale.max - from.lerp(pointer, along.clamp(0.0, 1.0)).y) / scale.span();
                self.volumes.insert(note.address, (level.clamp(0.0, 1.0) * f32::from(FULL_VOLUME)).round() as u8);
            }
        }
        if self.volumes != before {
            editor.set_note_volumes(&mut self.grab, &self.volumes);
        }
    }
}

/// The notes whose stems the pointer has passed between two places.
fn caught<'a>(
    geometry: &'a RollGeometry,
    notes: &'a [RollNote],
    from: Pos2,
    to: Pos2,
) -> impl Iterator<Item = &'a RollNote> {
    let ticks = geometry.tick_at(from.x.min(to.x) - REACH.max)..=geometry.tick_at(from.x.max(to.x) - REACH.min);
    notes.iter().filter(move |note| ticks.contains(&note.ticks.start))
}

/// The heights of full volume and of none.
fn scale(geometry: &RollGeometry) -> Rangef {
    geometry.volumes().y_range().shrink(MARGIN)
}

pub fn paint(ui: &Ui, geometry: &RollGeometry, editor: &Editor) {
    let colors = Colors::of(ui.ctx());
    let lane = geometry.volumes();
    let below_body = geometry.area.with_min_y(lane.top());
    ui.painter().rect_filled(below_body, 0.0, colors.panel);
    ui.painter().rect_filled(geometry.key_bar(), 0.0, colors.panel);
    ui.painter().rect_filled(lane, 0.0, colors.inset);
    ui.painter().hline(below_body.x_range(), lane.top(), (1.0, colors.line));
    ui.painter().text(
        lane.left_center() - vec2(5.0, 0.0),
        Align2::RIGHT_CENTER,
        "volume",
        FontId::proportional(10.5),
        colors.dim,
    );

    let is_selected = editor.selection_test();
    let visible = geometry.visible_ticks();
    let notes = editor.notes();
    let mut stems = Vec::new();
    let mut selected_stems = Vec::new();
    for note in notes.near(&visible).iter().filter(|note| visible.contains(&note.ticks.start)) {
        let stem = Stem { x: geometry.x_of(note.ticks.start) as i32, volume: note.volume };
        let stems: &mut Vec<Stem> = if is_selected(note.address) { &mut selected_stems } else { &mut stems };
        match stems.last_mut() {
            // Without heads, only the tallest of the stems in one place can be seen.
            Some(last) if last.x == stem.x && geometry.is_overview() => last.volume = last.volume.max(stem.volume),
            _ => stems.push(stem),
        }
    }
    ui.painter_at(lane).add(stems_mesh(geometry, &stems, colors.channel(editor.cursor.channel)));
    ui.painter_at(lane).add(stems_mesh(geometry, &selected_stems, colors.note));
}

struct Stem {
    x: i32,
    volume: u8,
}

fn stems_mesh(geometry: &RollGeometry, stems: &[Stem], color: Color32) -> Mesh {
    let scale = scale(geometry);
    let mut mesh = Mesh::default();
    for stem in stems {
        let top = pos2(stem.x as f32, scale.max - scale.span() * f32::from(stem.volume) / f32::from(FULL_VOLUME));
        mesh.add_colored_rect(Rect::from_min_max(top, pos2(top.x + 1.5, geometry.volumes().bottom())), color);
        if !geometry.is_overview() {
            mesh.add_colored_rect(Rect::from_min_size(top - vec2(0.0, 1.0), HEAD_SIZE.into()), color);
        }
    }
    mesh
}
