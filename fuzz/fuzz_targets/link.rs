//! Links, what is fetched for them, and the packed listings and moments in them. The text itself answers each request.
#![no_main]

use tsplay_engine::link::{Link, Lookup, Step, Stepper, Wanted};
use tsplay_formats::fragment;
use tsplay_formats::state::StoredState;
use url::Url;

const MOST_REQUESTS: usize = 40;

fn resolve(address: &str, base: Option<&str>) -> Option<String> {
    let base = base.and_then(|base| Url::parse(base).ok());
    Url::options().base_url(base.as_ref()).parse(address).ok().map(Into::into)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (link, answer) = text.split_once('\n').unwrap_or((text, ""));
    for start in ["", "https://example.org/?", "https://archive.org/download/"] {
        let Some(address) = Link::parse(&format!("{start}{link}"), None, resolve).ok().and_then(|it| it.address())
        else {
            continue;
        };
        address.link_parts();
        let mut stepper = Stepper::new(Lookup::ALL, address, Wanted::default());
        for _ in 0..MOST_REQUESTS {
            let Ok(Step::Fetch(request)) = stepper.step() else { break };
            let url = Url::parse(&request.url).unwrap();
            assert!(matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none());
            stepper.supply(&request, answer.into());
        }
    }
    let _ = (fragment::unpack_text(text), StoredState::from_link(text));
});
