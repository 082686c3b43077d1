#include "greengames/anim/extent.hpp"

#include <glm/gtc/quaternion.hpp>

#include "greengames/model/pose.hpp"
#include "reference.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using enum Interpolation;

void expect_tight_bounds(const Model& model) {
  const Clip& clip = model.clips[0];
  const Box bounds = anim::clip_bounds(model)[0];
  Box seen;
  for (int i = 0; i <= 200; ++i) {
    const std::vector<mat4> world = reference_world(model, reference_locals(model, &clip, clip.seconds * i / 200));
    for (const vec3 position : posed_positions(model, world)) seen.add(position);
  }
  EXPECT_EQ(glm::min(bounds.min, seen.min), bounds.min);
  EXPECT_EQ(glm::max(bounds.max, seen.max), bounds.max);
  EXPECT_LT(bounds.diagonal(), 1.25F * seen.diagonal());
}

TEST(Bounds, HoldEveryVertexAndLittleMore) {
  expect_tight_bounds(bending_tube(5, 1));
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    expect_tight_bounds(
        random_model(seed, {.nodes = 6, .interpolations = {linear, step, cubic}, .shared_times = seed % 2 == 0}));
  }
}

TEST(Bounds, HoldASwingBetweenKeysAndAFlickBetweenFrames) {
  Model model = model_of(box_primitive({10, 0.1F, 0.1F}));
  const vec4 turned = to_key(glm::angleAxis(3.1F, vec3(0, 1, 0)));
  model.clips = {{.seconds = 1, .tracks = {{0, Property::rotation, linear, {0, 1}, {{0, 0, 0, 1}, turned}}}}};
  EXPECT_GT(anim::clip_bounds(model)[0].max.z, 5);

  for (const Interpolation kind : {linear, step}) {
    model.clips[0].tracks = {
        {0, Property::translation, kind, {0.3F, 0.30001F, 0.30002F}, {vec4(0), {0, 9, 0, 0}, vec4(0)}}};
    EXPECT_GT(anim::clip_bounds(model)[0].max.y, 9);
  }
}

TEST(Bounds, OfAPoseAreThatPoseAndOfNothingAreEmpty) {
  Model model = model_of(box_primitive());
  model.clips = {{.tracks = {{.node = 0, .times = {0}, .values = {{5, 0, 0, 0}}}}}};
  expect_tight_bounds(model);
  model.nodes[0].mesh = none;
  EXPECT_TRUE(anim::clip_bounds(model)[0].empty());
}

TEST(Travel, IsTheBodysHorizontalMoveInModelSpace) {
  Model model = model_of(box_primitive());
  model.meshes.push_back({.primitives = {sphere_primitive(8)}});
  model.nodes = {{.local = {.rotation = glm::angleAxis(glm::radians(90.0F), vec3(0, 1, 0)), .scale = vec3(2)}},
                 {.name = "hips", .parent = 0},
                 {.name = "body", .parent = 1, .local = {{0, 1, 0}}, .mesh = 1},
                 {.name = "hand", .parent = 2, .mesh = 0}};
  const Track walk{.node = 1, .times = {0, 1}, .values = {{0, 0, 1, 0}, {0, 1, 4, 0}}};
  const Track reach{.node = 3, .times = {0, 1}, .values = {vec4(0), {7, 0, 0, 0}}};
  const Track lean{1, Property::rotation, linear, {0, 1}, {{0, 0, 0, 1}, {0.6F, 0, 0, 0.8F}}};
  EXPECT_LT(glm::distance(anim::horizontal_travel(model, {.seconds = 1, .tracks = {walk, reach, lean}}), vec3(6, 0, 0)),
            1e-5F);
  EXPECT_EQ(anim::horizontal_travel(model, {.seconds = 1, .tracks = {reach, lean}}), vec3(0));
}

}  // namespace
}  // namespace gg::test
