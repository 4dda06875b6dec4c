// The CPU is fast only if a whole instruction, bus accesses included, is compiled into one function, where the
// 6507's registers can stay in the host's. Builds that are not for speed skip this, as it is slow to compile.
#pragma once

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WOODGRAIN_NO_FORCED_INLINING
#endif
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(WOODGRAIN_NO_FORCED_INLINING)
#define WOODGRAIN_INLINE [[gnu::always_inline]] inline
#else
#define WOODGRAIN_INLINE inline
#endif
