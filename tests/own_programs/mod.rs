//! The programs in `tapes/`.

mod play;
mod probe;
mod source;

use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tapes").join(name)
}

fn listing(name: &str) -> String {
    std::fs::read_to_string(path(&format!("{name}.bas"))).unwrap()
}
