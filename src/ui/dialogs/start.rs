//! The start screen: templates, examples, recent files, and the choice between piano roll and grid.

use std::path::{Path, PathBuf};

use eframe::egui::{
    Align, Align2, Button, Color32, FontId, Key, Layout, Rect, Response, RichText, Role, Sense, StrokeKind, Ui, vec2,
};
use keyon_formats::file_name;
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::library::Template;
use keyon_session::options::NotesView;
use keyon_session::platform::recovery::{Abandoned, Keeping};

use super::controls::consume_key;
use super::modal::{Dialog, DialogOutcome};
use super::recover::describe_age;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const ROW_HEIGHT: f32 = 44.0;
const EXAMPLE_HEIGHT: f32 = 29.0;
const VIEW_HEIGHT: f32 = 70.0;
const MOST_RECENT_FILES: usize = 5;

/// In a lower window the rows shrink, so that all of them are in sight.
const ROOMY_HEIGHT: f32 = 640.0;
const LOW_SHARE: f32 = 0.77;

/// The notes in the pictures of the two views: a step, a length in steps, a height in rows, and a name.
const PICTURED_NOTES: [(f32, f32, f32, &str); 4] =
    [(0.0, 2.0, 0.0, "C-4 01"), (2.0, 1.0, 2.0, "E-4 01"), (3.0, 2.0, 4.0, "G-4 01"), (5.0, 2.0, 3.0, "F-4 01")];

pub struct StartScreen {
    /// The work that a browser keeps, which takes the place of recent files.
    kept: Vec<Abandoned>,
}

impl StartScreen {
    pub fn new(session: &Session) -> Self {
        let store = &session.platform.recovery;
        Self { kept: if store.keeping() == Keeping::UntilSaved { Vec::new() } else { store.abandoned() } }
    }
}

/// What the user has picked. Each closes the screen.
enum StartChoice {
    Template(Template),
    File(PathBuf),
    Kept(usize),
    Run(Command),
    Close,
}

impl Dialog for StartScreen {
    fn title(&self) -> String {
        "Start".into()
    }

    fn has_heading(&self) -> bool {
        false
    }

    fn width(&self) -> f32 {
        860.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        ui.spacing_mut().item_spacing.y = fitted(ui, 6.0);
        widgets::logo(ui, "Music and sound effects for games, in the chip style");
        widgets::caption(ui, "How do you like to write?");
        ui.columns(2, |columns| {
            view_card(
                &mut columns[0],
                session,
                NotesView::Roll,
                "Piano roll",
                "Draw notes with the mouse. Best if you are new",
            );
            view_card(&mut columns[1], session, NotesView::Grid, "Grid", "Type notes into rows, as in a tracker");
        });

        let listed = ui.columns(3, |columns| {
            let template = templates(&mut columns[0]);
            let example = examples(&mut columns[1]);
            files(&mut columns[2], session, &self.kept).or(template).or(example)
        });
        ui.separator();
        let from_buttons = ui.horizontal(|ui| buttons(ui, session)).inner;

        match listed.or(from_buttons) {
            Some(StartChoice::Template(template)) => session.start_template(template),
            Some(StartChoice::File(path)) => session.take_file(&path),
            Some(StartChoice::Kept(index)) => session.open_copy(self.kept.remove(index)),
            Some(StartChoice::Run(command)) => session.run(command),
            Some(StartChoice::Close) => {}
            None => return DialogOutcome::Stay,
        }
        DialogOutcome::Close
    }
}

fn templates(ui: &mut Ui) -> Option<StartChoice> {
    widgets::caption(ui, "New song");
    let mut chosen = None;
    for (index, template) in Template::ALL.into_iter().enumerate() {
        let color = Colors::of(ui.ctx()).channel(index);
        if row(ui, template.name, template.summary, color).clicked() {
            chosen = Some(StartChoice::Template(template));
        }
    }
    chosen
}

fn examples(ui: &mut Ui) -> Option<StartChoice> {
    widgets::caption(ui, "Examples");
    ui.spacing_mut().item_spacing.y = fitted(ui, 4.0);
    let mut chosen = None;
    for command in CommandGroup::Examples.commands() {
        let (name, summary) = command.label().split_once(": ").unwrap_or((command.label(), ""));
        let button = Button::new(name).right_text(RichText::new(summary).small().weak()).truncate();
        if ui.add_sized([ui.available_width(), fitted(ui, EXAMPLE_HEIGHT)], button).accessible_name(name).clicked() {
            chosen = Some(StartChoice::Run(command));
        }
    }
    chosen
}

