#pragma once

#include <gtest/gtest.h>

#include "fbx_writer/sketch.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::test {

inline Model read_bytes(ByteView bytes, const fbx::ReadOptions& options = {"a.fbx"}, const Host& with = host()) {
  Diagnostics log;
  return fbx::read(bytes, options, log, with);
}

/// Reads the binary encoding, and checks that the ASCII one gives the same.
inline Model read(const Sketch& sketch, const fbx::ReadOptions& options = {"a.fbx"}) {
  Model model = read_bytes(sketch.bytes(), options);
  const Model twin = read_bytes(sketch.bytes({.ascii = true}), options);
  EXPECT_TRUE(posed_positions(model, world_pose(model)) == posed_positions(twin, world_pose(twin)));
  EXPECT_TRUE(model.materials == twin.materials);
  for (std::size_t i = 0; i < model.clips.size(); ++i) {
    const float time = model.clips[i].seconds * 0.37F;
    EXPECT_TRUE(world_pose(model, &model.clips[i], time) == world_pose(twin, &twin.clips.at(i), time));
  }
  return model;
}

/// Options for a conversion that keeps everything.
inline const fbx::ReadOptions for_engines{.file = "a.fbx", .profile = profile::gltf};

inline const Primitive& first_primitive(const Model& model) { return model.meshes.at(0).primitives.at(0); }

inline std::string log_of(const Sketch& sketch, const fbx::ReadOptions& options = {"a.fbx"}) {
  Diagnostics log;
  (void)fbx::read(sketch.bytes(), options, log);
  return text_of(log);
}

inline Diagnostic refusal_for(ByteView bytes) {
  return refusal_of([&] { return read_bytes(bytes); });
}

/// Where a point of a node's own space is: at rest, or at a time in the first clip.
inline vec3 place_of(const Model& model, std::string_view node, vec3 point = vec3(0), float seconds = -1) {
  const Clip* clip = seconds < 0 ? nullptr : &model.clips.at(0);
  return transform_point(world_pose(model, clip, seconds).at(find_node(model, node)), point);
}

inline std::vector<vec3> drawn(const Model& model) { return posed_positions(model, world_pose(model)); }

inline testing::AssertionResult near(vec3 actual, vec3 expected, float tolerance = 1e-4F) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z << " is not " << expected.x
                                     << ", " << expected.y << ", " << expected.z;
}

}  // namespace gg::test
