#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>

#include "reading.hpp"

namespace gg::test {
namespace {

/// The area that a polygon in the XY plane is drawn with. It fails the test where a triangle faces backwards.
float drawn_area(const Doubles& points, Ints corners = {}) {
  if (corners.empty()) {
    corners.resize(points.size() / 3);
    std::iota(corners.begin(), corners.end(), 0);
  }
  corners.back() = ~corners.back();
  Sketch sketch;
  sketch.geometry(sketch.node("shape"), points, corners);
  const Primitive primitive = first_primitive(read(sketch));
  float area = 0;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const auto at = [&](std::size_t k) { return primitive.positions[primitive.indices[i + k]]; };
    const float twice = glm::cross(at(1) - at(0), at(2) - at(0)).z;
    EXPECT_GE(twice, -1e-6F);
    area += twice / 2;
  }
  return area;
}

/// Two quads at a right angle that share the points 1 and 2.
Sketch roof(std::vector<Element> layers, Id* node = nullptr) {
  Sketch sketch;
  const Id shape = sketch.node("roof");
  sketch.geometry(shape, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, -1, 1, 1, -1}, {0, 1, 2, ~3, 1, 4, 5, ~2},
                  std::move(layers));
  if (node != nullptr) *node = shape;
  return sketch;
}

TEST(FbxMesh, ConcavePolygonsAreCoveredExactly) {
  EXPECT_FLOAT_EQ(drawn_area({0, 0, 0, 2, 1, 0, 4, 0, 0, 2, 3, 0}), 4);
  const Doubles frame{0, 0, 0, 3, 0, 0, 3, 3, 0, 0, 3, 0, 1, 1, 0, 1, 2, 0, 2, 2, 0, 2, 1, 0};
  EXPECT_FLOAT_EQ(drawn_area(frame, {0, 1, 2, 3, 0, 4, 5, 6, 7, 4}), 8);

  std::mt19937 random(2);
  for (int count = 5; count < 300; count += 7) {
    Doubles star, radii;
    const double step = 2 * std::numbers::pi / count;
    for (int i = 0; i < count; ++i) {
      radii.push_back(std::uniform_real_distribution(0.2, 1.0)(random));
      star.append_range(std::array{radii[i] * std::cos(i * step), radii[i] * std::sin(i * step), 0.0});
    }
    double area = 0;
    for (int i = 0; i < count; ++i) area += radii[i] * radii[(i + 1) % count] * std::sin(step) / 2;
    EXPECT_NEAR(drawn_area(star), area, 1e-4);
  }
}

TEST(FbxMesh, EveryMappingAndReferenceModeReachesItsCorners) {
  const Doubles ramp{0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0};
  // The second quad's second corner is corner 5, and point 4.
  for (const auto& [mapping, entry] :
       {std::pair{"ByPolygonVertex", 5}, {"ByVertice", 4}, {"ByControlPoint", 4}, {"ByPolygon", 1}, {"AllSame", 0}}) {
    for (const bool indexed : {false, true}) {
      const Element indices = indexed ? Element{"UVIndex", {Ints{7, 6, 5, 4, 3, 2, 1, 0}}} : Element();
      const Primitive primitive = first_primitive(read(roof({layer_element("UV", mapping, {"UV", {ramp}}, indices)})));
      const auto vertex = std::ranges::find(primitive.positions, vec3(1, 0, -1)) - primitive.positions.begin();
      EXPECT_TRUE(primitive.uvs.at(0).at(vertex) == vec2(indexed ? 7 - entry : entry, 1)) << mapping << indexed;
    }
  }
}

TEST(FbxMesh, AShortAttributeIsReported) {
  EXPECT_TRUE(log_of(roof({layer_element("UV", "ByPolygonVertex", {"UV", {Doubles{0, 0}}})})).contains("GB822"));
  const Element unmapped{"UVIndex", {Ints{0, -1}}};
  EXPECT_FALSE(log_of(roof({layer_element("UV", "ByPolygon", {"UV", {Doubles{0, 0}}}, unmapped)})).contains("GB822"));
}

