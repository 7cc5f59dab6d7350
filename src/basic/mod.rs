//! Sinclair BASIC: text to program and back.
