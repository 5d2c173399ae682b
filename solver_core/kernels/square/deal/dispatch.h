/* Compiles one function twice, the second time for AVX2, which Cython has no syntax for.
   `flatten` inlines all that it calls, so the whole loop gets the wider instructions. */

#if defined(__x86_64__)
#define WIDE_TARGET __attribute__((target("avx2")))
#define processor_is_wide() (__builtin_cpu_supports("avx2") != 0)
#else
#define WIDE_TARGET
#define processor_is_wide() 0
#endif

static void close_window_portable(void *window, int with_pairs) __attribute__((flatten));
static void close_window_wide(void *window, int with_pairs) __attribute__((flatten)) WIDE_TARGET;
