//! Tapes as blocks, as pulses, and in a deck.
