//! Song files: fixed records, bare or deflated (Classic) or behind titles (Pack), and variable records (V).

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Pass, Record, Song, limits};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::error::VgsError;
use super::flatten;
use keyon_project::compile::Room;

const PACK_SIGNATURE: &[u8] = b"VGSPACK\0";
const V_SIGNATURE: &[u8] = b"VGSBGM-V";
const V_HEADER_BYTES: usize = 16;
const MOST_CLASSIC_RECORDS: usize = 65_535;
const MOST_V_BYTES: usize = 1 << 20;
/// A zlib header, greedy parsing and 128 probes give the very bytes of the console's own compiler.
const DEFLATE_FLAGS: u32 = 0x5080;

const WAIT: u8 = 7;
const JUMP: u8 = 9;
const LABEL: u8 = 10;
/// Each with the bytes of its operand in V.
const V_WAITS: [(u8, usize); 3] = [(0xB, 1), (0xC, 2), (0xD, 4)];
/// Each with its type, its name in the console's terms and the bytes of its operand in V.
const OPERATIONS: [(Operation, u8, &str, usize); 7] = [
    (Operation::Attack, 1, "attack", 2),
    (Operation::Release, 2, "release", 2),
    (Operation::Volume, 3, "volume", 1),
    (Operation::Master, 4, "master volume", 1),
    (Operation::KeyOn, 5, "note", 2),
    (Operation::KeyOff, 6, "key-off", 0),
    (Operation::PitchDown, 8, "pitch-down", 2),
];

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumMessage,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
// SHIM: use strum's traits
#[derive(clap::ValueEnum)]
pub enum Container {
    /// For VGS mk-II SR and vgs-bgm-decoder
    #[default]
    Classic,
    /// For VGS-Zero
    V,
}

impl Container {
    pub fn room(self) -> Room {
        if self == Self::V { Room::V } else { Room::ANY }
    }
}

pub fn is_container(file: &[u8]) -> bool {
    read(file).is_some()
}

/// The records and the title. None if the bytes are in no container.
pub fn read(file: &[u8]) -> Option<Result<(Vec<Record>, String), VgsError>> {
    let is_zlib =
        matches!(*file, [method, flags, ..] if method & 0x8F == 8 && u16::from_be_bytes([method, flags]) % 31 == 0);
    let is_bare = !file.is_empty()
        && file.len().is_multiple_of(8)
        && file.iter().step_by(8).all(|kind| (1..=LABEL).contains(kind));
    let untitled = |records| (records, String::new());
    Some(match file {
        _ if file.starts_with(PACK_SIGNATURE) => read_pack(file),
        _ if file.starts_with(V_SIGNATURE) => read_variable(file).map(untitled),
        _ if is_zlib && (file[0] == 0x78 || inflate(file).is_ok()) => {
            inflate(file).and_then(|it| read_fixed(&it)).map(untitled)
        }
        _ if is_bare && file.contains(&0) => read_fixed(file).map(untitled),
        _ => return None,
    })
}

fn inflate(stream: &[u8]) -> Result<Vec<u8>, VgsError> {
    decompress_to_vec_zlib_with_limit(stream, limits::FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => VgsError::InflatesTooFar,
        _ => VgsError::DamagedStream(error),
    })
}

fn read_pack(file: &[u8]) -> Result<(Vec<Record>, String), VgsError> {
    const HEADER_BYTES: usize = 64;
    const ENTRY_BYTES: usize = 256;
    let parts =
        file.get(48).and_then(|&entries| file.split_at_checked(HEADER_BYTES + ENTRY_BYTES * usize::from(entries)));
    let (head, classic) = parts.ok_or(VgsError::PackCutShort)?;
    let title = head.get(HEADER_BYTES + 64..HEADER_BYTES + 128).and_then(|field| field.split(|&byte| byte == 0).next());
    Ok((read_fixed(&inflate(classic)?)?, String::from_utf8_lossy(title.unwrap_or_default()).into_owned()))
}

