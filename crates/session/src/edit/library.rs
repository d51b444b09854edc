//! The projects that are built into the program: examples, templates and presets.

use std::sync::LazyLock;

use keyon_project::Project;
use keyon_project::presets::built_in;

// The texts of the example projects.
pub const DEMO: &str = include_str!("../../../../songs/first-light.keyon");
pub const FROG: &str = include_str!("../../../../songs/frog.keyon");
pub const SKYWARD: &str = include_str!("../../../../songs/skyward.keyon");
pub const IRON_RUN: &str = include_str!("../../../../songs/iron-run.keyon");
pub const LANTERN_TOWN: &str = include_str!("../../../../songs/lantern-town.keyon");
pub const HARBOUR_LIGHTS: &str = include_str!("../../../../songs/harbour-lights.keyon");
pub const STAR_COURIER: &str = include_str!("../../../../songs/star-courier.keyon");
pub const NEON_CAUSEWAY: &str = include_str!("../../../../songs/neon-causeway.keyon");
pub const RASTER_MOON: &str = include_str!("../../../../songs/raster-moon.keyon");
pub const INVADERS: &str = include_str!("../../../../songs/invaders.keyon");
pub const ARCADE_PACK: &str = include_str!("../../../../songs/arcade-pack.keyon");

/// The text of the example whose file is `songs/NAME.keyon`.
pub fn example(name: &str) -> Option<&'static str> {
    Some(match name {
        "first-light" => DEMO,
        "frog" => FROG,
        "skyward" => SKYWARD,
        "iron-run" => IRON_RUN,
        "lantern-town" => LANTERN_TOWN,
        "harbour-lights" => HARBOUR_LIGHTS,
        "star-courier" => STAR_COURIER,
        "neon-causeway" => NEON_CAUSEWAY,
        "raster-moon" => RASTER_MOON,
        "invaders" => INVADERS,
        "arcade-pack" => ARCADE_PACK,
        _ => return None,
    })
}

const BLANK: &str = r#"
format = 1

[instruments.pulse]
wave = "square"
gain = 2
envelope = { attack = 0.002, decay = 0.15, sustain = 0.6, release = 0.08 }
"#;
const CONSOLE: &str = include_str!("../../../../templates/vgs.keyon");

/// The project whose instruments are offered as presets in a VGS song.
pub static CONSOLE_PRESETS: LazyLock<Project> = LazyLock::new(|| built_in(CONSOLE));

/// A starting point for a new project.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub name: &'static str,
    /// One line on what the template holds.
    pub summary: &'static str,
    /// The text of the template's project file.
    pub text: &'static str,
}

impl Template {
    pub const ALL: [Self; 6] = [
        Self {
            name: "Band",
            summary: "Start here: an empty loop for four players",
            text: include_str!("../../../../templates/band.keyon"),
        },
        Self { name: "Blank", summary: "Four empty channels and one instrument", text: BLANK },
        Self {
            name: "Pulse band",
            summary: "Two pulses, a 4-bit triangle bass and noise drums",
            text: include_str!("../../../../templates/pulse.keyon"),
        },
        Self {
            name: "Wavetable",
            summary: "Drawn waves through filters, echo and reverb",
            text: include_str!("../../../../templates/wavetable.keyon"),
        },
        Self {
            name: "Shuffle",
            summary: "A swung beat and a walking bass",
            text: include_str!("../../../../templates/shuffle.keyon"),
        },
        Self { name: "VGS console", summary: "Six channels, with only what VGS can play", text: CONSOLE },
    ];
}

#[cfg(test)]
mod tests {
    use keyon_engine::authoring::Score;
    use keyon_project::presets::PRESETS;
    use keyon_project::{Key, Note};
    use keyon_tools::testing::{bank, peak, render_project};

    use super::*;
    use crate::edit::editor::Editor;

    const RATE_HZ: u32 = 22_050;

    #[test]
    fn the_demo_and_the_templates_loop_and_play_without_clipping() {
        let templates_with_songs = Template::ALL[2..].iter().map(|template| template.text);
        for text in [DEMO, FROG].into_iter().chain(templates_with_songs) {
            let project = built_in(text);
            assert!(project.songs[0].loop_position.is_some());

            let level = peak(render_project(&project, RATE_HZ, 60.0).as_flattened());
            assert!((0.1..1.0).contains(&level), "{} peaks at {level}", project.title);
        }
        assert_eq!(built_in(BLANK).instruments.len(), 1);
    }

    #[test]
    fn each_file_in_songs_is_an_example_by_its_name() {
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../songs")).unwrap() {
            let path = entry.unwrap().path();
            let text = example(path.file_stem().unwrap().to_str().unwrap());
            assert_eq!(text, Some(std::fs::read_to_string(&path).unwrap().as_str()));
        }
    }

    #[test]
    fn the_pieces_loop_for_a_minute_and_never_clip() {
        for project in
            [SKYWARD, IRON_RUN, LANTERN_TOWN, HARBOUR_LIGHTS, STAR_COURIER, NEON_CAUSEWAY, RASTER_MOON].map(built_in)
        {
            let bank = bank(&project);
            let score = Score::of(&bank, 0);
            assert!(score.loop_seconds >= Some(60.0), "{} is too short", project.title);

            let level = peak(render_project(&project, RATE_HZ, score.seconds + 5.0).as_flattened());
            assert!((0.4..0.9).contains(&level), "{} peaks at {level}", project.title);
        }
    }

    #[test]
    fn every_preset_sounds_and_ends_in_another_project() {
        assert!(PRESETS.instruments.len() >= 32);
        for name in PRESETS.instruments.keys() {
            let mut editor = Editor::new(Project::default());
            editor.import_instruments(&PRESETS, [name]);
            let first_drum = editor.current_kit().and_then(|kit| kit.keys().next());
            editor.enter_note(Note::On(first_drum.unwrap_or(Key::MIDDLE_C)), None);
            editor.go_to_row(keyon_project::Row(8));
            editor.enter_note("off".parse().unwrap(), None);

            let frames = render_project(editor.project(), RATE_HZ, 6.0);
            let level = peak(frames.as_flattened());
            assert!((0.02..0.4).contains(&level), "{name} peaks at {level}");

            let last_second = &frames[5 * RATE_HZ as usize..];
            assert_eq!(peak(last_second.as_flattened()), 0.0, "{name} never ends");
        }
    }
}
