//! The cases for the commands of the View and Help menus, other than those of the docked panels.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case { command: SongWorkspace, keys: "Ctrl+2 $", changes: "workspace: Song" },
    Case { command: SoundsWorkspace, keys: "Space $", changes: "EditMode: -; workspace: Sounds" },
    Case { command: StageWorkspace, keys: "$", changes: "workspace: Stage" },
    Case { command: ZoomIn, keys: "$", changes: "zoom: 1.1" },
    Case { command: ZoomOut, keys: "$", changes: "zoom: 0.9" },
    Case { command: ActualSize, keys: "Ctrl+= $", changes: "zoom: 1" },
    Case { command: Palette, keys: "$ 'piano Down Enter", changes: "piano: octave 3, step 1" },
    Case { command: Keys, keys: "$", changes: "dialog: Keys" },
    Case {
        command: SwitchView,
        keys: "$",
        changes: "ScopesPanel: -; ShowGrid: -; ShowRoll: on; beats in view: 17; roll: C-4 at 0",
    },
    Case {
        command: ShowGrid,
        keys: "F4 $",
        changes: "ScopesPanel: on; ShowGrid: on; ShowRoll: -; beats in view: -; roll: -",
    },
    Case {
        command: ShowRoll,
        keys: "$",
        changes: "ScopesPanel: -; ShowGrid: -; ShowRoll: on; beats in view: 17; roll: C-4 at 0",
    },
    Case { command: ShowBoth, keys: "$", changes: "ScopesPanel: -; ShowBoth: on; ShowGrid: -" },
    Case { command: ImportReport, keys: "$", changes: "dialog: Import report" },
    Case { command: About, keys: "$", changes: "dialog: About Keyon" },
    Case { command: Tour, keys: "$", changes: "help: tour" },
    Case { command: Manual, keys: "$", changes: "help: manual" },
    Case { command: CentreCursor, keys: "$", changes: "CentreCursor: on" },
    Case {
        command: ResetLayout,
        keys: "Alt+2 Alt+7 $",
        changes: "InstrumentsPanel: on; LanesPanel: on; PresetsPanel: -",
    },
];