/// The console ends a song at a WAIT of 0 and at any type that it does not know.
fn record(kind: u8, channel: u8, value: u32, earlier: &[Record]) -> Result<Record, VgsError> {
    if earlier.len() >= limits::RECORDS {
        return Err(VgsError::TooManyRecords);
    }
    let operation = OPERATIONS.iter().find(|known| known.1 == kind).map(|known| known.0);
    Ok(match (kind, operation) {
        // It has no channel, and packs smallest among the records that it came with.
        (_, Some(operation @ Operation::Master)) => {
            let channel = if let Some(&Record::Vgs { channel, .. }) = earlier.last() { channel } else { 0 };
            Record::Vgs { channel, operation, value }
        }
        (_, Some(_)) if channel >= vgs::CHANNELS => {
            return Err(VgsError::NoSuchChannel { record: earlier.len(), channel });
        }
        (_, Some(operation)) => {
            Record::Vgs { channel, operation, value: if operation == Operation::KeyOff { 0 } else { value } }
        }
        (WAIT, _) if value > 0 => Record::Wait { ticks: value },
        (JUMP, _) => Record::Jump { target: value },
        (LABEL, _) => Record::Label,
        _ => Record::End,
    })
}

fn read_fixed(bytes: &[u8]) -> Result<Vec<Record>, VgsError> {
    let (fixed, []) = bytes.as_chunks::<8>() else {
        return Err(VgsError::RecordCutShort { record: bytes.len() / 8 });
    };
    let mut records = Vec::new();
    for &[kind, channel, tone, key, value @ ..] in fixed {
        let value = if kind == 5 { vgs::key_on_value(tone, key) } else { u32::from_le_bytes(value) };
        records.push(record(kind, channel, value, &records)?);
    }
    // A jump goes on after its target, whatever that is.
    finished(records, |records, target| match records.get(target as usize) {
        Some(Record::Label) => Some(target as usize),
        other => other.map(|_| target as usize + 1),
    })
}

fn read_variable(file: &[u8]) -> Result<Vec<Record>, VgsError> {
    let body = file.get(V_HEADER_BYTES..).filter(|body| !body.is_empty()).ok_or(VgsError::NoRecords)?;
    let (mut records, mut offsets, mut offset, mut furthest_target) = (Vec::new(), Vec::new(), 0, 0);
    while let Some(&first) = body.get(offset) {
        let (kind, size) = match (first >> 4, V_WAITS.iter().find(|wait| wait.0 == first >> 4)) {
            (_, Some(&(_, size))) => (WAIT, size),
            (WAIT, _) => (0, 0),
            (JUMP, _) => (JUMP, 4),
            (kind, _) => (kind, OPERATIONS.iter().find(|known| known.1 == kind).map_or(0, |known| known.3)),
        };
        let operand = body.get(offset + 1..offset + 1 + size);
        let operand = operand.ok_or(VgsError::RecordCutShort { record: records.len() })?;
        let value = match *operand {
            [tone, key] if kind == 5 => vgs::key_on_value(tone, key),
            _ => operand.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)),
        };
        records.push(record(kind, first & 0xF, value, &records)?);
        offsets.push(offset as u32);
        offset += 1 + size;
        // What follows an end that nothing can jump past may be padding.
        furthest_target = furthest_target.max(if kind == JUMP { value as usize } else { 0 });
        if matches!(records[..], [.., Record::End | Record::Jump { .. }]) && furthest_target < offset {
            break;
        }
    }
    finished(records, |_, target| offsets.binary_search(&target).ok())
}

/// Gives every jump a label to go to, and the list an end. `resume` is the index at which a jump goes on.
fn finished(
    mut records: Vec<Record>,
    resume: impl Fn(&[Record], u32) -> Option<usize>,
) -> Result<Vec<Record>, VgsError> {
    let mut jumps = Vec::new();
    for (index, record) in records.iter().enumerate() {
        if let Record::Jump { target } = *record {
            jumps.push((index, resume(&records, target).ok_or(VgsError::InvalidJump { record: index, target })?));
        }
    }
    if !matches!(records.last(), Some(Record::End | Record::Jump { .. }))
        || jumps.iter().any(|jump| jump.1 == records.len())
    {
        records.push(Record::End);
    }
    let mut unlabelled: Vec<_> = jumps.iter().map(|jump| jump.1).filter(|&it| records[it] != Record::Label).collect();
    unlabelled.sort_unstable();
    unlabelled.dedup();
    for (index, target) in jumps {
        records[index] = Record::Jump { target: (target + unlabelled.partition_point(|&it| it < target)) as u32 };
    }
    let labelled = records.into_iter().enumerate().flat_map(|(index, record)| {
        unlabelled.binary_search(&index).ok().map(|_| Record::Label).into_iter().chain([record])
    });
    let song = super::song("", labelled.collect());
    let pass = Pass::new(&song);
    match (pass.seconds(&song).1, pass.steps.last()) {
        (Some(0.0), Some((index, _))) => Err(VgsError::EmptyLoop { record: *index }),
        _ => Ok(song.records),
    }
}

