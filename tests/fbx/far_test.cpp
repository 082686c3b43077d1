#include <random>

#include "reading.hpp"

namespace gg::test {
namespace {

using glm::dvec3;

Prop vector_prop(const char* name, dvec3 value) { return {name, value.x, value.y, value.z}; }

TEST(FbxFar, AScanKeepsItsShapeWhereverItsLargeNumbersAre) {
  const std::array<dvec3, 3> shape{{{0.013, 0, 0}, {0, 0.527, 0}, {0, 0, 0.301}}};
  std::mt19937 random(13);
  const auto far_or_not = [&] {
    std::uniform_real_distribution spread(-5e6, 5e6);
    return random() % 2 == 0 ? dvec3(0) : dvec3{spread(random), spread(random), spread(random)};
  };
  for (int round = 0; round < 60; ++round) {
    const dvec3 in_points = far_or_not(), in_geometry = far_or_not(), in_group = far_or_not();
    const dvec3 in_node = round % 3 == 0 ? -(in_points + in_geometry + in_group) : far_or_not();
    const double metres = round % 2 == 0 ? 1 : 0.01;
    Sketch sketch;
    sketch.settings = {{"UnitScaleFactor", 100 * metres}};
    const Id group = sketch.node("group", {vector_prop("Lcl Translation", in_group)});
    const Id node = sketch.node(
        "scan", {vector_prop("Lcl Translation", in_node), vector_prop("GeometricTranslation", in_geometry)}, group);
    Doubles points;
    for (const dvec3 point : shape) {
      for (int axis = 0; axis < 3; ++axis) points.push_back((point + in_points)[axis]);
    }
    const Id geometry = sketch.geometry(node, points, {0, 1, ~2});
    if (round % 5 == 0) {
      sketch.cluster(sketch.skin(geometry), group, {0, 1, 2}, {1, 1, 1}, {in_node.x, in_node.y, in_node.z});
    }
    const Model model = read(sketch);
    const std::vector<vec3> actual = drawn(model);
    for (std::size_t i = 0; i < shape.size(); ++i) {
      const dvec3 expected = (shape[i] + in_points + in_geometry + in_node + in_group) * metres;
      EXPECT_LT(glm::distance(dvec3(actual.at(i)) + model.removed_offset, expected), 1e-6 * metres) << round;
    }
  }
}

TEST(FbxFar, ClipsMoveWithTheModelAndANearOneKeepsItsOrigin) {
  for (const double east : {10.0, 400'000.0}) {
    Sketch sketch;
    const Id node = sketch.node("cart", {{"Lcl Translation", east, 0, 0}});
    sketch.triangle(node);
    sketch.take("roll", 0, 1);
    sketch.animate(node, "Lcl Translation", {{}, {{0, 1}, {0, 2}}});
    const Model model = read(sketch);
    EXPECT_EQ(model.removed_offset.x, east > 10 ? east + 0.5 : 0);
    EXPECT_TRUE(near(place_of(model, "cart", vec3(0), 1) - place_of(model, "cart"), {0, 2, 0}));
  }
}

}  // namespace
}  // namespace gg::test