TEST(FbxMesh, SmoothingMakesMissingNormals) {
  const auto vertices = [](const char* mapping, const Ints& smoothing) {
    const Sketch sketch =
        roof({layer_element("Smoothing", mapping, {"Smoothing", {smoothing}}), {"Edges", {Ints{0, 1}}}});
    return first_primitive(read(sketch)).positions.size();
  };
  EXPECT_EQ(vertices("ByPolygon", {3, 2}), 6U);
  EXPECT_EQ(vertices("ByPolygon", {1, 2}), 8U);
  EXPECT_EQ(vertices("ByEdge", {0, 1}), 6U);
  EXPECT_EQ(vertices("ByEdge", {1, 0}), 8U);
}

TEST(FbxMesh, VertexColoursAreLinearAndAnUnpaintedSetIsDropped) {
  Sketch sketch = roof(
      {layer_element("Color", "AllSame", {"Colors", {Doubles{0, 0, 0, 0, 1, 0.5, 0, 1}}}, {"ColorIndex", {Ints{1}}})});
  EXPECT_TRUE(near(first_primitive(read(sketch)).colors.at(0), {1, 0.5F, 0}));
  sketch.creator = "Blender";
  EXPECT_TRUE(near(first_primitive(read(sketch)).colors.at(0), {1, 0.214F, 0}, 1e-3F));
  EXPECT_TRUE(first_primitive(read(roof({layer_element("Color", "AllSame", {"Colors", {Doubles{0, 0, 0, 1}}})})))
                  .colors.empty());
}

TEST(FbxMesh, PolypaintIsAsItIsShownAndReplacesTheGrey) {
  Id node = 0;
  Sketch sketch = roof({layer_element("Color", "ByVertice", {"Colors", {Doubles(24, 0.5)}})}, &node);
  sketch.material(node, "clay", {{"DiffuseColor", 0.5}});
  sketch.scene_info = {{"Original|ApplicationName", ""}};
  const Model model = read(sketch);
  EXPECT_TRUE(near(first_primitive(model).colors.at(0) * model.materials.at(0).base_color, vec3(0.214F), 1e-3F));
}

TEST(FbxMesh, VertexColoursTintOnlyWhereTheMaterialHasNoColourOfItsOwn) {
  const auto dressed_roof = [](const Props& props, const auto& dress) {
    Id node = 0;
    Sketch sketch = roof({layer_element("Color", "AllSame", {"Colors", {Doubles{1, 0, 0, 1}}}, {}, "Wind mask"),
                          layer_element("Color", "AllSame", {"Colors", {Doubles{0, 1, 0, 1}}}, {}, "wet")},
                         &node);
    dress(sketch, sketch.material(node, "look", props));
    return sketch;
  };
  const auto bare = [](Sketch&, Id) {};
  const Sketch leaf = dressed_roof({}, [](Sketch& sketch, Id look) { sketch.texture(look, "DiffuseColor", "a.png"); });
  EXPECT_TRUE(first_primitive(read(leaf)).colors.empty());
  EXPECT_TRUE(log_of(leaf).contains("vertex colours do not tint"));
  EXPECT_TRUE(first_primitive(read(dressed_roof({{"DiffuseColor", 0, 0.5, 0}}, bare))).colors.empty());
  const Primitive masked = first_primitive(read(leaf, for_engines));
  EXPECT_EQ(masked.named_attributes.at(0).name, "_WIND_MASK");
  EXPECT_TRUE(near(masked.named_attributes.at(1).values.at(0), {0, 1, 0}));
  EXPECT_EQ(first_primitive(read(dressed_roof({}, bare), for_engines)).named_attributes.at(0).name, "COLOR_1");

  const Model multiplied = read(dressed_roof({}, [](Sketch& sketch, Id look) {
    const Id product = sketch.object("Texture", "multiply", "");
    sketch.connect(product, look, "DiffuseColor");
    sketch.connect(sketch.object("Texture", "", "", {{"3dsMax|ClassIDa", 0x934851}}), product, "map1");
    sketch.texture(product, "map2", "a.png");
  }));
  EXPECT_EQ(multiplied.images.size(), 1U);
  EXPECT_TRUE(near(first_primitive(multiplied).colors.at(0), {1, 0, 0}));

  // A mesh that shares the grey, and is not painted, keeps it.
  const Model shared = read(dressed_roof({{"DiffuseColor", 0.5}}, [](Sketch& sketch, Id look) {
    const Id plain = sketch.node("plain");
    sketch.triangle(plain);
    sketch.connect(look, plain);
  }));
  EXPECT_EQ(shared.materials.at(first_primitive(shared).material).base_color.r, 1);
  EXPECT_EQ(shared.materials.at(shared.meshes.at(1).primitives.at(0).material).base_color.r, 0.5F);
}

