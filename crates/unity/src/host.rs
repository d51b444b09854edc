//! Reads and writes the host's state, field by field and only as far as its version has it.

use std::ffi::c_void;

use crate::abi::{DistanceCallback, DistanceRange, SourcePlacement, SpatializerData, UnityState};

const FIRST_VERSION_WITH_SPATIALIZERS: u32 = 0x01_03_00;
const FIRST_VERSION_WITH_DISTANCES: u32 = 0x01_04_01;

/// The state that the host has passed to a callback.
#[derive(Clone, Copy)]
pub struct HostState(*mut UnityState);

impl HostState {
    /// Returns `None` for a null pointer.
    ///
    /// # Safety
    /// `state` is null or the host's, and the result is used only during the callback that was given it.
    pub unsafe fn new(state: *mut UnityState) -> Option<Self> {
        (!state.is_null()).then_some(Self(state))
    }

    pub fn rate_hz(self) -> u32 {
        // SAFETY: Every host's state has this field.
        unsafe { (*self.0).rate_hz }
    }

    /// Returns the pointer that the host keeps for the plugin.
    pub fn instance(self) -> *mut c_void {
        // SAFETY: Every host's state has this field.
        unsafe { (*self.0).instance }
    }

    pub fn set_instance(self, instance: *mut c_void) {
        // SAFETY: Every host's state has this field, and it is the plugin's to write.
        unsafe { (*self.0).instance = instance };
    }

    /// Returns where the source is, if the effect is a spatializer and the host knows of those.
    pub fn placement(self) -> Option<SourcePlacement> {
        let data = self.spatializer_data()?;
        // SAFETY: Every version of the data has this field.
        Some(unsafe { (*data).placement })
    }

    pub fn set_distance_callback(self, callback: DistanceCallback) {
        if let Some(data) = self.spatializer_data() {
            // SAFETY: Every version of the data has this field, and it is the plugin's to write.
            unsafe { (*data).distance_callback = Some(callback) };
        }
    }

    /// Returns the source's minimum and maximum distance, if the host tells them.
    pub fn distances(self) -> Option<DistanceRange> {
        let data = self.spatializer_data()?;
        if !self.has_version(FIRST_VERSION_WITH_DISTANCES) {
            return None;
        }
        // SAFETY: This version of the data has the field.
        Some(unsafe { (*data).distances })
    }

    fn spatializer_data(self) -> Option<*mut SpatializerData> {
        if !self.has_version(FIRST_VERSION_WITH_SPATIALIZERS) {
            return None;
        }
        // SAFETY: A state that has a version is of full size.
        let data = unsafe { (*self.0).spatializer };
        (!data.is_null()).then_some(data)
    }

    fn has_version(self, version: u32) -> bool {
        // SAFETY: Every host's state has this field.
        let size = unsafe { (*self.0).size };
        if (size as usize) < size_of::<UnityState>() {
            return false;
        }
        // SAFETY: The state is of full size.
        unsafe { (*self.0).host_version >= version }
    }
}
