//! `bind WASM FOLDER` does what the `wasm-bindgen` command does, in a fraction of the time to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bind WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
