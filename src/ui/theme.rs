//! Colours from TOML, and the look that is built on them.

use std::path::Path;

use eframe::egui::{Color32, Context, CornerRadius, FontId, Id, Stroke, TextStyle, Visuals, vec2};
use keyon_session::error::FileError;
use keyon_session::platform::storage::Storage;
use keyon_session::storage::{parse_toml, read_toml};
use serde::{Deserialize, Deserializer};

use keyon_project::{Name, Pattern, PatternColor};

pub const BUILT_IN: [(&str, &str); 4] = [
    ("dark", include_str!("../../themes/dark.toml")),
    ("light", include_str!("../../themes/light.toml")),
    ("high-contrast", include_str!("../../themes/high-contrast.toml")),
    ("retro", include_str!("../../themes/retro.toml")),
];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub colors: Colors,
}

macro_rules! color_table {
    ($table:ident { $($color:ident)+ } $($inner:ident: $inner_table:ident)?) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $table {
            $(#[serde(deserialize_with = "hex_color")] pub $color: Color32,)+
            $($inner: $inner_table,)?
        }
    };
}

color_table!(PatternColors { red orange yellow green teal blue purple pink });
color_table!(Colors {
    ground panel inset control line beat bar cursor_row edit_row play_row selection
    text dim accent error note instrument volume effect
} patterns: PatternColors);

fn hex_color<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    let text = String::deserialize(deserializer)?;
    Color32::from_hex(&text)
        .map_err(|_| serde::de::Error::custom(format!("`{text}` is not a colour; write it like #1a1d27")))
}

impl Colors {
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn named(&self, color: PatternColor) -> Color32 {
        let PatternColors { red, orange, yellow, green, teal, blue, purple, pink } = self.patterns;
        [red, orange, yellow, green, teal, blue, purple, pink][color as usize]
    }

    /// A pattern with no colour of its own gets one from its name, so that repeats can be seen.
    pub fn pattern(&self, name: &Name, pattern: &Pattern) -> Color32 {
        let number: usize = name.as_str().bytes().map(usize::from).sum();
        self.named(pattern.color.unwrap_or(PatternColor::ALL[(3 * number + 1) % PatternColor::ALL.len()]))
    }

    pub fn channel(&self, channel: usize) -> Color32 {
        self.named(PatternColor::ALL[(3 * channel + 2) % PatternColor::ALL.len()])
    }

    /// A ground in this hue that text can be read on.
    pub fn tinted(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, 0.3)
    }

    /// `level` is from 0 to 1.
    pub fn volume_at(&self, level: f32) -> Color32 {
        self.dim.lerp_to_gamma(self.volume, level)
    }
}

impl Theme {
    /// `choice` is a built-in theme's name or a file's path.
    pub fn load(choice: &str, storage: &dyn Storage) -> Result<Self, FileError> {
        let path = Path::new(choice);
        match BUILT_IN.iter().find(|(name, _)| *name == choice) {
            Some((_, text)) => parse_toml(path, text),
            None => read_toml(storage, path),
        }
    }

    pub fn apply(&self, ctx: &Context) {
        let colors = self.colors;
        ctx.data_mut(|data| data.insert_temp(Id::NULL, colors));
        ctx.all_styles_mut(|style| {
            style.visuals = visuals(&colors);
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(6.0, 2.0);
            style.spacing.interact_size = vec2(24.0, 19.0);
            style.interaction.selectable_labels = false;
            style.drag_value_text_style = TextStyle::Monospace;
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
        });
    }
}

fn visuals(colors: &Colors) -> Visuals {
    let mut visuals = if colors.ground.intensity() < 0.5 { Visuals::dark() } else { Visuals::light() };
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.panel);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colors.inset, colors.beat);
    (visuals.weak_text_color, visuals.error_fg_color) = (Some(colors.dim), colors.error);
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    visuals.selection.bg_fill = colors.selection;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke.color = colors.accent;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, colors.panel, colors.line),
        (&mut widgets.inactive, colors.control, Color32::TRANSPARENT),
        (&mut widgets.hovered, colors.control, colors.dim),
        (&mut widgets.active, colors.selection, colors.accent),
        (&mut widgets.open, colors.selection, colors.line),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) = (colors.text, CornerRadius::same(3), 0.0);
    }
    visuals
}

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;

    use super::*;
    use keyon_session::platform::Platform;

    /// As WCAG 2 defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn every_text_colour_has_a_contrast_of_4_5_on_every_ground() {
        assert!((contrast(Color32::from_gray(0x76), Color32::WHITE) - 4.54).abs() < 0.01);
        for (name, _) in BUILT_IN {
            let c = Theme::load(name, Platform::in_memory().storage.as_ref()).unwrap().colors;
            let grounds = [
                c.ground,
                c.panel,
                c.inset,
                c.control,
                c.beat,
                c.bar,
                c.cursor_row,
                c.edit_row,
                c.play_row,
                c.selection,
            ];
            let inks = [c.text, c.dim, c.accent, c.error, c.note, c.instrument, c.volume, c.effect, c.volume_at(0.5)];
            let pairs = inks.into_iter().flat_map(|ink| grounds.map(|ground| (ink, ground)));
            let on_patterns = PatternColor::ALL.map(|color| (c.text, c.tinted(c.named(color))));
            let ratios = pairs.chain(on_patterns).map(|(ink, ground)| (contrast(ink, ground), ink, ground));
            let (lowest, ink, ground) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            println!("{name}: {lowest:.2}");
            assert!(lowest >= 4.5, "{name}: {ink:?} on {ground:?} is {lowest}");
        }
    }

    #[test]
    fn a_users_file_loads_as_saved_on_windows_and_a_bad_colour_gets_its_line() {
        let storage = Platform::in_memory().storage;
        let load = |text: String| {
            storage.write(Path::new("mine.toml"), text.as_bytes()).unwrap();
            Theme::load("mine.toml", storage.as_ref())
        };
        assert_eq!(
            load(format!("\u{FEFF}{}", BUILT_IN[3].1.replace('\n', "\r\n"))).unwrap(),
            Theme::load("retro", storage.as_ref()).unwrap()
        );
        let message = load(BUILT_IN[3].1.replace("#0d1a10", "green")).unwrap_err().to_string();
        assert!(message.contains("mine.toml:4: `green` is not a colour"), "{message}");
    }
}
