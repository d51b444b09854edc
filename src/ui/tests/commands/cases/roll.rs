//! The cases for the commands of the piano roll.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: DrawNote,
        keys: "F4 Up $",
        changes: "fields: 4 3; file: *song; one/a: 0 C-4 lead 20, 0:2 C#4 lead 20, 1:2 off, 2 E-4, 4 G-4 . 60 437; selection: C#4; sound: playing",
    },
    Case {
        command: DuplicateNotes,
        keys: "F4 $",
        changes: "cursor: 0 one 2 Note 0; fields: 4 3; file: *song; one/a: 0 C-4 lead 20, 2 E-4, 2:2 C-4 lead 20, 4 G-4 . 60 437, 4:2 off; roll: C-4 at 1; selection: C-4",
    },
    Case {
        command: QuantiseNotes,
        keys: "F4 Alt+Right Shift+S Shift+S Shift+S $",
        changes: "cursor: 0 one 2 Note 0; one/a: 2 E-4 lead 20, 2:2 C-4 lead 20, 4 G-4 . 60 437, 4:2 off; roll: C-4 at 1",
    },
    Case {
        command: ToggleSlide,
        keys: "F4 K $",
        changes: "fields: 5; file: *song; one/a: 0 C-4 lead 20, 2 E-4 . . 31B, 4 G-4 . 60 437 300",
    },
    Case {
        command: KeepEditHere,
        keys: "F4 Alt+Up $",
        changes: "one/a-2: 0 C#4 lead 20, 2 E-4, 4 G-4 . 60 437; one/a: 0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437; one: a-2 b a",
    },
    Case {
        command: NotesEarlier,
        keys: "F4 K $",
        changes: "cursor: 0 one 1 Note 0; fields: 4 3; file: *song; one/a: 0 C-4 lead 20, 1:2 E-4, 2 off, 3:2 off, 4 G-4 . 60 437; roll: E-4 at 0.5",
    },
    Case {
        command: NotesLater,
        keys: "F4 K $",
        changes: "cursor: 0 one 3 Note 0; fields: 4 3; file: *song; one/a: 0 C-4 lead 20, 2 off, 3:2 E-4 . 20, 4 G-4 . 60 437, 5:2 off; roll: E-4 at 1.5",
    },
    Case {
        command: NotesShorter,
        keys: "F4 $",
        changes: "file: *song; one/a: 0 C-4 lead 20, 1 off, 2 E-4, 4 G-4 . 60 437; selection: C-4",
    },
    Case {
        command: NotesLonger,
        keys: "F4 $",
        changes: "fields: 5 3; file: *song; one/a: 0:2 C-4 lead 20, 2 E-4 lead 20, 3:2 off, 4 G-4 . 60 437; one/b: 0 D-4 bass, 7 . . . B02 LFF; selection: C-4",
    },
    Case {
        command: NotesLouder,
        keys: "F4 $",
        changes: "file: *song; one/a: 0 C-4 lead 28, 2 E-4 . 20, 4 G-4 . 60 437; selection: C-4",
    },
    Case {
        command: NotesSofter,
        keys: "F4 $",
        changes: "file: *song; one/a: 0 C-4 lead 18, 2 E-4 . 20, 4 G-4 . 60 437; selection: C-4",
    },
    Case { command: NextSnap, keys: "F4 $", changes: "snap: Bar" },
    Case { command: NextStamp, keys: "F4 $", changes: "stamp: Triad in scale" },
    Case { command: NextScale, keys: "F4 $", changes: "file: *song; scale: C major" },
    Case { command: NextRoot, keys: "F4 $", changes: "file: *song; scale: C major" },
    Case { command: HoldToScale, keys: "F4 $", changes: "HoldToScale: on" },
    Case { command: Ghosts, keys: "F4 $", changes: "Ghosts: -" },
    Case { command: RollZoomIn, keys: "F4 $", changes: "beats in view: 12" },
    Case { command: RollZoomOut, keys: "F4 $", changes: "beats in view: 24" },
    Case { command: RollZoomToSong, keys: "F4 $", changes: "beats in view: 12" },
    Case { command: DrawTool, keys: "F4 Shift+E $", changes: "DrawTool: on; EraseTool: -" },
    Case { command: SelectTool, keys: "F4 $", changes: "DrawTool: -; SelectTool: on" },
    Case { command: EraseTool, keys: "F4 $", changes: "DrawTool: -; EraseTool: on" },
    Case { command: SlideTool, keys: "F4 $", changes: "DrawTool: -; SlideTool: on" },
    Case { command: RollLeft, keys: "F4 K $", changes: "cursor: 0 one 1 Note 0; roll: E-4 at 0.5; selection: -" },
    Case { command: RollRight, keys: "F4 $", changes: "cursor: 0 one 1 Note 0; roll: C-4 at 0.5" },
    Case { command: RollUp, keys: "F4 $", changes: "roll: C#4 at 0" },
    Case { command: RollDown, keys: "F4 $", changes: "roll: B-3 at 0" },
    Case { command: RollOctaveUp, keys: "F4 $", changes: "roll: C-5 at 0" },
    Case { command: RollOctaveDown, keys: "F4 $", changes: "roll: C-3 at 0" },
    Case {
        command: NextNote,
        keys: "F4 $",
        changes: "cursor: 0 one 2 Note 0; roll: E-4 at 1; selection: E-4; sound: playing",
    },
    Case { command: PreviousNote, keys: "F4 K $", changes: "cursor: 0 one 0 Note 0; roll: C-4 at 0; selection: C-4" },
    Case { command: RollSelectLeft, keys: "F4 K $", changes: "cursor: 0 one 1 Note 0; roll: E-4 at 0.5" },
    Case {
        command: RollSelectRight,
        keys: "F4 $",
        changes: "cursor: 0 one 1 Note 0; roll: C-4 at 0.5; selection: C-4",
    },
    Case { command: RollSelectUp, keys: "F4 $", changes: "roll: C#4 at 0; selection: C-4" },
    Case { command: RollSelectDown, keys: "F4 $", changes: "roll: B-3 at 0; selection: C-4" },
];
