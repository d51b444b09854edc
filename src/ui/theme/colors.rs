//! The colours of a theme, each named for what it is used for.

use eframe::egui::{Color32, Context, Id};
use keyon_project::{Name, Pattern, PatternColor};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// Neighbours are this far apart in [`PatternColor::ALL`], so that their hues differ well and all eight get used.
const HUE_STRIDE: usize = 3;

/// The `[colors]` table of a theme's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    /// The ground of the pattern grid, and the text on an accent.
    #[serde(deserialize_with = "hex_color")]
    pub ground: Color32,
    /// The ground of panels and dialogs.
    #[serde(deserialize_with = "hex_color")]
    pub panel: Color32,
    /// The ground of charts, meters and text fields.
    #[serde(deserialize_with = "hex_color")]
    pub inset: Color32,
    /// The ground of buttons and knobs.
    #[serde(deserialize_with = "hex_color")]
    pub control: Color32,
    /// Borders, tracks and grid lines.
    #[serde(deserialize_with = "hex_color")]
    pub line: Color32,
    /// The ground of a row on a beat.
    #[serde(deserialize_with = "hex_color")]
    pub beat: Color32,
    /// The ground of a row that starts a bar.
    #[serde(deserialize_with = "hex_color")]
    pub bar: Color32,
    /// The ground of the cursor's row.
    #[serde(deserialize_with = "hex_color")]
    pub cursor_row: Color32,
    /// The ground of the cursor's row while editing is on.
    #[serde(deserialize_with = "hex_color")]
    pub edit_row: Color32,
    /// The ground of the row that is playing.
    #[serde(deserialize_with = "hex_color")]
    pub play_row: Color32,
    /// The ground of what is selected or hovered.
    #[serde(deserialize_with = "hex_color")]
    pub selection: Color32,
    /// Ordinary text.
    #[serde(deserialize_with = "hex_color")]
    pub text: Color32,
    /// Text that matters less.
    #[serde(deserialize_with = "hex_color")]
    pub dim: Color32,
    /// What is active or has the focus.
    #[serde(deserialize_with = "hex_color")]
    pub accent: Color32,
    /// Problems and clipping.
    #[serde(deserialize_with = "hex_color")]
    pub error: Color32,
    /// A cell's note.
    #[serde(deserialize_with = "hex_color")]
    pub note: Color32,
    /// A cell's instrument.
    #[serde(deserialize_with = "hex_color")]
    pub instrument: Color32,
    /// A cell's volume.
    #[serde(deserialize_with = "hex_color")]
    pub volume: Color32,
    /// A cell's effects.
    #[serde(deserialize_with = "hex_color")]
    pub effect: Color32,
    patterns: PatternColors,
}

/// The theme's shade of each [`PatternColor`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct PatternColors {
    #[serde(deserialize_with = "hex_color")]
    red: Color32,
    #[serde(deserialize_with = "hex_color")]
    orange: Color32,
    #[serde(deserialize_with = "hex_color")]
    yellow: Color32,
    #[serde(deserialize_with = "hex_color")]
    green: Color32,
    #[serde(deserialize_with = "hex_color")]
    teal: Color32,
    #[serde(deserialize_with = "hex_color")]
    blue: Color32,
    #[serde(deserialize_with = "hex_color")]
    purple: Color32,
    #[serde(deserialize_with = "hex_color")]
    pink: Color32,
}

impl Colors {
    /// The colours of the theme that was applied last.
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Keeps the colours where [`Colors::of`] finds them.
    pub(super) fn store(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    /// The theme's shade of a colour that a project names.
    pub fn named(&self, color: PatternColor) -> Color32 {
        match color {
            PatternColor::Red => self.patterns.red,
            PatternColor::Orange => self.patterns.orange,
            PatternColor::Yellow => self.patterns.yellow,
            PatternColor::Green => self.patterns.green,
            PatternColor::Teal => self.patterns.teal,
            PatternColor::Blue => self.patterns.blue,
            PatternColor::Purple => self.patterns.purple,
            PatternColor::Pink => self.patterns.pink,
        }
    }

    /// A pattern's colour. One with none of its own gets one from its name, so that repeats can be seen.
    pub fn pattern(&self, name: &Name, pattern: &Pattern) -> Color32 {
        if let Some(color) = pattern.color {
            return self.named(color);
        }
        let byte_sum: usize = name.as_str().bytes().map(usize::from).sum();
        self.hue(HUE_STRIDE * byte_sum + 1)
    }

    /// The colour of the channel with this index.
    pub fn channel(&self, channel: usize) -> Color32 {
        self.hue(HUE_STRIDE * channel + 2)
    }

    /// The colour of the instrument with this index. It is near enough to that of text to be read.
    pub fn instrument_at(&self, index: usize) -> Color32 {
        self.channel(index).lerp_to_gamma(self.note, 0.5)
    }

    /// The colours of a piano's white keys and of its black ones.
    pub fn piano_keys(&self) -> (Color32, Color32) {
        let is_dark = self.ground.intensity() < 0.5;
        if is_dark { (self.text.lerp_to_gamma(self.panel, 0.12), self.inset) } else { (self.inset, self.text) }
    }

    /// A ground in the hue of `color` that text can be read on.
    pub fn tinted(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, 0.3)
    }

    /// The colour of a volume, which brightens as `level` goes from 0 to 1.
    pub fn volume_at(&self, level: f32) -> Color32 {
        self.dim.lerp_to_gamma(self.volume, level)
    }

    /// The pattern colour at `index`, counting round and round.
    fn hue(&self, index: usize) -> Color32 {
        self.named(PatternColor::ALL[index % PatternColor::ALL.len()])
    }
}

fn hex_color<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    let text = String::deserialize(deserializer)?;
    Color32::from_hex(&text).map_err(|_| D::Error::custom(format!("`{text}` is not a colour; write it like #1a1d27")))
}
