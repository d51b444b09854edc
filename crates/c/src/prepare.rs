//! Lets a page do the slow part of opening a bank, in an instance of its own, and hand the parts to the audio thread's.

use std::cell::RefCell;
use std::slice;

use keyon_engine::Bank;
use keyon_engine::prepared::{self, PreparedTable, TableSource};

thread_local! {
    /// On the page: the tables of the bank that is being prepared, and the part that was made last.
    static SOURCES: RefCell<Vec<TableSource>> = const { RefCell::new(Vec::new()) };
    static PART: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };

    /// On the audio thread: the tables that have come for the next bank.
    static TABLES: RefCell<Vec<PreparedTable>> = const { RefCell::new(Vec::new()) };
}

/// Makes the unpacked bank the current part. Returns its number of tables, or -1 if it is no good bank.
///
/// # Safety
/// `bank` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_prepare_bank(bank: *const u8, length: usize) -> i32 {
    // SAFETY: The caller vouches for the bytes.
    let Ok(body) = keyon_bank::unseal(unsafe { slice::from_raw_parts(bank, length) }) else { return -1 };
    let unpacked = keyon_bank::seal_unpacked(&body);
    let Ok(bank) = Bank::from_bytes(&unpacked) else { return -1 };

    PART.set(unpacked);
    SOURCES.set(prepared::table_sources(&bank));
    SOURCES.with_borrow(|sources| sources.len() as i32)
}

/// Makes one of that bank's tables the current part.
#[unsafe(no_mangle)]
pub extern "C" fn keyon_prepare_table(index: usize) {
    PART.set(SOURCES.with_borrow(|sources| PreparedTable::build_bytes(&sources[index])));
}

#[unsafe(no_mangle)]
pub extern "C" fn keyon_part_address() -> *const u8 {
    PART.with_borrow(|part| part.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn keyon_part_length() -> usize {
    PART.with_borrow(Vec::len)
}

/// Takes a table for the next bank.
///
/// # Safety
/// `table` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_take_table(table: *const u8, length: usize) {
    // SAFETY: The caller vouches for the bytes.
    let table = PreparedTable::from_bytes(unsafe { slice::from_raw_parts(table, length) });
    TABLES.with_borrow_mut(|tables| tables.extend(table));
}

/// Reads a bank, and gives it the tables that have come before it.
pub fn read_with_tables(bytes: &[u8]) -> Result<Bank, keyon_engine::Error> {
    let tables = TABLES.take();
    let mut bank = Bank::from_bytes(bytes)?;
    prepared::attach_tables(&mut bank, tables);
    Ok(bank)
}
