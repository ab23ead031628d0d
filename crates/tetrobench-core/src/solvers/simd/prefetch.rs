//! Asks the cache for cells before they are needed.

use fearless_simd::Simd;

/// Walking down a column is a pattern that the hardware does not foresee well.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch<S: Simd>(simd: S, address: *const u16) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(_sse2: Sse2, address: *const u16) {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn prefetch<S: Simd>(_: S, _: *const u16) {}
