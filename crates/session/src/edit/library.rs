//! The projects that are built into the program.

pub use keyon_project::presets::{PRESETS, built_in};

const BLANK: &str = r#"
format = 1

[instruments.pulse]
wave = "square"
gain = 2
envelope = { attack = 0.002, decay = 0.15, sustain = 0.6, release = 0.08 }
"#;

pub const DEMO: &str = include_str!("../../../../songs/first-light.keyon");
pub const FROG: &str = include_str!("../../../../songs/frog.keyon");
pub const SKYWARD: &str = include_str!("../../../../songs/skyward.keyon");
pub const IRON_RUN: &str = include_str!("../../../../songs/iron-run.keyon");
pub const LANTERN_TOWN: &str = include_str!("../../../../songs/lantern-town.keyon");
pub const STAR_COURIER: &str = include_str!("../../../../songs/star-courier.keyon");
pub const INVADERS: &str = include_str!("../../../../songs/invaders.keyon");
pub const ARCADE_PACK: &str = include_str!("../../../../songs/arcade-pack.keyon");

/// The instruments of the VGS template.
pub static CONSOLE_PRESETS: std::sync::LazyLock<keyon_project::Project> =
    std::sync::LazyLock::new(|| built_in(CONSOLE));
const CONSOLE: &str = include_str!("../../../../templates/vgs.keyon");

/// Each with its name and what it holds.
pub const TEMPLATES: [(&str, &str, &str); 5] = [
    ("Blank", "Four empty channels and one instrument", BLANK),
    (
        "Pulse band",
        "Two pulses, a 4-bit triangle bass and noise drums",
        include_str!("../../../../templates/pulse.keyon"),
    ),
    (
        "Wavetable",
        "Drawn waves through filters, echo and reverb",
        include_str!("../../../../templates/wavetable.keyon"),
    ),
    ("Shuffle", "A swung beat and a walking bass", include_str!("../../../../templates/shuffle.keyon")),
    ("VGS console", "Six channels, with only what VGS can play", CONSOLE),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::Editor;
    use keyon_project::Project;
    use keyon_tools::testing::{peak, render_project};

    #[test]
    fn the_demo_and_the_templates_loop_and_play_without_clipping() {
        for text in [DEMO, FROG].into_iter().chain(TEMPLATES[1..].iter().map(|template| template.2)) {
            let project = built_in(text);
            assert!(project.songs[0].loop_position.is_some());
            let level = peak(render_project(&project, 22_050, 60.0).as_flattened());
            assert!((0.1..1.0).contains(&level), "{} peaks at {level}", project.title);
        }
        assert_eq!(built_in(BLANK).instruments.len(), 1);
    }

    #[test]
    fn the_pieces_loop_for_a_minute_and_never_clip() {
        for project in [SKYWARD, IRON_RUN, LANTERN_TOWN, STAR_COURIER].map(built_in) {
            let bank = keyon_tools::testing::bank(&project);
            let score = keyon_engine::authoring::Score::of(&bank, 0);
            let level = peak(render_project(&project, 22_050, score.seconds + 5.0).as_flattened());
            assert!(score.loop_seconds >= Some(60.0) && (0.4..0.9).contains(&level), "{}: {level}", project.title);
        }
    }

    #[test]
    fn every_preset_sounds_and_ends_in_another_project() {
        assert!(PRESETS.instruments.len() >= 32);
        for name in PRESETS.instruments.keys() {
            let mut editor = Editor::new(Project::default());
            editor.import_instruments(&PRESETS, [name]);
            editor.enter_note("C-4".parse().unwrap(), None);
            editor.go_to_row(8);
            editor.enter_note("off".parse().unwrap(), None);
            let frames = render_project(editor.project(), 22_050, 6.0);
            let level = peak(frames.as_flattened());
            assert!((0.02..0.4).contains(&level), "{name} peaks at {level}");
            assert_eq!(peak(frames[5 * 22_050..].as_flattened()), 0.0, "{name} never ends");
        }
    }
}
