//! Writes a module's JavaScript, as `wasm-bindgen --target web` does. That program takes far longer to install.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: keyon-bindgen MODULE FOLDER".into());
    };
    Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)?;
    Ok(())
}
