//! The Classic container, a zlib stream of fixed records, and Pack, which puts titles in front of one.

use std::ops::Range;

use keyon_bank::{Record, limits};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{fixed, seconds_at_record};
use crate::format::vgs::error::VgsError;

const MOST_RECORDS: usize = 65_535;
/// A zlib header, greedy parsing and 128 probes give exactly the bytes of the console's own compiler.
const DEFLATE_FLAGS: u32 = 0x5080;
/// The first byte of nearly every zlib stream: deflate, with the largest window.
const USUAL_ZLIB_METHOD: u8 = 0x78;
/// The header that the console's own compiler writes.
const ZLIB_HEADER: [u8; 2] = [USUAL_ZLIB_METHOD, 0x01];

pub const PACK_SIGNATURE: &[u8] = b"VGSPACK\0";
const PACK_HEADER_BYTES: usize = 64;
const PACK_ENTRY_COUNT_OFFSET: usize = 48;
const PACK_ENTRY_BYTES: usize = 256;
/// The place of the title in the first entry, from the file's start.
const PACK_TITLE: Range<usize> = PACK_HEADER_BYTES + 64..PACK_HEADER_BYTES + 128;

/// Whether a file has a zlib header. Text can start like an unusual one, so such a file must also unpack.
pub fn is_zlib_stream(file: &[u8]) -> bool {
    let &[method, flags, ..] = file else { return false };
    // These two checks are from RFC 1950.
    let is_deflate = method & 0x8F == 8;
    let has_valid_check = u16::from_be_bytes([method, flags]).is_multiple_of(31);
    is_deflate && has_valid_check && (method == USUAL_ZLIB_METHOD || inflate(file).is_ok())
}

pub fn read(stream: &[u8]) -> Result<Vec<Record>, VgsError> {
    fixed::read(&inflate(stream)?)
}

fn inflate(stream: &[u8]) -> Result<Vec<u8>, VgsError> {
    decompress_to_vec_zlib_with_limit(stream, limits::FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => VgsError::InflatesTooFar,
        _ => VgsError::DamagedStream(error),
    })
}

pub fn write(records: &[Record]) -> Result<Vec<u8>, VgsError> {
    if records.len() > MOST_RECORDS {
        let seconds = seconds_at_record(records, MOST_RECORDS);
        return Err(VgsError::TooLongForClassic { seconds, records: records.len(), limit: MOST_RECORDS });
    }

    let mut file = Vec::new();
    let mut compressor = CompressorOxide::new(DEFLATE_FLAGS);
    compress_to_output(&mut compressor, &fixed::write(records), TDEFLFlush::Finish, |bytes| {
        file.extend(bytes);
        true
    });
    file[..ZLIB_HEADER.len()].copy_from_slice(&ZLIB_HEADER);
    Ok(file)
}

/// Splits a pack into its header with the entries, and its Classic song.
pub fn split_pack(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let entries = usize::from(*file.get(PACK_ENTRY_COUNT_OFFSET)?);
    file.split_at_checked(PACK_HEADER_BYTES + PACK_ENTRY_BYTES * entries)
}

/// The title in a pack's header, which is empty if the pack has no entries.
pub fn pack_title(header: &[u8]) -> String {
    let field = header.get(PACK_TITLE).unwrap_or_default();
    let length = field.iter().position(|&byte| byte == 0).unwrap_or(field.len());
    String::from_utf8_lossy(&field[..length]).into_owned()
}