TEST(FbxMesh, AuthoredTangentsAreThoseOfTheNormalMapsSet) {
  const auto layer = [](const std::string& kind, Doubles value, const char* set) {
    return layer_element(kind, "AllSame", {kind + "s", {std::move(value)}}, {}, set);
  };
  Id node = 0;
  Sketch sketch =
      roof({layer("Normal", {0, 0, 1}, ""), layer_element("UV", "AllSame", {"UV", {Doubles{0, 0}}}, {}, "a"),
            layer_element("UV", "AllSame", {"UV", {Doubles{1, 1}}}, {}, "b"), layer("Tangent", {0, 1, 0}, "b"),
            layer("Tangent", {1, 0, 0}, "a"), layer("Binormal", {1, 0, 0}, "b"), layer("Binormal", {0, 1, 0}, "a")},
           &node);
  EXPECT_TRUE(first_primitive(read(sketch)).tangents.empty());
  EXPECT_TRUE(first_primitive(read(sketch, for_engines)).tangents.at(0) == vec4(1, 0, 0, 1));
  sketch.texture(sketch.material(node, "look"), "NormalMap", "n.png", {{"UVSet", "b"}});
  EXPECT_TRUE(first_primitive(read(sketch)).tangents.at(0) == vec4(0, 1, 0, -1));
}

TEST(FbxMesh, PolygonsAreSplitByTheirNodesMaterials) {
  Id node = 0;
  Sketch sketch = roof({layer_element("Material", "ByPolygon", {"Materials", {Ints{2, 0}}})}, &node);
  for (const char* name : {"tiles", "unused", "wall"}) sketch.material(node, name);
  const Model model = read(sketch);
  ASSERT_EQ(model.materials.size(), 2U);
  EXPECT_EQ(model.materials[first_primitive(model).material].name, "tiles");
  EXPECT_TRUE(near(first_primitive(model).normals[0], {1, 0, 0}));
}

TEST(FbxMesh, InstancesShareAMeshWhereTheyLookAlike) {
  Sketch sketch;
  const Id shape = sketch.triangle(sketch.node("a")), painted = sketch.node("painted");
  sketch.material(painted, "red");
  for (const Id node : {painted, sketch.node("b"), sketch.node("moved", {{"GeometricTranslation", 1, 0, 0}})})
    sketch.connect(shape, node);
  const Model model = read(sketch);
  EXPECT_EQ(model.meshes.size(), 3U);
  EXPECT_EQ(model.nodes[find_node(model, "a")].mesh, model.nodes[find_node(model, "b")].mesh);
  EXPECT_TRUE(read(sketch, {.meshes = false}).meshes.empty());
}

TEST(FbxMesh, BlendShapesApplyAtTheirSavedWeight) {
  for (const auto& [percent, x] : {std::pair{0.0, 1.F}, {25.0, 2.F}, {75.0, 7.F}, {150.0, 19.F}}) {
    Sketch sketch;
    const Id deformer = sketch.object("Deformer", "", "BlendShape");
    const Id channel = sketch.object("Deformer", "smile", "BlendShapeChannel", {{"DeformPercent", percent}},
                                     {{"FullWeights", {Doubles{50, 100}}}});
    sketch.connect(deformer, sketch.triangle(sketch.node("face")));
    sketch.connect(channel, deformer);
    for (const double offset : {2, 10}) {
      sketch.connect(
          sketch.object("Geometry", "", "Shape", {}, {{"Indexes", {Ints{0}}}, {"Vertices", {Doubles{offset, 0, 0}}}}),
          channel);
    }
    EXPECT_TRUE(near(drawn(read(sketch))[0], {x, 0, 0})) << percent;
  }
}

