//! An FM patch in a bank file.

use super::bytes::{ByteReader, ByteWriter};
use crate::error::DecodeError;
use crate::fm::{Algorithm, Fm, OPERATORS, Operator, Repeat};

pub fn write_patch(out: &mut ByteWriter, patch: &Fm) {
    out.byte(patch.algorithm.number());
    out.byte(patch.clips.into());
    out.parameters(*patch);

    let operators = patch.listed_operators();
    out.count(operators.len());
    for &operator in operators {
        out.optional(operator.repeat.map(|repeat| repeat as usize));
        out.byte(operator.is_inverted.into());
        out.parameters(operator);
    }
}

pub fn read_patch(input: &mut ByteReader) -> Result<Fm, DecodeError> {
    let number = input.byte()?;
    let algorithm = Algorithm::new(number).ok_or(DecodeError::unknown("FM algorithm", number))?;
    let clips = input.flag()?;
    let mut patch = Fm { algorithm, clips, operators: [Operator::off(); OPERATORS], ..input.parameters()? };

    let listed = input.list("operators", OPERATORS, read_operator)?;
    patch.operators[..listed.len()].copy_from_slice(&listed);
    Ok(patch)
}

fn read_operator(input: &mut ByteReader) -> Result<Operator, DecodeError> {
    let repeat = match input.optional()? {
        Some(number) => Some(*Repeat::ALL.get(number).ok_or(DecodeError::unknown("kind of repeat", number))?),
        None => None,
    };
    let is_inverted = input.flag()?;
    Ok(Operator { repeat, is_inverted, ..input.parameters()? })
}
