//! A fault as it is shown: in words, and as a short replay.

use tsplay_engine::assist::Session;
use tsplay_engine::game::Origin;
use tsplay_machine::Roms;
use tsplay_machine::video::Picture;
use tsplay_media::error::Result;

use super::action::Action;
use super::blame::Verdict;
use super::clock::SECOND;
use super::game::Game;
use super::mishap::Kind;
use super::outcome::Fault;
use super::tree::{Id, ROOT, Tree};
use crate::replay::{Excerpt, Form, Recorder, Rerun};

/// Seconds: how long before the last action a replay begins, and the least and the most that it lasts.
const LEAD: f64 = 2.0;
const SHORTEST: f64 = 3.0;
const LONGEST: f64 = 10.0;
/// Frames for which it goes on after the stop, so that the report is seen.
const TAIL: u32 = 20;
/// Characters. A browser takes more, but a spreadsheet's cell does not.
const LONGEST_LINK: usize = 30_000;
const MOST_REPEATS: u32 = 40;
const RECORDER_STEP_COST: f64 = SECOND / 2.0;

pub async fn fault(game: &mut Game, kind: Kind, verdict: Verdict, origin: &Origin, roms: &Roms) -> Result<Fault> {
    let Verdict { id, cause, reason, choice } = verdict;
    let mut end = game.session(id).await;
    let (report, site) = (end.report().filter(|_| kind != Kind::Noise), game.tree[id].site);
    let line = if site.line == 0 { String::new() } else { format!(" in line {}", site.line) };
    let what = match (kind, &report, end.machine().dos_error()) {
        (Kind::Noise, ..) => "Its picture is only noise.".into(),
        (Kind::Exit, ..) => format!("It ends{line}, in a call of machine code."),
        (_, Some(_), Some(error)) => format!("It stops{line}: {}", error.message),
        (_, Some(report), None) => format!("It stops with {}.", report.sentence()),
        (Kind::Hang, ..) => format!("It hangs{line}."),
        _ => format!("It crashes{line}."),
    };
    let path = Vec::from_iter(game.tree.choices(id));
    let keys = path.iter().rev().map(|&id| script(&game.tree, id)).collect();
    let second = f64::from(end.machine().config().clock_hz());
    let time = |id: Id| game.tree[id].now as f64 / second;
    let (stop, last_action) = (time(id), time(path.first().map_or(ROOT, |&last| game.tree[last].parent)));
    let (seconds, from) =
        (stop - time(ROOT), (last_action - LEAD).clamp(stop - LONGEST, stop - SHORTEST).max(time(ROOT)));

    let start = game.tree.ancestry(id).find(|&id| time(id) <= from).unwrap_or(ROOT);
    let mut inputs = game.tree.inputs(start, id);
    let mut picture = Picture::default();
    (0..TAIL).for_each(|_| end.run_frame(&mut picture));
    inputs.extend(end.drain_log());
    let start = game.session(start).await;
    let record = async |form: Form, end: Session| {
        let (opened, roms, lead_in) = (origin.opened.clone(), roms.clone(), Rerun::new(&start, &inputs));
        let mut recorder =
            Recorder::new(Excerpt { opened, roms, lead_in, end: end.machine().now(), present: end }, form, from);
        loop {
            game.clock.spend(RECORDER_STEP_COST).await;
            if let Some(replay) = recorder.step().transpose() {
                return replay;
            }
        }
    };
    let replay = record(Form::File, end.clone()).await?;
    let link = record(Form::Link, end).await.ok().filter(|link| link.len() <= LONGEST_LINK);
    let (message, link) =
        ([what, reason].join(" ").trim_end().into(), link.and_then(|link| String::from_utf8(link).ok()));
    Ok(Fault { cause, report, message, keys, seconds: (seconds * 10.0).round() / 10.0, choice, replay, link })
}

/// A turn in the form of `--keys`, where a key that is held is a tap for each pass of the loop.
fn script(tree: &Tree, turn: Id) -> String {
    let (node, parent) = (&tree[turn], &tree[tree[turn].parent]);
    let passes = node
        .runs
        .get(&parent.site)
        .map_or(1, |&passes| (passes + u32::from(node.site != parent.site)).min(MOST_REPEATS));
    match node.action {
        Action::Key(_, 1..) | Action::Chord(_, 1..) => node.action.script().repeat(passes as usize),
        _ => node.action.script(),
    }
}
