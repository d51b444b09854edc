//! `keyon dump`: lists the records of a song or a sound.

use std::io::{self, BufWriter, Write};

use keyon_bank::{Pass, PassStep, Record, Song};
use keyon_formats::export::first_records;

use super::error::CliError;
use super::input::InputArguments;

pub fn run(input: &InputArguments) -> Result<(), CliError> {
    let bank = input.compile_one()?;
    match print_records(&first_records(&bank)) {
        // Whoever reads, such as `head`, has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.map_err(CliError::WriteList),
    }
}

fn print_records(song: &Song) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for PassStep { index, seconds } in Pass::new(song).steps() {
        match song.records[index] {
            Record::Cue { name } => writeln!(out, "{seconds:.6} CUE {}", song.cues[usize::from(name)])?,
            record => writeln!(out, "{seconds:.6} {record}")?,
        }
    }
    out.flush()
}
