//! Makes the keys of the theme's words an enum, and embeds the theme again when it changes.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // `include_dir!` alone would not notice a file that is added.
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");

    let words = fs::read_to_string("templates/words.toml")?;
    let settings = words.lines().filter(|line| !line.starts_with('#'));
    let keys = settings.filter_map(|line| Some(line.split_once(" = ")?.0));
    let variants: String = keys.map(|key| format!("{} = {key:?},\n", camel_case(key))).collect();
    let out = env::var_os("OUT_DIR").expect("cargo names the output folder");
    fs::write(Path::new(&out).join("words.rs"), format!("words! {{\n{variants}}}\n"))
}

fn camel_case(key: &str) -> String {
    key.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}
