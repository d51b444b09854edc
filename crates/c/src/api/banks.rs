//! Banks

use std::ffi::c_char;
use std::ptr;

use keyon_engine::Bank;

use crate::arguments::{read_bank, read_name, to_name_kind};
use crate::error::c_text;
use crate::instance::{GameSide, Keyon, request, with_game};
use crate::types::KeyonNameKind;

/// Hot-reloads the bank that the engine was opened with. The song, its place, the loops and all that has been set
/// stay. A bad bank leaves the old one playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_replace_bank(keyon: *mut Keyon, bank: *const u8, length: usize) -> i32 {
    // SAFETY: The header's rules hold for the engine and the bank's bytes.
    unsafe { request(keyon, |game| Ok(game.handle.replace_bank(&read_bank(bank, length)?)?)) }
}

/// Adds the songs and sounds of another bank under a name of your choice, or reloads the one that has that name.
/// Where two banks have a song or a sound of one name, the one that was added later wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_add_bank(keyon: *mut Keyon, name: *const c_char, bank: *const u8, length: usize) -> i32 {
    let add = |game: &mut GameSide| {
        // SAFETY: The header's rules hold for the bank's bytes.
        let bank = unsafe { read_bank(bank, length) }?;
        // SAFETY: The header's rules hold for the name.
        Ok(game.handle.add_bank(unsafe { read_name(name) }?, &bank)?)
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { request(keyon, add) }
}

/// Takes an added bank away. Its song stops, its loops are released, and its other sounds play to their end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_remove_bank(keyon: *mut Keyon, name: *const c_char) -> i32 {
    // SAFETY: The header's rules hold for the engine and the name.
    unsafe { request(keyon, |game| Ok(game.handle.remove_bank(read_name(name)?)?)) }
}

/// Returns the names of a KeyonNameKind by index, bank after bank, and NULL past the last. `song` is for sections and
/// layers, and otherwise may be NULL. The text is valid until the next keyon_name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_name(keyon: *mut Keyon, kind: i32, song: *const c_char, index: u32) -> *const c_char {
    // SAFETY: The header's rules hold for the song's name.
    let song = || unsafe { read_name(song) };
    let index = index as usize;

    let look_up = |game: &mut GameSide| {
        let banks = || game.handle.banks();
        let found = match to_name_kind(kind)? {
            KeyonNameKind::Songs => banks().flat_map(Bank::song_names).nth(index),
            KeyonNameKind::Sounds => banks().flat_map(Bank::sound_names).nth(index),
            KeyonNameKind::Groups => banks().flat_map(Bank::group_names).nth(index),
            KeyonNameKind::Sections => {
                let song = song()?;
                game.bank_of_song(song).and_then(|bank| bank.section_names(song).nth(index))
            }
            KeyonNameKind::Layers => {
                let song = song()?;
                game.bank_of_song(song).and_then(|bank| bank.layer_names(song).nth(index))
            }
        };
        let Some(name) = found.map(c_text) else { return Ok(ptr::null()) };
        game.listed_name = name;
        Ok(game.listed_name.as_ptr())
    };
    // SAFETY: The header's rules hold for the engine, and for the threads that call it.
    unsafe { with_game(keyon, look_up) }.unwrap_or(ptr::null())
}
