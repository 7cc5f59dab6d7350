//! How a program is wont to put things, learnt from its own lines, to choose between mends that both make sense.

use tsplay_basic::{Dialect, Item, items};

use crate::draft::{Draft, Reader};
use crate::slips::Cost;

/// What most programs are like, for one that is too short to show.
const USUAL: [&str; 14] = [
    "PRINT AT 1,2;\"a\";a$;TAB 3;b",
    "PRINT AT y,x;\"a\";AT y+1,x-1;a$(i)",
    "PRINT \"a\";n;\"b\"",
    "PRINT \"a\"",
    "IF a$=\"a\" THEN GO TO 10",
    "IF a=1 AND b>2 THEN LET c=c+1",
    "IF INKEY$=\"\" THEN GO TO 20",
    "LET a=INT (RND*6)+1",
    "LET b=0",
    "LET a$=b$(1 TO n)+CHR$ c",
    "FOR i=1 TO 10",
    "NEXT i",
    "GO SUB 100",
    "LET d(i,j)=(x-1)*2",
];
/// The ways of looking back from an item, from the vaguest on.
const VIEWS: usize = 5;
/// What a nat is worth beside the cost of a slip, since so few lines give only a rough measure.
const WEIGHT: f32 = 6.0;

/// Counts of what follows what, by hash.
pub struct Habits {
    counts: Vec<u16>,
    dialect: Dialect,
}

fn mix(hash: u32, more: u32) -> u32 {
    (hash.rotate_left(13) ^ more).wrapping_mul(0x9E37_79B1)
}

/// The item's kind, and the item itself. All strings are alike.
fn symbol(item: Item) -> (u32, u32) {
    match item {
        Item::Keyword(word) => (word.into(), word.into()),
        Item::Sign(sign) => (sign.into(), sign.into()),
        Item::Name(name) => (256, name.iter().fold(256, |hash, code| mix(hash, code.to_ascii_lowercase().into()))),
        Item::Number(value) => (257, mix(257, (value as f32).to_bits())),
        Item::String(_) => (258, 258),
    }
}

/// Each item of a line and then its end, with what came before it.
fn walk(items: &[Item], mut visit: impl FnMut([u32; VIEWS], u32)) {
    let [mut first, mut second, mut third] = [(0, 0); 3];
    for (kind, exact) in items.iter().map(|&item| symbol(item)).chain([(0, 0)]) {
        let two = mix(mix(3, first.1), second.1);
        visit([1, mix(mix(mix(1, first.0), second.0), third.0), mix(2, first.1), two, mix(two, third.1)], exact);
        [first, second, third] = [(kind, exact), first, second];
    }
}

impl Habits {
    pub fn new<'a>(drafts: impl Iterator<Item = &'a Draft>, count: usize, reader: &Reader) -> Self {
        let size = (count * 256).clamp(1 << 14, 1 << 19).next_power_of_two();
        let mut habits = Self { counts: vec![0; size], dialect: reader.dialect };
        USUAL.iter().for_each(|line| habits.learn(&reader.read(line.chars().collect())));
        drafts.for_each(|draft| habits.learn(draft));
        habits
    }

    fn slot(&self, hash: u32) -> usize {
        (mix(hash, 0) >> 12) as usize & (self.counts.len() - 1)
    }

    fn learn(&mut self, draft: &Draft) {
        if !draft.refusals.is_empty() {
            return;
        }
        walk(&items(&draft.bytes, self.dialect), |views, next| {
            for hash in views.into_iter().flat_map(|view| [view, mix(view, next)]) {
                let slot = self.slot(hash);
                self.counts[slot] = self.counts[slot].saturating_add(1);
            }
        });
    }

    /// How unlike the program a line is.
    pub fn cost(&self, draft: &Draft) -> Cost {
        let (items, mut nats) = (items(&draft.bytes, self.dialect), 0.0);
        walk(&items, |views, next| {
            let count = |hash| f32::from(self.counts[self.slot(hash)]);
            let blend = |vaguer: f32, view| {
                let (seen, doubt) = (count(view), 2.0 + count(view).sqrt());
                (count(mix(view, next)).min(seen) + doubt * vaguer) / (seen + doubt)
            };
            nats -= views.into_iter().fold(0.005, blend).ln();
        });
        // Or a lost quote would best be put where the string swallows the most.
        for item in items {
            if let Item::String(text) = item {
                let is_code = |&code: &u8| ";:$=()<>\"".contains(tsplay_basic::to_char(code, self.dialect));
                nats += text.iter().map(|code| if is_code(code) { 6.5 } else { 2.5 }).sum::<f32>();
            }
        }
        (nats * WEIGHT) as Cost
    }
}
