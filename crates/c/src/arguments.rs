//! Checks the arguments that come from C, and turns them into the engine's types.

use std::ffi::{CStr, c_char};
use std::slice;

use keyon_engine::{Bank, Boundary, PlayId, PlayOptions, SoundMode};

use crate::error::CallError;
use crate::types::{KeyonBoundary, KeyonNameKind, KeyonPlay, KeyonPlayFlag, KeyonSoundMode};

/// Borrows a name.
///
/// # Safety
/// `name` is null, or ends with a zero byte and stays valid for `'a`.
pub unsafe fn read_name<'a>(name: *const c_char) -> Result<&'a str, CallError> {
    if name.is_null() {
        return Err(CallError::Null("the name"));
    }
    // SAFETY: It is not null, and the caller vouches for the rest.
    let name = unsafe { CStr::from_ptr(name) };
    name.to_str().map_err(|_| CallError::NameNotUtf8)
}

/// Reads a bank's file.
///
/// # Safety
/// `bytes` is null or points to `length` bytes.
pub unsafe fn read_bank(bytes: *const u8, length: usize) -> Result<Bank, CallError> {
    if bytes.is_null() {
        return Err(CallError::Null("the bank"));
    }
    if isize::try_from(length).is_err() {
        return Err(CallError::NegativeLength);
    }
    // SAFETY: It is not null nor too long for a slice, and the caller vouches for the bytes.
    let bytes = unsafe { slice::from_raw_parts(bytes, length) };

    #[cfg(target_arch = "wasm32")]
    let bank = crate::prepare::read_with_tables(bytes);
    #[cfg(not(target_arch = "wasm32"))]
    let bank = Bank::from_bytes(bytes);
    Ok(bank?)
}

/// Finds the variant that a number stands for, among all of an enum's variants in their order.
pub fn choose<T: Copy>(what: &'static str, variants: &[T], number: i32) -> Result<T, CallError> {
    let variant = usize::try_from(number).ok().and_then(|index| variants.get(index));
    variant.copied().ok_or(CallError::NoSuchChoice { what, number })
}

pub fn to_boundary(number: i32) -> Result<Boundary, CallError> {
    let variants = [KeyonBoundary::Beat, KeyonBoundary::Bar, KeyonBoundary::SectionEnd];
    Ok(match choose("boundary", &variants, number)? {
        KeyonBoundary::Beat => Boundary::Beat,
        KeyonBoundary::Bar => Boundary::Bar,
        KeyonBoundary::SectionEnd => Boundary::SectionEnd,
    })
}

pub fn to_sound_mode(number: i32) -> Result<SoundMode, CallError> {
    let variants = [KeyonSoundMode::Mix, KeyonSoundMode::Priority];
    Ok(match choose("mode", &variants, number)? {
        KeyonSoundMode::Mix => SoundMode::Mix,
        KeyonSoundMode::Priority => SoundMode::Priority,
    })
}

pub fn to_name_kind(number: i32) -> Result<KeyonNameKind, CallError> {
    let variants = [
        KeyonNameKind::Songs,
        KeyonNameKind::Sounds,
        KeyonNameKind::Sections,
        KeyonNameKind::Layers,
        KeyonNameKind::Groups,
    ];
    choose("kind of name", &variants, number)
}

pub fn to_play_id(play: KeyonPlay) -> PlayId {
    PlayId::from_bits(play.cast_unsigned())
}

pub fn to_play_options(volume: f32, pan: f32, pitch: f32, flags: u32) -> Result<PlayOptions, CallError> {
    const RESTART: u32 = KeyonPlayFlag::Restart as u32;
    const ON_BEAT: u32 = KeyonPlayFlag::OnBeat as u32;
    const ON_BAR: u32 = KeyonPlayFlag::OnBar as u32;
    const ON_SECTION_END: u32 = KeyonPlayFlag::OnSectionEnd as u32;

    let options = PlayOptions::default().volume(volume).pan(pan).pitch(pitch).restart(flags & RESTART != 0);
    match flags & !RESTART {
        0 => Ok(options),
        ON_BEAT => Ok(options.on_next(Boundary::Beat)),
        ON_BAR => Ok(options.on_next(Boundary::Bar)),
        ON_SECTION_END => Ok(options.on_next(Boundary::SectionEnd)),
        _ => Err(CallError::UnknownFlags(flags)),
    }
}

/// Writes a result that the caller may not want.
///
/// # Safety
/// `destination` is null or has room for the value.
pub unsafe fn write_if_wanted<T>(destination: *mut T, value: T) {
    if !destination.is_null() {
        // SAFETY: It is not null, and the caller vouches for the room.
        unsafe { destination.write(value) };
    }
}
