#include <random>

#include "greengames/gltf/filters.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::gltf {
namespace {

Model read_whole(const Glb& glb) {
  test::keep_glb(glb.bytes);
  Diagnostics log;
  return read(glb.bytes, {.profile = profile::web}, log);
}

TEST(WritePacked, ARoundedValueSurvivesItsCode) {
  std::mt19937 random(1);
  const auto component = [&] {
    return static_cast<float>(static_cast<int>(random() % 9) - 4) +
           (random() % 2 == 0 ? 0 : static_cast<float>(random() % 1000) / 1000);
  };
  for (int i = 0; i < 20'000; ++i) {
    const vec4 any(component(), component(), component(), component() + 0.001F * static_cast<float>(i % 2));
    if (vec3(any) == vec3(0)) continue;
    const vec4 direction = from_octahedral(to_octahedral({glm::normalize(vec3(any)), -1}));
    ASSERT_EQ(from_octahedral(to_octahedral(direction)), direction);
    ASSERT_GT(glm::dot(vec3(direction), glm::normalize(vec3(any))), 0.9998F);

    const int bits = least_rotation_bits + i % (most_rotation_bits - least_rotation_bits + 1);
    const vec4 exact = glm::normalize(any), rotation = snapped_rotation(exact, bits);
    ASSERT_EQ(from_rotation_code(to_rotation_code(rotation, bits)), rotation) << bits;
    ASSERT_LT(std::min(glm::distance(rotation, exact), glm::distance(rotation, -exact)), std::ldexp(6.F, -bits));
  }
}

TEST(WritePacked, LosesNothingOfWhatIsNotRounded) {
  const Model model = test::bending_tube(8, 2);
  const Glb packed = write(model, {.compressed = true});
  EXPECT_LT(packed.bytes.size(), write(model).bytes.size());
  EXPECT_EQ(test::farthest_vertex(model, read_whole(packed), 1, 0.4F), 0);
}

TEST(WritePacked, ATinyFileRequiresNoDecoder) {
  const Glb glb = write(test::model_of(test::box_primitive(vec3(0.75F))), {.compressed = true});
  EXPECT_FALSE(as_text(glb.bytes).contains("meshopt"));
  EXPECT_EQ(test::farthest_vertex(test::model_of(test::box_primitive(vec3(0.75F))), read_whole(glb)), 0);
}

TEST(WritePacked, ASmallPrimitiveDoesNotSpoilTheNext) {
  Primitive ball = test::sphere_primitive(30);
  drop_unused_vertices(ball);
  Model alone = test::model_of(ball), after = alone;
  after.meshes[0].primitives.insert(after.meshes[0].primitives.begin(),
                                    {.positions = {vec3(0), vec3(1, 0, 0), vec3(0, 1, 0)},
                                     .normals = std::vector(3, vec3(0, 0, 1)),
                                     .indices = {0, 1, 2, 2, 1, 0}});
  const Glb both = write(after, {.compressed = true});
  EXPECT_LT(both.sizes.geometry, write(alone, {.compressed = true}).sizes.geometry + 400);
  EXPECT_EQ(test::farthest_vertex(after, read_whole(both)), 0);
}

TEST(WritePacked, MorphsThatMoveFewVerticesAreSparse) {
  Model model = test::model_of(test::sphere_primitive(20));
  Primitive& ball = model.meshes[0].primitives[0];
  drop_unused_vertices(ball);
  model.meshes[0].morph_targets = {{"dimple"}, {"nothing"}};
  ball.morphs.resize(2);
  ball.morphs[0].positions.resize(ball.positions.size());
  ball.morphs[0].positions[7] = {0.1F, 0, -0.2F};
  const Glb sparse = write(model, {.sparse = true});
  EXPECT_LT(sparse.sizes.geometry + 20 * ball.positions.size(), write(model).sizes.geometry);
  EXPECT_EQ(read_whole(sparse).meshes.at(0).primitives.at(0).morphs.at(0).positions, ball.morphs[0].positions);
}

TEST(WritePacked, FurtherInfluencesTakeTheirShare) {
  Model model = test::bending_tube(8, 1);
  Primitive& tube = model.meshes[0].primitives[0];
  const std::size_t count = tube.positions.size();
  tube.joints.assign(count, {0, 1, 2, 3});
  tube.weights.assign(count, {0.4F, 0.3F, 0.2F, 0.1F});
  tube.further_influences = {
      {std::vector(count, glm::u16vec4(6, 0, 0, 0)), std::vector(count, vec4(0.0625F, 0, 0, 0))}};
  const Primitive copy = read_whole(write(model)).meshes.at(0).primitives.at(0);
  EXPECT_NEAR(copy.weights.at(0).x, 0.4F, 1e-6F);
  EXPECT_NEAR(copy.further_influences.at(0).weights.at(0).x, 0.0625F, 1e-6F);
}

}  // namespace
}  // namespace gg::gltf
