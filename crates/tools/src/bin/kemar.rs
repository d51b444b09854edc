//! Rewrites the engine's table: `cargo run -p keyon-tools --bin kemar [FILE.sofa]`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use keyon_tools::{measurements, table};

const TABLE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src/spatial/kemar.bin");

fn main() -> Result<(), Box<dyn Error>> {
    let sofa_path = env::args_os().nth(1).unwrap_or(measurements::USUAL_PATH.into());
    // What `main` returns is printed with `Debug`, so each error goes there as its text.
    let measurements = measurements::read(Path::new(&sofa_path)).map_err(|error| error.to_string())?;
    let table = table::make(&measurements).map_err(|error| error.to_string())?;
    fs::write(TABLE_PATH, table)?;
    Ok(())
}
