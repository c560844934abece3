//! `wasm-bindgen --target web`, in the version that Cargo.lock gives the module itself. The two must be equal.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: zxtower-web-bindings MODULE.wasm FOLDER")
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
