//! The cases for the commands of the Song menu.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case {
        command: AddSong,
        keys: "Ctrl+PageDown $",
        changes: "bass: .; chords: .; cursor: 0 melody 0 Note 0; drums: .; channels: melody chords bass drums; \
            file: *song; melody: .; solo: -; songs: main other [song]",
    },
    Case { command: DuplicateSong, keys: "$", changes: "file: *song; songs: main other [main-2]" },
    Case { command: RenameSong, keys: "$ 'boss_fight Enter", changes: "file: *song; songs: [boss-fight] other" },
    Case { command: DeleteSong, keys: "Ctrl+PageDown Ctrl+P 'duplicate_song Enter $", changes: "songs: main [other]" },
    Case { command: NextSong, keys: "Ctrl+P 'duplicate_song Enter $", changes: "songs: [main] other main-2" },
    Case {
        command: PreviousSong,
        keys: "Ctrl+P 'duplicate_song Enter Ctrl+PageDown $",
        changes: "songs: main other [main-2]",
    },
    Case {
        command: AddChannel,
        keys: "$",
        changes: "ch-3: . . .; channels: one ch-3 two; cursor: 0 ch-3 0 Note 0; file: *song",
    },
    Case {
        command: RenameChannel,
        keys: "Ctrl+T $ 'pad Enter",
        changes: "ch-3: -; channels: one pad two; cursor: 0 pad 0 Note 0; pad: . . .",
    },
    Case {
        command: DeleteChannel,
        keys: "Tab $",
        changes: "channels: one; cursor: 0 one 0 Note 0; file: *song; instruments: [lead] bass; piano: octave 4, step 1; two/x: -; two: -",
    },
    Case { command: MoveChannelLeft, keys: "Tab $", changes: "channels: two one; file: *song" },
    Case { command: MoveChannelRight, keys: "$", changes: "channels: two one; file: *song" },
    Case { command: AddEffectColumn, keys: "$", changes: "fields: 5; file: *song" },
    Case { command: RemoveEffectColumn, keys: "Alt+= $", changes: "fields: 4" },
    Case { command: MuteChannel, keys: "$", changes: "MuteChannel: on; silenced: 01" },
    Case { command: SoloChannel, keys: "$", changes: "SoloChannel: on; silenced: 10" },
    Case { command: HearAllChannels, keys: "Alt+F10 $", changes: "SoloChannel: -; silenced: 00" },
    Case { command: AddNoteColumn, keys: "$", changes: "fields: 4 3; file: *song; note columns: 2" },
    Case { command: RemoveNoteColumn, keys: "Alt+] $", changes: "fields: 4; note columns: -" },
    Case {
        command: DuplicateChannel,
        keys: "Tab $",
        changes: "channels: one two two-2; cursor: 0 two-2 0 Note 0; file: *song; two-2: x . x; two-2/x: 0 C-3 bass",
    },
    Case { command: HumMelody, keys: "$", changes: "notice: Cannot record: there is no microphone" },
    Case {
        command: ImportMelody,
        keys: "Tab $ '{data}/tone.flac Enter",
        changes: "fields: 4 3; file: *song; selection: A-4; two/x: 0 C-3 bass, 0:2 A-4 bass 7F, 1:2 off",
    },
];
