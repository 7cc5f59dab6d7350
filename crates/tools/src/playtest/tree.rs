//! Every turn that has been taken, and copies of the machine after some of them.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use tsplay_engine::assist::Session;
use tsplay_machine::Input;
use tsplay_media::time::Tstates;

use super::action::{Action, Sense};
use super::clock::Clock;
use super::program::{Programs, Site};
use super::prompt::Prompt;
use super::turn::{self, Pause};

/// A copy takes about 100 kB. Any other state is made again from the nearest one before it.
const MOST_PINNED: usize = 300;
const MOST_RECENT: usize = 24;

pub type Id = usize;
pub const ROOT: Id = 0;
/// Tells a place at which the program reads its player from others.
pub type PlaceName = (Pause, Site, u16);

/// The state after a turn.
pub struct Node {
    pub parent: Id,
    pub action: Action,
    pub sense: Sense,
    /// Whether there is a senseless answer on the way here.
    pub is_spoilt: bool,
    pub pause: Pause,
    pub site: Site,
    /// The GO SUB that the statement is in, since one routine often asks many questions.
    pub caller: u16,
    pub prompt: Rc<Prompt>,
    /// A hash of the variables and the picture.
    pub state: u32,
    /// Since when the picture has been noise, if it is.
    pub noise_since: Option<Tstates>,
    pub now: Tstates,
    /// What the machine was given in the turn.
    pub inputs: Vec<(Tstates, Input)>,
    /// How often each statement was begun in it.
    pub runs: BTreeMap<Site, u32>,
}

impl Node {
    pub fn place(&self) -> PlaceName {
        (self.pause, self.site, self.caller)
    }
}

pub struct Tree {
    nodes: Vec<Node>,
    children: BTreeMap<(Id, Action), Id>,
    root: Session,
    /// The oldest first.
    pinned: VecDeque<(Id, Session)>,
    recent: VecDeque<(Id, Session)>,
}

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Tree {
    pub fn new(mut root: Session) -> Self {
        root.discard_output();
        root.machine_mut().emitted().sound.listen(false);
        root.machine_mut().set_steady(true);
        let (sense, site, prompt, inputs, runs) = Default::default();
        let (action, pause, now) = (Action::GoOn, Pause::Busy, root.machine().now());
        let node = Node {
            parent: ROOT,
            action,
            sense,
            is_spoilt: false,
            pause,
            site,
            caller: 0,
            prompt,
            state: 0,
            noise_since: None,
            now,
            inputs,
            runs,
        };
        Self { nodes: vec![node], children: BTreeMap::new(), root, pinned: VecDeque::new(), recent: VecDeque::new() }
    }

    pub fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        self.children.insert((node.parent, node.action.clone()), id);
        self.nodes.push(node);
        id
    }

    /// Keeps a copy for a few turns.
    pub fn remember(&mut self, id: Id, session: Session) {
        self.recent.push_front((id, session));
        self.recent.truncate(MOST_RECENT);
    }

    pub fn child(&self, parent: Id, action: &Action) -> Option<Id> {
        self.children.get(&(parent, action.clone())).copied()
    }

    /// Keeps a recent copy for longer.
    pub fn pin(&mut self, id: Id) {
        let copy = [&mut self.recent, &mut self.pinned]
            .into_iter()
            .find_map(|it| it.remove(it.iter().position(|copy| copy.0 == id)?));
        self.pinned.extend(copy);
        self.pinned.drain(..self.pinned.len().saturating_sub(MOST_PINNED));
    }

    /// From a node back to the first turn.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    /// The same, for the turns in which the player had a choice.
    pub fn choices(&self, id: Id) -> impl Iterator<Item = Id> {
        self.ancestry(id).filter(|&id| self[id].action != Action::GoOn)
    }

    /// All that the machine was given between a node and a later one.
    pub fn inputs(&self, from: Id, to: Id) -> Vec<(Tstates, Input)> {
        let path = Vec::from_iter(self.ancestry(to).take_while(|&id| id != from));
        path.iter().rev().flat_map(|&id| self[id].inputs.iter().cloned()).collect()
    }

    fn copy(&self, id: Id) -> Option<&Session> {
        self.recent.iter().chain(&self.pinned).find(|copy| copy.0 == id).map(|copy| &copy.1)
    }

    /// The machine at a node.
    pub async fn session(&mut self, id: Id, programs: &mut Programs, clock: &Clock) -> Session {
        let missing = Vec::from_iter(self.ancestry(id).take_while(|&id| self.copy(id).is_none()));
        let start = missing.last().map_or(id, |&first| self[first].parent);
        let mut session = self.copy(start).unwrap_or(&self.root).clone();
        for &id in missing.iter().rev() {
            let parent = &self[self[id].parent];
            turn::take(&mut session, (parent.pause, parent.site), &self[id].action, programs, clock).await;
            session.discard_output();
        }
        if !missing.is_empty() {
            self.remember(id, session.clone());
            self.pin(id);
        }
        session
    }
}
