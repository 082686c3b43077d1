#include "greengames/fo3d/parts.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "greengames/fo3d/flatten.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "kit.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using Parts = Kit;

/// By texture, the area that is drawn in W, and its first moment, which places it, in XYZ.
using Moments = std::map<std::string, glm::dvec4>;

Moments moments_of(const Model& model, const std::set<std::string>& hidden = {}, const mat4& stance = mat4(1)) {
  const std::vector<mat4> world = world_pose(model, find_clip(model, "quieto"), 0.5F);
  Moments moments;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    if (hidden.contains(model.nodes[node].name)) return;
    const int image = model.materials[primitive.material].texture(TextureSlot::base_color).image;
    const std::vector<vec3> points = posed_positions(model, node, primitive, world);
    for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
      const auto corner = [&](int k) { return glm::dvec3(transform_point(stance, points[primitive.indices[at + k]])); };
      const double area = glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
      moments[image == none ? "" : model.images[image].name] +=
          glm::dvec4((corner(0) + corner(1) + corner(2)) / 3.0, 1) * area;
    }
  });
  return moments;
}

Moments worn(const fo3d::Parted& parted, const fo3d::Layers& layers) {
  std::set<std::string> hidden;
  for (const fo3d::OptionalPart& part : parted.parts) {
    if (!fo3d::holds(part.when, layers)) hidden.insert(part.node);
  }
  const auto stance =
      std::ranges::find_if(parted.stances, [&](const fo3d::Stance& one) { return fo3d::holds(one.when, layers); });
  return moments_of(parted.model, hidden, stance == parted.stances.end() ? mat4(1) : stance->matrix);
}

/// Links for values 1 to 3 of layers 0 to 4, with every kind of modifier.
std::string random_links(std::mt19937& random, int count, const std::string& bone, const Strings& children) {
  const auto pick = [&](const Strings& options) { return options[random() % options.size()]; };
  std::string text;
  for (int link = 0; link < count; ++link) {
    const bool is_root = random() % 2 == 0;
    text += fmt::format("Layer {} Value {} ", random() % 5, 1 + random() % 3);
    text += is_root ? "Root" : "Attach " + pick(children) + (random() % 4 == 0 ? " Link Hips" : bone);
    for (auto modifiers = random() % 3; modifiers > 0; --modifiers) {
      text += ' ' + pick({"Texture 0 red.png", "Texture 0 blue.png",
                          is_root ? "Mesh Hair Texture 0 blue.png" : "Texture 0 Parent", "DisableMesh Hair",
                          "DisableMesh Torso", "Scale 1.5", "RotY 40 MoveX 0.5",
                          fmt::format("DisableLayer {}", random() % 5), "Cut knife.glb 0 Upper - - -",
                          fmt::format("Cut knife.glb {} Side - - -", random() % 5), "Cut knife.glb All All - - -"});
    }
    text += '\n';
  }
  return text;
}

TEST_F(Parts, EveryOutfitOfARandomWardrobeIsTheComposedOne) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const std::string head = "Model body.glb Texture 0 red.png\nAnim 1 1 ModelFile Reach\n";
    folder.write("twin.fo3d", head + random_links(random, 4, " Link Hand", {"hat.glb"}));
    const std::string text =
        head + random_links(random, 14, " Link Head", {"hat.glb", "twin.fo3d"}) + "Layer 2 Value 3 Attach coat.glb";
    load(text);
    fo3d::Layers initial(character->settings().layers);
    fo3d::Offer offer;
    for (int layer = 0; layer < 5; ++layer) {
      initial[layer] = static_cast<int>(random() % 4);
      if (random() % 5 != 0) offer[layer] = {0, 1, 2, 3};
    }
    const fo3d::Parted parted = make_parts(*character, initial, offer, log);
    for (int round = 0; round < 25; ++round) {
      fo3d::Layers layers = initial;
      for (const auto& [layer, values] : offer) layers[layer] = values[random() % values.size()];
      Moments actual = worn(parted, layers), expected = moments_of(fo3d::flatten(*character, layers, log));
      for (const char* texture : {"", "red", "blue"}) {
        ASSERT_LE(glm::distance(actual[texture], expected[texture]), 1e-3 * (1 + glm::length(expected[texture])))
            << "seed " << seed << ", " << testing::PrintToString(layers) << ", " << texture << '\n'
            << text;
      }
    }
  }
}

TEST_F(Parts, CutsOnDifferentStretchesOfAMeshDoNotMultiply) {
  write_model("body.glb", model_of(sphere_primitive(24)));
  Model cubes{.meshes = {{"", {box_primitive(vec3(0.3F))}}}};
  std::string text = "Model body.glb\n";
  fo3d::Offer offer;
  for (int side = 0; side < 6; ++side) {
    cubes.nodes.push_back({fmt::format("side{}", side), none, {mat3(side < 3 ? 1 : -1)[side % 3]}, 0});
    text += fmt::format("Layer {} Value 1 Root Cut cubes.glb 0 side{} - - -\n", side + 1, side);
    offer[side + 1] = {0, 1};
  }
  write_model("cubes.glb", cubes);
  const fo3d::Parted parted = make_parts(load(text), {}, offer, log);
  EXPECT_EQ(parted.parts.size(), 12U);
  EXPECT_LT(count_triangles(parted.model), sphere_primitive(24).indices.size() / 3 * 3 / 2);
}

TEST_F(Parts, TooManyAreRefusedWithTheLayersThatMakeThem) {
  std::string text = "Model body.glb\n";
  fo3d::Offer offer;
  for (int layer = 1; layer <= 8; ++layer) {
    offer[layer] = {0};
    for (int value = 1; value <= (layer == 3 ? 9 : 4); ++value) {
      text += fmt::format("Layer {} Value {} Root RotY {}\n", layer, value, value);
      offer[layer].push_back(value);
    }
  }
  const Diagnostic refusal = refusal_of([&] { return make_parts(load(text), {}, offer, log); });
  EXPECT_EQ(refusal.code, "FO504");
  EXPECT_THAT(refusal.message, testing::HasSubstr("what weighs most is layer 3 (10), layer 1 (5)"));
}

}  // namespace
}  // namespace gg::test
