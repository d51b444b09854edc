//! A compiled song: its records, its channels, and the names that a game steers it by.

use std::ops::Range;

use crate::field::{Field, OutOfRange};
use crate::limits;
use crate::mix::{Echo, GAIN, Reverb, Strip};
use crate::parameters::Parameters;
use crate::record::{Action, Record};
use crate::setting::Setting;
use crate::tick::{TICKS_PER_BEAT, Tick};
use crate::vgs;

/// The sound module that turns a song's records into sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Module {
    /// Keyon's own synthesizer, which plays the bank's instruments.
    #[default]
    Wave,
    /// The VGS console's synthesizer. It has no use for a song's gain, effects, strips or followers.
    Vgs,
}

impl Module {
    /// Every module, in the order of their numbers in a bank.
    pub const ALL: [Self; 2] = [Self::Wave, Self::Vgs];

    pub fn most_channels(self) -> usize {
        match self {
            Self::Wave => limits::CHANNELS,
            Self::Vgs => vgs::CHANNELS.into(),
        }
    }
}

/// A song as the engine plays it: one list of records for all its channels.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Song {
    pub name: String,
    pub module: Module,
    pub gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    pub channels: Vec<ChannelSetup>,
    /// The song's sections, in the order of their labels.
    pub sections: Vec<Section>,
    /// The names of the groups of channels that a game can fade.
    pub layers: Vec<String>,
    /// The names that [`Record::Cue`] refers to.
    pub cues: Vec<String>,
    /// The song's records, of which the last is a jump or an end.
    pub records: Vec<Record>,
}

/// Records that an edit has left as they were, and at their ticks. Only the targets of jumps may have changed.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptRecords {
    /// The index of the first in the version before.
    pub old_start: usize,
    /// Their indices now.
    pub new: Range<usize>,
    /// The tick after the last.
    pub end_tick: Tick,
}

impl KeptRecords {
    /// Their indices in the version before.
    pub fn old(&self) -> Range<usize> {
        self.old_start..self.old_start + self.new.len()
    }

    /// The index that one of them has now.
    pub fn new_index(&self, old_index: usize) -> usize {
        old_index - self.old_start + self.new.start
    }
}

/// A place that a game can send the song to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Section {
    pub name: String,
    /// The index of the [`Record::Label`] at which the section starts.
    pub label: u32,
}

/// What stays the same about a channel for the whole song.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChannelSetup {
    /// The layer that the channel fades with, as an index into [`Song::layers`].
    pub layer: Option<u8>,
    pub strip: Strip,
    pub follow: Option<Follow>,
    /// The channel whose chords this one plays a part of. The two are muted, metered and exported as one.
    pub owner: Option<u8>,
}

impl ChannelSetup {
    /// The number of the mixer's strip for this channel, which has the number `channel`.
    #[inline]
    pub fn strip_number(&self, channel: u8) -> u8 {
        self.owner.unwrap_or(channel)
    }
}

/// Makes a channel repeat what another one does, later.
///
/// The sequencer does this, not the compiler, so that the repeats cross jumps and the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follow {
    /// The index of the channel that is repeated.
    pub leader: u8,
    pub delay_ticks: u32,
    pub volume: f32,
    pub detune_cents: f32,
}

impl Follow {
    pub const VOLUME: Field = Field { key: "volume", unit: "", default: 0.5, min: 0.0, max: 1.0 };
    pub const DETUNE: Field = Field { key: "detune", unit: "cents", default: 0.0, min: -2_400.0, max: 2_400.0 };
    pub const LONGEST_DELAY_BEATS: u32 = 32;
}

/// Why a [`Song`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SongError {
    #[error("it must have 1 to {most} channels")]
    ChannelCount { most: usize },
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("a channel's layer is missing")]
    MissingLayer,
    #[error("a channel follows by more than {} beats", Follow::LONGEST_DELAY_BEATS)]
    FollowsTooLate,
    #[error("channel {leader} cannot be followed")]
    BadLeader { leader: u8 },
    #[error("it must start with at most {} channels that have no owner, and own the rest", limits::STRIPS)]
    BadOwners,
    #[error("its last record must be END or JUMP")]
    NoEnding,
    #[error("its sections are not at labels, in order")]
    MisplacedSections,
    #[error("it has more than {} labels and jumps", limits::BRANCHES)]
    TooManyBranches,
    #[error("record {index} has an operand out of range")]
    BadOperand { index: usize },
}

impl Song {
    /// The index of the section that starts at the record with this index.
    #[inline]
    pub fn section_at(&self, index: usize) -> Option<usize> {
        self.sections.binary_search_by_key(&index, |section| section.label as usize).ok()
    }

    /// The number of strips in the song's mixer. They are those of its first channels, which have no owner.
    pub fn strip_count(&self) -> usize {
        self.channels.iter().take_while(|channel| channel.owner.is_none()).count()
    }

