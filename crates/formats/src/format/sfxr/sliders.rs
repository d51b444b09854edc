//! The values that all three programs store, and where each file has them.

use serde::Deserialize;

use super::error::SfxrError;

pub const RFX_SIGNATURE: &[u8] = b"rFX ";
const RFX_VERSION: u16 = 200;
const RFX_BYTES: usize = 104;
const SHARE_BYTES: usize = 89;
/// The web page plays a shared sound at this.
const SHARE_VOLUME: f64 = 0.25;
/// Each version with its size.
const SFS_VERSIONS: [(u8, usize); 3] = [(100, 89), (101, 101), (102, 105)];

/// They read the same values differently.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Program {
    #[default]
    Jsfxr,
    Sfxr,
    Rfxgen,
}

/// Named as in jsfxr's JSON. The values are not clamped, as the programs do not clamp them.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(default)]
pub struct Sliders {
    #[serde(skip)]
    pub program: Program,
    pub wave_type: f64,
    pub p_env_attack: f64,
    pub p_env_sustain: f64,
    pub p_env_punch: f64,
    pub p_env_decay: f64,
    pub p_base_freq: f64,
    pub p_freq_limit: f64,
    pub p_freq_ramp: f64,
    pub p_freq_dramp: f64,
    pub p_vib_strength: f64,
    pub p_vib_speed: f64,
    pub p_arp_mod: f64,
    pub p_arp_speed: f64,
    pub p_duty: f64,
    pub p_duty_ramp: f64,
    pub p_repeat_speed: f64,
    pub p_pha_offset: f64,
    pub p_pha_ramp: f64,
    pub p_lpf_freq: f64,
    pub p_lpf_ramp: f64,
    pub p_lpf_resonance: f64,
    pub p_hpf_freq: f64,
    pub p_hpf_ramp: f64,
    pub sound_vol: f64,
}

impl Default for Sliders {
    fn default() -> Self {
        let mut values = [0.0; 22];
        (values[1], values[3], values[4], values[17]) = (0.3, 0.4, 0.3, 1.0);
        Self::in_share_order(Program::Jsfxr, 0.0, values, 0.5)
    }
}

pub fn is_sfs(bytes: &[u8]) -> bool {
    SFS_VERSIONS.iter().any(|&(version, size)| bytes.len() == size && bytes.starts_with(&[version, 0, 0, 0]))
}

fn word(bytes: &[u8], offset: usize) -> [u8; 4] {
    std::array::from_fn(|index| bytes[offset + index])
}

fn float(bytes: &[u8], offset: usize) -> f64 {
    f32::from_le_bytes(word(bytes, offset)).into()
}

fn floats_from(bytes: &[u8], offset: usize) -> [f64; 22] {
    std::array::from_fn(|index| float(bytes, offset + 4 * index))
}

impl Sliders {
    #[rustfmt::skip]
    fn in_share_order(program: Program, wave_type: f64, values: [f64; 22], sound_vol: f64) -> Self {
        let [
            p_env_attack, p_env_sustain, p_env_punch, p_env_decay, p_base_freq, p_freq_limit, p_freq_ramp, p_freq_dramp,
            p_vib_strength, p_vib_speed, p_arp_mod, p_arp_speed, p_duty, p_duty_ramp, p_repeat_speed, p_pha_offset,
            p_pha_ramp, p_lpf_freq, p_lpf_ramp, p_lpf_resonance, p_hpf_freq, p_hpf_ramp,
        ] = values;
        Self {
            p_env_attack, p_env_sustain, p_env_punch, p_env_decay, p_base_freq, p_freq_limit, p_freq_ramp, p_freq_dramp,
            p_vib_strength, p_vib_speed, p_arp_mod, p_arp_speed, p_duty, p_duty_ramp, p_repeat_speed, p_pha_offset,
            p_pha_ramp, p_lpf_freq, p_lpf_ramp, p_lpf_resonance, p_hpf_freq, p_hpf_ramp, program, wave_type, sound_vol,
        }
    }

    fn from_binary(program: Program, wave_type: i32, values: [f64; 22], volume: f64) -> Result<Self, SfxrError> {
        match values.iter().chain([&volume]).position(|value| !value.is_finite()) {
            Some(index) => Err(SfxrError::NotANumber { slider: index + 1 }),
            None => Ok(Self::in_share_order(program, wave_type.into(), values, volume)),
        }
    }

    pub fn from_json(text: &str) -> Result<Self, SfxrError> {
        let sliders = serde_json::from_str(text).map_err(SfxrError::InvalidJson)?;
        if !text.contains("\"wave_type\"") && !text.contains("\"p_") {
            return Err(SfxrError::JsonWithoutSliders);
        }
        Ok(sliders)
    }

    pub fn from_share_string(digits: &str) -> Result<Self, SfxrError> {
        let mut bytes = [0; 2 * SHARE_BYTES];
        match bs58::decode(digits).onto(&mut bytes) {
            Ok(SHARE_BYTES) => Self::from_binary(Program::Jsfxr, bytes[0].into(), floats_from(&bytes, 1), SHARE_VOLUME),
            Ok(length) => Err(SfxrError::ShareStringLength { bytes: length, expected_bytes: SHARE_BYTES }),
            Err(bs58::decode::Error::BufferTooSmall) => Err(SfxrError::ShareStringTooLong),
            Err(error) => Err(SfxrError::DamagedShareString(error)),
        }
    }

    pub fn from_rfx(bytes: &[u8]) -> Result<Self, SfxrError> {
        let Some([low, high, ..]) = bytes.strip_prefix(RFX_SIGNATURE) else {
            return Err(SfxrError::NotRfx);
        };
        let version = u16::from_le_bytes([*low, *high]);
        if version != RFX_VERSION {
            return Err(SfxrError::RfxVersion { version, supported: RFX_VERSION });
        }
        if bytes.len() < RFX_BYTES {
            return Err(SfxrError::RfxCutShort { bytes: bytes.len(), expected_bytes: RFX_BYTES });
        }
        Self::from_binary(Program::Rfxgen, i32::from_le_bytes(word(bytes, 12)), floats_from(bytes, 16), 0.0)
    }

    pub fn from_sfs(bytes: &[u8]) -> Result<Self, SfxrError> {
        /// In version 102, in the order of a share string.
        const OFFSETS: [usize; 22] =
            [48, 52, 60, 56, 12, 16, 20, 24, 36, 40, 101, 97, 28, 32, 93, 85, 89, 69, 73, 65, 77, 81];
        const VOLUME_OFFSET: usize = 8;
        let known = SFS_VERSIONS.into_iter().find(|&(version, _)| bytes.starts_with(&[version, 0, 0, 0]));
        let (version, size) = known.ok_or(SfxrError::NotSfs)?;
        if bytes.len() < size {
            return Err(SfxrError::SfsCutShort { bytes: bytes.len(), expected_bytes: size });
        }
        let missing: &[usize] = match version {
            100 => &[VOLUME_OFFSET, 24, 97, 101],
            101 => &[VOLUME_OFFSET],
            _ => &[],
        };
        let stored = |offset: usize| {
            let gaps = missing.iter().filter(|&&gap| gap < offset).count();
            (!missing.contains(&offset)).then(|| float(bytes, offset - 4 * gaps))
        };
        let (values, volume) = (OFFSETS.map(|offset| stored(offset).unwrap_or(0.0)), stored(VOLUME_OFFSET));
        Self::from_binary(Program::Sfxr, i32::from_le_bytes(word(bytes, 4)), values, volume.unwrap_or(0.5))
    }
}
