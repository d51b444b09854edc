//! The presets that stand in for General MIDI's programs and drums.

use keyon_project::MidiPatch;

/// The name of the preset that plays a patch.
pub fn preset(patch: MidiPatch) -> &'static str {
    match patch {
        MidiPatch::Program(program) => program_preset(program),
        MidiPatch::Drum(key) => drum_preset(key),
    }
}

/// Programs count from 1, as General MIDI lists them.
fn program_preset(program: usize) -> &'static str {
    match program {
        ..=4 => "keys-piano",
        5..=6 => "keys-electric",
        7..=8 => "keys-clav",
        9..=11 => "keys-bell",
        12..=14 => "keys-marimba",
        15..=16 => "keys-bell",
        17..=21 => "keys-organ",
        22..=24 => "lead-reed",
        25..=29 => "pulse-pluck",
        30..=32 => "lead-saw",
        33 => "bass-upright",
        34..=36 => "bass-round",
        37..=38 => "bass-slap",
        39 => "bass-acid",
        40 => "bass-pulse",
        41..=45 => "lead-dawn",
        46..=47 => "keys-harp",
        48 => "bass-sub",
        49..=52 => "pad-strings",
        53..=55 => "pad-choir",
        56..=64 => "lead-brass",
        65..=72 => "lead-reed",
        73..=78 => "lead-flute",
        79..=80 => "lead-whistle",
        81 => "lead-square",
        82 => "lead-saw",
        83..=88 => "pulse-25",
        89..=91 => "pad-warm",
        92 => "pad-choir",
        93..=95 => "pad-glass",
        96..=104 => "pad-sweep",
        105..=109 => "pulse-pluck",
        110..=112 => "lead-reed",
        113..=119 => "keys-marimba",
        120.. => "pad-wind",
    }
}

fn drum_preset(key: usize) -> &'static str {
    match key {
        35 | 36 => "drum-kick",
        38 | 40 => "drum-snare",
        39 => "drum-clap",
        42 | 44 => "drum-hat-closed",
        46 => "drum-hat-open",
        41 | 43 | 64 | 66 => "drum-tom-low",
        45 | 47 | 61 | 63 => "drum-tom-mid",
        48 | 50 | 60 | 62 | 65 => "drum-tom-high",
        49 | 52 | 55 | 57 => "drum-crash",
        51 | 53 | 59 | 80 | 81 => "drum-ride",
        56 | 67 | 68 => "drum-cowbell",
        54 | 69 | 70 | 73 | 74 | 82 => "drum-shaker",
        _ => "drum-rim",
    }
}
