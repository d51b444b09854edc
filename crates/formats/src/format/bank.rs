//! Reads and writes the bank that a game loads, whose bytes `keyon-bank` defines.

use keyon_bank::{BankData, decode, encode, has_signature};
use keyon_engine::authoring::IntoBank;

use super::content::Content;
use super::reader::InputFile;
use super::writer::Encoded;
use crate::error::Error;

pub fn read(file: &InputFile) -> Result<Content, Error> {
    if !has_signature(file.bytes) {
        return Err(file.misnamed("a Keyon bank"));
    }
    let bank = decode(file.bytes).map_err(|error| file.invalid(error))?;
    Ok(Content::Bank(bank))
}

pub fn write(bank: &BankData) -> Encoded {
    // What the engine would refuse must not reach a game.
    bank.clone().into_bank()?;
    Ok(encode(bank)?)
}
