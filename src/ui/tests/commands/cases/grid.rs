//! The cases for the commands of the grid, which are in no menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: WriteKeyOff,
        keys: "Space Down $",
        changes: "cursor: 0 one 2 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 off, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: WriteCut,
        keys: "Space Down $",
        changes: "cursor: 0 one 2 Note 0; file: *song; one/a: 0 C-4 lead 20, 1 cut, 2 E-4, 4 G-4 . 60 437",
    },
    Case { command: PianoOctaveUp, keys: "$", changes: "piano: octave 5, step 1" },
    Case { command: PianoOctaveDown, keys: "$", changes: "piano: octave 3, step 1" },
    Case { command: LongerStep, keys: "$", changes: "piano: octave 4, step 2" },
    Case { command: ShorterStep, keys: "$", changes: "piano: octave 4, step 0" },
    Case { command: CursorUp, keys: "$", changes: "cursor: 2 one 7 Note 0" },
    Case { command: CursorDown, keys: "$", changes: "cursor: 0 one 1 Note 0" },
    Case {
        command: CursorLeft,
        keys: "$",
        changes: "cursor: 0 two 0 Effect(0) 2; instruments: lead [bass]; piano: octave 3, step 1",
    },
    Case { command: CursorRight, keys: "$ $ $", changes: "cursor: 0 one 0 Volume 0" },
    Case {
        command: NextChannel,
        keys: "Right $",
        changes: "cursor: 0 two 0 Note 0; instruments: lead [bass]; piano: octave 3, step 1",
    },
    Case {
        command: PreviousChannel,
        keys: "Tab $",
        changes: "cursor: 0 one 0 Note 0; instruments: [lead] bass; piano: octave 4, step 1",
    },
    Case { command: BarUp, keys: "End $", changes: "cursor: 0 one 3 Note 0" },
    Case { command: BarDown, keys: "$", changes: "cursor: 0 one 4 Note 0" },
    Case { command: FirstRow, keys: "Down $", changes: "cursor: 0 one 0 Note 0" },
    Case { command: LastRow, keys: "$", changes: "cursor: 0 one 7 Note 0" },
    Case { command: NextPosition, keys: "$", changes: "cursor: 1 one 0 Note 0; ToggleLoopPoint: on" },
    Case { command: PreviousPosition, keys: "$", changes: "cursor: 2 one 0 Note 0" },
    Case { command: FirstPosition, keys: "Ctrl+Left $", changes: "cursor: 0 one 0 Note 0" },
    Case { command: LastPosition, keys: "$", changes: "cursor: 2 one 0 Note 0" },
    Case { command: SelectUp, keys: "End $", changes: "cursor: 0 one 6 Note 0; selection: rows 6..8 of [(0, 0..1)]" },
    Case { command: SelectDown, keys: "$", changes: "cursor: 0 one 1 Note 0; selection: rows 0..2 of [(0, 0..1)]" },
    Case {
        command: SelectLeft,
        keys: "Tab $",
        changes: "cursor: 0 one 0 Effect(0) 0; instruments: [lead] bass; piano: octave 4, step 1; selection: rows 0..1 of [(0, 3..4), (1, 0..1)]",
    },
    Case {
        command: SelectRight,
        keys: "$",
        changes: "cursor: 0 one 0 Instrument 0; selection: rows 0..1 of [(0, 0..2)]",
    },
    Case {
        command: SelectBarUp,
        keys: "End $",
        changes: "cursor: 0 one 3 Note 0; selection: rows 3..8 of [(0, 0..1)]",
    },
    Case { command: SelectBarDown, keys: "$", changes: "cursor: 0 one 4 Note 0; selection: rows 0..5 of [(0, 0..1)]" },
    Case {
        command: SelectFirstRow,
        keys: "Down $",
        changes: "cursor: 0 one 0 Note 0; selection: rows 0..2 of [(0, 0..1)]",
    },
    Case {
        command: SelectLastRow,
        keys: "Down $",
        changes: "cursor: 0 one 7 Note 0; selection: rows 1..8 of [(0, 0..1)]",
    },
    Case {
        command: SelectEntriesLeft,
        keys: "Ctrl+End $ $",
        changes: "cursor: 0 one 0 Note 0; selection: positions 0..3 of 0..1",
    },
    Case {
        command: SelectEntriesRight,
        keys: "$ $",
        changes: "cursor: 2 one 0 Note 0; selection: positions 0..3 of 0..1",
    },
    Case {
        command: SelectEntriesUp,
        keys: "Tab $",
        changes: "cursor: 0 one 0 Note 0; instruments: [lead] bass; piano: octave 4, step 1; selection: positions 0..1 of 0..2",
    },
    Case {
        command: SelectEntriesDown,
        keys: "$",
        changes: "cursor: 0 two 0 Note 0; instruments: lead [bass]; piano: octave 3, step 1; selection: positions 0..1 of 0..2",
    },
    Case { command: SkipStep, keys: "Shift+] $", changes: "cursor: 0 one 2 Note 0" },
];
