//! Merges the channels' own lists of records into the song's one list.

use keyon_bank::Record;

use super::channel::{MmlChannel, MmlRecord};
use super::error::{MmlError, MmlLineError};
use super::state::MmlState;

/// A song's records, and for each the state of the channel that made it.
#[derive(Default)]
pub struct CompiledMml {
    pub records: Vec<Record>,
    pub states: Vec<MmlState>,
}

impl CompiledMml {
    fn push(&mut self, record: Record, state: MmlState) {
        self.records.push(record);
        self.states.push(state);
    }
}

/// A channel's record at its sample. A wait is at the sample of its end.
struct ScheduledRecord {
    sample: u64,
    record: Record,
    state: MmlState,
}

/// The first `|` of a song, where its loop starts.
struct LoopLabel {
    index: usize,
    sample: u64,
}

/// Orders all records by time, with a wait between any two times at which some channel's wait starts or ends.
pub fn merge(channels: Vec<MmlChannel>) -> Result<CompiledMml, MmlLineError> {
    let mut schedule: Vec<_> = channels.into_iter().flat_map(scheduled_records).collect();
    let end_state = state_at_end(&schedule);
    schedule.sort_by_key(|entry| entry.sample);

    let mut song = CompiledMml::default();
    let mut current_sample = 0;
    let mut loop_label = None;
    for ScheduledRecord { sample, record, state } in schedule {
        if sample > current_sample {
            song.push(Record::Wait { ticks: (sample - current_sample) as u32 }, state.clone());
            current_sample = sample;
        }
        if record == Record::Label && loop_label.is_none() {
            loop_label = Some(LoopLabel { index: song.records.len(), sample });
        }
        if !matches!(record, Record::Wait { .. }) {
            song.push(record, state);
        }
    }

    let last_record = match loop_label {
        Some(label) if label.sample == current_sample => {
            return Err(MmlLineError { line: song.states[label.index].line, cause: MmlError::EmptyLoop });
        }
        Some(label) => Record::Jump { target: label.index as u32 },
        None => Record::End,
    };
    song.push(last_record, end_state);
    Ok(song)
}

/// Gives each of a channel's records its time. A wait of 0 ends the channel, as in the console's compilers.
fn scheduled_records(channel: MmlChannel) -> Vec<ScheduledRecord> {
    let mut schedule = Vec::new();
    let mut sample = 0;
    for MmlRecord { record, state } in channel.records {
        match record {
            Record::Wait { ticks: 0 } => break,
            Record::Wait { ticks } => sample += u64::from(ticks),
            _ => {}
        }
        schedule.push(ScheduledRecord { sample, record, state });
    }
    schedule
}

/// The state at the end of the wait that is written to end last.
fn state_at_end(schedule: &[ScheduledRecord]) -> MmlState {
    let mut latest = &MmlState::default();
    for entry in schedule {
        if matches!(entry.record, Record::Wait { .. }) && entry.state.seconds > latest.seconds {
            latest = &entry.state;
        }
    }
    latest.clone()
}
