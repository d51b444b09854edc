//! The functions that the host calls, for any effect. None lets a panic out.
//!
//! The host promises each of them a state that is null or its own for an effect of this kind, and pointers that are
//! null or valid. It processes an instance on one thread at a time, and overlaps no call with `create` or `release`.

#[cfg(test)]
mod tests;

use std::ffi::c_char;
use std::ptr;

use crate::abi::{API_VERSION, ParameterDefinition, UnityDefinition, UnityResult, UnityState, zero_padded};
use crate::buffers::HostBuffers;
use crate::effect::{AudioEffect, DistanceQuery};
use crate::host::HostState;
use crate::instance::{EffectInstance, catch_panic};

/// Describes an effect to the host, with its callbacks.
pub const fn definition<E: AudioEffect>() -> UnityDefinition {
    UnityDefinition {
        size: size_of::<UnityDefinition>() as u32,
        parameter_size: size_of::<ParameterDefinition>() as u32,
        api_version: API_VERSION,
        plugin_version: 1,
        channels: 0,
        parameter_count: E::PARAMETERS.len() as u32,
        flags: E::FLAGS,
        name: zero_padded(E::NAME),
        create: create::<E>,
        release: release::<E>,
        reset: reset::<E>,
        process: process::<E>,
        set_position: None,
        parameters: E::PARAMETERS.as_ptr(),
        set_parameter: set_parameter::<E>,
        get_parameter: get_parameter::<E>,
        get_buffer,
    }
}

/// Runs a callback's work on its instance. Returns `None` if there is no instance, or if it panics now or has before.
///
/// # Safety
/// The state is null or the host's, for an effect of this kind.
unsafe fn with_instance<E: AudioEffect, T>(
    state: *mut UnityState,
    work: impl FnOnce(&EffectInstance<E>, HostState) -> T,
) -> Option<T> {
    // SAFETY: The caller vouches for the state.
    let host = unsafe { HostState::new(state) }?;
    // SAFETY: The pointer is null, or the instance that `create` boxed and `release` has not yet freed.
    let instance = unsafe { host.instance().cast::<EffectInstance<E>>().as_ref() }?;
    instance.guarded(|| work(instance, host))
}

fn result_of<T>(outcome: Option<T>) -> UnityResult {
    match outcome {
        Some(_) => UnityResult::Done,
        None => UnityResult::Unsupported,
    }
}

/// Finds the parameter that the host means.
fn parameter_index<E: AudioEffect>(index: i32) -> Option<usize> {
    usize::try_from(index).ok().filter(|&index| index < E::PARAMETERS.len())
}

unsafe extern "system" fn create<E: AudioEffect>(state: *mut UnityState) -> UnityResult {
    // SAFETY: The host vouches for the state.
    let Some(host) = (unsafe { HostState::new(state) }) else { return UnityResult::Unsupported };
    // After a panic the later callbacks must find no instance.
    host.set_instance(ptr::null_mut());

    result_of(catch_panic(|| {
        let mut instance = Box::new(EffectInstance::<E>::new(host.rate_hz()));
        if instance.has_effect() && E::DISTANCE_GAIN.is_some() {
            host.set_distance_callback(distance_gain::<E>);
        }
        host.set_instance(Box::into_raw(instance).cast());
    }))
}

unsafe extern "system" fn release<E: AudioEffect>(state: *mut UnityState) -> UnityResult {
    // SAFETY: The host vouches for the state.
    let Some(host) = (unsafe { HostState::new(state) }) else { return UnityResult::Done };
    let instance = host.instance().cast::<EffectInstance<E>>();
    if instance.is_null() {
        return UnityResult::Done;
    }

    host.set_instance(ptr::null_mut());
    // SAFETY: `create` boxed it, no other call is using it, and the state no longer points to it.
    let instance = unsafe { Box::from_raw(instance) };
    result_of(catch_panic(|| instance.release()))
}

unsafe extern "system" fn reset<E: AudioEffect>(state: *mut UnityState) -> UnityResult {
    // SAFETY: The host vouches for the state.
    result_of(unsafe { with_instance::<E, _>(state, |instance, _| instance.request_reset()) })
}

unsafe extern "system" fn process<E: AudioEffect>(
    state: *mut UnityState,
    input: *const f32,
    output: *mut f32,
    frames: u32,
    input_channels: i32,
    output_channels: i32,
) -> UnityResult {
    // SAFETY: The host vouches for the buffers, throughout this call.
    let buffers = unsafe { HostBuffers::new(input, output, frames, input_channels, output_channels) };
    let Some(buffers) = buffers else { return UnityResult::Unsupported };

    // SAFETY: The host vouches for the state, and processes an instance on one thread at a time.
    let outcome =
        unsafe { with_instance::<E, _>(state, |instance, host| instance.process(&buffers, host.placement())) };
    if outcome.is_none() {
        buffers.silence_output();
    }
    result_of(outcome)
}

unsafe extern "system" fn set_parameter<E: AudioEffect>(state: *mut UnityState, index: i32, value: f32) -> UnityResult {
    let Some(index) = parameter_index::<E>(index) else { return UnityResult::Unsupported };
    if value.is_nan() {
        return UnityResult::Unsupported;
    }

    let set = |instance: &EffectInstance<E>, _| {
        let range = E::PARAMETERS[index].range;
        instance.parameters.set(index, value.clamp(range.min, range.max));
    };
    // SAFETY: The host vouches for the state.
    result_of(unsafe { with_instance(state, set) })
}

unsafe extern "system" fn get_parameter<E: AudioEffect>(
    state: *mut UnityState,
    index: i32,
    value: *mut f32,
    text: *mut c_char,
) -> UnityResult {
    let Some(index) = parameter_index::<E>(index) else { return UnityResult::Unsupported };

    let get = |instance: &EffectInstance<E>, _| {
        if !value.is_null() {
            // SAFETY: It is not null, so the host vouches for it.
            unsafe { value.write(instance.parameters.get(index)) };
        }
        if !text.is_null() {
            // SAFETY: The host does not say how much text fits, but an empty one does.
            unsafe { text.write(0) };
        }
    };
    // SAFETY: The host vouches for the state.
    result_of(unsafe { with_instance(state, get) })
}

/// Refuses to give a meter's data, as there are no meters.
extern "system" fn get_buffer(_: *mut UnityState, _: *const c_char, _: *mut f32, _: i32) -> UnityResult {
    UnityResult::Unsupported
}

unsafe extern "system" fn distance_gain<E: AudioEffect>(
    state: *mut UnityState,
    metres: f32,
    source_gain: f32,
    gain: *mut f32,
) -> UnityResult {
    let Some(gain_for) = E::DISTANCE_GAIN else { return UnityResult::Unsupported };
    if gain.is_null() {
        return UnityResult::Unsupported;
    }

    let ask = |instance: &EffectInstance<E>, host: HostState| {
        gain_for(&instance.parameters, DistanceQuery { metres, source_gain, range: host.distances() })
    };
    // SAFETY: The host vouches for the state.
    let outcome = unsafe { with_instance(state, ask) };
    // SAFETY: It is not null, so the host vouches for it.
    unsafe { gain.write(outcome.unwrap_or(0.0)) };
    result_of(outcome)
}
