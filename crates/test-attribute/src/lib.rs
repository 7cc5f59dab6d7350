//! A `#[test]` for the harness in `tests/common/harness.rs`, which can ignore a test that has already begun.

use proc_macro::{TokenStream, TokenTree};

/// Registers a function as a test. An `#[ignore]` below it marks the test as slow.
#[proc_macro_attribute]
pub fn test(_: TokenStream, function: TokenStream) -> TokenStream {
    let mut tokens = function.clone().into_iter();
    let attributes: Vec<_> = tokens.by_ref().take_while(|token| token.to_string() != "fn").collect();
    let name = tokens.next().expect("a test is a function");
    let is_slow = attributes.iter().any(is_ignore);
    let test = format!(r#"path: concat!(module_path!(), "::{name}"), is_slow: {is_slow}, run: {name}"#);
    let entry = format!("inventory::submit!(crate::common::harness::Test {{ {test} }});");
    TokenStream::from_iter([function, entry.parse().expect("it is valid Rust")])
}

fn is_ignore(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(attribute) if attribute.stream().to_string().starts_with("ignore"))
}
