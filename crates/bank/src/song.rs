use super::limits;
use super::mix::{Echo, GAIN, Reverb, Strip};
use super::parameters::{Field, Parameters};
use super::record::{Action, Record, Setting, TICKS_PER_BEAT};
use crate::vgs;

/// What turns a song's records into sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Module {
    #[default]
    Wave,
    /// It has no use for a song's gain, effects, strips or followers.
    Vgs,
}

impl Module {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 2] = [Self::Wave, Self::Vgs];

    pub fn most_channels(self) -> usize {
        if self == Self::Vgs { vgs::CHANNELS.into() } else { limits::CHANNELS }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Song {
    pub name: String,
    pub module: Module,
    pub gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    pub channels: Vec<ChannelSetup>,
    /// In the order of their labels.
    pub sections: Vec<Section>,
    pub layers: Vec<String>,
    pub cues: Vec<String>,
    /// Ends with a jump or an end.
    pub records: Vec<Record>,
}

/// A place that a game can send the song to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Section {
    pub name: String,
    /// The index of a label.
    pub label: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChannelSetup {
    /// An index into the song's layers, which a game fades.
    pub layer: Option<u8>,
    pub strip: Strip,
    pub follow: Option<Follow>,
}

/// Makes a channel repeat what another one does, later.
///
/// The driver does this, not the compiler, so that the repeats cross jumps and the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follow {
    pub leader: u8,
    pub delay_ticks: u32,
    pub volume: f32,
    pub detune_cents: f32,
}

impl Follow {
    pub const VOLUME: Field = Field::new("volume", "", 0.5, 0.0, 1.0);
    pub const DETUNE: Field = Field::new("detune", "cents", 0.0, -2_400.0, 2_400.0);
    pub const LONGEST_DELAY_BEATS: u32 = 32;
}

impl Song {
    pub(crate) fn branches(&self) -> usize {
        self.records.iter().filter(|record| matches!(record, Record::Label | Record::Jump { .. } | Record::End)).count()
    }

    pub fn check(&self, instruments: usize) -> Result<(), String> {
        if !(1..=self.module.most_channels()).contains(&self.channels.len()) {
            return Err(format!("it must have 1 to {} channels", self.module.most_channels()));
        }
        GAIN.check(self.gain_db)?;
        self.echo.check()?;
        self.reverb.check()?;
        self.channels.iter().try_for_each(|channel| self.check_channel(channel))?;
        if !matches!(self.records.last(), Some(Record::End | Record::Jump { .. })) {
            return Err("its last record must be END or JUMP".into());
        }
        let is_labelled = |section: &Section| self.records.get(section.label as usize) == Some(&Record::Label);
        if !self.sections.iter().all(is_labelled) || !self.sections.is_sorted_by(|a, b| a.label < b.label) {
            return Err("its sections are not at labels, in order".into());
        }
        if self.branches() > limits::BRANCHES {
            return Err(format!("it has more than {} labels and jumps", limits::BRANCHES));
        }
        match self.records.iter().position(|&record| !self.allows(record, instruments)) {
            Some(index) => Err(format!("record {index} has an operand out of range")),
            None => Ok(()),
        }
    }

    /// The index of the section that starts at this record.
    #[inline]
    pub fn section_at(&self, index: usize) -> Option<usize> {
        self.sections.binary_search_by_key(&index, |section| section.label as usize).ok()
    }

    fn check_channel(&self, channel: &ChannelSetup) -> Result<(), String> {
        channel.strip.check()?;
        if channel.layer.is_some_and(|layer| usize::from(layer) >= self.layers.len()) {
            return Err("a channel's layer is missing".into());
        }
        let Some(follow) = channel.follow else { return Ok(()) };
        Follow::VOLUME.check(follow.volume)?;
        Follow::DETUNE.check(follow.detune_cents)?;
        if follow.delay_ticks > Follow::LONGEST_DELAY_BEATS * TICKS_PER_BEAT {
            return Err(format!("a channel follows by more than {} beats", Follow::LONGEST_DELAY_BEATS));
        }
        if !self.has_own_records(follow.leader) {
            return Err(format!("channel {} cannot be followed", follow.leader));
        }
        Ok(())
    }

    fn has_own_records(&self, channel: u8) -> bool {
        self.channels.get(usize::from(channel)).is_some_and(|setup| setup.follow.is_none())
    }

    fn allows(&self, record: Record, instruments: usize) -> bool {
        match record {
            Record::Wait { .. } | Record::Label | Record::End => true,
            Record::Clock { milli_bpm } => limits::MILLI_BPM.contains(&milli_bpm),
            Record::Bar { beats } => beats > 0,
            Record::Cue { name } => usize::from(name) < self.cues.len(),
            Record::Jump { target } => self.records.get(target as usize) == Some(&Record::Label),
            Record::Vgs { channel, .. } => self.module == Module::Vgs && self.has_own_records(channel),
            Record::Channel { channel, .. } if self.module != Module::Wave || !self.has_own_records(channel) => false,
            Record::Channel { action, .. } => match action {
                Action::KeyOn { key } => limits::KEYS.contains(&key) && instruments > 0,
                Action::Set { setting: Setting::Instrument, value } => (0..instruments as i16).contains(&value),
                Action::Set { setting, value } => setting.allows(value),
                _ => true,
            },
        }
    }
}
