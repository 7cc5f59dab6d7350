//! Which shelves a program belongs on.

use super::preview::Text;
use super::words::words;

/// Each kind's name, its shelf's title, and the words that show it in a genre or a title.
pub const KINDS: [(&str, &str, &str); 7] = [
    ("game", "Games", "game games arcade adventure puzzle gambling sports chess maze invaders poker blackjack"),
    ("music", "Music", "music musical song songs tune tunes sound piano organ waltz sonata carol carols"),
    ("graphics", "Graphics", "graphic graphics art demo draw drawing picture pictures pattern patterns kaleidoscope"),
    ("cartridge", "Cartridges", ""),
    ("club", "Club tapes", ""),
    ("education", "Education", "education educational math mathematics science quiz tutor spelling"),
    ("utility", "Utilities", "utility utilities programming tool tools toolkit assembler business finance database"),
];
/// With no genre to go by, a program that shows a score or has two of these is taken for a game.
const OF_GAMES: [&str; 10] = ["score", "game", "play", "player", "lives", "win", "wins", "lose", "bet", "level"];

/// Goes by a page's genres if there are any, and otherwise guesses from the title and the program's own words.
pub fn kinds_of(
    genres: &[String],
    title: &str,
    text: &Text,
    is_cartridge: bool,
    is_on_club_tape: bool,
) -> Vec<&'static str> {
    let named = words(&if genres.is_empty() { title.into() } else { genres.join(" ") });
    let own: Vec<String> = text.screen.iter().chain(&text.basic).flat_map(|line| words(line)).collect();
    let uses = |keywords: &[&str]| keywords.iter().any(|&keyword| text.keywords.contains(keyword));
    let is_game = OF_GAMES.iter().filter(|&word| own.iter().any(|it| it == word)).count() >= 2
        || text.screen.iter().any(|row| row.to_lowercase().contains("score"));
    let only_shows = genres.is_empty() && !is_game && !uses(&["INPUT", "LOAD"]);
    let draws = uses(&["PLOT", "DRAW", "CIRCLE"]);
    let is = |name: &str, signs: &str| {
        signs.split(' ').any(|sign| named.iter().any(|word| word == sign))
            || match name {
                "game" => genres.is_empty() && is_game,
                "music" => only_shows && !draws && uses(&["BEEP", "SOUND"]) && uses(&["DATA"]),
                "graphics" => only_shows && draws,
                "cartridge" => is_cartridge,
                "club" => is_on_club_tape,
                _ => false,
            }
    };
    KINDS.iter().filter(|(name, _, signs)| is(name, signs)).map(|kind| kind.0).collect()
}
