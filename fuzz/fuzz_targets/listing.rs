//! BASIC as text, and bytes listed as if they were BASIC.
#![no_main]

use tsplay_basic::{self as basic, Dialect};
use tsplay_engine::contents::{Options, tape_of_listing};
use tsplay_machine::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let dialect = Dialect::ALL[bytes.len() % Dialect::ALL.len()];
    basic::highlight(&text, dialect);
    basic::PrintedListings::new(vec![text.to_string()]).find(bytes, dialect, 10);
    basic::list(bytes, dialect);
    basic::spans(bytes, dialect, &[0; 168]);
    basic::tokenize_edit_line(bytes, dialect, bytes);
    for dialect in [None, Some(dialect)] {
        if let Ok(program) = basic::compile(&text, dialect) {
            basic::list_program(&program);
            let machine = Model::ALL.into_iter().find(|model| Some(model.dialect()) == dialect);
            if let Ok(tape) = tape_of_listing(&program, "fuzz", Some(0)) {
                tsplay_fuzz::load(tape, bytes, Options { machine, ..Options::named("fuzz.bas") });
            }
        }
    }
});
