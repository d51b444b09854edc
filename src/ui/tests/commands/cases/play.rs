//! The cases for the commands of the Play menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: PlayOrStop,
        keys: "Ctrl+Right Down $ ~0.1",
        changes: "cursor: 1 one 0 Note 0; PlayOrStop: on; sound: playing",
    },
    Case {
        command: PlayFromStart,
        keys: "Ctrl+Right $ ~0.6",
        changes: "cursor: 0 one 2 Note 0; ToggleLoopPoint: -; PlayOrStop: on; sound: playing",
    },
    Case {
        command: PlayLoop,
        keys: "$ ~2.3",
        changes: "cursor: 0 one 1 Note 0; PlayLoop: on; PlayOrStop: on; sound: playing",
    },
    Case {
        command: PlayFromCursor,
        keys: "PageDown $ ~0.3",
        changes: "cursor: 0 one 5 Note 0; PlayOrStop: on; sound: playing",
    },
    Case { command: PlayRow, keys: "$ ~0.1", changes: "cursor: 0 one 1 Note 0; sound: playing" },
    Case { command: Stop, keys: "F5 ~0.1 $ ~1", changes: "PlayOrStop: -; sound: -" },
    Case { command: Silence, keys: "F5 ~0.1 $ ~1", changes: "PlayOrStop: -; sound: -" },
    Case {
        command: EditMode,
        keys: "$ X",
        changes: "cursor: 0 one 1 Note 0; file: *song; one/a: 0 D-4 lead 20, 2 E-4, 4 G-4 . 60 437; EditMode: on",
    },
    Case { command: Follow, keys: "$ F5 ~0.6", changes: "Follow: -; PlayOrStop: on; sound: playing" },
    Case { command: Metronome, keys: "$", changes: "Metronome: on" },
    Case { command: Quantise, keys: "$", changes: "Quantise: -" },
    Case { command: RecordKeyOffs, keys: "$", changes: "RecordKeyOffs: -" },
    Case { command: WriteChords, keys: "$", changes: "WriteChords: -" },
];
