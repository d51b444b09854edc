//! The patch files that have a byte for each register: TFI, VGI and DMP.

use keyon_bank::OPERATORS;

use super::chip::{ChipOperator, ChipPatch};
use super::error::PatchError;

/// Where each operator is among a file's four, which are in the order of the chip's registers.
const PLACES: [usize; OPERATORS] = [0, 2, 1, 3];
const TFI_OPERATOR_BYTES: usize = 10;
const DMP_OPERATOR_BYTES: usize = 11;
/// The bit of a VGI's decay rate that turns the tremolo on.
const VGI_TREMOLO: u8 = 0x80;

// The systems of a DMP that have four operators.
const MEGA_DRIVE: u8 = 2;
const YM2151: u8 = 8;
const NEO_GEO: u8 = 9;
const FM_MODE: u8 = 1;

/// The two differ by one byte, and are told apart by their length, as files are often misnamed.
pub fn read_tfi_or_vgi(bytes: &[u8]) -> Result<ChipPatch, PatchError> {
    let (head, records) = bytes.split_at(bytes.len().saturating_sub(OPERATORS * TFI_OPERATOR_BYTES));
    let (algorithm, feedback, lfo) = match *head {
        [algorithm, feedback] => (algorithm, feedback, 0),
        [algorithm, feedback, lfo] => (algorithm, feedback, lfo),
        _ => return Err(PatchError::TfiLength(bytes.len())),
    };
    Ok(ChipPatch {
        algorithm,
        feedback,
        operators: PLACES.map(|place| tfi_operator(records.as_chunks().0[place])),
        vibrato_sensitivity: lfo & 7,
        tremolo_sensitivity: lfo >> 4,
        ..ChipPatch::default()
    })
}

fn tfi_operator(record: [u8; TFI_OPERATOR_BYTES]) -> ChipOperator {
    ChipOperator {
        multiple: record[0],
        detune: detune(record[1]),
        total_level: record[2],
        key_scale: record[3],
        attack_rate: record[4],
        decay_rate: record[5],
        has_tremolo: record[5] & VGI_TREMOLO != 0,
        sustain_rate: record[6],
        release_rate: record[7],
        sustain_level: record[8],
        ssg_envelope: record[9],
        ..ChipOperator::default()
    }
}

/// Reads a patch of DefleMask. Bytes after the last operator are ignored, as some files have one.
pub fn read_dmp(bytes: &[u8]) -> Result<ChipPatch, PatchError> {
    let (head_bytes, system, mode) = match *bytes {
        [11, system, mode, ..] => (3, system, mode),
        [10, mode, ..] => (2, MEGA_DRIVE, mode),
        [9, mode, ..] => (3, MEGA_DRIVE, mode),
        [0, ..] => (1, MEGA_DRIVE, FM_MODE),
        [] | [9..=11, ..] => (3, MEGA_DRIVE, FM_MODE),
        [version, ..] => return Err(PatchError::DmpVersion(version)),
    };
    if mode != FM_MODE {
        return Err(PatchError::DmpOfMacros);
    }
    if ![MEGA_DRIVE, YM2151, NEO_GEO].contains(&system) {
        return Err(PatchError::DmpSystem(system));
    }

    let expected_bytes = head_bytes + 4 + OPERATORS * DMP_OPERATOR_BYTES;
    let Some(&[vibrato_sensitivity, feedback, algorithm, tremolo_sensitivity, ref records @ ..]) =
        bytes.get(head_bytes..expected_bytes)
    else {
        return Err(PatchError::DmpCutShort { bytes: bytes.len(), expected_bytes });
    };
    Ok(ChipPatch {
        algorithm,
        feedback,
        operators: PLACES.map(|place| dmp_operator(records.as_chunks().0[place], system == YM2151)),
        vibrato_sensitivity,
        tremolo_sensitivity,
        ..ChipPatch::default()
    })
}

fn dmp_operator(record: [u8; DMP_OPERATOR_BYTES], is_ym2151: bool) -> ChipOperator {
    ChipOperator {
        multiple: record[0],
        total_level: record[1],
        attack_rate: record[2],
        decay_rate: record[3],
        sustain_level: record[4],
        release_rate: record[5],
        has_tremolo: record[6] != 0,
        key_scale: record[7],
        detune: detune(record[8]),
        coarse_detune: if is_ym2151 { record[8] >> 4 } else { 0 },
        sustain_rate: record[9],
        ssg_envelope: if is_ym2151 { 0 } else { record[10] },
        is_muted: false,
    }
}

/// These files store a detuning plus 3, and 7 is none.
fn detune(stored: u8) -> i8 {
    match stored & 7 {
        7 => 0,
        plus_three => plus_three as i8 - 3,
    }
}
