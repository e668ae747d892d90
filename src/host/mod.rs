//! What the machine gives besides files: clocks, threads, memory and other programs.
