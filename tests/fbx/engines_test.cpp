#include <glm/trigonometric.hpp>

#include <algorithm>

#include "greengames/model/morphs.hpp"
#include "reading.hpp"

// What is read only for other engines.
namespace gg::test {
namespace {

/// Adds a channel whose shapes each move point 0 by one of `offsets`, and are reached at `percents`.
Id add_slider(Sketch& sketch, Id geometry, const std::string& name, double saved, const Doubles& percents,
              const std::vector<Doubles>& offsets) {
  const Id deformer = sketch.object("Deformer", "shapes", "BlendShape");
  const Id channel =
      sketch.object("Deformer", name, "BlendShapeChannel", {{"DeformPercent", saved}}, {{"FullWeights", {percents}}});
  sketch.connect(deformer, geometry);
  sketch.connect(channel, deformer);
  for (const Doubles& offset : offsets) {
    sketch.connect(sketch.object("Geometry", "", "Shape", {}, {{"Indexes", {Ints{0}}}, {"Vertices", {offset}}}),
                   channel);
  }
  return channel;
}

float weight_at(const MorphTrack& track, std::size_t target, float seconds) {
  const std::size_t width = track.weights.size() / track.times.size();
  const std::size_t next =
      std::upper_bound(track.times.begin() + 1, track.times.end() - 1, seconds) - track.times.begin();
  const float fraction = (seconds - track.times[next - 1]) / (track.times[next] - track.times[next - 1]);
  return std::lerp(track.weights[(next - 1) * width + target], track.weights[next * width + target], fraction);
}

TEST(FbxMorph, EachShapeIsATargetWithItsNameWeightAndKeys) {
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 10}};
  const Id face = sketch.triangle(sketch.node("face"));
  const Id smile = add_slider(sketch, face, "shapes.smile", 75, {50, 100}, {{2, 0, 0}, {10, 0, 0}});
  add_slider(sketch, face, "blink", 20, {100}, {{0, 1, 0}});
  sketch.take("talk", 1, 4);
  sketch.animate(smile, "DeformPercent", {{{1, 4}, {0, 90}}});
  const Model model = read(sketch, for_engines);
  EXPECT_TRUE(model.meshes.at(0).morph_targets ==
              (std::vector<MorphTarget>{{"smile_50", 0.5F}, {"smile", 0.5F}, {"blink", 0.2F}}));
  EXPECT_TRUE(near(first_primitive(model).positions[0], {0.1F, 0, 0}));
  EXPECT_TRUE(near(first_primitive(model).morphs.at(1).positions.at(0), {1, 0, 0}));

  const MorphTrack& track = model.clips.at(0).morph_tracks.at(0);
  const auto weights = [&](float seconds) {
    return vec3(weight_at(track, 0, seconds), weight_at(track, 1, seconds), weight_at(track, 2, seconds));
  };
  EXPECT_TRUE(near(weights(1), {0.6F, 0, 0.2F}, 2e-3F));
  EXPECT_TRUE(near(weights(5 / 3.F), {1, 0, 0.2F}, 2e-3F));
  EXPECT_TRUE(near(weights(3), {0.2F, 0.8F, 0.2F}, 2e-3F));

  const Model baked = read(sketch);
  EXPECT_TRUE(baked.clips.empty() && baked.meshes.at(0).morph_targets.empty());
  EXPECT_TRUE(near(drawn(baked)[0], {0.7F, 0.02F, 0}));
  EXPECT_TRUE(log_of(sketch).contains("blend shapes keep their saved weights in every clip: shapes.smile"));
}

TEST(FbxMorph, NormalsTurnWithAShapeThatHasNone) {
  Sketch sketch;
  const Id flap = sketch.geometry(sketch.node("flap"), {1, 0, 0, 0, 1, 0, 0, 0, 0}, {0, 1, ~2},
                                  {layer_element("Normal", "AllSame", {"Normals", {Doubles{0, 0, 1}}})});
  add_slider(sketch, flap, "lift", 100, {100}, {{0, 0, 1}});
  Model model = read(sketch, for_engines);
  bake_morph_targets(model);
  for (const Model& either : {model, read(sketch)}) {
    EXPECT_TRUE(near(first_primitive(either).normals.at(2), glm::normalize(vec3(-1, 0, 1))));
  }
}

TEST(FbxEngines, EveryUvSetKeepsItsPlace) {
  Sketch sketch;
  const Id node = sketch.node("wall");
  sketch.triangle(node, {layer_element("UV", "AllSame", {"UV", {Doubles{0, 1}}}, {}, "map1"),
                         layer_element("UV", "AllSame", {"UV", {Doubles{0.5, 1}}}, {}, "lightmap")});
  const Id look = sketch.material(node, "look");
  sketch.texture(look, "DiffuseColor", "a.png", {{"UVSet", "map1"}});
  sketch.texture(look, "NormalMap", "b.png");
  EXPECT_EQ(first_primitive(read(sketch)).uvs.size(), 1U);
  const Primitive whole = first_primitive(read(sketch, for_engines));
  ASSERT_EQ(whole.uvs.size(), 2U);
  EXPECT_EQ(whole.uvs[1][0].x, 0.5F);
}

