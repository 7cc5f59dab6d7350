//! Whole machines, worked through `Emulator` as a person would.

mod add_ons;
mod copies;
mod corpus;
mod debugger;
mod determinism;
mod disks;
mod faults;
mod formats_of_states;
mod keys;
mod own_program;
mod own_saves;
mod page;
mod player;
mod printer;
mod replays;
mod saved_files;
mod sound;
mod starting;
mod states;
mod support;
mod tall_pictures;
mod tapes;
mod ts1000;
mod ts2068;
mod waits;
mod watching;
