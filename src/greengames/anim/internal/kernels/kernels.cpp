// Highway compiles this file, with the -inl files that it includes, once for each instruction set.

// Other sets would add build time and no speed, and the kernels count on vectors of a known size.
#ifndef __EMSCRIPTEN__
#define HWY_DISABLED_TARGETS \
  (HWY_AVX10_2 | HWY_AVX3_SPR | HWY_AVX3_ZEN4 | HWY_AVX3_DL | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE | HWY_RVV)
#endif

#include "greengames/anim/internal/kernels/kernels.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "greengames/model/pose.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "greengames/anim/internal/kernels/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gg::anim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, block_size>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr std::size_t width = hn::MaxLanes(floats);

/// 1 / sqrt(x), to about 22 bits.
HWY_INLINE Vector inverse_root(Vector x) {
  const Vector guess = hn::ApproximateReciprocalSqrt(x);
  return guess * hn::NegMulAdd(x * guess, guess * hn::Set(floats, 0.5F), hn::Set(floats, 1.5F));
}

/// Calls `visit` with each index below `Count`. Unlike a loop, it is sure to leave arrays of vectors in registers.
template <std::size_t Count, class Visit>
HWY_INLINE void unrolled(const Visit& visit) {
  if constexpr (Count > 0) {
    unrolled<Count - 1>(visit);
    visit(Count - 1);
  }
}
#define GG_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

/// A value of `Count` numbers in each lane.
template <std::size_t Count>
struct Vectors {
  Vector at[Count];
};

template <std::size_t Count>
HWY_INLINE Vector dot(const Vector* a, const Vector* b) {
  if constexpr (Count > 2) return dot<2>(a, b) + dot<Count - 2>(a + 2, b + 2);
  return hn::MulAdd(a[0], b[0], a[1] * b[1]);
}

using Row = hn::CappedTag<float, 4>;

/// Transposes each 4x4 square of four vectors: result k holds lanes k, k + 4, ... of the four, side by side.
HWY_INLINE Vectors<4> transpose(const Vector* in) {
  const Vector low_even = hn::InterleaveLower(floats, in[0], in[2]),
               low_odd = hn::InterleaveLower(floats, in[1], in[3]);
  const Vector high_even = hn::InterleaveUpper(floats, in[0], in[2]),
               high_odd = hn::InterleaveUpper(floats, in[1], in[3]);
  return {{hn::InterleaveLower(floats, low_even, low_odd), hn::InterleaveUpper(floats, low_even, low_odd),
           hn::InterleaveLower(floats, high_even, high_odd), hn::InterleaveUpper(floats, high_even, high_odd)}};
}

// Each uses those before it.
// clang-format off
#include "greengames/anim/internal/kernels/sampling-inl.hpp"
#include "greengames/anim/internal/kernels/poses-inl.hpp"
#include "greengames/anim/internal/kernels/matrices-inl.hpp"
#include "greengames/anim/internal/kernels/crowd-inl.hpp"
#include "greengames/anim/internal/kernels/skinning-inl.hpp"
// clang-format on

const Kernels* compiled_kernels() {
  constexpr const char* name = HWY_TARGET == HWY_AVX3   ? "avx512"
                               : HWY_TARGET == HWY_AVX2 ? "avx2"
                               : HWY_TARGET == HWY_SSE2 ? "sse2"
                                                        : "baseline";
  static constexpr Kernels table{name,       sample_clip,   blend_poses, to_world,
                                 to_palette, skin_vertices, animate,     animate_one};
  return &table;
}

}  // namespace
}  // namespace gg::anim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gg::anim {
namespace {

/// Best first, with null for each build that cannot run. The compiler is asked rather than Highway, whose answer would
/// reset the choice that it keeps for the whole process.
std::array<const Kernels*, 3> runnable_kernels() {
  std::array<const Kernels*, 3> builds{nullptr, nullptr, HWY_STATIC_DISPATCH(compiled_kernels)()};
#if HWY_ARCH_X86_64
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul")) return builds;
#if (HWY_TARGETS & HWY_AVX3) && HWY_STATIC_TARGET > HWY_AVX3
  if (__builtin_cpu_supports("x86-64-v4")) builds[0] = N_AVX3::compiled_kernels();
#endif
#if (HWY_TARGETS & HWY_AVX2) && HWY_STATIC_TARGET > HWY_AVX2
  if (__builtin_cpu_supports("x86-64-v3")) builds[1] = N_AVX2::compiled_kernels();
#endif
#endif
  return builds;
}

}  // namespace

InstructionSet::InstructionSet() : kernels_(nullptr) {
  for (const Kernels* build : runnable_kernels()) {
    if (kernels_ == nullptr) kernels_ = build;
  }
}

std::vector<InstructionSet> InstructionSet::available() {
  std::vector<InstructionSet> sets;
  for (const Kernels* build : runnable_kernels()) {
    if (build != nullptr) sets.push_back(InstructionSet(build));
  }
  return sets;
}

std::string_view InstructionSet::name() const { return kernels_->name; }

}  // namespace gg::anim
#endif
