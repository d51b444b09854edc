//! Tests that the built-in themes can be read, and that a user's own file loads.

use eframe::egui::{Color32, Rgba};
use keyon_project::PatternColor;
use keyon_session::platform::Platform;

use super::*;

/// The contrast that WCAG 2 asks of text at level AA.
const LEAST_CONTRAST: f32 = 4.5;

/// The contrast ratio of two colours, as WCAG 2 defines it.
fn contrast(first: Color32, second: Color32) -> f32 {
    let first = luminance(first) + 0.05;
    let second = luminance(second) + 0.05;
    first.max(second) / first.min(second)
}

fn luminance(color: Color32) -> f32 {
    let linear = Rgba::from(color);
    0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
}

fn grounds(colors: &Colors) -> [Color32; 10] {
    let Colors { ground, panel, inset, control, beat, bar, cursor_row, edit_row, play_row, selection, .. } = *colors;
    [ground, panel, inset, control, beat, bar, cursor_row, edit_row, play_row, selection]
}

fn inks(colors: &Colors) -> [Color32; 9] {
    let Colors { text, dim, accent, error, note, instrument, volume, effect, .. } = *colors;
    [text, dim, accent, error, note, instrument, volume, effect, colors.volume_at(0.5)]
}

fn assert_readable(theme_id: &str, ink: Color32, ground: Color32) {
    let ratio = contrast(ink, ground);
    assert!(ratio >= LEAST_CONTRAST, "{theme_id}: {ink:?} on {ground:?} is {ratio}");
}

fn load_built_in(id: &str) -> Theme {
    Theme::load(id, Platform::in_memory().storage.as_ref()).unwrap()
}

fn load_as_users_file(text: &str) -> Result<Theme, FileError> {
    let storage = Platform::in_memory().storage;
    storage.write(Path::new("mine.toml"), text.as_bytes()).unwrap();
    Theme::load("mine.toml", storage.as_ref())
}

fn retro_text() -> &'static str {
    BuiltInTheme::with_id("retro").unwrap().text
}

#[test]
fn every_text_colour_has_a_contrast_of_4_5_on_every_ground() {
    let known_ratio = contrast(Color32::from_gray(0x76), Color32::WHITE);
    assert!((known_ratio - 4.54).abs() < 0.01);

    for BuiltInTheme { id, .. } in BuiltInTheme::ALL {
        let colors = load_built_in(id).colors;
        for ink in inks(&colors) {
            for ground in grounds(&colors) {
                assert_readable(id, ink, ground);
            }
        }
        for index in 0..PatternColor::ALL.len() {
            for ground in grounds(&colors) {
                assert_readable(id, colors.instrument_at(index), ground);
            }
        }

        for pattern_color in PatternColor::ALL {
            assert_readable(id, colors.text, colors.tinted(colors.named(pattern_color)));
        }
    }
}

#[test]
fn a_users_file_loads_as_saved_on_windows() {
    let windows_text = format!("\u{FEFF}{}", retro_text().replace('\n', "\r\n"));
    assert_eq!(load_as_users_file(&windows_text).unwrap(), load_built_in("retro"));
}

#[test]
fn a_bad_colour_gets_its_line() {
    let text = retro_text().replace("#0d1a10", "green");
    let message = load_as_users_file(&text).unwrap_err().to_string();
    assert!(message.contains("mine.toml:4: `green` is not a colour"), "{message}");
}