TEST(FbxEngines, LinesAndDetailLevelsAreKept) {
  Sketch sketch;
  const Id rail =
      sketch.object("Geometry", "rail", "Line", {},
                    {{"Points", {Doubles{0, 0, 0, 1, 0, 0, 1, 1, 0}}}, {"PointsIndex", {Ints{0, 1, 2, ~0}}}});
  sketch.connect(rail, sketch.node("rail"));
  sketch.geometry(sketch.node("mast"), {1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 5, 5}, {0, 1, ~2, 2, ~3});
  const Id levels = sketch.node("levels", {}, 0, "LodGroup");
  for (const char* name : {"fine", "coarse"}) sketch.triangle(sketch.node(name, {}, levels));
  EXPECT_EQ(read(sketch).meshes.size(), 2U);
  const Model model = read(sketch, for_engines);
  ASSERT_EQ(model.meshes.size(), 4U);
  EXPECT_EQ(model.meshes[0].lines.at(0).indices, (std::vector<std::uint32_t>{0, 1, 1, 2, 2, 0}));
  EXPECT_TRUE(near(model.meshes[1].lines.at(0).positions.at(1), vec3(5)));
  EXPECT_EQ(model.meshes[1].primitives.size(), 1U);
}

TEST(FbxEngines, UserPropertiesBecomeExtras) {
  const auto user = [](Prop prop, const char* type, const char* flags = "A+U") {
    prop.type = type;
    prop.flags = flags;
    return prop;
  };
  Prop choice = user({"team", 1}, "Enum");
  choice.values.emplace_back(std::string("red~blue"));
  Sketch sketch;
  sketch.node("door", {user({"locked", 1}, "Bool"), user({"mass", 2.5, 0, 10}, "Number"), choice,
                       user({"hinge", 0.5, 1.5, 2.5}, "Vector"), user({"note", "a\xf1o \"1\""}, "KString"),
                       user({"currentUVSet", "map1"}, "KString"), user({"handle", 4}, "int", "UH")});
  EXPECT_EQ(read(sketch, for_engines).nodes.at(0).extras,
            R"({"locked":true,"mass":2.5,"team":"blue","hinge":[0.5,1.5,2.5],"note":"año \"1\""})");
  EXPECT_EQ(read(sketch).nodes.at(0).extras, "");
}

TEST(FbxEngines, CamerasAndLightsLookWhereTheyDid) {
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 1}};
  const Id eye = sketch.node("eye", {}, 0, "Camera"), lamp = sketch.node("lamp", {}, 0, "Light");
  const Id aimed = sketch.node("aimed", {}, 0, "Camera");
  sketch.connect(sketch.node("target", {{"Lcl Translation", 0, 0, 7}}), aimed, "LookAtProperty");
  const Id lens = sketch.object("NodeAttribute", "", "Camera",
                                {{"ApertureMode", 3},
                                 {"GateFit", 2},
                                 {"FilmWidth", 2},
                                 {"FocalLength", 12.7},
                                 {"AspectWidth", 800},
                                 {"AspectHeight", 400},
                                 {"NearPlane", 10},
                                 {"FarPlane", 5000}});
  sketch.connect(lens, eye);
  sketch.connect(lens, aimed);
  sketch.connect(
      sketch.object("NodeAttribute", "", "Light", {{"LightType", 2}, {"Intensity", 250}, {"OuterAngle", 60}}), lamp);
  sketch.node("shade", {}, lamp);
  sketch.take("pan", 0, 1);
  sketch.animate(eye, "Lcl Rotation", {{}, {{0, 1}, {0, 90}}});
  EXPECT_TRUE(read(sketch).cameras.empty());

  const Model model = read(sketch, for_engines);
  const vec3 ahead(0, 0, -1);
  EXPECT_TRUE(near(place_of(model, "eye", ahead), {1, 0, 0}));
  EXPECT_TRUE(near(place_of(model, "eye", ahead, 1), {0, 0, -1}));
  EXPECT_TRUE(near(place_of(model, "aimed_aim", ahead), {0, 0, 1}));
  EXPECT_TRUE(near(place_of(model, "lamp_aim", ahead), {0, -1, 0}));
  EXPECT_TRUE(near(place_of(model, "shade", ahead), ahead));
  const Camera& camera = model.cameras.at(model.nodes[find_node(model, "eye")].camera);
  EXPECT_TRUE(near({glm::degrees(camera.field_of_view), camera.near_plane, camera.far_plane}, {90, 0.1F, 50}));
  const Light& light = model.lights.at(0);
  EXPECT_TRUE(near({light.intensity, glm::degrees(light.outer_angle), light.inner_angle}, {2.5F, 30, 0}));
}

TEST(FbxEngines, AnimationThatCannotBeCarriedIsNamed) {
  Sketch sketch;
  const Id node = sketch.node("sign");
  sketch.triangle(node);
  sketch.take("flicker", 0, 1);
  sketch.animate(sketch.material(node, "neon"), "EmissiveFactor", {{{0, 1}, {0, 1}}});
  EXPECT_TRUE(log_of(sketch, for_engines).contains("GB819"));
  EXPECT_FALSE(log_of(sketch).contains("GB819"));
}

}  // namespace
}  // namespace gg::test
