//! The structures of Unity's native audio plugin API.

use std::ffi::{CStr, c_char, c_void};
use std::mem::offset_of;

pub const API_VERSION: u32 = 0x01_04_02;
/// The flag that marks an effect as a spatializer.
pub const IS_SPATIALIZER: u64 = 2;

/// What a callback returns. The API has only the one error code.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnityResult {
    Done = 0,
    Unsupported = 1,
}

/// Describes one kind of effect to the host.
#[repr(C)]
pub struct UnityDefinition {
    pub size: u32,
    pub parameter_size: u32,
    pub api_version: u32,
    pub plugin_version: u32,
    /// The number of channels that a generator makes, or 0 for an effect.
    pub channels: u32,
    pub parameter_count: u32,
    pub flags: u64,
    pub name: [u8; 32],
    pub create: unsafe extern "system" fn(*mut UnityState) -> UnityResult,
    pub release: unsafe extern "system" fn(*mut UnityState) -> UnityResult,
    pub reset: unsafe extern "system" fn(*mut UnityState) -> UnityResult,
    pub process: unsafe extern "system" fn(*mut UnityState, *const f32, *mut f32, u32, i32, i32) -> UnityResult,
    pub set_position: Option<unsafe extern "system" fn(*mut UnityState, u32) -> UnityResult>,
    pub parameters: *const ParameterDefinition,
    pub set_parameter: unsafe extern "system" fn(*mut UnityState, i32, f32) -> UnityResult,
    pub get_parameter: unsafe extern "system" fn(*mut UnityState, i32, *mut f32, *mut c_char) -> UnityResult,
    pub get_buffer: unsafe extern "system" fn(*mut UnityState, *const c_char, *mut f32, i32) -> UnityResult,
}

// SAFETY: A definition points only to constants, which no thread writes.
unsafe impl Sync for UnityDefinition {}

/// Describes one of an effect's parameters to the host.
#[repr(C)]
pub struct ParameterDefinition {
    name: [u8; 16],
    unit: [u8; 16],
    description: *const c_char,
    pub range: ParameterRange,
    display_scale: f32,
    display_exponent: f32,
}

/// The values that a parameter can have, and the one that it starts with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ParameterRange {
    pub min: f32,
    pub max: f32,
    pub default: f32,
}

impl ParameterDefinition {
    pub const fn new(name: &str, unit: &str, range: ParameterRange, description: &'static CStr) -> Self {
        Self {
            name: zero_padded(name),
            unit: zero_padded(unit),
            description: description.as_ptr(),
            range,
            display_scale: 1.0,
            display_exponent: 1.0,
        }
    }
}

/// Makes a C string of a fixed size.
pub const fn zero_padded<const N: usize>(text: &str) -> [u8; N] {
    assert!(text.len() < N);
    let mut bytes = [0; N];
    let (start, _) = bytes.split_at_mut(text.len());
    start.copy_from_slice(text.as_bytes());
    bytes
}

/// What the host keeps for each instance. An older host's ends at `internal`, so never take a reference to the whole.
#[repr(C)]
pub struct UnityState {
    pub size: u32,
    pub rate_hz: u32,
    current_tick: u64,
    previous_tick: u64,
    side_chain: *const f32,
    pub instance: *mut c_void,
    flags: u32,
    internal: *mut c_void,
    pub spatializer: *mut SpatializerData,
    block_frames: u32,
    pub host_version: u32,
    ambisonic: *mut c_void,
}

/// Takes the distance in metres and the audio source's own gain for it, and writes the gain to use.
pub type DistanceCallback = unsafe extern "system" fn(*mut UnityState, f32, f32, *mut f32) -> UnityResult;

/// What the host tells a spatializer. An older host's ends before the distances.
#[repr(C)]
pub struct SpatializerData {
    pub placement: SourcePlacement,
    pub distance_callback: Option<DistanceCallback>,
    pub distances: DistanceRange,
}

/// Where an audio source and the listener are, and how the source is set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SourcePlacement {
    /// The matrix from the world's coordinates to the listener's.
    pub listener: [f32; 16],
    /// The matrix from the source's coordinates to the world's.
    pub source: [f32; 16],
    pub blend: f32,
    pub reverb_zone_mix: f32,
    pub spread_degrees: f32,
    pub pan: f32,
}

/// An audio source's minimum and maximum distance.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DistanceRange {
    pub min_metres: f32,
    pub max_metres: f32,
}

// The sizes and offsets that Unity publishes.
#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(size_of::<UnityDefinition>() == 136);
    assert!(size_of::<ParameterDefinition>() == 64);
    assert!(size_of::<UnityState>() == 80);
};
const _: () = assert!(offset_of!(SpatializerData, distance_callback) == 144);
