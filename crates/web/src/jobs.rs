//! Long work in short steps.

use std::collections::VecDeque;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use tsplay_engine::jobs::{self, ControlsJob, JobStep, OpenJob, OpenOrder, RestartJob, WaitJob};
#[cfg(feature = "full")]
use tsplay_tools::second_opinion::{Failure, SecondOpinion};
use wasm_bindgen::prelude::*;

use crate::build;
use crate::values::{Js, plain, typed};

/// What a job is to make.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    /// From a file, or from none for a prompt: a game to `play`.
    Open(Box<OpenOrder>),
    /// From a `copy`: a game to `play`.
    Restart {
        clock: u16,
        #[serde(default)]
        seed: Option<u16>,
    },
    /// From a file: what `insertTape` takes; and then, if a program is named, its block in four bytes.
    #[cfg(feature = "full")]
    Tape {
        name: String,
        #[serde(default)]
        program: Option<String>,
    },
    /// From the copy in a "may-wait" event: what `noteWait` takes.
    Wait,
    /// From the copy in a "new-place" event: what `noteControls` takes.
    Controls,
    /// From an `excerpt`: a replay or a clip.
    #[cfg(feature = "full")]
    Share(build::ShareOrder),
    /// From a `copy`: a start or a link for the visitor's own program.
    #[cfg(feature = "full")]
    Own(build::OwnOrder),
    /// A search for the faults in a listing.
    #[cfg(feature = "full")]
    Editor(build::EditorOrder),
    /// From a `failure`: nothing, or else a part of a link, advice and a game to `play`.
    #[cfg(feature = "full")]
    SecondOpinion {
        /// To try in the place of another machine.
        #[serde(default)]
        #[tsify(type = "Uint8Array")]
        cartridge: Option<serde_bytes::ByteBuf>,
    },
    /// Something with a file of a zip.
    #[cfg(feature = "full")]
    Zip(build::ZipOrder),
}

/// It needs no emulator, so it runs alike in a Worker and in slices on the page's thread.
#[wasm_bindgen]
pub struct Job {
    job: Box<dyn jobs::Job>,
    outputs: VecDeque<Vec<u8>>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(order: Ts<Order>, input: Option<Vec<u8>>) -> Js<Job> {
        let (readers, copy) = (build::readers(), input.as_deref().unwrap_or_default());
        let job: Box<dyn jobs::Job> = match plain(order)? {
            Order::Open(order) => Box::new(OpenJob::new(input, *order, readers)?),
            Order::Restart { clock, seed } => Box::new(RestartJob::new(copy, Some(clock), seed, readers)?),
            #[cfg(feature = "full")]
            Order::Tape { name, program } => {
                Box::new(jobs::TapeJob::new(input.unwrap_or_default(), &name, readers).finding(program))
            }
            Order::Wait => Box::new(WaitJob::new(copy, readers)?),
            Order::Controls => Box::new(ControlsJob::new(copy, readers)?),
            #[cfg(feature = "full")]
            Order::Share(order) => order.job(copy)?,
            #[cfg(feature = "full")]
            Order::Own(order) => order.job(copy)?,
            #[cfg(feature = "full")]
            Order::Editor(order) => order.job(copy)?,
            #[cfg(feature = "full")]
            Order::SecondOpinion { cartridge } => {
                let cartridge = cartridge.map(serde_bytes::ByteBuf::into_vec);
                Box::new(SecondOpinion::new(Failure::from_bytes(copy, readers)?, cartridge, readers)?)
            }
            #[cfg(feature = "full")]
            Order::Zip(order) => order.job(input.unwrap_or_default())?,
        };
        Ok(Self { job, outputs: VecDeque::new() })
    }

    /// Does a few milliseconds of the work.
    pub fn step(&mut self) -> Js<Ts<JobStep>> {
        let mut outputs = Vec::new();
        let step = self.job.step(&mut outputs)?;
        self.outputs.extend(outputs);
        Ok(typed(&step))
    }

    /// Answers a step that needs something. Nothing says that it cannot be had.
    pub fn supply(&mut self, bytes: Option<Vec<u8>>) {
        self.job.supply(bytes);
    }

    /// The oldest output that has yet to be taken.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        self.outputs.pop_front()
    }
}