    /// The number of labels, jumps and ends, each of which costs the engine a seek point.
    pub(crate) fn branch_count(&self) -> usize {
        self.records.iter().filter(|record| record.is_branch()).count()
    }

    /// Checks everything about the song that the audio thread relies on, for a bank with this many instruments.
    pub fn validate(&self, instrument_count: usize) -> Result<(), SongError> {
        self.validate_part(instrument_count, self.branch_count(), 0..self.records.len())
    }

    /// Like [`Self::validate`], for a song that has `branch_count` labels, jumps and ends, and of whose records all
    /// but those at `unchecked` are known to be good.
    pub fn validate_part(
        &self,
        instrument_count: usize,
        branch_count: usize,
        unchecked: impl Iterator<Item = usize>,
    ) -> Result<(), SongError> {
        let most = self.module.most_channels();
        if !(1..=most).contains(&self.channels.len()) {
            return Err(SongError::ChannelCount { most });
        }

        GAIN.check(self.gain_db)?;
        self.echo.check_ranges()?;
        self.reverb.check_ranges()?;
        for channel in &self.channels {
            self.validate_channel(channel)?;
        }

        self.validate_owners()?;
        self.validate_structure(branch_count)?;
        for index in unchecked {
            if !self.allows_record(self.records[index], instrument_count) {
                return Err(SongError::BadOperand { index });
            }
        }
        Ok(())
    }

    fn validate_channel(&self, channel: &ChannelSetup) -> Result<(), SongError> {
        channel.strip.check_ranges()?;
        if channel.layer.is_some_and(|layer| usize::from(layer) >= self.layers.len()) {
            return Err(SongError::MissingLayer);
        }

        let Some(follow) = channel.follow else {
            return Ok(());
        };
        Follow::VOLUME.check(follow.volume)?;
        Follow::DETUNE.check(follow.detune_cents)?;
        if follow.delay_ticks > Follow::LONGEST_DELAY_BEATS * TICKS_PER_BEAT {
            return Err(SongError::FollowsTooLate);
        }
        if !self.has_own_records(follow.leader) {
            return Err(SongError::BadLeader { leader: follow.leader });
        }
        Ok(())
    }

    fn validate_owners(&self) -> Result<(), SongError> {
        let strips = self.strip_count();
        let is_owned = |channel: &ChannelSetup| channel.owner.is_some_and(|owner| usize::from(owner) < strips);
        if strips > limits::STRIPS || !self.channels[strips..].iter().all(is_owned) {
            return Err(SongError::BadOwners);
        }
        Ok(())
    }

    /// Checks the song's ending, its sections and its number of branches.
    fn validate_structure(&self, branch_count: usize) -> Result<(), SongError> {
        if !matches!(self.records.last(), Some(Record::End | Record::Jump { .. })) {
            return Err(SongError::NoEnding);
        }

        let are_at_labels = self.sections.iter().all(|section| self.is_label(section.label));
        let are_in_order = self.sections.is_sorted_by(|earlier, later| earlier.label < later.label);
        if !are_at_labels || !are_in_order {
            return Err(SongError::MisplacedSections);
        }

        if branch_count > limits::BRANCHES {
            return Err(SongError::TooManyBranches);
        }
        Ok(())
    }

    fn is_label(&self, index: u32) -> bool {
        matches!(self.records.get(index as usize), Some(Record::Label))
    }

    /// Whether the channel exists and follows no other.
    fn has_own_records(&self, channel: u8) -> bool {
        self.channels.get(usize::from(channel)).is_some_and(|setup| setup.follow.is_none())
    }

    fn allows_record(&self, record: Record, instrument_count: usize) -> bool {
        match record {
            Record::Wait { .. } | Record::Label | Record::End => true,
            Record::Clock { milli_bpm } => limits::MILLI_BPM.contains(&milli_bpm),
            Record::Bar { beats } => beats > 0,
            Record::Cue { name } => usize::from(name) < self.cues.len(),
            Record::Jump { target } => self.is_label(target),
            Record::Vgs { channel, .. } => self.module == Module::Vgs && self.has_own_records(channel),
            Record::Channel { channel, action } => {
                self.module == Module::Wave && self.has_own_records(channel) && allows_action(action, instrument_count)
            }
        }
    }
}

fn allows_action(action: Action, instrument_count: usize) -> bool {
    match action {
        Action::KeyOn { key } => limits::KEYS.contains(&key) && instrument_count > 0,
        Action::Set { setting: Setting::Instrument, value } => (0..instrument_count as i16).contains(&value),
        Action::Set { setting, value } => setting.allows(value),
        Action::Sweep { target, value, .. } => target.allows(value),
        Action::KeyOff | Action::Cut | Action::Retrigger | Action::Bend { .. } => true,
    }
}
