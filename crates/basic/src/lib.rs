//! Sinclair BASIC: text to program and back.
//!
//! ```
//! use tsplay_basic::{Dialect, compile, list};
//!
//! let program = compile("10 print \"hi\": goto 10", None).unwrap();
//! assert_eq!(program.dialect, Dialect::Ts2068);
//! assert_eq!(list(&program.lines, program.dialect), "10 PRINT \"hi\": GO TO 10\n");
//! ```
//!
//! Reading goes `page` and `sections` (find each program), `layout` and `wrapping` (cut it into lines), `survey` (which
//! machine and notation), `tokenize` (one line to bytes), `assemble`. `list` writes with `writer`, and checks every
//! line by reading it back.

mod assemble;
mod bas2tap;
mod basin;
mod charset;
mod compile;
mod cut;
mod diagnostic;
mod dialect;
mod directives;
mod display;
mod edit_line;
mod edition;
mod entry_points;
mod escape;
mod highlight;
mod key_use;
pub mod keyword;
mod labels;
mod layout;
mod list;
mod notation;
mod number;
mod numerals;
mod page;
mod printed;
mod program;
pub mod reading;
mod restarts;
mod scan;
mod sections;
mod span;
pub mod statements;
mod survey;
mod text;
mod tokenize;
mod unknown;
mod values;
mod variable_area;
mod variables;
mod wrapping;
mod writer;

pub use charset::{QUOTE_IMAGE, from_char, to_char};
pub use compile::{Compiled, Listing, Part, compile, compile_all, compile_as_for_format_1, detect_dialect};
pub use diagnostic::{Diagnostic, Severity};
pub use dialect::Dialect;
pub use display::{ListedLine, spans};
pub use edit_line::{command, tokenize_edit_line, typed_code, with_escapes_read};
pub use entry_points::{line_after_self_save, loads_program, other_entry_points};
pub use escape::write as graphic_escape;
pub use highlight::highlight;
pub use key_use::{KeyUse, TestedKey, key_use, tested_keys};
pub use keyword::{keyword_name, keywords};
pub use list::{list, list_for_editing, list_program};
pub use number::value as number_value;
pub use page::looks_like_listing;
pub use printed::{PrintedListings, PrintedSpan};
pub use program::{Item, Program, items, lines};
pub use span::{Span, SpanKind};
pub use text::{plain_form, spelt_out};
pub use values::{number_bytes, number_text, string_bytes, string_text};
pub use variable_area::{NUMBER, StoredVariable, stored_variables};
pub use variables::{Variable, variables};
