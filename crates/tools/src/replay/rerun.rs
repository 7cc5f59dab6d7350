//! Going through logged time again, with the inputs in the assistant's place.

use tsplay_engine::assist::Session;
use tsplay_machine::Input;
use tsplay_machine::video::Picture;
use tsplay_media::time::Tstates;

/// Runs to a time. `inputs` are those yet to come.
pub(super) fn follow(session: &mut Session, mut inputs: &[(Tstates, Input)], until: Tstates, picture: &mut Picture) {
    loop {
        match inputs {
            [(time, input), rest @ ..] if *time <= session.machine().now() => {
                session.apply(input.clone());
                inputs = rest;
            }
            _ if session.machine().now() >= until => return,
            _ => _ = session.machine_mut().run(inputs.first().map_or(until, |&(time, _)| time.min(until)), picture),
        }
    }
}

/// A copy of an earlier moment, with the inputs that came after it.
pub(crate) struct Rerun {
    pub session: Session,
    inputs: Vec<(Tstates, Input)>,
    applied_before: u64,
}

impl Rerun {
    pub fn new(earlier: &Session, inputs: &[(Tstates, Input)]) -> Self {
        let mut session = earlier.clone();
        session.forget_keys();
        session.machine_mut().emitted().sound.listen(false);
        Self { applied_before: session.inputs_applied(), session, inputs: inputs.into() }
    }

    pub fn now(&self) -> Tstates {
        self.session.machine().now()
    }

    /// The inputs yet to come.
    pub fn rest(&self) -> &[(Tstates, Input)] {
        &self.inputs[(self.session.inputs_applied() - self.applied_before) as usize..]
    }

    pub fn run_to(&mut self, until: Tstates, picture: &mut Picture) {
        let next = self.inputs.len() - self.rest().len();
        follow(&mut self.session, &self.inputs[next..], until, picture);
        self.session.discard_output();
    }
}
