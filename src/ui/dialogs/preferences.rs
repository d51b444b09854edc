//! The look of the editor, and its devices.

use std::time::Duration;

use eframe::egui::{ComboBox, DragValue, Grid, Ui};
use keyon_session::document::THEME_EXTENSION;
use keyon_session::platform::Platform;
use keyon_session::platform::midi::MidiInputError;
use keyon_session::platform::sound::DeviceName;
use keyon_session::{Request, Session};

use super::controls::{close_button, option_row, problem_label};
use super::modal::{Dialog, DialogOutcome};
use super::path_prompt::PathPrompt;
use crate::ui::settings::{self, WindowSettings, ZOOMS};
use crate::ui::theme::{BuiltInTheme, Theme};

const BUFFER_FRAMES: [u32; 6] = [128, 256, 512, 1024, 2048, 4096];

/// The Settings dialog. It lists the sound devices that were there when it opened.
pub struct PreferencesDialog {
    sound_devices: Vec<DeviceName>,
    midi_inputs: Result<Vec<DeviceName>, MidiInputError>,

    /// When to list the MIDI inputs again, on the window's clock. A browser has them only once the user allows it.
    next_look_seconds: f64,
}

impl PreferencesDialog {
    pub fn new(platform: &Platform) -> Self {
        Self { sound_devices: platform.sound.list(), midi_inputs: Ok(Vec::new()), next_look_seconds: 0.0 }
    }

    fn look_for_midi_inputs(&mut self, session: &mut Session) {
        const INTERVAL: Duration = Duration::from_secs(1);

        if self.next_look_seconds <= session.window.now_seconds {
            let as_device = |name: String| DeviceName { id: name.clone(), label: name };
            self.midi_inputs = session.platform.midi.names().map(|names| names.into_iter().map(as_device).collect());
            self.next_look_seconds = session.window.now_seconds + INTERVAL.as_secs_f64();
        }
        session.request(Request::FrameAfter(INTERVAL));
    }

    fn sound_rows(&self, ui: &mut Ui, session: &mut Session) {
        let output = &mut session.options.output;
        let before = output.clone();

        device_row(ui, "Sound device", &mut output.device, "The system's default", &self.sound_devices);

        ui.label("Buffer, frames").on_hover_text("A smaller one answers sooner; a larger one survives a busy machine");
        ui.horizontal(|ui| {
            for frames in BUFFER_FRAMES {
                ui.selectable_value(&mut output.buffer_frames, frames, frames.to_string());
            }
        });
        ui.end_row();

        if *output != before {
            session.connect_output();
        }
    }

    fn midi_row(&self, ui: &mut Ui, session: &mut Session) {
        let none_label = match &self.midi_inputs {
            Ok(_) => "None".to_owned(),
            Err(error) => format!("None: {error}"),
        };
        let inputs = self.midi_inputs.as_deref().unwrap_or_default();

        let before = session.options.midi_input.clone();
        device_row(ui, "MIDI keyboard", &mut session.options.midi_input, &none_label, inputs);
        if session.options.midi_input != before {
            session.connect_midi();
        }
    }
}

impl Dialog for PreferencesDialog {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        self.look_for_midi_inputs(session);
        let mut wants_theme_file = false;
        Grid::new("settings").min_col_width(100.0).spacing([6.0, 8.0]).show(ui, |ui| {
            option_row(ui, "Theme", |ui| wants_theme_file = theme_buttons(ui, session));
            zoom_row(ui);
            self.sound_rows(ui, session);
            self.midi_row(ui, session);
        });
        problem_label(ui, session.devices.output.as_ref().err());

        if wants_theme_file {
            return DialogOutcome::Replace(Box::new(theme_prompt(session)));
        }
        close_button(ui)
    }
}

/// Shows a button for each built-in theme, and one for a file. Returns whether that last one was clicked.
fn theme_buttons(ui: &mut Ui, session: &mut Session) -> bool {
    let chosen = WindowSettings::of(ui.ctx()).theme.clone();
    for BuiltInTheme { id, .. } in BuiltInTheme::ALL {
        let theme = Theme::load(id, session.platform.storage.as_ref());
        let name = theme.map(|theme| theme.name).unwrap_or_default();
        if ui.selectable_label(chosen == id, name).clicked() {
            settings::choose_theme(ui.ctx(), session, id);
        }
    }

    let is_from_file = BuiltInTheme::with_id(&chosen).is_none();
    ui.selectable_label(is_from_file, "From a file…").clicked()
}

fn theme_prompt(session: &Session) -> PathPrompt {
    PathPrompt::to_read("Load a theme", &[THEME_EXTENSION], session, |session, path| {
        // It is tried here first, so that the prompt can stay open and show what is wrong.
        Theme::load(&path.to_string_lossy(), session.platform.storage.as_ref())?;
        session.request(Request::LoadTheme(path.to_owned()));
        Ok(())
    })
}

fn zoom_row(ui: &mut Ui) {
    let mut zoom_percent = WindowSettings::of(ui.ctx()).zoom_percent;

    ui.label("Zoom");
    let zoom = DragValue::new(&mut zoom_percent).range(ZOOMS).suffix("%").update_while_editing(false);
    ui.add(zoom).accessible_name("Zoom percent");
    ui.end_row();

    WindowSettings::change(ui.ctx(), |settings| settings.zoom_percent = zoom_percent);
}

/// Shows a list from which to choose one of `devices`, or none.
fn device_row(ui: &mut Ui, label: &str, chosen_id: &mut Option<String>, none_label: &str, devices: &[DeviceName]) {
    let chosen_label = match chosen_id {
        Some(id) => device_label(id, devices),
        None => none_label,
    };

    ui.label(label);
    let combo_box = ComboBox::from_id_salt(label).width(330.0).truncate().selected_text(chosen_label);
    let shown = combo_box.show_ui(ui, |ui| {
        ui.selectable_value(chosen_id, None, none_label);
        for device in devices {
            ui.selectable_value(chosen_id, Some(device.id.clone()), &device.label);
        }
    });
    shown.response.accessible_name(format!("Choose the {label}"));
    ui.end_row();
}

/// The label of the device with this id. One that is not plugged in is known only by its id.
fn device_label<'a>(id: &'a str, devices: &'a [DeviceName]) -> &'a str {
    match devices.iter().find(|device| device.id == id) {
        Some(device) => &device.label,
        None => id,
    }
}
