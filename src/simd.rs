//! Picking an instruction set while the program runs.
//!
//! Each dispatched loop is compiled once for each set, which is much of the build's time. So there
//! is no copy for SSE4.2, whose machines run the baseline, and none for AVX-512 where a loop has no
//! vectors to widen.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

use crate::error::{Error, Result};
use crate::text::{folded, quoted, suggestion};

/// Caps the instruction set, for benchmarks.
const CAP_VARIABLE: &str = "URLAB_SIMD";
const CAPS: [&str; 5] = ["sse2", "sse4.2", "avx2", "avx512", "neon"];

/// The best instruction set that this machine has and the environment allows.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> =
        LazyLock::new(|| capped_level().unwrap_or_else(|_| Level::new()));
    *LEVEL
}

/// As [`level`], but a cap that is not known is an error.
pub fn capped_level() -> Result<Level> {
    let cap = std::env::var_os(CAP_VARIABLE).unwrap_or_default();
    let cap = folded(cap.to_string_lossy().trim());
    if !cap.is_empty() && !CAPS.contains(&&*cap) {
        let advice = suggestion(&cap, &CAPS);
        return Err(Error::input(format!("{CAP_VARIABLE} is {}: {advice}", quoted(&cap))));
    }
    let best = Level::new();
    let capped = match &*cap {
        #[cfg(target_arch = "x86_64")]
        "sse2" | "sse4.2" => best.as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "x86_64")]
        "avx2" => best.as_avx2().map(Level::Avx2),
        _ => None,
    };
    Ok(capped.unwrap_or(best))
}

/// Asks the processor to start loading some memory that is needed soon.
#[inline(always)]
pub fn prefetch<S: Simd, T>(_simd: S, _items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = _simd.level().as_sse2() {
        prefetch_lines(sse2, _items.as_ptr().cast(), size_of_val(_items));
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_lines(_sse2: Sse2, start: *const i8, bytes: usize) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

        const LINE_BYTES: usize = 64;
        for line in 0..bytes.div_ceil(LINE_BYTES) {
            _mm_prefetch::<_MM_HINT_T1>(start.wrapping_add(line * LINE_BYTES));
        }
    }
);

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

/// Gives a wrapper of one vector the vector's `&`, `|` and `!`.
macro_rules! bit_operators {
    ($wrapper:ident) => {
        bit_operators!($wrapper, BitAnd, bitand, other);
        bit_operators!($wrapper, BitOr, bitor, other);
        bit_operators!($wrapper, Not, not);
    };
    ($wrapper:ident, $operator:ident, $method:ident $(, $other:ident)?) => {
        impl<S: fearless_simd::Simd> std::ops::$operator for $wrapper<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(std::ops::$operator::$method(self.0 $(, $other.0)?))
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(crate) use with_token;
pub(crate) use {bit_operators, dispatch, dispatch_narrow};

/// Each one that this machine has.
#[cfg(test)]
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser =
        [best.as_sse2().map(Level::Sse2), best.as_avx512().and(best.as_avx2()).map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}