TEST(FbxMesh, WhatCannotBeConvertedIsReported) {
  Sketch sketch;
  sketch.node("vase", {}, 0, "NurbsSurface");
  sketch.object("Constraint", "aim", "Aim");
  EXPECT_TRUE(log_of(sketch).contains("GB823: left out NURBS and patch surfaces: vase"));
  EXPECT_TRUE(log_of(sketch).contains("GB824: constraints are not evaluated: aim"));
}

TEST(FbxSkin, TheDefaultPoseMayDifferFromTheBindPoseAndLooseVerticesFollowTheMesh) {
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 10}};
  const Id bone = sketch.node("bone", {{"Lcl Translation", 0, 5, 0}}), other = sketch.node("other");
  const Id skin = sketch.skin(sketch.triangle(sketch.node("mesh", {{"Lcl Translation", 9, 0, 0}})));
  sketch.cluster(skin, bone, {0, 1}, {0.3, 0.2}, {0, -2, 0});
  sketch.cluster(skin, other, {1}, {0.2});
  sketch.cluster(sketch.skin(sketch.triangle(sketch.node("second"))), bone, {0, 1, 2}, {1, 1, 1});
  const std::vector<vec3> points = drawn(read(sketch));
  EXPECT_TRUE(near(points.at(0), {0.1F, 0.3F, 0}));
  EXPECT_TRUE(near(points.at(1), {0, 0.25F, 0}));
  EXPECT_TRUE(near(points.at(2), {0.9F, 0, 0.1F}));
  EXPECT_TRUE(near(points.at(3), {0.1F, 0.5F, 0}));
}

TEST(FbxSkin, WeightsForMissingVerticesAreReported) {
  Sketch sketch;
  sketch.cluster(sketch.skin(sketch.triangle(sketch.node("mesh"))), sketch.node("bone"), {0, 9}, {1, 1});
  EXPECT_TRUE(log_of(sketch).contains("GB822"));
}

TEST(FbxSkin, AMeshThatOnlyItsBonesMirrorStaysRightSideOut) {
  Sketch sketch;
  sketch.cluster(sketch.skin(sketch.triangle(sketch.node("mesh"))), sketch.node("bone", {{"Lcl Scaling", -1, 1, 1}}),
                 {0, 1, 2}, {1, 1, 1});
  const std::vector<vec3> points = drawn(read(sketch));
  EXPECT_TRUE(near(glm::cross(points[1] - points[0], points[2] - points[0]), {-1, 1, 1}));
}

TEST(FbxSkin, DualQuaternionsKeepABentJointsVolumeAtRest) {
  Sketch sketch;
  const Id skin = sketch.object("Deformer", "", "Skin", {}, {text("SkinningType", "DualQuaternion")});
  sketch.connect(skin, sketch.triangle(sketch.node("mesh")));
  sketch.cluster(skin, sketch.node("still"), {0, 1, 2}, {0.5, 1, 1});
  sketch.cluster(skin, sketch.node("bent", {{"Lcl Translation", 0, 0, 4}, {"Lcl Rotation", 0, 0, 90}}), {0}, {0.5});
  EXPECT_TRUE(near(drawn(read(sketch)).at(0), {std::sqrt(0.5F), std::sqrt(0.5F), 2}));
}

TEST(FbxSkin, TheFourStrongestWeightsComeFirst) {
  Sketch sketch;
  const Id skin = sketch.skin(sketch.triangle(sketch.node("mesh")));
  for (const double weight : {1, 4, 2, 6, 3, 7})
    sketch.cluster(skin, sketch.node("bone"), {0, 1, 2}, Doubles(3, weight));
  EXPECT_TRUE(near(first_primitive(read(sketch)).weights.at(0), vec3(7, 6, 4) / 20.F));
  const Primitive whole = first_primitive(read(sketch, for_engines));
  EXPECT_TRUE(near(whole.weights.at(0), vec3(7, 6, 4) / 20.F));
  EXPECT_TRUE(near(whole.further_influences.at(0).weights.at(0), vec3(2, 1, 0) / 23.F));
  EXPECT_EQ(whole.further_influences[0].joints[0].x, 2);
}

}  // namespace
}  // namespace gg::test
