//! Runs Timex Sinclair software.

pub mod basic;

pub mod error;

pub mod formats;

pub mod tape;

pub mod time;

pub mod z80;
