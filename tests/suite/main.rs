//! Tests through the public API and the real binary, built as one program so that they link once.

mod bad_input;
mod checked_expert;
#[cfg(unix)]
mod clusters;
mod commands;
#[cfg(unix)]
mod contests;
mod explanations;
mod figures;
mod formats;
mod generated;
mod generated_choices;
mod generated_twists;
mod growing;
mod guarded_files;
mod hands;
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
mod rankings;
mod rules_in_words;
mod sandbox;
mod self_contained_runs;
mod shipped;
mod signals;
mod single_games;
mod skill;
mod solver;
mod stakes;
mod strong_bots;
mod studies;
mod tables;
mod tournaments;
mod twists;
mod typed_files;
mod users_files;
