// Highway compiles this file, with the -inl files that it includes, once for each instruction set.

// Other sets would add build time and no speed, and the kernels count on vectors of a known size.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX10_2 | HWY_AVX3_SPR | HWY_AVX3_ZEN4 | HWY_AVX3_DL | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE | HWY_RVV)

#include "greengames/anim/internal/kernels/kernels.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>
#include <utility>

#include "greengames/anim/simd.hpp"
#include "greengames/core/text.hpp"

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

// Each uses those before it.
// clang-format off
#include "greengames/anim/internal/kernels/sampling-inl.hpp"
#include "greengames/anim/internal/kernels/poses-inl.hpp"
#include "greengames/anim/internal/kernels/matrices-inl.hpp"
#include "greengames/anim/internal/kernels/crowd-inl.hpp"
#include "greengames/anim/internal/kernels/skinning-inl.hpp"
// clang-format on

const Kernels* compiled_kernels() {
  static constexpr Kernels table{sample_clip, blend_poses, to_world, to_palette, skin_vertices, animate, animate_one};
  return &table;
}

}  // namespace
}  // namespace gg::anim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gg::anim {
namespace {

HWY_EXPORT(compiled_kernels);

std::atomic<const Kernels*> chosen;

std::string name_of(std::int64_t target) {
  return target == HWY_AVX3 ? "avx512" : ascii_lower(hwy::TargetName(target));
}

}  // namespace

const Kernels& kernels() {
  if (chosen.load(std::memory_order_relaxed) == nullptr) chosen = HWY_DYNAMIC_DISPATCH(compiled_kernels)();
  return *chosen.load(std::memory_order_relaxed);
}

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) names.push_back(name_of(target));
  return names;
}

bool use_instruction_set(std::string_view name) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name_of(target) != name) continue;
    hwy::ChosenTarget choice;
    choice.Update(target);
    chosen = HWY_DISPATCH_TABLE(compiled_kernels)[choice.GetIndex()]();
    return true;
  }
  return false;
}

}  // namespace gg::anim
#endif