fn files(ui: &mut Ui, session: &Session, kept: &[Abandoned]) -> Option<StartChoice> {
    widgets::caption(ui, "Your files");
    let colors = Colors::of(ui.ctx());
    let mut chosen = None;
    if row(ui, "Open…", "A project, a module, a MIDI file and more", colors.accent).clicked() {
        chosen = Some(StartChoice::Run(Command::Open));
    }

    for path in session.options.recent_files.iter().take(MOST_RECENT_FILES).map(Path::new) {
        let folder = path.parent().unwrap_or(path).display().to_string();
        if row(ui, &file_name::stem(path), &folder, colors.line).clicked() {
            chosen = Some(StartChoice::File(path.to_owned()));
        }
    }
    for (index, copy) in kept.iter().enumerate().take(MOST_RECENT_FILES) {
        if row(ui, &copy.origin.name, &format!("In this browser, {}", describe_age(copy.age)), colors.line).clicked() {
            chosen = Some(StartChoice::Kept(index));
        }
    }
    if session.options.recent_files.is_empty() && kept.is_empty() {
        ui.weak("Your own songs will be listed here.");
    }
    chosen
}

fn buttons(ui: &mut Ui, session: &mut Session) -> Option<StartChoice> {
    ui.checkbox(&mut session.options.start_screen, "Show this at the start");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(10.0, 4.0);
        let play = ui.add(widgets::primary_button(ui, &format!("Play {}", session.file_stem()))).clicked();
        let tour = ui.button("Take the tour").clicked();
        let close = ui.button("Close").clicked();

        if tour {
            Some(StartChoice::Run(Command::Tour))
        } else if close {
            Some(StartChoice::Close)
        } else {
            (play || consume_key(ui, Key::Enter)).then_some(StartChoice::Run(Command::PlayFromStart))
        }
    })
    .inner
}

/// A button with a stripe, a name, and a line under that.
fn row(ui: &mut Ui, name: &str, summary: &str, color: Color32) -> Response {
    let response = card(ui, name, ROW_HEIGHT, false);
    let rect = response.rect;
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 2.0, color);
    paint_texts(ui, rect.with_min_x(rect.left() + 12.0), name, summary);
    response
}

fn view_card(ui: &mut Ui, session: &mut Session, view: NotesView, name: &str, summary: &str) {
    let response =
        card(ui, &format!("Prefer the {}", name.to_lowercase()), VIEW_HEIGHT, session.options.notes_view == view);
    let (picture, text) = response.rect.shrink(7.0).split_left_right_at_x(response.rect.left() + 115.0);
    paint_view(ui, picture, view);
    paint_texts(ui, text.with_min_x(text.left() + 10.0), name, summary);

    if response.clicked() {
        session.show_notes_as(view);
    }
}

fn card(ui: &mut Ui, name: &str, height: f32, is_chosen: bool) -> Response {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), fitted(ui, height)), Sense::click());
    let fill = if is_chosen || response.hovered() { colors.selection } else { colors.control };
    let edge = if is_chosen || response.has_focus() { colors.accent } else { Color32::TRANSPARENT };

    ui.painter().rect(rect, 4.0, fill, (1.5, edge), StrokeKind::Inside);
    widgets::with_accessible_name(response, Role::Button, name)
}

fn fitted(ui: &Ui, height: f32) -> f32 {
    if ui.ctx().content_rect().height() < ROOMY_HEIGHT { (LOW_SHARE * height).floor() } else { height }
}

fn paint_texts(ui: &Ui, rect: Rect, name: &str, summary: &str) {
    let colors = Colors::of(ui.ctx());
    let line = |offset_y: f32| rect.translate(vec2(0.0, offset_y));
    widgets::fitted_text(ui.painter(), line(-7.0), name, FontId::proportional(15.0), colors.text);
    widgets::fitted_text(ui.painter(), line(9.0), summary, FontId::proportional(11.0), colors.dim);
}

fn paint_view(ui: &Ui, rect: Rect, view: NotesView) {
    let colors = Colors::of(ui.ctx());
    ui.painter().rect_filled(rect, 3.0, colors.inset);

    let rect = rect.shrink(4.0);
    let cell = rect.size() / vec2(7.0, 5.0);
    for (index, (step, length, height, text)) in PICTURED_NOTES.into_iter().enumerate() {
        if view == NotesView::Roll {
            let note =
                Rect::from_min_size(rect.left_bottom() + cell * vec2(step, -height - 1.0), cell * vec2(length, 1.0));
            ui.painter().rect_filled(note.shrink(0.5), 2.0, colors.channel(0));
        } else {
            let place = rect.center_top() + vec2(0.0, index as f32 * rect.height() / 4.0);
            ui.painter().text(place, Align2::CENTER_TOP, text, FontId::monospace(10.5), colors.instrument);
        }
    }
}
