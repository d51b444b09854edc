use std::io::{self, BufWriter, Write};

use keyon_engine::authoring::Pass;

use super::OneSong;
use crate::failure::Failure;
use crate::source::{Songs, Source};

pub fn run(arguments: &OneSong) -> Result<(), Failure> {
    let compiled = Source::open(&arguments.file)?.compile(arguments.songs_or(Songs::First))?;
    let song = &compiled.bank.songs[0];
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
