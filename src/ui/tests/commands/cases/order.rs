//! The cases for the commands of the Order menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: AddPosition,
        keys: "$",
        changes: "cursor: 1 one 0 Note 0; file: *song; loop: Some(2); one: a . b a; one/b: 0 D-4 bass, 7 . . . \
            B03; two: x . . x",
    },
    Case {
        command: DuplicatePosition,
        keys: "$",
        changes: "cursor: 1 one 0 Note 0; file: *song; loop: Some(2); one: a a b a; one/b: 0 D-4 bass, 7 . . . \
            B03; two: x x . x",
    },
    Case {
        command: DeletePosition,
        keys: "$",
        changes: "file: *song; loop: Some(0); one: b a; one/b: 0 D-4 bass, 7 . . . B01; ToggleLoopPoint: on; two: \
            . x",
    },
    Case {
        command: MovePositionEarlier,
        keys: "Ctrl+Right $",
        changes: "cursor: 0 one 0 Note 0; file: *song; loop: Some(0); one: b a a; two: . x x",
    },
    Case {
        command: MovePositionLater,
        keys: "Ctrl+Right $",
        changes: "cursor: 2 one 0 Note 0; file: *song; loop: Some(2); one: a a b; one/b: 0 D-4 bass, 7 . . . B01; \
            two: x x .",
    },
    Case { command: ToggleLoopPoint, keys: "$", changes: "file: *song; loop: Some(0); ToggleLoopPoint: on" },
    Case { command: NewPattern, keys: "$", changes: "file: *song; one: c b a; one/c: empty" },
    Case { command: NextPattern, keys: "$", changes: "file: *song; one: b b a" },
    Case { command: PreviousPattern, keys: "$", changes: "file: *song; one: . b a" },
    Case {
        command: MakeUnique,
        keys: "$",
        changes: "file: *song; one: a-2 b a; one/a-2: 0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: RenamePattern,
        keys: "Tab $ 'riff Enter",
        changes: "file: *song; two: riff . riff; two/riff: 0 C-3 bass; two/x: -",
    },
    Case { command: TransposeEntryUp, keys: "$", changes: "file: *song; one: a +1 b a" },
    Case {
        command: TransposeEntryDown,
        keys: "Ctrl+Shift+Down $",
        changes: "file: *song; one: a -1 b a; two: x -1 . x",
    },
    Case { command: RemoveUnusedPatterns, keys: "$", changes: "file: *song; one/spare: -" },
    Case { command: RepeatPattern, keys: "Tab Ctrl+Right $", changes: "file: *song; two: x x x" },
];
