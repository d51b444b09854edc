//! The table of what a channel remembers from one note to the next.

/// The highest value of [`Setting::Volume`].
pub const FULL_VOLUME: u8 = 0x7F;

/// The most that slides move a duty, in percent.
pub const MOST_DUTY_SHIFT: i16 = 90;
/// The most that slides move a cutoff, in semitones.
pub const MOST_CUTOFF_SHIFT: i16 = 108;

/// What is added to the value of [`Setting::Vibrato`] to make it a wide one.
pub const WIDE_VIBRATO: i16 = 0x100;

/// The value in the middle of a setting that goes both ways.
const CENTRE: i16 = 0x80;

/// Makes [`Setting`] and its methods from the table below.
macro_rules! settings {
    ($(
        $(#[$doc:meta])*
        $setting:ident = $number:literal { name: $name:literal, initial: $initial:expr, range: $range:expr $(, is_periodic: $periodic:literal)? },
    )+) => {
        /// A number that a channel remembers. [`units`](crate::units) says what the values mean.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Setting {
            $($(#[$doc])* $setting = $number,)+
        }

        impl Setting {
            /// Every setting, in the order of their numbers in a bank.
            pub const ALL: [Self; [$($number),+].len()] = [$(Self::$setting),+];

            /// The setting's value at the start of a song.
            #[inline]
            pub fn initial_value(self) -> i16 {
                match self {
                    $(Self::$setting => $initial,)+
                }
            }

            /// Whether a record may give the setting this value.
            #[inline]
            pub fn allows(self, value: i16) -> bool {
                let range = match self {
                    $(Self::$setting => $range,)+
                };
                range.contains(&value)
            }

            /// Whether the setting keeps a note moving for as long as it is not 0.
            #[inline]
            pub const fn is_periodic(self) -> bool {
                match self {
                    $(Self::$setting => false $(|| $periodic)?,)+
                }
            }

            /// The setting's name in a listing of records.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$setting => $name,)+
                }
            }
        }
    };
}

// A setting's number is part of the bank format, and its index in `Setting::ALL`. A new setting takes the next.
settings! {
    /// The index of the channel's instrument in the bank.
    Instrument = 0 { name: "INSTRUMENT", initial: 0, range: 0..=255 },
    Volume = 1 { name: "VOLUME", initial: FULL_VOLUME.into(), range: 0..=FULL_VOLUME.into() },
    Pan = 2 { name: "PAN", initial: CENTRE, range: 0..=255 },
    /// The speed and the depth, plus [`WIDE_VIBRATO`] for the larger units.
    Vibrato = 3 { name: "VIBRATO", initial: 0, range: 0..=WIDE_VIBRATO + 255, is_periodic: true },
    Tremolo = 4 { name: "TREMOLO", initial: 0, range: 0..=255, is_periodic: true },
    Arpeggio = 5 { name: "ARPEGGIO", initial: 0, range: 0..=255, is_periodic: true },
    /// The speed at which the pitch slides, in semitones a second.
    PitchSlide = 6 { name: "PITCH-SLIDE", initial: 0, range: -255..=255 },
    /// The speed at which a note glides to the next, in semitones a second.
    Glide = 7 { name: "GLIDE", initial: 0, range: 0..=255 },
    VolumeSlide = 8 { name: "VOLUME-SLIDE", initial: 0, range: 0..=255 },
    FinePitch = 9 { name: "FINE-PITCH", initial: CENTRE, range: 0..=255 },
    /// The duty, or for a voice with several generators the one that sounds.
    Timbre = 10 { name: "TIMBRE", initial: 0, range: 0..=255 },
    Cutoff = 11 { name: "CUTOFF", initial: 0, range: 0..=255 },
    Resonance = 12 { name: "RESONANCE", initial: 0, range: 0..=255 },
    EchoSend = 13 { name: "ECHO-SEND", initial: 0, range: 0..=255 },
    ReverbSend = 14 { name: "REVERB-SEND", initial: 0, range: 0..=255 },
    DutySlide = 15 { name: "DUTY-SLIDE", initial: 0, range: 0..=255 },
    /// How far duty slides have moved the duty since the last [`Self::Timbre`], in percent.
    DutyShift = 16 { name: "DUTY-SHIFT", initial: 0, range: -MOST_DUTY_SHIFT..=MOST_DUTY_SHIFT },
    CutoffSlide = 17 { name: "CUTOFF-SLIDE", initial: 0, range: 0..=255 },
    /// How far cutoff slides have moved the cutoff since the last [`Self::Cutoff`], in semitones.
    CutoffShift = 18 { name: "CUTOFF-SHIFT", initial: 0, range: -MOST_CUTOFF_SHIFT..=MOST_CUTOFF_SHIFT },
    /// Where the next note starts its sample. That note sets it back to 0.
    SampleOffset = 19 { name: "SAMPLE-OFFSET", initial: 0, range: 0..=255 },
    ArpeggioSpeed = 20 { name: "ARPEGGIO-SPEED", initial: 0, range: 0..=255 },
    /// A gain that the compiler gives to every channel at once.
    SongVolume = 21 { name: "SONG-VOLUME", initial: CENTRE, range: 0..=255 },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_setting_has_its_index_as_its_number_and_starts_in_its_range() {
        for (index, setting) in Setting::ALL.into_iter().enumerate() {
            assert_eq!(setting as usize, index);
            assert!(setting.allows(setting.initial_value()), "{setting:?}");
        }
    }
}
