//! The parts of the site's links, TSRun's included.

use serde::Serialize;

use super::address::{ARCHIVE, Address, DEFAULT_ITEM, Resolve, archive_url, base_name, cut, is_zip, web_url};
use super::escapes::{decode, encode, part};
use tsplay_machine::{LowRam, Model, ReplacementRom};
use tsplay_media::error::Result;

/// The values of `hz`.
pub const RATES: [&str; 2] = ["60", "50"];
/// The values of `memory`.
pub const MEMORY_SIZES: [&str; 6] = ["1", "2", "16", "32", "48", "56"];
/// BASIC runs lines up to this one, though its editor stops at 9999.
const LAST_LINE: u16 = 16_383;

/// What a link says. A part that is absent leaves the choice to the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    /// The file, as in [`Address::url`].
    pub url: Option<String>,
    /// One file of a zip.
    pub member: Option<String>,
    /// One program, by name or counted from 1.
    pub program: Option<String>,
    /// The machine to use.
    pub machine: Option<Model>,
    /// Frames a second.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "50 | 60 | undefined"))]
    pub hz: Option<u8>,
    /// A TS1000's RAM in kilobytes.
    pub memory: Option<u8>,
    /// What a TS1000 has from 8K to 16K.
    pub lowram: Option<LowRam>,
    /// A replacement ROM: the name under which the site has it, or its address.
    pub rom: Option<String>,
    /// The address of a cartridge to go beside the tape. It may end in `#member`.
    pub cart: Option<String>,
    /// What the arrows and buttons press, which only the page reads.
    pub keys: Option<String>,
    /// The BASIC line before which to stop.
    pub line: Option<u16>,
    /// A packed listing.
    pub basic: Option<String>,
    /// What that listing is called.
    pub title: Option<String>,
    /// A packed moment.
    pub state: Option<String>,
    /// A packed game.
    pub replay: Option<String>,
    /// Whether to show the keyboard.
    pub keyboard: Option<bool>,
    /// Whether to look like a television.
    pub crt: Option<bool>,
    /// Whether to spread the sound chip's channels.
    pub stereo: Option<bool>,
    /// Whether to be silent.
    pub muted: Option<bool>,
    /// False leaves the tape in the deck, unloaded.
    pub auto: Option<bool>,
    /// False loads at the speed of a cassette.
    pub turbo: Option<bool>,
    /// The parts that were left out, and why.
    pub warnings: Vec<String>,
}

impl Link {
    /// Whether text is meant as an absolute address, and not as a path on disk.
    pub fn is_address(text: &str) -> bool {
        let is_scheme = |scheme: &str| scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
        text.trim_start().split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
    }

    /// Reads either a file's address, or a link to a player that holds one.
    pub fn parse(text: &str, base: Option<&str>, resolve: Resolve) -> Result<Self> {
        let page = web_url(text.trim(), base, resolve)?;
        let mut link = Self::default();
        if is_player(&page) {
            link.read_page(&page, resolve)?;
        } else {
            link.set_file(Address::parse(text, base, resolve)?);
        }
        Ok(link)
    }

    /// Reads the address of a page that is known to be a player.
    pub fn of_page(address: &str, resolve: Resolve) -> Result<Self> {
        let mut link = Self::default();
        link.read_page(address, resolve)?;
        Ok(link)
    }

    /// The file that it names.
    pub fn address(&self) -> Option<Address> {
        Some(Address { url: self.url.clone()?, member: self.member.clone() })
    }

    /// Whether it goes on from a moment or replays a game. Its file is then wanted for [`super::Goal::Resume`].
    pub fn resumes(&self) -> bool {
        self.state.is_some() || self.replay.is_some()
    }

    fn set_file(&mut self, address: Address) {
        (self.url, self.member) = (Some(address.url), address.member);
    }

