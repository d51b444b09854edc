//! The choice of an algorithm, each as a small diagram.

use eframe::egui::{Color32, Painter, Pos2, Rect, Ui, Vec2, lerp, pos2, vec2};
use keyon_bank::{Algorithm, OPERATORS};

use crate::ui::panels::instrument::layout::share_of_row;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const IN_A_ROW: usize = 4;
const HEIGHT: f32 = 31.0;
const GAP: f32 = 2.0;
const BOX_SIZE: f32 = 4.0;

/// Where each operator lies in each diagram, from the top left. Sound flows down, to the carriers.
const PLACES: [[[f32; 2]; OPERATORS]; 8] = [
    [[0.5, 0.0], [0.5, 0.33], [0.5, 0.67], [0.5, 1.0]],
    [[0.2, 0.0], [0.8, 0.0], [0.5, 0.5], [0.5, 1.0]],
    [[0.2, 0.5], [0.8, 0.0], [0.8, 0.5], [0.5, 1.0]],
    [[0.2, 0.0], [0.2, 0.5], [0.8, 0.5], [0.5, 1.0]],
    [[0.2, 0.4], [0.2, 1.0], [0.8, 0.4], [0.8, 1.0]],
    [[0.5, 0.3], [0.05, 1.0], [0.5, 1.0], [0.95, 1.0]],
    [[0.05, 0.4], [0.05, 1.0], [0.5, 1.0], [0.95, 1.0]],
    [[0.0, 1.0], [0.33, 1.0], [0.67, 1.0], [1.0, 1.0]],
];

pub fn show(ui: &mut Ui, chosen: &mut Algorithm) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let size = vec2(share_of_row(ui, IN_A_ROW).min(2.0 * HEIGHT), HEIGHT);
    let algorithms: Vec<Algorithm> = Algorithm::all().collect();

    for row in algorithms.chunks(IN_A_ROW) {
        ui.horizontal(|ui| {
            for &algorithm in row {
                let name = format!("Algorithm {}", algorithm.number());
                let paint = |painter: &Painter, rect, ink| diagram(painter, rect, algorithm, ink);
                if widgets::picture_button(ui, &name, size, algorithm == *chosen, paint).clicked() {
                    *chosen = algorithm;
                }
            }
        });
    }
}

fn diagram(painter: &Painter, rect: Rect, algorithm: Algorithm, ink: Color32) {
    let rect = rect.shrink(BOX_SIZE / 4.0);
    let centres: [Pos2; OPERATORS] =
        PLACES[usize::from(algorithm.number())].map(|[x, y]| pos2(lerp(rect.x_range(), x), lerp(rect.y_range(), y)));

    for (index, &centre) in centres.iter().enumerate() {
        for &target in algorithm.targets(index) {
            painter.line_segment([centre, centres[target]], (1.0, ink));
        }
        let fill = if algorithm.is_carrier(index) { Colors::of(painter.ctx()).accent } else { ink };
        painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(BOX_SIZE)), 0.5, fill);
    }
}
