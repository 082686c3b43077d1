#include "greengames/anim/skinning.hpp"

#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "reference.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using Skinning = EverySet;
GG_ON_EVERY_SET(Skinning);

TEST_P(Skinning, MatchesAWeightedSumAtEveryLength) {
  const Model model = bending_tube(9, 1);
  const Skin& skin = model.skins[0];
  const std::vector<Transform> locals = reference_locals(model, &model.clips[0], 0.4);
  const std::vector<mat4> world = reference_world(model, locals);
  std::vector<anim::Affine> palette(skin.joints.size());
  anim::to_palette(anim::Binding(skin, tested_set),
                   world_of(anim::Rig(model, tested_set), anim::Pose(locals, tested_set)), palette);

  for (const std::uint32_t count : {0, 1, 15, 16, 17, 100}) {
    Primitive primitive = model.meshes[0].primitives[0];
    std::vector<std::uint32_t> picks(count);
    for (std::uint32_t v = 0; v < count; ++v) picks[v] = v * 37 % primitive.positions.size();
    gather_vertices(primitive, picks);
    if (count > 3)
      std::tie(primitive.joints[3], primitive.weights[3]) = std::pair(glm::u16vec4(8, 0, 3, 5), vec4(0.25F));

    std::vector<vec3> positions(count + 1, vec3(7)), normals = positions;
    anim::skin_vertices(anim::SkinnedMesh(primitive, tested_set), palette, positions, normals);
    for (std::uint32_t v = 0; v < count; ++v) {
      mat4 sum(0);
      for (int k = 0; k < 4; ++k) {
        const int joint = primitive.joints[v][k];
        sum += world[skin.joints[joint]] * skin.inverse_binds[joint] * primitive.weights[v][k];
      }
      EXPECT_LT(glm::distance(positions[v], transform_point(sum, primitive.positions[v])), 1e-5F);
      EXPECT_LT(glm::distance(normals[v], glm::normalize(mat3(sum) * primitive.normals[v])), 1e-5F);
    }
    EXPECT_EQ(positions.back(), vec3(7));
    EXPECT_EQ(normals.back(), vec3(7));
  }
}

TEST_P(Skinning, ARigidMeshFollowsOneMatrix) {
  const Primitive box = box_primitive();
  const std::array palette{anim::Affine(to_matrix({{1, 2, 3}}))};
  std::vector<vec3> positions(box.positions.size());
  anim::skin_vertices(anim::SkinnedMesh(box, tested_set), palette, positions);
  for (std::size_t v = 0; v < positions.size(); ++v) EXPECT_EQ(positions[v], box.positions[v] + vec3(1, 2, 3));
}

TEST_P(Skinning, ACollapsedMeshHasFiniteNormals) {
  const Primitive box = box_primitive();
  const std::array palette{anim::Affine(mat4(0))};
  std::vector<vec3> positions(box.positions.size()), normals(box.positions.size());
  anim::skin_vertices(anim::SkinnedMesh(box, tested_set), palette, positions, normals);
  for (const vec3 normal : normals) EXPECT_EQ(normal, vec3(0));
}

}  // namespace
}  // namespace gg::test
