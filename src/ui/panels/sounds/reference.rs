//! The recording beside the sound: its row of controls, and its pitch and level in the plots.

use eframe::egui::{Align, Button, Color32, Frame, Label, Layout, Margin, RichText, Ui, vec2};
use egui_plot::{PlotUi, Points};
use keyon_bank::CurveTarget;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::designer::Reference;
use keyon_session::jobs::RunningJob;

use crate::ui::panels::instrument::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart;
use crate::ui::{menus, widgets};

const DOT_RADIUS: f32 = 1.4;
const SWITCH_HINT: &str = "Hear and see the other";

/// The colour of all that is the recording's.
pub fn color(colors: &Colors) -> Color32 {
    colors.effect
}

/// Shows the row of controls, if there is a recording.
pub fn bar(ui: &mut Ui, session: &mut Session) {
    let Some(reference) = &session.designer.reference else { return };
    let colors = Colors::of(ui.ctx());
    let title = RichText::new(format!("{}, {:.2} s", reference.name, reference.clip.seconds())).color(color(&colors));
    let is_chosen = reference.is_chosen;

    let frame = Frame::new()
        .fill(color(&colors).gamma_multiply(0.12))
        .corner_radius(CORNER_RADIUS)
        .inner_margin(Margin::same(4));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            switch(ui, session, is_chosen);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, session);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(title).truncate()));
            });
        });
    });
    ui.add_space(2.0);
}

fn switch(ui: &mut Ui, session: &mut Session, is_recording_chosen: bool) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing, vec2(1.0, 0.0));
    for (label, is_chosen) in [("Recording", is_recording_chosen), ("Sound", !is_recording_chosen)] {
        let button = ui.add(Button::selectable(is_chosen, label).frame_when_inactive(true));
        let button = button.accessible_name(format!("Hear the {}", label.to_lowercase()));
        if is_chosen {
            menus::wire(session, button, Command::PlaySound);
        } else {
            menus::wire_with_hint(session, button, Command::SwitchReference, SWITCH_HINT);
        }
    }
    ui.add_space(spacing.x);
    ui.spacing_mut().item_spacing = spacing;
}

/// Lays the buttons out from the right.
fn buttons(ui: &mut Ui, session: &mut Session) {
    menus::wire(session, ui.button("×").accessible_name("Close the recording"), Command::CloseReference);
    match session.jobs.matching.as_ref().map(RunningJob::progress) {
        Some(progress) => {
            let cancel = ui.button("Cancel").accessible_name("Cancel the match");
            menus::wire_with_hint(session, cancel, Command::MatchReference, "Cancel the match");
            widgets::progress_bar(ui, progress);
        }
        None => {
            let hint = "Build a sound of synthesized layers that is like the recording";
            menus::wire_with_hint(session, ui.add(widgets::primary_button(ui, "Match")), Command::MatchReference, hint);
            menus::button(ui, session, "Use as a layer", Command::ReferenceAsLayer);
        }
    }
}

/// Draws what was measured of the recording, in the plot of a target that has such a measure.
pub fn draw_trace(plot: &mut PlotUi, target: CurveTarget, reference: &Reference, colors: &Colors) {
    if target.is_frequency() {
        let pitched = reference.pitch.iter().filter(|point| point.is_pitched());
        let dots: Vec<[f64; 2]> = pitched.map(|point| [point.seconds.into(), point.hz.log10().into()]).collect();
        plot.points(Points::new("", dots.clone()).radius(DOT_RADIUS + 1.2).color(colors.inset).allow_hover(false));
        plot.points(Points::new("", dots).radius(DOT_RADIUS).color(color(colors)).allow_hover(false));
    } else if target == CurveTarget::Volume {
        let levels = reference.pitch.iter().map(|point| [point.seconds, point.level_db]);
        plot.line(chart::line(levels, color(colors)));
    }
}
