//! The guided tour: a card that explains each part of the window, while that is outlined.

use eframe::egui::{
    Align, Align2, Area, Button, Context, Frame, Id, LayerId, Layout, Order, Rect, StrokeKind, Ui, vec2,
};
use keyon_session::workspace::Workspace;

use crate::ui::theme::Colors;
use crate::ui::widgets;

const CARD_WIDTH: f32 = 320.0;
const CARD_RISE: f32 = 70.0;

/// A part of the window that the tour points at.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Landmark {
    Transport,
    Lanes,
    Notes,
    Instruments,
    Workspaces,
    FileMenu,
}

impl Landmark {
    /// Notes where the part lies in this frame.
    pub fn mark(self, ctx: &Context, rect: Rect) {
        ctx.data_mut(|data| data.insert_temp(Id::unique(self), rect));
    }

    fn rect(self, ctx: &Context) -> Option<Rect> {
        ctx.data(|data| data.get_temp(Id::unique(self)))
    }

    fn is_in_toolbar(self) -> bool {
        matches!(self, Self::Transport | Self::Workspaces | Self::FileMenu)
    }
}

struct TourStop {
    landmark: Landmark,
    title: &'static str,
    text: &'static str,
}

const STOPS: [TourStop; 6] = [
    TourStop {
        landmark: Landmark::Transport,
        title: "Play",
        text: "The triangle plays the song, and the square stops it. You can change anything while it plays. Point at any button to read what it does.",
    },
    TourStop {
        landmark: Landmark::Lanes,
        title: "The plan of the song",
        text: "Each row is a channel, such as the melody or the bass, and each block is a pattern of notes. Click one to work on it. The + makes the song longer, and an empty block offers to repeat the one before.",
    },
    TourStop {
        landmark: Landmark::Notes,
        title: "The notes",
        text: "In the piano roll, click to draw a note and right-click to erase it. The grid shows the same notes as rows, to type in. Edit > Undo takes back any step.",
    },
    TourStop {
        landmark: Landmark::Instruments,
        title: "Instruments",
        text: "New notes use the instrument that is chosen here. Drag the corners and knobs to change its sound, or try one of the Presets on it.",
    },
    TourStop {
        landmark: Landmark::Workspaces,
        title: "Sound effects",
        text: "Sounds makes a coin, a laser or an explosion with one click. The Stage plays your music and sounds together, as your game will.",
    },
    TourStop {
        landmark: Landmark::FileMenu,
        title: "Save and export",
        text: "File > New starts a song of your own. Save keeps your project, and Export writes a WAV or Ogg file that loops without a gap.",
    },
];

#[derive(Default)]
pub struct Tour {
    /// An index into [`STOPS`].
    pub stop: usize,
}

impl Tour {
    /// Shows the current stop. Returns whether the tour goes on.
    pub fn show(&mut self, ctx: &Context, workspace: Workspace) -> bool {
        let stop = &STOPS[self.stop];
        let colors = Colors::of(ctx);
        let is_in_sight = workspace == Workspace::Song || stop.landmark.is_in_toolbar();
        let rect = stop.landmark.rect(ctx).filter(|_| is_in_sight);

        if let Some(rect) = rect {
            let outline = if stop.landmark.is_in_toolbar() { rect.expand(4.0) } else { rect };
            let painter = ctx.layer_painter(LayerId::new(Order::Middle, Id::unique("tour outline")));
            painter.rect(outline, 5.0, colors.accent.gamma_multiply(0.06), (3.0, colors.accent), StrokeKind::Inside);
        }

        // The card keeps its place, so that its buttons stay under the pointer.
        let place = ctx.content_rect().center_bottom() - vec2(0.0, CARD_RISE);

        let frame = Frame::popup(&ctx.global_style()).inner_margin(12).stroke((1.5, colors.accent));
        let area = Area::new(Id::unique("tour")).pivot(Align2::CENTER_BOTTOM).fixed_pos(place);
        area.show(ctx, |ui| frame.show(ui, |ui| self.card(ui, stop)).inner).inner
    }

    fn card(&mut self, ui: &mut Ui, stop: &TourStop) -> bool {
        ui.set_width(CARD_WIDTH);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(stop.title);
        ui.label(stop.text);

        let mut is_ended = false;
        ui.horizontal(|ui| {
            ui.weak(format!("{} of {}", self.stop + 1, STOPS.len()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_last = self.stop + 1 == STOPS.len();
                if ui.add(widgets::primary_button(ui, if is_last { "Done" } else { "Next" })).clicked() {
                    self.stop += 1;
                }
                if ui.add_enabled(self.stop > 0, Button::new("Back")).clicked() {
                    self.stop -= 1;
                }
                is_ended = ui.button("End the tour").clicked();
            });
        });
        !is_ended && self.stop < STOPS.len()
    }
}
