//! Gives egui's own controls the editor's spacing and fonts, and a theme's colours.

use eframe::egui::style::WidgetVisuals;
use eframe::egui::{Color32, CornerRadius, FontId, Stroke, Style, TextStyle, Visuals, vec2};

use super::colors::Colors;

pub fn restyle(style: &mut Style, colors: &Colors) {
    style.visuals = visuals(colors);
    style.interaction.selectable_labels = false;

    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(6.0, 2.0);
    style.spacing.interact_size = vec2(24.0, 19.0);

    style.drag_value_text_style = TextStyle::Monospace;
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
}

fn visuals(colors: &Colors) -> Visuals {
    let is_dark = colors.ground.intensity() < 0.5;
    let mut visuals = if is_dark { Visuals::dark() } else { Visuals::light() };

    visuals.panel_fill = colors.panel;
    visuals.window_fill = colors.panel;
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    visuals.extreme_bg_color = colors.inset;
    visuals.faint_bg_color = colors.beat;

    visuals.weak_text_color = Some(colors.dim);
    visuals.error_fg_color = colors.error;
    visuals.selection.bg_fill = colors.selection;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke.color = colors.accent;

    let restyle_widget = |widget: &mut WidgetVisuals, fill: Color32, edge: Color32| {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke.color = colors.text;
        widget.corner_radius = CornerRadius::same(3);
        widget.expansion = 0.0;
    };
    restyle_widget(&mut visuals.widgets.noninteractive, colors.panel, colors.line);
    restyle_widget(&mut visuals.widgets.inactive, colors.control, Color32::TRANSPARENT);
    restyle_widget(&mut visuals.widgets.hovered, colors.control, colors.dim);
    restyle_widget(&mut visuals.widgets.active, colors.selection, colors.accent);
    restyle_widget(&mut visuals.widgets.open, colors.selection, colors.line);
    visuals
}
