//! The default theme is embedded, so a new file in it has to rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");
}
