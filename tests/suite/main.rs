//! Tests through the public API and the real binary, built as one program so that they link once.

mod bad_input;
mod commands;
mod formats;
mod generated;
mod layout;
mod lockstep;
mod naive;
mod perft;
mod priority;
mod sandbox;
mod solver;
mod tables;
mod tournaments;
mod typed_files;
