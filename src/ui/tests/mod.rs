//! The real editor, driven by keys and pointer with no window or device.

mod arranging;
mod chip_voices;
mod chooser;
mod commands;
mod console;
mod designing;
mod exporting;
mod files;
mod first_minutes;
mod hands;
mod hidden;
mod layout;
mod manual;
mod panels;
mod panels_alone;
mod playing;
mod plots;
mod properties;
mod recovery;
mod rig;
mod roll;
mod settings;
mod sounds;
mod stage;
mod watching;

use rig::Rig;

/// The project that most tests start from: two songs, of which `main` has two channels and three positions.
const SONG: &str = r#"format = 1

[instruments.lead]
wave = "sine"

[instruments.bass]
wave = "triangle"

[songs.main]
rows_per_beat = 2
beats_per_bar = 2
rows = 8
loop = 1

[[songs.main.channels]]
name = "one"
order = ["a", "b", "a"]
patterns.a = """
0 C-4 lead 20
2 E-4
4 G-4 . 60 437
"""
patterns.b = """
0 D-4 bass
7 . . . B02
"""
patterns.spare = ""

[[songs.main.channels]]
name = "two"
order = ["x", ".", "x"]
patterns.x = """
0 C-3 bass
"""

[songs.other]

[[songs.other.channels]]
name = "solo"
order = ["."]
"#;
