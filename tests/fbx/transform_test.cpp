#include <glm/ext/matrix_transform.hpp>

#include <random>

#include "reading.hpp"

namespace gg::test {
namespace {

mat4 moved(vec3 by) { return glm::translate(mat4(1), by); }
mat4 scaled(vec3 by) { return glm::scale(mat4(1), by); }
mat4 turned(vec3 degrees, std::string_view order = "xyz") {
  mat4 matrix(1);
  for (const char axis : order) {
    matrix = glm::rotate(mat4(1), glm::radians(degrees[axis - 'x']), mat3(1)[axis - 'x']) * matrix;
  }
  return matrix;
}

TEST(FbxTransform, RandomNodesMatchTheDocumentedMatrixProduct) {
  std::mt19937 random(1);
  const std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  for (int round = 0; round < 60; ++round) {
    Props props{{"RotationOrder", round % 6 * 1.0}, {"RotationActive", 1}};
    const auto pick = [&](const char* name, float most) {
      std::uniform_real_distribution<float> number(-most, most);
      const vec3 value{number(random), number(random), number(random)};
      props.emplace_back(name, value.x, value.y, value.z);
      return value;
    };
    const mat4 turn_pivot = moved(pick("RotationPivot", 2)), scale_pivot = moved(pick("ScalingPivot", 2));
    const mat4 expected = moved(pick("Lcl Translation", 2)) * moved(pick("RotationOffset", 2)) * turn_pivot *
                          turned(pick("PreRotation", 180)) * turned(pick("Lcl Rotation", 180), orders[round % 6]) *
                          glm::inverse(turned(pick("PostRotation", 180))) * glm::inverse(turn_pivot) *
                          moved(pick("ScalingOffset", 2)) * scale_pivot * scaled(pick("Lcl Scaling", 2)) *
                          glm::inverse(scale_pivot);
    const mat4 geometric = moved(pick("GeometricTranslation", 2)) * turned(pick("GeometricRotation", 180)) *
                           scaled(pick("GeometricScaling", 2));
    Sketch sketch;
    const Id node = sketch.node("node", props);
    sketch.triangle(node);
    sketch.node("child", {}, node);
    const Model model = read(sketch);
    ASSERT_EQ(model.nodes.size(), 2U);
    EXPECT_TRUE(near(place_of(model, "child", {1, 2, 3}), transform_point(expected, {1, 2, 3})));
    EXPECT_TRUE(near(drawn(model)[0], transform_point(expected * geometric, {1, 0, 0})));
  }
}

TEST(FbxTransform, TemplatesFillInAndRotationActiveSwitchesOrientation) {
  Sketch sketch;
  sketch.node_template = {{"RotationActive", 0}, {"Lcl Translation", 0, 0, 5}};
  sketch.node("off", {{"PreRotation", 0, 0, 90}});
  sketch.node("on", {{"PreRotation", 0, 0, 90}, {"RotationActive", 1}});
  const Model model = read(sketch);
  EXPECT_TRUE(near(place_of(model, "off", {1, 0, 0}), {1, 0, 5}));
  EXPECT_TRUE(near(place_of(model, "on", {1, 0, 0}), {0, 1, 5}));
}

Model scaled_family(int inherit, vec3 scale, double degrees) {
  Sketch sketch;
  const Id parent = sketch.node("parent", {{"Lcl Scaling", scale.x, scale.y, scale.z}});
  sketch.node("child", {{"InheritType", inherit * 1.0}, {"Lcl Translation", 1, 0, 0}, {"Lcl Rotation", 0, 0, degrees}},
              parent);
  return read(sketch);
}

TEST(FbxTransform, TheThreeInheritModesDiffer) {
  const vec3 scale(2, 3, 4), point(1, 1, 1), origin(2, 0, 0);
  const mat3 turn(turned({0, 0, 30}));
  EXPECT_TRUE(near(place_of(scaled_family(0, scale, 30), "child", point), origin + turn * (scale * point)));
  EXPECT_TRUE(near(place_of(scaled_family(1, scale, 30), "child", point), origin + scale * (turn * point)));
  EXPECT_TRUE(near(place_of(scaled_family(2, scale, 30), "child", point), origin + turn * point));
}

TEST(FbxTransform, AHelperAppearsOnlyForShear) {
  EXPECT_EQ(scaled_family(2, {2, 3, 4}, 30).nodes.size(), 3U);
  EXPECT_EQ(scaled_family(1, {2, 3, 4}, 30).nodes.size(), 2U);
  EXPECT_EQ(scaled_family(2, {2, 2, 2}, 30).nodes.size(), 2U);
  const Model square = scaled_family(2, {2, 3, 4}, 90);
  EXPECT_EQ(square.nodes.size(), 2U);
  EXPECT_TRUE(near(place_of(square, "child", {1, 0, 0}), {2, 1, 0}));
}

TEST(FbxTransform, ACompensatedChildSurvivesAZeroOrNegativeParent) {
  EXPECT_TRUE(near(place_of(scaled_family(2, {0, 0, 0}, 90), "child", {1, 0, 0}), {0, 1, 0}, 1e-3F));
  EXPECT_TRUE(near(place_of(scaled_family(2, {-1, 1, 1}, 90), "child", {1, 0, 0}), {-1, 1, 0}));
  EXPECT_TRUE(near(place_of(scaled_family(1, {0, 1, 1}, 0), "child", {1, 1, 0}), {0, 1, 0}, 0));
}

TEST(FbxTransform, CompensationFollowsAnAnimatedParent) {
  Sketch sketch;
  const Id parent = sketch.node("parent");
  sketch.node("child", {{"InheritType", 2}, {"Lcl Translation", 1, 0, 0}, {"Lcl Rotation", 0, 0, 45}}, parent);
  sketch.take("stretch", 0, 1);
  sketch.animate(parent, "Lcl Scaling", {{{0, 1}, {1, 5}}});
  const Model model = read(sketch);
  for (const float time : {0.F, 0.13F, 0.5F, 0.77F, 1.F}) {
    EXPECT_TRUE(near(place_of(model, "child", {1, -1, 0}, time), {1 + 4 * time + std::sqrt(2.F), 0, 0}, 2e-3F));
  }
}

TEST(FbxTransform, UnitsAndAxesAreConvertedUnlessTheFilesOwnAreWanted) {
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 2.54}, {"UpAxis", 2}, {"FrontAxis", 1}, {"FrontAxisSign", -1}};
  sketch.triangle(
      sketch.node("shape", {{"Lcl Translation", 0, 20, 0}}, sketch.node("root", {{"Lcl Translation", 0, 0, 30}})));
  const Model model = read(sketch);
  EXPECT_TRUE(near(drawn(model)[0], vec3(1, 30, -20) * 0.0254F));
  EXPECT_EQ(model.nodes.size(), 2U);
  EXPECT_TRUE(near(model.nodes[0].local.scale, vec3(1)));
  EXPECT_TRUE(near(drawn(read(sketch, {.own_space = true}))[0], {1, 20, 30}));
}

