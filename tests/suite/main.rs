//! Tests through the public API and the real binary, built as one program so that they link once.

mod bad_input;
#[cfg(unix)]
mod clusters;
mod commands;
mod figures;
mod formats;
mod generated;
mod generated_twists;
mod growing;
mod honest_figures;
mod layout;
mod library;
mod locales;
mod lockstep;
mod long_runs;
mod manual;
mod naive;
mod outside_bots;
mod parsers;
mod people;
mod perft;
mod priority;
mod sandbox;
mod shipped;
mod signals;
mod single_games;
mod solver;
mod strong_bots;
mod studies;
mod tables;
mod tournaments;
mod twists;
mod typed_files;
mod users_files;
