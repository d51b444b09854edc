//! Rewrites the engine's table: `cargo run -p keyon-tools --bin kemar [FILE.sofa]`.

use std::error::Error;
use std::path::Path;

use keyon_tools::{measurements, table};

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::env::args_os().nth(1).unwrap_or(measurements::USUAL_PATH.into());
    let bytes = table::make(&measurements::read(Path::new(&source))?)?;
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src/spatial/kemar.bin"), bytes)?;
    Ok(())
}
