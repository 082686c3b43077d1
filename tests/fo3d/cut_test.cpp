#include <glm/ext/quaternion_trigonometric.hpp>

#include <algorithm>
#include <random>

#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/fo3d_bake/internal/file_cache.hpp"
#include "kit.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using namespace fo3d;
using Cuts = Kit;
using Polygon = std::vector<glm::dvec3>;

double area_of(const Polygon& polygon) {
  glm::dvec3 sum(0);
  for (std::size_t i = 2; i < polygon.size(); ++i)
    sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return glm::length(sum) / 2;
}

/// The area of a surface, or of its part inside some planes, by plain clipping.
double area_within(const Primitive& surface, const std::vector<vec4>& planes = {}) {
  double total = 0;
  for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
    Polygon polygon;
    for (int k = 0; k < 3; ++k) polygon.emplace_back(surface.positions[surface.indices[first + k]]);
    for (std::size_t p = 0; p < planes.size() && !polygon.empty(); ++p) {
      Polygon kept;
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        const double da = glm::dot(glm::dvec4(planes[p]), {a, 1}), db = glm::dot(glm::dvec4(planes[p]), {b, 1});
        if (da < 0) kept.push_back(a);
        if ((da < 0) != (db < 0)) kept.push_back(a + (b - a) * (da / (da - db)));
      }
      polygon = kept;
    }
    total += area_of(polygon);
  }
  return total;
}

CutShape shape_of(Primitive solid, const Transform& place) {
  Model model = model_of(std::move(solid));
  model.nodes[0].local = place;
  return fo3d_bake::make_shapes(model).front();
}

Primitive without(const Primitive& primitive, const CutShape& shape) {
  Surface surface{primitive, primitive.positions};
  subtract(surface, shape);
  return surface.primitive;
}

TEST(Subtract, TheAreasCutAwayAndKeptSumToTheOriginal) {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> any(-1, 1);
  const auto vector = [&] { return vec3{any(random), any(random), any(random)}; };
  int touched = 0;
  for (int round = 0; round < 150; ++round) {
    const Primitive target = round % 3 == 0 ? box_primitive(vec3(1.5F)) : sphere_primitive(3 + round % 5);
    // Every fifth shape sits on a grid, so that its planes pass through vertices and along edges.
    const Transform place =
        round % 5 == 0
            ? Transform{glm::round(vector()) * 0.5F}
            : Transform{vector(), glm::angleAxis(3 * any(random), glm::normalize(vector())), glm::abs(vector()) + 0.1F};
    const CutShape shape =
        shape_of(round % 2 == 0 ? box_primitive() : sphere_primitive(round % 30 == 1 ? 17 : 4), place);
    const Primitive kept = without(target, shape);
    const double removed = area_within(target, shape.planes);
    ASSERT_NEAR(area_within(kept) + removed, area_within(target), 1e-4) << round;
    ASSERT_NEAR(area_within(kept, shape.planes), 0, 1e-4) << round;
    touched += removed > 0.01 ? 1 : 0;
  }
  EXPECT_GT(touched, 90);
}

TEST(Subtract, UsesTheRealVolumeAndKeepsTheWinding) {
  EXPECT_EQ(shape_of(box_primitive(), {{5, 6, 7}, glm::angleAxis(1.F, glm::normalize(vec3(1, 2, 3)))}).planes.size(),
            6U);
  // A hole wholly inside one triangle of the box's front.
  const Primitive holed = without(box_primitive(vec3(4)), shape_of(box_primitive(vec3(0.5F)), {{1.2F, 0, 2}}));
  EXPECT_NEAR(area_within(holed), 96 - 0.25, 1e-5);
  for (std::size_t i = 0; i < holed.indices.size(); i += 3) {
    const auto at = [&](int k) { return holed.positions[holed.indices[i + k]]; };
    EXPECT_GT(glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), holed.normals[holed.indices[i]]), 0);
  }
}

TEST(Subtract, AFaceOnTheShapesSurfaceGoesOnlyIfItsSolidIsInside) {
  EXPECT_TRUE(without(box_primitive(), shape_of(box_primitive(), {})).indices.empty());
  EXPECT_EQ(without(box_primitive(), shape_of(box_primitive(), {{1, 0, 0}})), box_primitive());
  EXPECT_NEAR(area_within(without(box_primitive(), shape_of(box_primitive(), {{0.5F, 0, 0}}))), 3, 1e-6);
}

