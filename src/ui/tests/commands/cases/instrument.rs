//! The cases for the commands of the Instrument menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case { command: AddInstrument, keys: "$", changes: "file: *song; instruments: lead bass [new]" },
    Case { command: DuplicateInstrument, keys: "$", changes: "file: *song; instruments: lead bass [lead-2]" },
    Case {
        command: RenameInstrument,
        keys: "$ 'flute Enter",
        changes: "file: *song; instruments: [flute] bass; one/a: 0 C-4 flute 20, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: DeleteInstrument,
        keys: "$ Enter",
        changes: "file: *song; instruments: [bass]; one/a: 0 C-4 bass 20, 2 E-4, 4 G-4 . 60 437",
    },
    Case {
        command: CopyInstrument,
        keys: "$ Ctrl+V",
        changes: "clipboard: format = 1, , [instruments.lead], wave = \"sine\"; file: *song; instruments: lead \
            bass [lead-2]",
    },
    Case {
        command: ImportInstruments,
        keys: "$ 'song.keyon Enter",
        changes: "file: *song; instruments: lead bass lead-2 [bass-2]",
    },
    Case {
        command: ImportSample,
        keys: "$ '{data}/tone.flac Enter",
        changes: "file: *song; instruments: lead bass [tone]",
    },
    Case { command: NextInstrument, keys: "$", changes: "instruments: lead [bass]" },
    Case { command: PreviousInstrument, keys: "Ctrl+Down $", changes: "instruments: [lead] bass" },
    Case { command: PickInstrument, keys: "Tab Ctrl+Up $", changes: "instruments: lead [bass]" },
    Case { command: AddKit, keys: "$", changes: "file: *song; instruments: lead bass [kit]; zones: C-2" },
    Case { command: AddZone, keys: "Ctrl+P 'Add_kit Enter $", changes: "zones: C-2 C#2" },
];
