//! The outside of a bank file: its signature, version and checksum, and the packing of its body.

use crc::{CRC_32_ISO_HDLC, Crc};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::bytes::{ByteReader, ByteWriter};
use super::modelled;
use crate::error::DecodeError;
use crate::limits;

const SIGNATURE: &[u8; 4] = b"KOB\x1A";
const FORMAT_VERSION: u8 = 1;
/// The checksum's algorithm, in its form with one small table, as the browser player pays for each byte.
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const DEFLATE_LEVEL: u8 = 9;
/// The largest body that may be modelled. Modelling takes over a second for each megabyte.
pub const MOST_MODELLED_BYTES: usize = 256 << 10;

/// How the body of a bank file is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Deflated,
    /// Packed by context mixing, which gives a smaller file that opens a hundred times more slowly.
    Modelled,
}

/// Whether `bytes` start as a bank file does.
pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Packs a body and puts the header before it, which makes a bank file.
pub fn seal(body: &[u8], packing: Packing) -> Vec<u8> {
    let mut content = ByteWriter::default();
    match packing {
        Packing::Deflated => {
            content.optional(None);
            content.raw(&compress_to_vec(body, DEFLATE_LEVEL));
        }
        Packing::Modelled => {
            content.optional(Some(body.len()));
            content.raw(&modelled::pack(body));
        }
    }
    with_header(&content)
}

/// Makes a bank file whose body is not compressed, and so opens at once.
pub fn seal_unpacked(body: &[u8]) -> Vec<u8> {
    let mut content = ByteWriter::default();
    content.optional(None);

    // These are DEFLATE's stored blocks. Its compressor would make the browser player larger.
    let mut blocks = body.chunks(usize::from(u16::MAX)).peekable();
    while let Some(block) = blocks.next() {
        let length = block.len() as u16;
        content.byte(u8::from(blocks.peek().is_none()));
        content.raw(&length.to_le_bytes());
        content.raw(&(!length).to_le_bytes());
        content.raw(block);
    }
    with_header(&content)
}

fn with_header(content: &ByteWriter) -> Vec<u8> {
    let mut file = ByteWriter::default();
    file.raw(SIGNATURE);
    file.byte(FORMAT_VERSION);
    file.raw(&CRC.checksum(&content.bytes).to_le_bytes());
    file.raw(&content.bytes);
    file.bytes
}

/// Checks a bank file's header and unpacks its body.
pub fn unseal(file: &[u8]) -> Result<Vec<u8>, DecodeError> {
    limits::check("bytes", file.len(), limits::FILE_BYTES)?;
    let after_signature = file.strip_prefix(SIGNATURE).ok_or(DecodeError::NoSignature)?;

    let mut input = ByteReader::new(after_signature);
    let version = input.byte()?;
    if version != FORMAT_VERSION {
        return Err(DecodeError::unknown("format version", version));
    }

    let checksum = u32::from_le_bytes(input.array()?);
    let content = input.rest();
    if CRC.checksum(content) != checksum {
        return Err(DecodeError::WrongChecksum);
    }
    unpack(content)
}

fn unpack(content: &[u8]) -> Result<Vec<u8>, DecodeError> {
    let mut input = ByteReader::new(content);
    if let Some(modelled_length) = input.optional()? {
        limits::check("modelled bytes", modelled_length, MOST_MODELLED_BYTES)?;
        return Ok(modelled::unpack(input.rest(), modelled_length));
    }

    decompress_to_vec_with_limit(input.rest(), limits::FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => DecodeError::UnpacksTooLarge,
        status => DecodeError::Inflate(status),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unpacked_body_reads_back_whatever_its_number_of_blocks() {
        for length in [1, 65_535, 65_536, 200_000] {
            let body: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            assert_eq!(unseal(&seal_unpacked(&body)).unwrap(), body);
        }
    }
}