TEST(Subtract, InterpolatesEveryAttribute) {
  const Primitive triangle{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}},
                           .normals = {{0, 0, 1}, {1, 0, 0}, {0, 0, 1}},
                           .uvs = {{{0, 0}, {1, 0}, {0, 1}}},
                           .colors = {vec4(0), vec4(1), vec4(0)},
                           .joints = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}},
                           .weights = std::vector(3, vec4(1, 0, 0, 0)),
                           .indices = {0, 1, 2}};
  const Primitive cut = without(triangle, shape_of(box_primitive({1, 9, 9}), {{2, 0, 0}}));
  ASSERT_EQ(cut.positions.size(), 5U);
  for (std::size_t v = 3; v < 5; ++v) {
    EXPECT_FLOAT_EQ(cut.positions[v].x, 1.5F);
    EXPECT_TRUE(near(vec3(cut.uvs[0][v], 0), cut.positions[v] / 2.F));
    EXPECT_TRUE(near(cut.normals[v], glm::normalize(vec3(3, 0, 1))));
    EXPECT_TRUE(near(cut.colors[v], vec3(0.75F)));
    EXPECT_TRUE(near(cut.weights[v], {0.75F, 0.25F, 0}));
    EXPECT_EQ(cut.joints[v], glm::u16vec4(1, 0, 0, 0));
  }
}

TEST_F(Cuts, ChooseShapesAndLayers) {
  EXPECT_NEAR(drawn(wear("Cut knife.glb 0 Upper - - -"), "Torso").area, 4, 1e-5);
  EXPECT_NEAR(drawn(wear("Cut knife.glb All All - - -"), "Torso").area, 2 * 0.75 + 2 * 0.75 * 0.75, 1e-5);
  EXPECT_NEAR(drawn(wear("Cut knife.glb 1-2 Upper-Side - - -"), "Torso").area, 6, 1e-5);

  const std::string hats =
      "Layer 1 Value 1 Attach hat.glb Link Head Cut knife.glb All Upper - - -\nLayer 2 Attach hat.glb Link Hand";
  EXPECT_NEAR(drawn(wear(hats, "1=1"), "Hat").area, 6, 1e-5);
  EXPECT_NEAR(drawn(wear(hats, "1=1"), "Torso").area, 4, 1e-5);
  EXPECT_NEAR(drawn(wear(hats, "1=1,2=1"), "Hat").area, 10, 1e-5);
  EXPECT_NEAR(drawn(wear(hats, "2=1"), "Torso").area, 6, 1e-5);
}

TEST_F(Cuts, CompareFilesBeforeLinksAndJoints) {
  const Outfit& outfit =
      wear("MoveY 10 Cut knife.glb 1 Upper - - - Layer 1 Value 1 Attach hat.glb Link Head Scale 2", "1=1");
  EXPECT_TRUE(near(drawn(outfit, "Hat").box.max, {1, 12.5F, 1}));
}

TEST_F(Cuts, AMeshThatIsWhollyInsideIsHidden) {
  write_model("all.glb", model_of(box_primitive(vec3(2))));
  EXPECT_EQ(wear("Cut all.glb 0 All - - -").hidden, (std::vector<HiddenMesh>{{"body.glb", "Torso", "hero.fo3d:2"}}));
}

TEST_F(Cuts, UnskinPartsTheInfluences) {
  // Each vertex follows Hips, Hand and Head, apart from those in front, which follow Hips and Leg.
  Model body = bones();
  Primitive box = box_primitive();
  for (const vec3 position : box.positions) {
    box.joints.push_back(position.z > 0 ? glm::u16vec4(0, 4, 0, 0) : glm::u16vec4(0, 3, 2, 0));
    box.weights.push_back(position.z > 0 ? vec4(0.6F, 0.4F, 0, 0) : vec4(0.6F, 0.3F, 0.1F, 0));
  }
  body.nodes.push_back({.name = "Skin", .mesh = 0, .skin = 0});
  body.meshes = {{"Skin", {box}}};
  body.skins = {{{0, 1, 2, 3, 4}, {}}};
  for (const vec3 at : {vec3(0, 1, 0), {0, 1.5F, 0}, {0, 2, 0}, {1, 1.5F, 0}, {0, 0.5F, 0}}) {
    body.skins[0].inverse_binds.push_back(to_matrix({-at}));
  }
  write_model("skinned.glb", body);
  Model divider = model_of(box_primitive({9, 1, 9}));
  divider.nodes[0].local.translation.y = 0.5F;
  write_model("top.glb", divider);

  for (const bool swapped : {false, true}) {
    const Outfit& outfit =
        wear(std::string("Model skinned.glb Cut top.glb 0 All Spine Hips ") + (swapped ? "~" : "") + "shape");
    EXPECT_NEAR(drawn(outfit).area, 6, 1e-5);
    const Batch& batch = outfit.batches[0];
    for (std::size_t v = 0; v < batch.geometry.positions.size(); ++v) {
      const vec3 position = batch.geometry.positions[v];
      const bool inner = (position.y > 0) != swapped, front = position.z > 0;
      const vec3 expected = inner == front ? vec3(1, 0, 0) : inner ? vec3(0.75F, 0.25F, 0) : vec3(0.6F, 0.4F, 0);
      EXPECT_TRUE(near(batch.geometry.weights[v], expected));
      EXPECT_EQ(batch.joints[batch.geometry.joints[v][0]].joint, inner && !front ? 3 : 0);
    }
  }
}

}  // namespace
}  // namespace gg::test
