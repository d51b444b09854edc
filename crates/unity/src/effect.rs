//! The callbacks that both effects share.

use std::cell::UnsafeCell;
use std::ffi::c_char;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use keyon_engine::authoring::spatial::sane;

use crate::abi::{API_VERSION, Definition, Parameter, Placement, State, Status, padded, spatializer_data};

/// The most frames that an effect is given at once.
pub const PART_FRAMES: usize = 256;
const RATES_HZ: std::ops::RangeInclusive<u32> = 8_000..=192_000;

pub trait Effect: Sized {
    const NAME: &str;
    const FLAGS: u64;
    const PARAMETERS: &[Parameter];

    /// # Safety
    /// The state is the host's.
    unsafe fn new(rate_hz: u32, state: *mut State) -> Self;

    fn release(self) {}

    fn reset(&mut self);

    /// Returns whether the block is to be processed, and not copied through.
    fn begin_block(&mut self, values: &Values, placement: Option<Placement>) -> bool;

    /// `first` counts from the block's start. The output starts as silence.
    fn process(&mut self, first: usize, input: [&[f32]; 2], output: [&mut [f32]; 2]);

    fn end_block(&mut self) {}
}

/// The parameters, which scripts set from another thread.
pub struct Values(Box<[AtomicU32]>);

impl Values {
    pub fn all<const N: usize>(&self) -> [f32; N] {
        std::array::from_fn(|index| f32::from_bits(self.0[index].load(Relaxed)))
    }
}

pub struct Instance<E> {
    pub values: Values,
    wants_reset: AtomicBool,
    /// Only `process` uses it. None at a rate that the engine does not have.
    effect: UnsafeCell<Option<E>>,
}

/// # Safety
/// The state is null or the host's, for an effect of this kind.
pub unsafe fn instance<'a, E>(state: *mut State) -> Option<&'a Instance<E>> {
    if state.is_null() { None } else { unsafe { (*state).instance.cast::<Instance<E>>().as_ref() } }
}

pub const fn definition<E: Effect>() -> Definition {
    Definition {
        size: size_of::<Definition>() as u32,
        parameter_size: size_of::<Parameter>() as u32,
        api_version: API_VERSION,
        plugin_version: 1,
        channels: 0,
        parameter_count: E::PARAMETERS.len() as u32,
        flags: E::FLAGS,
        name: padded(E::NAME),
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

unsafe extern "system" fn create<E: Effect>(state: *mut State) -> Status {
    if state.is_null() {
        return Status::Unsupported;
    }
    let rate_hz = unsafe { (*state).rate_hz };
    let instance = Instance {
        values: Values(E::PARAMETERS.iter().map(|parameter| parameter.default.to_bits().into()).collect()),
        wants_reset: false.into(),
        effect: RATES_HZ.contains(&rate_hz).then(|| unsafe { E::new(rate_hz, state) }).into(),
    };
    unsafe { (*state).instance = Box::into_raw(instance.into()).cast::<Instance<E>>().cast() };
    Status::Done
}

unsafe extern "system" fn release<E: Effect>(state: *mut State) -> Status {
    if unsafe { instance::<E>(state) }.is_some() {
        let instance =
            unsafe { Box::from_raw((&raw mut (*state).instance).replace(ptr::null_mut()).cast::<Instance<E>>()) };
        instance.effect.into_inner().into_iter().for_each(E::release);
    }
    Status::Done
}

unsafe extern "system" fn reset<E>(state: *mut State) -> Status {
    unsafe { instance::<E>(state) }.iter().for_each(|instance| instance.wants_reset.store(true, Relaxed));
    Status::Done
}

/// The two buffers may be the same one, so they are only reached through pointers.
unsafe extern "system" fn process<E: Effect>(
    state: *mut State,
    input: *const f32,
    output: *mut f32,
    frames: u32,
    input_channels: i32,
    output_channels: i32,
) -> Status {
    let (Some(instance), false, Ok(inputs), Ok(outputs)) = (
        unsafe { instance::<E>(state) },
        input.is_null() || output.is_null(),
        usize::try_from(input_channels),
        usize::try_from(output_channels),
    ) else {
        return Status::Unsupported;
    };
    let (frames, placement) = (frames as usize, unsafe { spatializer_data(state).map(|data| (*data).placement) });
    if let Some(effect) = unsafe { &mut *instance.effect.get() }
        && (inputs, outputs) == (2, 2)
    {
        if instance.wants_reset.swap(false, Relaxed) {
            effect.reset();
        }
        if effect.begin_block(&instance.values, placement) {
            unsafe { process_stereo(effect, input.cast(), output.cast(), frames) };
            return Status::Done;
        }
    }
    for (frame, channel) in (0..frames).flat_map(|frame| (0..outputs).map(move |channel| (frame, channel))) {
        let sample = if channel < inputs { unsafe { input.add(frame * inputs + channel).read() } } else { 0.0 };
        unsafe { output.add(frame * outputs + channel).write(sample) };
    }
    Status::Done
}

unsafe fn process_stereo(effect: &mut impl Effect, input: *const [f32; 2], output: *mut [f32; 2], frames: usize) {
    for first in (0..frames).step_by(PART_FRAMES) {
        let (count, [mut given, mut made]) = (PART_FRAMES.min(frames - first), [[[0.0; PART_FRAMES]; 2]; 2]);
        let [left, right] = &mut given;
        for (frame, (left, right)) in (first..frames).zip(left.iter_mut().zip(right)) {
            [*left, *right] = unsafe { input.add(frame).read() }.map(sane);
        }
        effect.process(first, given.each_ref().map(|it| &it[..count]), made.each_mut().map(|it| &mut it[..count]));
        (0..count).for_each(|frame| unsafe { output.add(first + frame).write([made[0][frame], made[1][frame]]) });
    }
    effect.end_block();
}

unsafe extern "system" fn set_parameter<E: Effect>(state: *mut State, index: i32, value: f32) -> Status {
    match (unsafe { instance::<E>(state) }, E::PARAMETERS.get(index as usize)) {
        (Some(instance), Some(parameter)) if !value.is_nan() => {
            instance.values.0[index as usize].store(value.clamp(parameter.min, parameter.max).to_bits(), Relaxed);
            Status::Done
        }
        _ => Status::Unsupported,
    }
}

unsafe extern "system" fn get_parameter<E>(state: *mut State, index: i32, out: *mut f32, text: *mut c_char) -> Status {
    let Some(value) = unsafe { instance::<E>(state) }.and_then(|instance| instance.values.0.get(index as usize)) else {
        return Status::Unsupported;
    };
    if !out.is_null() {
        unsafe { out.write(f32::from_bits(value.load(Relaxed))) };
    }
    // The host does not say how much text fits.
    if !text.is_null() {
        unsafe { text.write(0) };
    }
    Status::Done
}

/// There are no meters.
extern "system" fn get_buffer(_: *mut State, _: *const c_char, _: *mut f32, _: i32) -> Status {
    Status::Unsupported
}
