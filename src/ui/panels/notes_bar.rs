//! The bar above a song's notes: the choice between grid and piano roll, and the roll's tools.

use eframe::egui::{ComboBox, Popup, Ui, WidgetText};
use keyon_project::{Scale, ScaleKind};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::Editor;
use keyon_session::options::NotesView;
use strum::IntoEnumIterator;

use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Icon};

const GROUP_GAP: f32 = 8.0;
const MENU_HEIGHT: f32 = 420.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.set_min_height(22.0);

        let mut view = session.options.notes_view;
        widgets::tabs(
            ui,
            &mut view,
            [(NotesView::Grid, "Grid"), (NotesView::Roll, "Piano roll"), (NotesView::Both, "Both")],
        );
        if view != session.options.notes_view {
            session.show_notes_as(view);
        }
        if view != NotesView::Grid {
            roll_tools(ui, session);
        }
    });
}

fn roll_tools(ui: &mut Ui, session: &mut Session) {
    ui.add_space(GROUP_GAP);
    channel_choice(ui, &mut session.editor);

    ui.add_space(GROUP_GAP);
    switch(ui, session, Icon::Pencil, Command::DrawTool);
    switch(ui, session, Icon::Box, Command::SelectTool);
    switch(ui, session, Icon::Eraser, Command::EraseTool);
    switch(ui, session, Icon::Slide, Command::SlideTool);
    switch(ui, session, Icon::Microphone, Command::HumMelody);

    ui.add_space(GROUP_GAP);
    widgets::caption(ui, "snap");
    choice(ui, "Snap", 52.0, &mut session.editor.roll.snap);

    if session.editor.channel_kit().is_none() {
        ui.add_space(GROUP_GAP);
        choice(ui, "Chord stamp", 100.0, &mut session.editor.roll.stamp);
        scale_choice(ui, &mut session.editor);
        ui.add_enabled_ui(session.editor.song().scale.is_some(), |ui| {
            switch(ui, session, Icon::Lock, Command::HoldToScale)
        });
        switch(ui, session, Icon::Ghosts, Command::Ghosts);
    }

    ui.add_space(GROUP_GAP);
    Popup::menu(&ui.button("Notes")).show(|ui| menus::section_items(ui, session, CommandGroup::Roll, 0..3));
}

fn switch(ui: &mut Ui, session: &mut Session, icon: Icon, command: Command) {
    let lit = session.is_on(command).then_some(Colors::of(ui.ctx()).accent);
    let response = widgets::icon_button(ui, icon, command.label(), lit);
    menus::wire(session, response, command);
}

fn combo(ui: &mut Ui, name: &str, width: f32, text: impl Into<WidgetText>, items: impl FnOnce(&mut Ui)) {
    let combo = ComboBox::from_id_salt(name).width(width).height(MENU_HEIGHT).selected_text(text);
    combo.show_ui(ui, items).response.accessible_name(name).on_hover_text(name);
}

fn choice<Choice: IntoEnumIterator + ToString + Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    chosen: &mut Choice,
) {
    combo(ui, name, width, chosen.to_string(), |ui| {
        for choice in Choice::iter() {
            ui.selectable_value(chosen, choice, choice.to_string());
        }
    });
}

fn channel_choice(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    let label =
        |index: usize| WidgetText::from(editor.song().channels[index].name.as_str()).color(colors.channel(index));

    let mut chosen = editor.cursor.channel;
    combo(ui, "Channel", 84.0, label(chosen), |ui| {
        for index in 0..editor.song().channels.len() {
            ui.selectable_value(&mut chosen, index, label(index));
        }
    });
    if chosen != editor.cursor.channel {
        editor.select_notes([]);
        editor.go_to_channel(chosen);
        editor.roll.has_focus = true;
    }
}

fn scale_choice(ui: &mut Ui, editor: &mut Editor) {
    const NO_SCALE: &str = "No scale";

    let mut chosen = editor.song().scale;
    if let Some(scale) = &mut chosen {
        combo(ui, "Root of the scale", 38.0, Scale::root_name(scale.root), |ui| {
            for root in 0..Scale::ROOTS {
                ui.selectable_value(&mut scale.root, root, Scale::root_name(root));
            }
        });
    }
    let root = chosen.unwrap_or(Scale::C_MAJOR).root;
    combo(ui, "Scale", 72.0, chosen.map_or(NO_SCALE, |scale| scale.kind.name), |ui| {
        ui.selectable_value(&mut chosen, None, NO_SCALE);
        for kind in ScaleKind::ALL {
            ui.selectable_value(&mut chosen, Some(Scale { root, kind }), kind.name);
        }
    });
    if chosen != editor.song().scale {
        editor.set_scale(chosen);
    }
}
