//! The presets that stand in for General MIDI's programs and drums.

use keyon_project::MidiPatch;

/// Each from its program, counted from 1, up to the next.
#[rustfmt::skip]
const PROGRAMS: [(usize, &str); 35] = [
    (1, "keys-piano"), (5, "keys-electric"), (7, "keys-clav"), (9, "keys-bell"), (12, "keys-marimba"), (15, "keys-bell"),
    (17, "keys-organ"), (22, "lead-reed"), (25, "pulse-pluck"), (30, "lead-saw"), (33, "bass-upright"), (34, "bass-round"),
    (37, "bass-slap"), (39, "bass-acid"), (40, "bass-pulse"), (41, "lead-dawn"), (46, "keys-harp"), (48, "bass-sub"),
    (49, "pad-strings"), (53, "pad-choir"), (56, "lead-brass"), (65, "lead-reed"), (73, "lead-flute"), (79, "lead-whistle"),
    (81, "lead-square"), (82, "lead-saw"), (83, "pulse-25"), (89, "pad-warm"), (92, "pad-choir"), (93, "pad-glass"),
    (96, "pad-sweep"), (105, "pulse-pluck"), (110, "lead-reed"), (113, "keys-marimba"), (120, "pad-wind"),
];

/// Each with its keys, and the lane that it shares with the drums that it would stop.
#[rustfmt::skip]
const DRUMS: [(&str, &[usize], &str); 13] = [
    ("drum-kick", &[35, 36], "kick"),
    ("drum-snare", &[38, 40], "snare"),
    ("drum-clap", &[39], "snare"),
    ("drum-hat-closed", &[42, 44], "hats"),
    ("drum-hat-open", &[46], "hats"),
    ("drum-tom-low", &[41, 43, 64, 66], "toms"),
    ("drum-tom-mid", &[45, 47, 61, 63], "toms"),
    ("drum-tom-high", &[48, 50, 60, 62, 65], "toms"),
    ("drum-crash", &[49, 52, 55, 57], "cymbals"),
    ("drum-ride", &[51, 53, 59, 80, 81], "cymbals"),
    ("drum-cowbell", &[56, 67, 68], "percussion"),
    ("drum-shaker", &[54, 69, 70, 73, 74, 82], "percussion"),
    ("drum-rim", &[], "percussion"),
];

fn drum(key: usize) -> (&'static str, &'static [usize], &'static str) {
    DRUMS.into_iter().find(|drum| drum.1.contains(&key)).unwrap_or(DRUMS[DRUMS.len() - 1])
}

pub fn preset(voice: MidiPatch) -> &'static str {
    match voice {
        MidiPatch::Program(program) => PROGRAMS[PROGRAMS.partition_point(|from| from.0 <= program).saturating_sub(1)].1,
        MidiPatch::Drum(key) => drum(key).0,
    }
}

pub fn drum_lane(key: usize) -> &'static str {
    drum(key).2
}
