//! The structures of Unity's native audio plugin API.

use std::ffi::{CStr, c_char, c_void};
use std::mem::offset_of;

pub const API_VERSION: u32 = 0x01_04_02;
const HAS_SPATIALIZERS: u32 = 0x01_03_00;
const HAS_DISTANCES: u32 = 0x01_04_01;
pub const IS_SPATIALIZER: u64 = 2;

#[repr(i32)]
pub enum Status {
    Done = 0,
    Unsupported = 1,
}

#[repr(C)]
pub struct Definition {
    pub size: u32,
    pub parameter_size: u32,
    pub api_version: u32,
    pub plugin_version: u32,
    pub channels: u32,
    pub parameter_count: u32,
    pub flags: u64,
    pub name: [u8; 32],
    pub create: unsafe extern "system" fn(*mut State) -> Status,
    pub release: unsafe extern "system" fn(*mut State) -> Status,
    pub reset: unsafe extern "system" fn(*mut State) -> Status,
    pub process: unsafe extern "system" fn(*mut State, *const f32, *mut f32, u32, i32, i32) -> Status,
    pub set_position: Option<unsafe extern "system" fn(*mut State, u32) -> Status>,
    pub parameters: *const Parameter,
    pub set_parameter: unsafe extern "system" fn(*mut State, i32, f32) -> Status,
    pub get_parameter: unsafe extern "system" fn(*mut State, i32, *mut f32, *mut c_char) -> Status,
    pub get_buffer: unsafe extern "system" fn(*mut State, *const c_char, *mut f32, i32) -> Status,
}

// It points only to constants.
unsafe impl Sync for Definition {}

#[repr(C)]
pub struct Parameter {
    name: [u8; 16],
    unit: [u8; 16],
    description: *const c_char,
    pub min: f32,
    pub max: f32,
    pub default: f32,
    display_scale: f32,
    display_exponent: f32,
}

impl Parameter {
    pub const fn new(name: &str, unit: &str, [min, max, default]: [f32; 3], description: &'static CStr) -> Self {
        let (name, unit, description) = (padded(name), padded(unit), description.as_ptr());
        Self { name, unit, description, min, max, default, display_scale: 1.0, display_exponent: 1.0 }
    }
}

pub const fn padded<const N: usize>(text: &str) -> [u8; N] {
    assert!(text.len() < N);
    let mut bytes = [0; N];
    bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
    bytes
}

/// An older host's is shorter, so there is never a reference to the whole.
#[repr(C)]
pub struct State {
    size: u32,
    pub rate_hz: u32,
    ticks: [u64; 2],
    side_chain: *const f32,
    pub instance: *mut c_void,
    flags: u32,
    internal: *mut c_void,
    spatializer: *mut SpatializerData,
    block_frames: u32,
    host_version: u32,
    ambisonic: *mut c_void,
}

/// An older host's ends before the distances.
#[repr(C)]
pub struct SpatializerData {
    pub placement: Placement,
    pub distance_callback: Option<unsafe extern "system" fn(*mut State, f32, f32, *mut f32) -> Status>,
    distances: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Placement {
    /// From the world to the listener.
    pub listener: [f32; 16],
    pub source: [f32; 16],
    pub blend: f32,
    pub reverb_zone_mix: f32,
    pub spread_degrees: f32,
    pub pan: f32,
}

#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<Definition>() == 136 && size_of::<Parameter>() == 64 && size_of::<State>() == 80);
const _: () = assert!(offset_of!(SpatializerData, distance_callback) == 144);

/// # Safety
/// The state is the host's.
pub unsafe fn spatializer_data(state: *const State) -> Option<*mut SpatializerData> {
    let is_there = unsafe { (*state).size as usize >= size_of::<State>() && (*state).host_version >= HAS_SPATIALIZERS };
    is_there.then(|| unsafe { (*state).spatializer }).filter(|data| !data.is_null())
}

/// The source's minimum and maximum distance.
///
/// # Safety
/// The state is the host's.
pub unsafe fn distances(state: *const State) -> Option<[f32; 2]> {
    unsafe { spatializer_data(state).filter(|_| (*state).host_version >= HAS_DISTANCES).map(|data| (*data).distances) }
}
