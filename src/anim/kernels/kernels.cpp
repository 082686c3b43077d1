// Highway compiles this file, with the -inl files that it includes, once for each instruction set.

// Other sets would add build time and no speed, and the kernels count on vectors of a known size.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX10_2 | HWY_AVX3_SPR | HWY_AVX3_ZEN4 | HWY_AVX3_DL | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE | HWY_RVV)

#include "greengames/anim/kernels/kernels.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>

#include "greengames/anim/simd.hpp"
#include "greengames/core/text.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "greengames/anim/kernels/kernels.cpp"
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

HWY_INLINE Vector mix(Vector from, Vector to, Vector fraction) { return hn::MulAdd(to - from, fraction, from); }

/// A quaternion in each lane.
struct Quaternions {
  Vector x, y, z, w;
};

HWY_INLINE Quaternions load_rotations(const Pose::Block& block, std::size_t lane) {
  return {hn::Load(floats, &block[0][lane]), hn::Load(floats, &block[1][lane]), hn::Load(floats, &block[2][lane]),
          hn::Load(floats, &block[3][lane])};
}

HWY_INLINE Vector dot(const Quaternions& a, const Quaternions& b) {
  return hn::MulAdd(a.x, b.x, a.y * b.y) + hn::MulAdd(a.z, b.z, a.w * b.w);
}

/// Stores `a * a_weight + b * b_weight` in the first four rows.
HWY_INLINE void store_sum(const Quaternions& a, Vector a_weight, const Quaternions& b, Vector b_weight, Lanes* rows,
                          std::size_t lane) {
  hn::Store(hn::MulAdd(a.x, a_weight, b.x * b_weight), floats, &rows[0][lane]);
  hn::Store(hn::MulAdd(a.y, a_weight, b.y * b_weight), floats, &rows[1][lane]);
  hn::Store(hn::MulAdd(a.z, a_weight, b.z * b_weight), floats, &rows[2][lane]);
  hn::Store(hn::MulAdd(a.w, a_weight, b.w * b_weight), floats, &rows[3][lane]);
}

// clang-format off: each uses those before it.
#include "greengames/anim/kernels/poses-inl.hpp"
#include "greengames/anim/kernels/matrices-inl.hpp"
#include "greengames/anim/kernels/crowd-inl.hpp"
#include "greengames/anim/kernels/skinning-inl.hpp"
// clang-format on

const Kernels* compiled_kernels() {
  static constexpr Kernels table{sample_clip, blend_poses, to_world, to_palette, skin_vertices, animate};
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
