//! What the command line does with one program: a module for each command. docs/command-line.md is their manual.
//!
//! Each takes plain options and gives a value. None prints.

pub mod convert;
pub mod disassemble;
pub mod info;
pub mod lint;
pub mod list;
pub mod make;
pub mod playtest;
pub mod run;
