#pragma once

#include <cassert>

#if defined(__CUDACC__)
#define VIZLET_EXEC __host__ __device__
#define VIZLET_SUPPRESS_EXEC_WARNINGS _Pragma("nv_exec_check_disable")
#else
/// Marks a function that worklets call, so that it is compiled for every device.
#define VIZLET_EXEC
/// Lets the next function template call host code in the instantiations that never reach a GPU.
#define VIZLET_SUPPRESS_EXEC_WARNINGS
#endif

// VIZLET_CUDA says that this source's worklets are compiled for CUDA. A plugin's twin also has
// VIZLET_CUDA_ONLY, and leaves out their code for the host.
#if defined(__CUDACC__) && !defined(VIZLET_CUDA)
#define VIZLET_CUDA
#endif

/// An inline namespace for what starts kernels, so that sources of each kind can be linked together.
#if defined(VIZLET_CUDA_ONLY)
#define VIZLET_COMPILED_FOR for_cuda
#elif defined(VIZLET_CUDA)
#define VIZLET_COMPILED_FOR for_host_and_cuda
#else
#define VIZLET_COMPILED_FOR for_host
#endif

/// Unrolls the loop that follows, of at most eight turns.
#if defined(__CUDA_ARCH__)
#define VIZLET_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define VIZLET_UNROLL
#else
#define VIZLET_UNROLL _Pragma("GCC unroll 8")
#endif

/// Marks a function that only the control side calls.
#define VIZLET_CONT
/// Marks a function that both sides call.
#define VIZLET_EXEC_CONT VIZLET_EXEC

/// Marks what libvizlet exports. Everything else is hidden, in the library and in plugins.
#define VIZLET_EXPORT __attribute__((visibility("default")))
/// Viskores' marks for a user's own types. Types are told apart by name here, so they need none.
#define VIZLET_ALWAYS_EXPORT
#define VIZLET_NEVER_EXPORT

/// Checks an invariant in debug builds, on either side.
#define VIZLET_ASSERT(...) assert((__VA_ARGS__))
/// Checks that `0 <= index < count`: as an invariant, or in a plugin's debug build with a message that has
/// both.
#if defined(VIZLET_EXPLAIN_INDICES) && !defined(__CUDACC__)
#define VIZLET_CHECK_INDEX(index, count) \
  ((index) >= 0 && (index) < (count) ? void() : ::vizlet::detail::FailOnIndex(index, count))
#else
#define VIZLET_CHECK_INDEX(index, count) VIZLET_ASSERT((index) >= 0 && (index) < (count))
#endif
/// Viskores' spellings of `static_assert`.
#define VIZLET_STATIC_ASSERT(...) static_assert(__VA_ARGS__)
#define VIZLET_STATIC_ASSERT_MSG(...) static_assert(__VA_ARGS__)
/// Stands for the name of a parameter that is not used.
#define vizletNotUsed(name)

namespace vizlet::detail {
/// Prints both numbers, and aborts.
[[noreturn]] VIZLET_EXPORT void FailOnIndex(long long index, long long count);
}  // namespace vizlet::detail
