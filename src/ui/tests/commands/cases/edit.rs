//! The cases for the commands of the Edit menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case { command: Undo, keys: "Alt+Up $", changes: "file: song; one/a: 0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437" },
    Case {
        command: Redo,
        keys: "Alt+Up Ctrl+Z $",
        changes: "file: *song; one/a: 0 C#4 lead 20, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: Cut,
        keys: "$",
        changes: "clipboard: Keyon rows from field 0, C-4 lead 20; file: *song; one/a: 2 E-4, 4 G-4 . 60 437",
    },
    Case { command: Copy, keys: "Shift+Down Shift+Down $", changes: "clipboard: Keyon rows from field 0, C-4, ., E-4" },
    Case {
        command: Paste,
        keys: "Ctrl+C Down Down $",
        changes: "file: *song; one/a: 0 C-4 lead 20, 2 C-4 lead 20, 4 G-4 . 60 437",
    },
    Case {
        command: MixPaste,
        keys: "Ctrl+C Down Down $",
        changes: "file: *song; one/a: 0 C-4 lead 20, 2 E-4 lead 20, 4 G-4 . 60 437",
    },
    Case { command: Clear, keys: "$", changes: "cursor: 0 one 1 Note 0; file: *song; one/a: 2 E-4, 4 G-4 . 60 437" },
    Case { command: SelectMore, keys: "$ $ $", changes: "selection: rows 0..8 of [(0, 0..4), (1, 0..4)]" },
    Case { command: InsertRows, keys: "Down $", changes: "file: *song; one/a: 0 C-4 lead 20, 3 E-4, 5 G-4 . 60 437" },
    Case {
        command: PullRows,
        keys: "Down Down $",
        changes: "cursor: 0 one 1 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 E-4, 3 G-4 . 60 437",
    },
    Case { command: SemitoneUp, keys: "Ctrl+A $", changes: "file: *song; one/a: 0 C#4 lead 20, 2 F-4, 4 G#4 . 60 437" },
    Case { command: SemitoneDown, keys: "$", changes: "file: *song; one/a: 0 B-3 lead 20, 2 E-4, 4 G-4 . 60 437" },
    Case { command: TransposeOctaveUp, keys: "$", changes: "file: *song; one/a: 0 C-5 lead 20, 2 E-4, 4 G-4 . 60 437" },
    Case {
        command: TransposeOctaveDown,
        keys: "$",
        changes: "file: *song; one/a: 0 C-3 lead 20, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: Interpolate,
        keys: "Ctrl+A Ctrl+A $",
        changes: "file: *song; one/a: 0 C-4 lead 20, 1 D-4 . 30, 2 E-4 . 40, 3 F#4 . 50, 4 G-4 . 60 437",
    },
    Case {
        command: Reverse,
        keys: "Ctrl+A Ctrl+A $",
        changes: "file: *song; one/a: 3 G-4 . 60 437, 5 E-4, 7 C-4 lead 20",
    },
    Case {
        command: Expand,
        keys: "Ctrl+A Ctrl+A $",
        changes: "cursor: 0 one 7 Note 0; file: *song; one/a: 0 C-4 lead 20, 4 E-4, 8 G-4 . 60 437",
    },
    Case {
        command: Shrink,
        keys: "Ctrl+A Ctrl+A $",
        changes: "cursor: 0 one 3 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 E-4, 2 G-4 . 60 437; selection: \
            rows 0..4 of [(0, 0..4)]",
    },
    Case {
        command: SetInstrument,
        keys: "Ctrl+Down Ctrl+A $",
        changes: "file: *song; one/a: 0 C-4 bass 20, 2 E-4 bass, 4 G-4 bass 60 437",
    },
    Case {
        command: ScaleVolume,
        keys: "Ctrl+A $ Enter",
        changes: "file: *song; one/a: 0 C-4 lead 10, 2 E-4 . 10, 4 G-4 . 30 437",
    },
    Case { command: Find, keys: "$ 'd4 Enter", changes: "cursor: 1 one 0 Note 0; ToggleLoopPoint: on" },
    Case { command: FindNext, keys: "Ctrl+F 'e4 Enter $", changes: "cursor: 2 one 2 Note 0" },
];