/// The type, the channel and the value.
fn fields(record: Record) -> (u8, u8, u32) {
    match record {
        Record::Vgs { channel, operation, value } => {
            let kind = OPERATIONS.iter().find(|known| known.0 == operation).map_or(0, |known| known.1);
            (kind, if operation == Operation::Master { 0 } else { channel }, value)
        }
        Record::Wait { ticks } => (WAIT, 0, ticks),
        Record::Jump { target } => (JUMP, 0, target),
        Record::Label => (LABEL, 0, 0),
        _ => (WAIT, 0, 0),
    }
}

/// `song` is for the `vgs` module.
pub fn export(song: &Song, container: Container) -> Result<Vec<u8>, VgsError> {
    let song = super::song("", flatten::records(song));
    match container {
        Container::Classic => write_classic(&song.records),
        Container::V => write_variable(&song),
    }
}

pub(super) fn fixed_bytes(records: &[Record]) -> Vec<u8> {
    let fixed = records.iter().flat_map(|&record| match fields(record) {
        (5, channel, value) => [[5, channel, vgs::tone_and_key(value)[0], vgs::tone_and_key(value)[1]], [0; 4]],
        (kind, channel, value) => [[kind, channel, 0, 0], value.to_le_bytes()],
    });
    fixed.flatten().collect()
}

/// The time of a record, as a place for a message.
fn time_of(records: &[Record], index: usize) -> f64 {
    let samples = records[..index].iter().map(|record| record.waited_ticks() as f64);
    samples.sum::<f64>().abs() / f64::from(vgs::RATE_HZ)
}

fn write_classic(records: &[Record]) -> Result<Vec<u8>, VgsError> {
    if records.len() > MOST_CLASSIC_RECORDS {
        let (place, count) = (time_of(records, MOST_CLASSIC_RECORDS), records.len());
        return Err(VgsError::TooLongForClassic { seconds: place, records: count, limit: MOST_CLASSIC_RECORDS });
    }
    let mut file = Vec::new();
    compress_to_output(&mut CompressorOxide::new(DEFLATE_FLAGS), &fixed_bytes(records), TDEFLFlush::Finish, |bytes| {
        file.extend(bytes);
        true
    });
    file[..2].copy_from_slice(&[0x78, 0x01]);
    Ok(file)
}

fn write_variable(song: &Song) -> Result<Vec<u8>, VgsError> {
    let (records, mut body, mut offsets) = (&song.records, Vec::new(), Vec::new());
    for (index, &record) in records.iter().enumerate() {
        offsets.push(body.len());
        let (kind, channel, value) = fields(record);
        let holds = |size: usize| u64::from(value) < 1 << (8 * size);
        let (kind, size) = match (record, OPERATIONS.iter().find(|known| known.1 == kind)) {
            (Record::End, _) if index + 1 == records.len() => break,
            // The console itself uses only a volume's low byte.
            (_, Some(&(operation, _, name, size))) if !holds(size) && operation != Operation::Volume => {
                let (place, most) = (time_of(records, index), (1_u32 << (8 * size)) - 1);
                return Err(VgsError::ValueTooLargeForV { seconds: place, channel, setting: name, value, limit: most });
            }
            (_, Some(&(_, kind, _, size))) => (kind, size),
            (Record::Jump { .. }, _) => (JUMP, 4),
            (Record::Label, _) => (LABEL, 0),
            _ => V_WAITS.into_iter().find(|&(_, size)| holds(size)).unwrap_or(V_WAITS[2]),
        };
        body.push(kind << 4 | channel);
        body.extend(&if kind == 5 { u32::from((value as u16).swap_bytes()) } else { value }.to_le_bytes()[..size]);
        if V_HEADER_BYTES + body.len() > MOST_V_BYTES {
            return Err(VgsError::TooLongForV { seconds: time_of(records, index) });
        }
    }
    for (record, offset) in records.iter().zip(&offsets) {
        if let Record::Jump { target } = *record {
            body[offset + 1..offset + 5].copy_from_slice(&(offsets[target as usize] as u32).to_le_bytes());
        }
    }
    let frames = Pass::new(song).frames(song, vgs::RATE_HZ);
    let [length, loop_start] = [frames.length, frames.loop_start.unwrap_or(0)].map(|it| (it as u32).to_le_bytes());
    Ok([V_SIGNATURE, &length, &loop_start, &body].concat())
}
