use std::io::{self, BufWriter, Write};

use keyon_bank::Pass;

use super::Chosen;
use keyon_formats::Failure;
use keyon_formats::export::first_records;
use keyon_formats::import::{Choice, Source};

pub fn run(arguments: &Chosen) -> Result<(), Failure> {
    let bank = Source::open(&arguments.file)?.compile(arguments.choice_or(Choice::First))?.bank;
    let song = &*first_records(&bank);
    let mut out = BufWriter::new(io::stdout().lock());
    let written = (Pass::new(song).steps.into_iter())
        .try_for_each(|(index, seconds)| writeln!(out, "{seconds:.6} {}", song.records[index]))
        .and_then(|()| out.flush());
    match written {
        // Whoever reads, such as `head`, has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure(format!("cannot write the list: {error}")))
        }
        _ => Ok(()),
    }
}