    /// Whatever the page says replaces what is known so far.
    fn read_page(&mut self, page: &str, resolve: Resolve) -> Result<()> {
        let (address, fragment) = cut(page, '#');
        let query = cut(address, '?').1;
        let hidden = if has_parts(fragment) { fragment } else { "" };
        let address_in = |name| {
            let text = part(query, name).filter(|text| !text.trim().is_empty());
            text.map(|text| Address::parse(&text, Some(address), resolve)).transpose()
        };

        // embed.js hands on a host page's link unread. It may be a player's link, but not one with a `src` of its own.
        if let Some(source) = part(hidden, "src").filter(|source| !source.contains("src=") || !is_player(source)) {
            *self = Self::parse(&source, Some(address), resolve)?;
        }
        if let Some(mut file) = address_in("url")? {
            // In a link whose "#" was not escaped, the member has become the page's own fragment.
            if file.member.is_none() && hidden.is_empty() && !fragment.is_empty() && is_zip(&file.url) {
                file.member = Some(decode(fragment));
            }
            self.set_file(file);
        } else if let Some(mut zip) = part(query, "zip") {
            zip.push_str(if is_zip(&zip) { "" } else { ".zip" });
            let item = part(query, "item");
            self.url = Some(archive_url(ARCHIVE, "download", item.as_deref().unwrap_or(DEFAULT_ITEM), &zip));
            self.member = (hidden.is_empty() && !fragment.is_empty()).then(|| decode(fragment));
        }
        let whole = |Address { url, member }| member.map_or(url.clone(), |member| format!("{url}#{}", encode(&member)));
        self.cart = address_in("cart")?.map(whole).or(self.cart.take());

        match part(query, "rom").filter(|rom| !matches!(&**rom, "" | ReplacementRom::STANDARD)) {
            Some(name) if ReplacementRom::is_hosted_name(&name) => self.rom = Some(name),
            Some(address) if address.contains(['.', '/']) => self.rom = address_in("rom")?.map(whole),
            Some(other) => self.ignore(&format!("rom={other}"), ": use a name or an address"),
            None => {}
        }

        let of_file = if self.url.is_some() { query } else { "" };
        for (value, parts, name) in [
            (&mut self.member, of_file, "file"),
            (&mut self.program, query, "program"),
            (&mut self.keys, query, "keys"),
            (&mut self.basic, hidden, "basic"),
            (&mut self.title, hidden, "title"),
            (&mut self.state, hidden, "state"),
            (&mut self.replay, hidden, "replay"),
        ] {
            *value = part(parts, name).or(value.take());
        }
        if self.url.is_some() && self.basic.take().is_some() {
            self.ignore("listing", ", since the link also names a file");
        }
        if self.replay.is_some() && self.state.take().is_some() {
            self.ignore("moment", ", since the link also holds a replay");
        }
        let has = |name| part(query, name).is_some();
        for (name, is_unused, why) in [
            ("zip", has("url"), ", since the link also has a url"),
            ("item", has("url") || !has("zip"), ", since it only goes with zip"),
            ("file", self.url.is_none(), ", since the link names no zip"),
        ] {
            if is_unused && has(name) {
                self.ignore(name, why);
            }
        }
        self.read_settings(query);
        Ok(())
    }

    fn read_settings(&mut self, query: &str) {
        let (machines, warnings) = (Model::ALL.map(Model::name), &mut self.warnings);
        self.machine = one_of(query, "machine", &machines, warnings).map(|place| Model::ALL[place]).or(self.machine);
        self.hz = one_of(query, "hz", &RATES, warnings).and_then(|place| RATES[place].parse().ok()).or(self.hz);
        let memory = one_of(query, "memory", &MEMORY_SIZES, warnings);
        self.memory = memory.and_then(|place| MEMORY_SIZES[place].parse().ok()).or(self.memory);
        let low_ram = one_of(query, "lowram", &LowRam::NAMES, warnings);
        self.lowram = low_ram.map(|place| LowRam::ALL[place]).or(self.lowram);
        for (switch, name) in [
            (&mut self.keyboard, "keyboard"),
            (&mut self.crt, "crt"),
            (&mut self.stereo, "stereo"),
            (&mut self.muted, "muted"),
            (&mut self.auto, "auto"),
            (&mut self.turbo, "turbo"),
        ] {
            *switch = one_of(query, name, &["0", "1"], warnings).map(|place| place == 1).or(*switch);
        }
        if let Some(line) = part(query, "line") {
            self.line = line.trim().parse().ok().filter(|&line| line <= LAST_LINE);
            if self.line.is_none() {
                self.ignore(&format!("line={line}"), ": use a line number");
            }
        }
    }

    fn ignore(&mut self, what: &str, why: &str) {
        self.warnings.push(ignored(what, why));
    }
}

fn ignored(what: &str, why: &str) -> String {
    format!("The link's {what} was ignored{why}.")
}

/// The place of a part's value among those that it can have. A bad one is named, and the rest of the link works.
fn one_of(query: &str, name: &str, values: &[&str], warnings: &mut Vec<String>) -> Option<usize> {
    let given = part(query, name)?;
    let place = values.iter().position(|value| value.eq_ignore_ascii_case(&given));
    if place.is_none() {
        warnings.push(ignored(&format!("{name}={given}"), &format!(": use {}", values.join(", "))));
    }
    place
}

/// Whether a fragment holds parts of the link, and not a member's name.
fn has_parts(fragment: &str) -> bool {
    fragment.contains('=') && matches!(cut(fragment, '=').0, "basic" | "state" | "replay" | "src")
}

fn is_player(page: &str) -> bool {
    let (address, fragment) = cut(page, '#');
    let (path, query) = cut(address, '?');
    let name = base_name(path);
    let names_something = ["url", "zip", "machine", "cart", "rom"].iter().any(|name| part(query, name).is_some());
    has_parts(fragment)
        || matches!(name, "index.html" | "embed.html")
        || (name.is_empty() || name.ends_with(".html")) && names_something
}
