//! The table of effects. `docs/architecture.md` says how to add one.
//!
//! The grid, the status line, the help, `docs/effects.md` and the compiler all follow this table, in its order.

use keyon_bank::{Action, Module, Setting, SweepTarget, WIDE_VIBRATO, units};

use super::definition::{EffectDefinition, Lowering};
use super::explain;

/// Makes a variant of `EffectKind` and an `EffectDefinition` from each entry.
macro_rules! effects {
    ($($kind:ident { $($field:ident: $value:expr,)+ })+) => {
        /// Which effect a cell has, whatever its value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum EffectKind {
            $($kind,)+
        }

        const DEFINITIONS: &[EffectDefinition] = &[$(EffectDefinition { $($field: $value,)+ },)+];

        impl EffectKind {
            /// Every effect, in the order of their letters.
            pub const ALL: [Self; DEFINITIONS.len()] = [$(Self::$kind,)+];

            pub(super) fn definition(self) -> &'static EffectDefinition {
                &DEFINITIONS[self as usize]
            }
        }
    };
}

effects! {
    Arpeggio {
        letter: '0',
        digits: "xy",
        name: "arpeggio",
        help: "the note, +x and +y semitones in turn, 60 steps a second unless `I` says otherwise",
        modules: &[Module::Wave],
        explain: explain::arpeggio,
        lowering: Lowering::Set(Setting::Arpeggio),
    }
    SlideUp {
        letter: '1',
        digits: "xx",
        name: "slide up",
        help: "xx semitones a second",
        modules: &[Module::Wave],
        explain: explain::pitch_speed,
        lowering: Lowering::Set(Setting::PitchSlide),
    }
    SlideDown {
        letter: '2',
        digits: "xx",
        name: "slide down",
        help: "xx semitones a second",
        modules: &[Module::Wave],
        explain: explain::pitch_speed,
        lowering: Lowering::SetNegated(Setting::PitchSlide),
    }
    Glide {
        letter: '3',
        digits: "xx",
        name: "glide",
        help: "to each new note at xx semitones a second, with no new attack",
        modules: &[Module::Wave],
        explain: explain::pitch_speed,
        lowering: Lowering::Set(Setting::Glide),
    }
    Vibrato {
        letter: '4',
        digits: "xy",
        name: "vibrato",
        help: "0.7·x Hz, ±y/15 of a semitone",
        modules: &[Module::Wave],
        explain: explain::vibrato,
        lowering: Lowering::Set(Setting::Vibrato),
    }
    RowSlideUp {
        letter: '5',
        digits: "xx",
        name: "row slide up",
        help: "by xx/16 semitones, over this row",
        modules: &[Module::Wave],
        explain: explain::row_slide,
        lowering: Lowering::Sweep { target: SweepTarget::Pitch, direction: 1 },
    }
    RowSlideDown {
        letter: '6',
        digits: "xx",
        name: "row slide down",
        help: "by xx/16 semitones, over this row",
        modules: &[Module::Wave],
        explain: explain::row_slide,
        lowering: Lowering::Sweep { target: SweepTarget::Pitch, direction: -1 },
    }
    Tremolo {
        letter: '7',
        digits: "xy",
        name: "tremolo",
        help: "0.7·x Hz, dipping by y/15 of the level",
        modules: &[Module::Wave],
        explain: explain::tremolo,
        lowering: Lowering::Set(Setting::Tremolo),
    }
    Pan {
        letter: '8',
        digits: "xx",
        name: "pan",
        help: "00 left, 80 centre, FF right; added to the mixer's pan",
        modules: &[Module::Wave],
        explain: explain::pan,
        lowering: Lowering::Set(Setting::Pan),
    }
    SampleOffset {
        letter: '9',
        digits: "xx",
        name: "sample offset",
        help: "this note starts 256·xx frames into its sample",
        modules: &[Module::Wave],
        explain: |value| format!("{} frames in", units::offset_frames(value.xx)),
        lowering: Lowering::SetForNote(Setting::SampleOffset),
    }
    VolumeSlide {
        letter: 'A',
        digits: "xy",
        name: "volume slide",
        help: "up 32·x, down 32·y volume steps a second",
        modules: &[Module::Wave],
        explain: explain::volume_slide,
        lowering: Lowering::Set(Setting::VolumeSlide),
    }
    Jump {
        letter: 'B',
        digits: "xx",
        name: "jump",
        help: "to position xx after this row",
        modules: &[Module::Wave, Module::Vgs],
        explain: |value| format!("to position {}", value.xx),
        lowering: Lowering::GoToPosition,
    }
    Fade {
        letter: 'C',
        digits: "xx",
        name: "fade",
        help: "to volume xx, over this row",
        modules: &[Module::Wave],
        explain: explain::fade,
        lowering: Lowering::Sweep { target: SweepTarget::Volume, direction: 1 },
    }
    Break {
        letter: 'D',
        digits: "xx",
        name: "next position",
        help: "at its row xx, after this row",
        modules: &[Module::Wave, Module::Vgs],
        explain: |value| format!("at row {}", value.xx),
        lowering: Lowering::GoToRow,
    }
    EchoSend {
        letter: 'E',
        digits: "xx",
        name: "echo send",
        help: "xx/255, in place of the mixer's",
        modules: &[Module::Wave],
        explain: explain::send,
        lowering: Lowering::Set(Setting::EchoSend),
    }
    Tempo {
        letter: 'F',
        digits: "xx",
        name: "tempo",
        help: "xx beats a minute",
        modules: &[Module::Wave, Module::Vgs],
        explain: |value| format!("{} beats a minute", value.xx),
        lowering: Lowering::Tempo,
    }
    Delay {
        letter: 'G',
        digits: "xx",
        name: "delay",
        help: "this cell comes xx/256 of a row late",
        modules: &[Module::Wave, Module::Vgs],
        explain: explain::part_of_row,
        lowering: Lowering::Delay,
    }
    DutySlide {
        letter: 'H',
        digits: "xy",
        name: "duty slide",
        help: "up 10·x, down 10·y percent a second; `V` starts it afresh",
        modules: &[Module::Wave],
        explain: explain::duty_slide,
        lowering: Lowering::Set(Setting::DutySlide),
    }
    ArpeggioSpeed {
        letter: 'I',
        digits: "xx",
        name: "arpeggio speed",
        help: "xx steps a second, which each `0xy` then starts afresh; add 80 to leave y out",
        modules: &[Module::Wave],
        explain: explain::arpeggio_speed,
        lowering: Lowering::Set(Setting::ArpeggioSpeed),
    }
    CutoffSlide {
        letter: 'J',
        digits: "xy",
        name: "cutoff slide",
        help: "up 4·x, down 4·y semitones a second; `K` starts it afresh",
        modules: &[Module::Wave],
        explain: explain::cutoff_slide,
        lowering: Lowering::Set(Setting::CutoffSlide),
    }
    Cutoff {
        letter: 'K',
        digits: "xx",
        name: "cutoff",
        help: "01 is 21 Hz and FF is 20 kHz; adds a low-pass if there is no filter",
        modules: &[Module::Wave],
        explain: explain::cutoff,
        lowering: Lowering::Set(Setting::Cutoff),
    }
    KeyOffAfter {
        letter: 'L',
        digits: "xx",
        name: "key-off",
        help: "after xx/256 of a row",
        modules: &[Module::Wave, Module::Vgs],
        explain: explain::part_of_row,
        lowering: Lowering::After(Action::KeyOff),
    }
    Master {
        letter: 'M',
        digits: "xx",
        name: "master volume",
        help: "xx, in a VGS song only; 00 silences it for good",
        modules: &[Module::Vgs],
        explain: |value| format!("{} times each channel's volume", value.xx),
        lowering: Lowering::Master,
    }
    Resonance {
        letter: 'N',
        digits: "xx",
        name: "resonance",
        help: "xx/255, in place of the instrument's",
        modules: &[Module::Wave],
        explain: explain::resonance,
        lowering: Lowering::Set(Setting::Resonance),
    }
    SongVolume {
        letter: 'O',
        digits: "xx",
        name: "song volume",
        help: "of every channel: 00 silent, 80 as written, FF twice that",
        modules: &[Module::Wave],
        explain: |value| format!("{:.0}%", 100.0 * units::song_gain(value.xx)),
        lowering: Lowering::SetInSong(Setting::SongVolume),
    }
    FinePitch {
        letter: 'P',
        digits: "xx",
        name: "fine pitch",
        help: "00 a semitone down, 80 in tune, FF a semitone up",
        modules: &[Module::Wave],
        explain: |value| format!("{:+.0} cents", 100.0 * units::bipolar(value.xx)),
        lowering: Lowering::Set(Setting::FinePitch),
    }
    BendUp {
        letter: 'Q',
        digits: "xy",
        name: "bend up",
        help: "by y semitones, at 8·x a second; x = 0 is at once",
        modules: &[Module::Wave],
        explain: explain::bend,
        lowering: Lowering::Bend { direction: 1 },
    }
    BendDown {
        letter: 'R',
        digits: "xy",
        name: "bend down",
        help: "by y semitones, at 8·x a second; x = 0 is at once",
        modules: &[Module::Wave],
        explain: explain::bend,
        lowering: Lowering::Bend { direction: -1 },
    }
    CutAfter {
        letter: 'S',
        digits: "xx",
        name: "cut",
        help: "after xx/256 of a row",
        modules: &[Module::Wave, Module::Vgs],
        explain: explain::part_of_row,
        lowering: Lowering::After(Action::Cut),
    }
    Retrigger {
        letter: 'T',
        digits: "xx",
        name: "retrigger",
        help: "plays the note xx times in this row",
        modules: &[Module::Wave, Module::Vgs],
        explain: explain::retrigger,
        lowering: Lowering::Retrigger,
    }
    EarlyKeyOff {
        letter: 'U',
        digits: "xx",
        name: "early key-off",
        help: "xx/256 into the row, ahead of a note that `G` delays",
        modules: &[Module::Wave, Module::Vgs],
        explain: explain::part_of_row,
        lowering: Lowering::Early(Action::KeyOff),
    }
    Timbre {
        letter: 'V',
        digits: "xx",
        name: "duty or wave",
        help: "duty xx/256, or wave xx of an instrument that has several",
        modules: &[Module::Wave],
        explain: explain::timbre,
        lowering: Lowering::Set(Setting::Timbre),
    }
    ReverbSend {
        letter: 'W',
        digits: "xx",
        name: "reverb send",
        help: "xx/255, in place of the mixer's",
        modules: &[Module::Wave],
        explain: explain::send,
        lowering: Lowering::Set(Setting::ReverbSend),
    }
    PanSlide {
        letter: 'X',
        digits: "xx",
        name: "pan slide",
        help: "to pan xx, over this row",
        modules: &[Module::Wave],
        explain: explain::pan_slide,
        lowering: Lowering::Sweep { target: SweepTarget::Pan, direction: 1 },
    }
    WideVibrato {
        letter: 'Y',
        digits: "xy",
        name: "wide vibrato",
        help: "x Hz, ±y/4 semitones, in place of `4xy`",
        modules: &[Module::Wave],
        explain: explain::wide_vibrato,
        lowering: Lowering::SetPlus(Setting::Vibrato, WIDE_VIBRATO),
    }
    RowLength {
        letter: 'Z',
        digits: "xy",
        name: "row length",
        help: "rows last x/y as long, until the next tempo or `Z`",
        modules: &[Module::Wave],
        explain: explain::row_length,
        lowering: Lowering::Stretch,
    }
}
