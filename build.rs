//! `judge init` embeds these folders, and cargo would not notice a file that is added to them.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=solutions");
}
