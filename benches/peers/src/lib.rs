//! Other people's emulators behind the few calls that the benchmarks make.

mod processors;
mod spectrum;
