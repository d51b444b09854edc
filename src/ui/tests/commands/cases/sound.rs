//! The cases for the commands of the Sound and Layer menus.

use keyon_session::commands::Command::*;

use super::Case;

pub const CASES: &[Case] = &[
    Case { command: PlaySound, keys: "Ctrl+2 Ctrl+I ~1 $ ~0.05", changes: "sound: playing" },
    Case {
        command: PlayChanges,
        keys: "Ctrl+2 $ Ctrl+I ~0.05",
        changes: "file: *song; layers: [square]; PlayChanges: -; sounds: [sound]",
    },
    Case { command: NextSound, keys: "Ctrl+2 Ctrl+I Ctrl+I $", changes: "sounds: [sound] sound-2" },
    Case { command: PreviousSound, keys: "Ctrl+2 Ctrl+I Ctrl+I Ctrl+I $", changes: "sounds: sound [sound-2] sound-3" },
    Case {
        command: AddSound,
        keys: "Ctrl+2 $",
        changes: "file: *song; layers: [square]; sound: playing; sounds: [sound]",
    },
    Case { command: DuplicateSound, keys: "Ctrl+2 Ctrl+I $", changes: "sounds: sound [sound-2]" },
    Case { command: RenameSound, keys: "Ctrl+2 Ctrl+I $ 'zap Enter", changes: "sounds: [zap]" },
    Case { command: DeleteSound, keys: "Ctrl+2 Ctrl+I Ctrl+I $", changes: "sounds: [sound]" },
    Case {
        command: CopySound,
        keys: "Ctrl+2 Ctrl+I $ Ctrl+V",
        changes: "clipboard: format = 1, , [sounds.sound], , [[sounds.sound.layers]], wave = \"square\", pitch = \
            440, envelope = { release = 0.15 }; sounds: sound [sound-2]",
    },
    Case {
        command: ImportSounds,
        keys: "$ '{data}/zap.json Enter",
        changes: "file: *song; gain: set; layers: [square]; length: 0.090703; sound: playing; sounds: [zap]; workspace: Sounds",
    },
    Case {
        command: AddArcadePack,
        keys: "$",
        changes: "file: *song; gain: set; layers: [sine] noise; sound: playing; sounds: 32; workspace: Sounds",
    },
    Case { command: MatchLoudness, keys: "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $", changes: "gain: set" },
    Case { command: UseAsInstrument, keys: "Ctrl+2 Ctrl+I $", changes: "instruments: lead bass [sound]" },
    Case { command: GenerateCoin, keys: "Ctrl+2 Alt+7 $", changes: "layers: [square]; sounds: blip [coin]" },
    Case { command: GenerateLaser, keys: "Ctrl+2 Alt+1 $", changes: "layers: [square]; sounds: coin [laser]" },
    Case {
        command: GenerateExplosion,
        keys: "Ctrl+2 Alt+1 $",
        changes: "layers: [noise] sine; sounds: coin [explosion]",
    },
    Case { command: GeneratePowerUp, keys: "Ctrl+2 Alt+1 $", changes: "sounds: coin [power-up]" },
    Case { command: GenerateHit, keys: "Ctrl+2 Alt+1 $", changes: "layers: [noise] triangle; sounds: coin [hit]" },
    Case { command: GenerateJump, keys: "Ctrl+2 Alt+1 $", changes: "sounds: coin [jump]" },
    Case { command: GenerateBlip, keys: "Ctrl+2 Alt+1 $", changes: "layers: [square]; sounds: coin [blip]" },
    Case {
        command: GenerateFootstep,
        keys: "Ctrl+2 Alt+1 $",
        changes: "layers: [noise] noise triangle; sounds: coin [footstep]",
    },
    Case { command: GenerateAlarm, keys: "Ctrl+2 Alt+1 $", changes: "layers: [square]; sounds: coin [alarm]" },
    Case { command: GenerateRandom, keys: "Ctrl+2 Alt+1 $", changes: "layers: [metallic]; sounds: coin [random]" },
    Case { command: Mutate, keys: "Ctrl+2 Ctrl+I $", changes: "gain: set" },
    Case { command: KeepSound, keys: "Ctrl+2 Alt+1 $", changes: "trial: -" },
    Case {
        command: OlderCandidate,
        keys: "Ctrl+2 Alt+1 Alt+2 $",
        changes: "layers: [saw]; sounds: [coin] laser; trial: -",
    },
    Case {
        command: NewerCandidate,
        keys: "Ctrl+2 Alt+1 Alt+2 Right $",
        changes: "layers: [square]; sounds: coin [laser]; trial: Some(0)",
    },
    Case { command: AddLayer, keys: "Ctrl+2 Ctrl+I $", changes: "layers: square [triangle]" },
    Case { command: DuplicateLayer, keys: "Ctrl+2 Ctrl+I $", changes: "layers: square [square]" },
    Case { command: AddSampleLayer, keys: "Ctrl+2 Ctrl+I $ '{data}/tone.flac Enter", changes: "layers: square [tone]" },
    Case { command: DeleteLayer, keys: "Ctrl+2 Ctrl+I Ctrl+T $", changes: "layers: [square]" },
    Case { command: NextLayer, keys: "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $", changes: "layers: [square] triangle triangle" },
    Case {
        command: PreviousLayer,
        keys: "Ctrl+2 Ctrl+I Ctrl+T Ctrl+T $",
        changes: "layers: square [triangle] triangle",
    },
    Case { command: StretchSound, keys: "Ctrl+2 Ctrl+I $", changes: "length: 0.125" },
    Case { command: SqueezeSound, keys: "Ctrl+2 Ctrl+I $", changes: "length: 0.08" },
    Case { command: SoundZoomIn, keys: "Ctrl+2 Ctrl+I $", changes: "sound zoom: 1.5" },
    Case { command: SoundZoomOut, keys: "Ctrl+2 Ctrl+I = $", changes: "sound zoom: 1" },
    Case { command: MuteLayer, keys: "Ctrl+2 Ctrl+I $", changes: "MuteLayer: on" },
    Case { command: SoloLayer, keys: "Ctrl+2 Ctrl+I $", changes: "SoloLayer: on" },
];