TEST(FbxTransform, ARootThatUndoesTheUnitEndsAtScaleOne) {
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 1}};
  sketch.triangle(sketch.node("shape", {{"Lcl Scaling", 100, 100, 100}, {"Lcl Translation", 0, 50, 0}}));
  const Model model = read(sketch);
  EXPECT_TRUE(near(model.nodes[0].local.scale, vec3(1)));
  EXPECT_TRUE(near(drawn(model)[0], {1, 0.5F, 0}));
}

TEST(FbxTransform, ALeftHandedFileIsMirrored) {
  Sketch sketch;
  sketch.settings.emplace_back("FrontAxisSign", -1);
  sketch.node("node", {{"Lcl Translation", 1, 2, 3}});
  EXPECT_TRUE(near(place_of(read(sketch), "node", {1, 1, 1}), {2, 3, -4}));
}

TEST(FbxTransform, HiddenMeshesAreLeftOut) {
  Sketch sketch;
  const Id group = sketch.node("group", {{"Visibility", 0}}), levels = sketch.node("levels", {}, 0, "LodGroup");
  const Id layered = sketch.node("layered");
  sketch.connect(layered, sketch.object("CollectionExclusive", "layer", "DisplayLayer", {{"Show", 0}}));
  for (const Id node : {group, layered, sketch.node("unshown", {{"Show", 0}}), sketch.node("inside", {}, group),
                        sketch.node("apart", {{"Visibility Inheritance", 0}}, group),
                        sketch.node("sword", {}, sketch.node("bone", {{"Visibility", 0}}, 0, "LimbNode")),
                        sketch.node("fine", {}, levels), sketch.node("coarse", {}, levels)}) {
    sketch.triangle(node);
  }
  const auto shown = [&] {
    std::string names;
    for (const Node& node : read(sketch).nodes) names += node.mesh == none ? "" : node.name + " ";
    return names;
  };
  EXPECT_EQ(shown(), "apart sword fine ");
  EXPECT_TRUE(log_of(sketch).contains("left out hidden meshes: group, layered"));
  sketch.creator = "Blender (stable FBX IO)";
  EXPECT_TRUE(shown().contains("inside"));
}

}  // namespace
}  // namespace gg::test
