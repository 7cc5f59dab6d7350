//! Which keys a program tests.

use tsplay_basic::Dialect::{self, Ts1000, Ts2068};
use tsplay_basic::{KeyUse, key_use};

use super::{corpus, program};

fn of(text: &str, dialect: Dialect) -> KeyUse {
    key_use(&program(text, dialect).lines, dialect)
}

fn keys(found: &KeyUse) -> String {
    found.keys.iter().collect()
}

/// Left, right, up, down and fire, with a dash for none.
fn arrows(found: &KeyUse) -> String {
    let arrows = found.arrows;
    [arrows.left, arrows.right, arrows.up, arrows.down, arrows.fire].map(|key| key.unwrap_or('-')).iter().collect()
}

#[test]
fn keys_are_followed_to_their_tests() {
    let table = [
        (r#"1 IF INKEY$="n" OR "y"=INKEY$ OR INKEY$="" THEN STOP"#, "YN"),
        ("1 GO SUB 9: IF k$=\"a\" OR b$=\"z\" THEN STOP\n9 LET k$=INKEY$: RETURN", "A"),
        (r#"1 LET k=CODE INKEY$: IF k=13 OR k=CODE "x" THEN STOP"#, "X\n"),
        ("1 LET k=CODE INKEY$-48: IF k=2 THEN STOP\n2 FOR k=1 TO 9: IF k=5 THEN STOP", "2"),
        (r#"1 IF PEEK 23560=32 OR INKEY$=CHR$ 12 THEN STOP"#, " ⌫"),
        (r#"1 LET a$=INKEY$: IF a$<"1" OR a$>"3" THEN GO TO 1"#, "123"),
        (r#"1 IF INKEY$>"0" AND INKEY$<"3" THEN STOP"#, "12"),
        (r#"1 IF INKEY$>="a" AND INKEY$<="z" THEN STOP"#, ""),
        (r#"1 LET k$=INKEY$: LET k$=CHR$ (CODE k$-32*(k$>"Z")): IF k$="A" THEN STOP"#, "A"),
        (r#"1 LET k$=INKEY$: LET k$=CHR$ (CODE k$-32): IF k$="1" THEN STOP"#, "1"),
        (r#"1 LET k=CODE INKEY$: IF a$(k)="x" THEN STOP"#, ""),
        (r#"1 LET l$="k": IF INKEY$=l$ THEN STOP"#, "K"),
        ("1 LET a$=INKEY$: INPUT \"?\";a$: IF a$=\"y\" THEN STOP", ""),
        ("1 IF IN 64510=30 OR IN 57342=253 THEN STOP", "OQ"),
    ];
    for (text, expected) in table {
        assert_eq!(keys(&of(text, Ts2068)), expected, "{text}");
    }
    assert_eq!(keys(&of("1 IF CODE INKEY$=38 OR INKEY$=\"B\" THEN STOP", Ts1000)), "AB");
    assert_eq!(of("1 IF IN 65278=30 THEN STOP", Ts2068).matrix, [(0, 0)]);
    assert_eq!(of(r#"1 IF INKEY$="Y" OR INKEY$="N" OR INKEY$="n" THEN STOP"#, Ts2068).capitals, ['Y']);
}

#[test]
fn directions_come_from_their_effect_or_from_custom() {
    let table = [
        (r#"1 IF INKEY$>="5" AND INKEY$<="8" THEN STOP"#, "5876-"),
        (r#"1 IF INKEY$>="1" AND INKEY$<="9" THEN STOP"#, "-----"),
        (r#"1 LET x=x+(INKEY$="x")-(INKEY$="z" AND x>0): PRINT AT 9,x;INKEY$="m""#, "ZX--M"),
        ("1 IF INKEY$=\"1\" THEN LET y=y+1\n2 IF INKEY$=\"q\" THEN LET y=y-1\n3 PLOT 0,y", "--1Q-"),
        (r#"1 PRINT INKEY$="q";INKEY$="a";INKEY$="o";INKEY$="p";INKEY$=" ""#, "OPQA "),
        (r#"1 PRINT INKEY$="q";INKEY$="a""#, "-----"),
    ];
    for (text, expected) in table {
        assert_eq!(arrows(&of(text, Ts2068)), expected, "{text}");
    }
}

#[test]
fn other_inputs_and_chance() {
    let all = of("1 INPUT a: RANDOMIZE : PRINT STICK (1,1);IN 31;PEEK 23560;RND", Ts2068);
    assert!(all.input && all.randomize && all.stick && all.kempston && all.last_key && all.rnd && !all.inkey);
    assert_eq!(of("1 RANDOMIZE USR 0: REM \\{165}", Ts2068), KeyUse::default());
}

#[test]
fn pelmanism_has_5_8_0_and_q() {
    let programs = corpus();
    let pelmanism = &programs.iter().find(|one| one.0 == "pelmanism.tap").unwrap().1;
    let found = key_use(&pelmanism.lines, Ts2068);
    assert_eq!((keys(&found), arrows(&found)), ("580Q".to_owned(), "58--0".to_owned()));
    assert!(found.rnd && !found.randomize && found.input);
}

/// A guard against change, and no measure of accuracy, since the reader was tuned on these programs. The keys that each
/// listing tests are model-labelled, from its text. Order is left out of it.
#[test]
fn the_keys_found_in_real_games_do_not_change() {
    let programs = corpus();
    let table = [
        ("3d-monster-maze.p", "ACK"),
        ("cbscramble.tap", "BG"),
        ("cyberzone.tap", "S"),
        ("frogging.p", "58"),
        ("grimms-fairy-trails.p", "123456NY"),
        ("madjump.p", "\nJN"),
        ("pelmanism.tap", "058Q"),
        ("pitcher.tap", ""),
        ("saucers.tap", "05678"),
        ("sroulette.tap", " BCENOY"),
        ("startrek.tap", "NSZ"),
        ("thief.tap", " 12345678ACDEGHKLMNPQRSXZ"),
        ("wordplayi.tap", "\n 012ABCDEFGHIJKLNY⌫"),
        ("xadom.tap", "12345678NPQY"),
    ];
    for (name, tested) in table {
        let on_tape = programs.iter().filter(|one| one.0 == name);
        let keys = on_tape.flat_map(|(_, program)| key_use(&program.lines, program.dialect).keys);
        let found: String = keys.collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        assert_eq!(found, tested, "{name}");
    }
}
