//! Runs the tests. Rust's own harness cannot ignore a test that finds something lacking, and would count it as passed.

use std::fs::File;
use std::io::Write;
use std::process::ExitCode;
use std::{env, panic, thread};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

/// What `#[test]` registers.
pub struct Test {
    pub path: &'static str,
    pub is_slow: bool,
    pub run: fn(),
}

inventory::collect!(Test);

/// What a test lacked.
struct Lack(String);

/// Ends the test, which is reported as ignored for want of `thing`.
pub fn skip(thing: &str) -> ! {
    panic::resume_unwind(Box::new(Lack(format!("it needs {thing}"))))
}

pub fn main() -> ExitCode {
    let mut tests: Vec<&Test> = inventory::iter::<Test>().collect();
    tests.sort_by_key(|test| test.path);
    let trials = tests.into_iter().map(|test| {
        let (_crate, name) = test.path.split_once("::").unwrap();
        Trial::ignorable_test(name, || run(test)).with_ignored_flag(test.is_slow)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn run(test: &Test) -> Result<Completion, Failed> {
    // In a thread of its own, so that a panic's message names the test.
    let Err(cause) = thread::Builder::new().name(test.path.into()).spawn(test.run)?.join() else {
        return Ok(Completion::Completed);
    };
    let Some(Lack(reason)) = cause.downcast_ref() else { panic::resume_unwind(cause) };
    // `npm test` counts these lines.
    if let Some(list) = env::var_os("TSPLAY_SKIPS") {
        let line = format!("{}: {reason}\n", test.path);
        File::options().create(true).append(true).open(list)?.write_all(line.as_bytes())?;
    }
    match env::var_os("CI") {
        Some(_) => Err(format!("CI may skip nothing, but {reason}").into()),
        None => Ok(Completion::ignored_with(reason)),
    }
}
