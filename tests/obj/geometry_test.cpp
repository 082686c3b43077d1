#include <fmt/format.h>

#include <algorithm>

#include "greengames/obj/read.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"

namespace gg::obj {
namespace {

Model model_from(const std::string& text, const ReadOptions& options = {}) {
  Diagnostics log;
  return read(bytes_of(text), options, log);
}

Primitive first_shape(const std::string& text) { return model_from(text).meshes.at(0).primitives.at(0); }

/// How many different normals the model has at the origin.
std::size_t normals_at_origin(const std::string& text) {
  std::vector<vec3> found;
  for (const Mesh& mesh : model_from(text).meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
        if (primitive.positions[v] == vec3(0) && !std::ranges::contains(found, primitive.normals[v]))
          found.push_back(primitive.normals[v]);
      }
    }
  }
  return found.size();
}

const std::string corner_points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

TEST(ObjGeometry, ABackslashJoinsLinesButTakesNoStatementIntoACommentOrAPath) {
  const Primitive expected = first_shape(corner_points + "f 1 2 3\n");
  for (const char* rest :
       {"f 1 2\\\n3", "f\\\n1\\\r\n2\t\\ \n\\\n3", "# C:\\art\\\nf 1 2 3", "# \\o/ \\\nf 1 2 3", "g art\\\nf 1 2 3"})
    EXPECT_EQ(first_shape(corner_points + rest), expected) << rest;
}

TEST(ObjGeometry, OnlyFacesOfOneSmoothingGroupShareNormals) {
  const std::string roof = "v 0 0 0\nv 0 1 0\nv 2 0 -1\nv -2 0 -1\n", box = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 -1\n";
  const std::string right = "f 1 3 2\n", left = "f 1 2 4\n", other = "f 2 3 4\n";
  EXPECT_EQ(normals_at_origin(roof + "s 1\n" + right + "s 2\n" + left), 2);
  EXPECT_EQ(normals_at_origin(roof + "s off\n" + right + left + "s 1\n" + other), 2);
  EXPECT_EQ(normals_at_origin(roof + "s 1\n" + right + "s 2\n" + other + "s 1\n" + left), 1);
  EXPECT_EQ(normals_at_origin(roof + "s 1\n" + right + "g b\nusemtl b\n" + left), 1);
  EXPECT_EQ(normals_at_origin(roof + "s 1\n" + right + "o b\n" + left), 2);
  EXPECT_EQ(normals_at_origin(box + "s 1\n" + right + left), 2);
  EXPECT_EQ(normals_at_origin(box + "s 1\n" + right + left + "s 2\n" + other), 1);
}

TEST(ObjGeometry, OneRangeOfColoursHoldsForTheFile) {
  const auto first_red = [](const char* first, const char* second) {
    return first_shape(fmt::format("v 0 0 0 {}\nv 1 0 0 {}\nv 0 1 0\nf 1 2 3", first, second)).colors.at(0).r;
  };
  EXPECT_NEAR(first_red("1 1 1", "200 0 0"), 0.0003, 1e-5);
  EXPECT_EQ(first_red("1 1 1", "0 0 0"), 1);
  EXPECT_EQ(first_red("1 1 1", "1.8 0.5 0"), 1);
  EXPECT_NEAR(first_red("32896 0 0", "65535 0 0"), 0.2159, 1e-4);
  EXPECT_EQ(first_red("", "200 0 0"), 1);
}

TEST(ObjGeometry, PolypaintColoursTheVerticesBeforeIt) {
  const std::string block = "#MRGB 00ff0000ff00FF00\r\n#MRGB ff0000ff\n";
  const std::vector<vec4> expected{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
  EXPECT_EQ(first_shape(corner_points + block + "f 1 2 3").colors, expected);
  EXPECT_EQ(first_shape(corner_points + "o b\n" + corner_points + block + "f 4 5 6").colors, expected);
  EXPECT_EQ(first_shape(block + block + corner_points + "f 1 2 3").colors, expected);
}

TEST(ObjGeometry, MapCoordinatesKeepTheirMillimetres) {
  const std::string text =
      "v 500000.001 10 4649776.002\nv 500000.005 10 4649776.002\nv 500000.001 12 4649776.008\nf 1 2 3";
  const Model model = model_from(text);
  EXPECT_LT(glm::distance(model.removed_offset, glm::dvec3(500'000.003, 11, 4'649'776.005)), 1e-8);
  EXPECT_LT(glm::distance(model.meshes[0].primitives[0].positions[2], vec3(-0.002, 1, 0.003)), 1e-7);
  EXPECT_EQ(model_from(text, {.centre_far = false}).removed_offset, glm::dvec3(0));
}

TEST(ObjGeometry, LinesAndPointsAreKeptForOtherEngines) {
  const std::string text = corner_points + "f 1 2 3\no wire\nl 1 2 -1\np 2 3\n";
  EXPECT_EQ(model_from(text).meshes.size(), 1);
  const Mesh wire = model_from(text, {.profile = profile::gltf}).meshes.at(1);
  EXPECT_EQ(wire.lines.at(0).indices, (std::vector<std::uint32_t>{0, 1, 1, 2}));
  EXPECT_EQ(wire.points.at(0).positions, (std::vector<vec3>{{1, 0, 0}, {0, 1, 0}}));
}

}  // namespace
}  // namespace gg::obj
