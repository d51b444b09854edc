//! Offers the work that an editor left unsaved.

use keyon_session::Session;
use keyon_session::platform::recovery::Abandoned;
use keyon_session::request::NextStep;
use std::time::Duration;

use eframe::egui::{Button, RichText, Ui};

use super::{Dialog, Flow, buttons, problem, steer};

pub struct Recover {
    /// Never empty.
    abandoned: Vec<Abandoned>,
    chosen: usize,
    problem: Option<String>,
}

impl Recover {
    pub fn new(abandoned: Vec<Abandoned>) -> Self {
        Self { abandoned, chosen: 0, problem: None }
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Dialog for Recover {
    fn title(&self) -> String {
        "Recover unsaved work?".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        ui.label("Keyon ended before this was saved.");
        steer(ui, &mut self.chosen, self.abandoned.len());
        for (index, Abandoned { origin, age, .. }) in self.abandoned.iter().enumerate() {
            let button = Button::selectable(index == self.chosen, &origin.name).truncate();
            let response =
                ui.add_sized([ui.available_width(), 28.0], button.right_text(RichText::new(ago(*age)).weak()));
            self.chosen = if response.clicked() { index } else { self.chosen };
        }
        ui.weak(self.abandoned[self.chosen].origin.path.as_deref().unwrap_or("It has never been saved."));
        ui.weak("What you leave for later stays under File > Recover unsaved work.");
        problem(ui, self.problem.as_deref());
        match buttons(ui, &["Recover", "Later", "Discard"]) {
            Some("Recover") => match self.abandoned[self.chosen].read() {
                Ok(text) => {
                    let abandoned = self.abandoned.remove(self.chosen);
                    session.leave_project(NextStep::Recover(Box::new(abandoned), Box::new(text)));
                    return Flow::Close;
                }
                Err(failure) => self.problem = Some(failure.to_string()),
            },
            Some("Discard") => self.abandoned.remove(self.chosen).claim.discard(),
            Some(_) => return Flow::Close,
            None => {}
        }
        if self.abandoned.is_empty() { Flow::Close } else { Flow::Stay }
    }
}
