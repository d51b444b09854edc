//! Reads the sliders from rFXGen's `.rfx` files and sfxr's `.sfs` files.

use super::error::SfxrError;
use super::sliders::{DEFAULT_VOLUME, SLIDER_COUNT, SfxrProgram, Sliders};

const WORD_BYTES: usize = 4;

const RFX_SIGNATURE: &[u8] = b"rFX ";
const RFX_VERSION: u16 = 200;
const RFX_BYTES: usize = 104;
const RFX_WAVE_OFFSET: usize = 12;
const RFX_SLIDERS_OFFSET: usize = 16;

// These offsets are those of version 102.
const SFS_WAVE_OFFSET: usize = 4;
const SFS_VOLUME_OFFSET: usize = 8;
const SFS_FREQ_DRAMP_OFFSET: usize = 24;
const SFS_ARP_SPEED_OFFSET: usize = 97;
const SFS_ARP_MOD_OFFSET: usize = 101;
/// The offset of each slider, in the order of a share string.
const SFS_SLIDER_OFFSETS: [usize; SLIDER_COUNT] =
    [48, 52, 60, 56, 12, 16, 20, 24, 36, 40, 101, 97, 28, 32, 93, 85, 89, 69, 73, 65, 77, 81];

/// One version of the `.sfs` format. An older one is version 102 with some values taken out.
struct SfsVersion {
    number: u32,
    file_bytes: usize,
    missing_offsets: &'static [usize],
}

const SFS_VERSIONS: &[SfsVersion] = &[
    SfsVersion {
        number: 100,
        file_bytes: 89,
        missing_offsets: &[SFS_VOLUME_OFFSET, SFS_FREQ_DRAMP_OFFSET, SFS_ARP_SPEED_OFFSET, SFS_ARP_MOD_OFFSET],
    },
    SfsVersion { number: 101, file_bytes: 101, missing_offsets: &[SFS_VOLUME_OFFSET] },
    SfsVersion { number: 102, file_bytes: 105, missing_offsets: &[] },
];

impl SfsVersion {
    fn of(file: &[u8]) -> Option<&'static Self> {
        SFS_VERSIONS.iter().find(|version| file.starts_with(&version.number.to_le_bytes()))
    }

    /// Reads the value that version 102 has at `offset`, if this version has it.
    fn value(&self, file: &[u8], offset: usize) -> Option<f64> {
        if self.missing_offsets.contains(&offset) {
            return None;
        }
        let missing_before = self.missing_offsets.iter().filter(|&&missing| missing < offset).count();
        Some(float_at(file, offset - WORD_BYTES * missing_before))
    }
}

pub fn is_rfx(file: &[u8]) -> bool {
    file.starts_with(RFX_SIGNATURE)
}

/// Whether a file has the version and the size of an `.sfs` file, which has no signature.
pub fn is_sfs(file: &[u8]) -> bool {
    SfsVersion::of(file).is_some_and(|version| file.len() == version.file_bytes)
}

pub fn read_rfx(file: &[u8]) -> Result<Sliders, SfxrError> {
    let version_bytes = file.strip_prefix(RFX_SIGNATURE).and_then(<[u8]>::first_chunk).ok_or(SfxrError::NotRfx)?;
    let version = u16::from_le_bytes(*version_bytes);
    if version != RFX_VERSION {
        return Err(SfxrError::RfxVersion { version, supported: RFX_VERSION });
    }
    if file.len() < RFX_BYTES {
        return Err(SfxrError::RfxCutShort { bytes: file.len(), expected_bytes: RFX_BYTES });
    }

    let wave_type = i32::from_le_bytes(word_at(file, RFX_WAVE_OFFSET));
    let values = consecutive_sliders(&file[RFX_SLIDERS_OFFSET..]);
    // rFXGen has no slider for the volume.
    Sliders::from_values(SfxrProgram::Rfxgen, wave_type, values, 0.0)
}

pub fn read_sfs(file: &[u8]) -> Result<Sliders, SfxrError> {
    let version = SfsVersion::of(file).ok_or(SfxrError::NotSfs)?;
    if file.len() < version.file_bytes {
        return Err(SfxrError::SfsCutShort { bytes: file.len(), expected_bytes: version.file_bytes });
    }

    let wave_type = i32::from_le_bytes(word_at(file, SFS_WAVE_OFFSET));
    let values = SFS_SLIDER_OFFSETS.map(|offset| version.value(file, offset).unwrap_or(0.0));
    let volume = version.value(file, SFS_VOLUME_OFFSET).unwrap_or(DEFAULT_VOLUME);
    Sliders::from_values(SfxrProgram::Sfxr, wave_type, values, volume)
}

/// Reads the sliders from the start of `bytes`, which must be long enough for them all.
pub fn consecutive_sliders(bytes: &[u8]) -> [f64; SLIDER_COUNT] {
    std::array::from_fn(|index| float_at(bytes, WORD_BYTES * index))
}

fn float_at(bytes: &[u8], offset: usize) -> f64 {
    f32::from_le_bytes(word_at(bytes, offset)).into()
}

fn word_at(bytes: &[u8], offset: usize) -> [u8; WORD_BYTES] {
    std::array::from_fn(|index| bytes[offset + index])
}
