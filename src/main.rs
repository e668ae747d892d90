//! The `urlab` program.

fn main() -> std::process::ExitCode {
    urlab::cli::main()
}
