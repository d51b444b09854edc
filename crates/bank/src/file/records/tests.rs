//! Records come back from their streams as they went in.

use super::read::read_records;
use super::write::write_records;
use crate::file::bytes::{ByteReader, ByteWriter};
use crate::noise::hash;
use crate::record::{Action, Record};
use crate::setting::Setting;
use crate::vgs::Operation;

const CHANNELS: u8 = 3;

fn pick<T: Copy>(choices: &[T], random: u8) -> T {
    choices[usize::from(random) % choices.len()]
}

fn random_record(seed: u32) -> Record {
    let [kind, channel, low, high] = hash(seed).to_le_bytes();
    let channel = channel % CHANNELS;
    let on_channel = |action| Record::Channel { channel, action };

    match kind % 12 {
        0..=2 => Record::Wait { ticks: pick(&[0, 6, 6, 18, u32::MAX - 3], low) },
        3 => Record::Clock { milli_bpm: hash(!seed) },
        4 => Record::Label,
        5 => Record::Jump { target: low.into() },
        6 => Record::Bar { beats: low },
        7 => on_channel(Action::KeyOn { key: low }),
        8 => on_channel(pick(&[Action::KeyOff, Action::Cut, Action::Retrigger], low)),
        9 => on_channel(Action::Bend { semitones: low as i8, speed: high }),
        10 => Record::Vgs { channel, operation: pick(&Operation::ALL, low), value: hash(!seed) },
        _ => on_channel(Action::Set { setting: pick(&Setting::ALL, high), value: i16::from(low) - 99 }),
    }
}

#[test]
fn any_list_comes_back_in_its_exact_order() {
    const LENGTH: u32 = 60;

    for list in 0..300 {
        let mut records: Vec<_> = (0..LENGTH).map(|index| random_record(list * LENGTH + index)).collect();
        records.push(Record::End);

        let mut out = ByteWriter::default();
        write_records(&mut out, &records, CHANNELS.into());
        let read_back = read_records(&mut ByteReader::new(&out.bytes), CHANNELS.into(), 100);
        assert_eq!(read_back, Ok(records));
    }
}

#[test]
fn an_unknown_record_is_refused_by_number() {
    let unit_ticks = 1_u8;
    let elapsed = 0;
    let mut out = ByteWriter::default();
    out.number(unit_ticks);
    out.block(&[elapsed, 29]);

    let error = read_records(&mut ByteReader::new(&out.bytes), 0, 100).unwrap_err();
    assert_eq!(error.to_string(), "unknown record kind 29: the bank needs a newer Keyon");
}
