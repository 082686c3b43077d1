#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/anim/animation.hpp"
#include "greengames/anim/simd.hpp"

namespace gg::anim {

inline std::ostream& operator<<(std::ostream& out, InstructionSet set) { return out << set.name(); }

}  // namespace gg::anim

/// A plain evaluator in doubles, which shares no code with the runtime, and random models to try it on.
namespace gg::test {

[[nodiscard]] std::vector<Transform> reference_locals(const Model& model, const Clip* clip, double seconds);
[[nodiscard]] std::vector<Transform> reference_blend(std::vector<Transform> from, const std::vector<Transform>& to,
                                                     float weight);
[[nodiscard]] std::vector<mat4> reference_world(const Model& model, const std::vector<Transform>& locals);

/// The world matrices that the runtime gives for a pose.
[[nodiscard]] std::vector<anim::Affine> world_of(const anim::Rig& rig, const anim::Pose& pose);

/// The largest difference in any element; infinite where one is not a number.
[[nodiscard]] float difference(std::span<const anim::Affine> actual, std::span<const mat4> expected);

struct Randomness {
  int nodes = 20;
  std::vector<Interpolation> interpolations{Interpolation::linear};
  bool shared_times = true;  ///< Keys at 30 Hz, rather than at each track's own times.
  float turn = 0.3F;         ///< About the most that a quaternion's component changes from key to key.
};

/// A random tree, within about 2 m, with uneven and mirrored scales, a box on each node, and two clips.
[[nodiscard]] Model random_model(std::uint32_t seed, const Randomness& randomness = {});

inline anim::InstructionSet tested_set;

/// Runs each test with `tested_set` as every instruction set that the CPU has.
class EverySet : public testing::TestWithParam<anim::InstructionSet> {
  void SetUp() override { tested_set = GetParam(); }
  void TearDown() override { tested_set = {}; }
};

#define GG_ON_EVERY_SET(Suite)                                                                    \
  INSTANTIATE_TEST_SUITE_P(Simd, Suite, testing::ValuesIn(gg::anim::InstructionSet::available()), \
                           [](const auto& set) { return std::string(set.param.name()); })

}  // namespace gg::test
