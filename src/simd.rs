//! Picking an instruction set while the program runs.
//!
//! Each dispatched loop is compiled once for each set, which is much of the build's time. So there
//! is no copy for SSE4.2, whose machines run the baseline, and none for AVX-512 where a loop has no
//! vectors to widen.

/// Runs `$work` with `$simd` as a token of AVX2 or the baseline, and compiles it for each.
macro_rules! dispatch_narrow {
    ($level:expr, $simd:pat => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let outcome = match $level.as_avx2() {
            Some(avx2) => $crate::simd::with_token!(avx2, $simd => $work),
            None => $crate::simd::with_token!($level.as_sse2().expect("x86-64 has SSE2"), $simd => $work),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let outcome = fearless_simd::dispatch!($level, $simd => $work);
        outcome
    }};
}

/// As `dispatch_narrow!`, with a copy for AVX-512 too.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512(avx512) => $crate::simd::with_token!(avx512, $simd => $work),
            level => $crate::simd::dispatch_narrow!(level, $simd => $work),
        }
    };
}

#[cfg(target_arch = "x86_64")]
macro_rules! with_token {
    ($token:expr, $simd:pat => $work:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(
            token,
            #[inline(always)]
            || $work,
        )
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use with_token;
pub(crate) use {dispatch, dispatch_narrow};

/// Each one that this machine has.
#[cfg(test)]
pub fn instruction_sets() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser =
        [best.as_sse2().map(Level::Sse2), best.as_avx512().and(best.as_avx2()).map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}
