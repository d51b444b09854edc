//! Rewrites a song to start in one of its sections, so that a file of it has that section's length and loop.

use keyon_bank::vgs::Operation;
use keyon_bank::{Action, Module, Pass, Record, Setting, Song, Tick};

use super::score::Score;
use crate::error::Error;
use crate::names::find_name;

/// How far a song plays from the section that it starts in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SectionExtent {
    /// As far as the song goes from there.
    Onward,
    /// Until another section would begin.
    Alone,
}

impl Score {
    /// The song as a game hears it that enters a section straight away. Its records are rotated to start there.
    pub fn entering(&self, section: &str, extent: SectionExtent) -> Result<Song, Error> {
        let song = &self.song;
        let index = find_name(&song.sections, |section| &section.name, section);
        let entry = song.sections[index.ok_or_else(|| Error::NoSuchSection(section.to_owned()))?].label as usize;

        let mut records = self.console_settings_before(entry);
        let mut new_indices = vec![0; song.records.len()];
        for index in (entry..song.records.len()).chain(0..entry) {
            new_indices[index] = records.len() as u32;
            records.push(song.records[index]);
            if song.records[index] != Record::Label {
                continue;
            }
            if extent == SectionExtent::Alone && index != entry && song.section_at(index).is_some() {
                records.push(Record::End);
            }
            self.restate_label(index, &mut records);
        }
        // What used to lead into the section still does.
        records.push(Record::Jump { target: entry as u32 });

        for record in &mut records {
            if let Record::Jump { target } = record {
                *target = new_indices[*target as usize];
            }
        }
        let mut sections = song.sections.clone();
        for section in &mut sections {
            section.label = new_indices[section.label as usize];
        }
        sections.sort_by_key(|section| section.label);
        Ok(Song { records, sections, ..song.clone() })
    }

    /// A label restores what held at its first arrival, which in the new order would be something else.
    fn restate_label(&self, label: usize, records: &mut Vec<Record>) {
        let point = self.point_at_label(label);
        records.extend(self.last_clock_before(label));
        if point.bars.bar_at(point.tick).1 == Tick::ZERO {
            records.push(Record::Bar { beats: point.bars.beats_per_bar });
        }
        if self.song.module != Module::Wave {
            return;
        }

        for (channel, setup) in (0..).zip(&self.song.channels) {
            if setup.follow.is_some() {
                continue;
            }
            for setting in Setting::ALL {
                let value = point.synth.channels[usize::from(channel)].value(setting, point.seconds);
                records.push(Record::Channel { channel, action: Action::Set { setting, value } });
            }
        }
    }

    fn last_clock_before(&self, label: usize) -> Option<Record> {
        self.records_before(label).into_iter().rfind(|record| matches!(record, Record::Clock { .. }))
    }

    fn console_settings_before(&self, label: usize) -> Vec<Record> {
        let mut records = self.records_before(label);
        records.retain(|record| {
            matches!(record, Record::Vgs { operation, .. } if !matches!(operation, Operation::KeyOn | Operation::KeyOff))
        });
        records
    }

    /// The records that lead to a label's first arrival.
    fn records_before(&self, label: usize) -> Vec<Record> {
        let records = &self.song.records;
        let pass = Pass::new(&self.song);
        let earlier = pass.played_then_unplayed(records.len()).take_while(|&index| index != label);
        earlier.map(|index| records[index]).collect()
    }
}
