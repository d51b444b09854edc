//! The cases for the commands of the Design menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: OpenReference,
        keys: "Ctrl+2 $ '{data}/tone.flac Enter",
        changes: "SwitchReference: on; recording: tone; sound: playing",
    },
    Case { command: RecordReference, keys: "Ctrl+2 $", changes: "notice: Cannot record: there is no microphone" },
    Case {
        command: MatchReference,
        keys: "Ctrl+P 'Open_a_recording Enter '{data}/tone.flac Enter ~1 $",
        changes: "SwitchReference: -; file: *song; gain: set; layers: [sine]; sound: playing; sounds: [tone]; trial: Some(0)",
    },
    Case {
        command: SwitchReference,
        keys: "Ctrl+P 'Open_a_recording Enter '{data}/tone.flac Enter Ctrl+I ~1 $",
        changes: "SwitchReference: -; sound: playing",
    },
    Case {
        command: ReferenceAsLayer,
        keys: "Ctrl+P 'Open_a_recording Enter '{data}/tone.flac Enter Ctrl+I $",
        changes: "SwitchReference: -; layers: square [tone]",
    },
    Case {
        command: CloseReference,
        keys: "Ctrl+P 'Open_a_recording Enter '{data}/tone.flac Enter $",
        changes: "SwitchReference: -; recording: -",
    },
    Case { command: Explore, keys: "Ctrl+2 $", changes: "Explore: on" },
    Case { command: ExportVariations, keys: "Ctrl+2 Ctrl+I $ Esc", changes: "variation: 100" },
];
