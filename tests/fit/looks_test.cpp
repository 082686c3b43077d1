#include <map>
#include <random>

#include "fitting.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/weld.hpp"
#include "support/host.hpp"

namespace gg::fit {
namespace {

using profile::Effort;

float area_of(const Model& model) {
  float area = 0;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const auto point = [&](int k) { return primitive.positions[primitive.indices[i + k]]; };
        area += glm::length(glm::cross(point(1) - point(0), point(2) - point(0))) / 2;
      }
    }
  }
  return area;
}

std::size_t open_edges(const Model& model) {
  std::map<std::array<float, 6>, int> edges;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
        const vec3 a = primitive.positions[primitive.indices[i]],
                   b = primitive.positions[primitive.indices[i / 3 * 3 + (i + 1) % 3]];
        ++edges[std::min(std::array{a.x, a.y, a.z, b.x, b.y, b.z}, std::array{b.x, b.y, b.z, a.x, a.y, a.z})];
      }
    }
  }
  return std::ranges::count_if(edges, [](const auto& edge) { return edge.second == 1; });
}

/// A ball whose seam and poles are exactly closed, with fine bumps.
Primitive bumpy_ball(int rings, float bumps = 0.01F) {
  Primitive ball = test::sphere_primitive(rings);
  for (vec3& p : ball.positions) {
    p = glm::round(p * 4096.F) / 4096.F + 0.F;
    p *= 1 + bumps * std::sin(17 * p.x) * std::sin(19 * p.y) * std::sin(15 * p.z);
  }
  make_normals(ball, 80);
  ball.material = 0;
  return ball;
}

vec4 stripes_at(vec3 point) {
  return std::sin(14 * point.y) > 0 ? vec4(0.8F, 0.05F, 0.05F, 1) : vec4(0.05F, 0.05F, 0.8F, 1);
}

/// As a scanner leaves it: every triangle is a chart of its own, here of one colour.
Model scrambled_scan(int rings) {
  Primitive ball = bumpy_ball(rings);
  gather_vertices(ball, ball.indices);
  std::vector<vec4> colors;
  constexpr int cells = 128;
  for (std::uint32_t v = 0; v < ball.indices.size(); ++v) {
    const std::uint32_t cell = v / 3 * 7919 % (cells * cells);
    ball.indices[v] = v;
    ball.uvs[0][v] =
        (vec2(cell % cells, cell / cells) + vec2(v % 3 == 1 ? 0.6F : 0.4F, v % 3 == 2 ? 0.6F : 0.4F)) / float{cells};
    colors.resize(cells * cells, vec4(0, 1, 0, 1));
    colors[cell] = stripes_at(ball.positions[v]) +
                   vec4(0, static_cast<float>(cell % 61) / 600, static_cast<float>(cell % 7) / 100, 0);
  }
  Model model = test::model_of(ball);
  model.materials.emplace_back().texture(TextureSlot::base_color) = add_map(model, 3 * cells + 1, [&](vec2 uv) {
    return colors[static_cast<int>(uv.y * cells) * cells + static_cast<int>(uv.x * cells)];
  });
  return model;
}

float share_within(const std::vector<float>& differences, float limit) {
  return static_cast<float>(std::ranges::lower_bound(differences, limit) - differences.begin()) / differences.size();
}

TEST(Baking, AScanOfManyChartsKeepsItsPatternAndStaysClosed) {
  const Model source = scrambled_scan(50);
  const Fitted fitted = fit_checked(source, {.triangles = 400, .image_side = 512});
  EXPECT_TRUE(has_change(fitted, "baked 1 material"));
  EXPECT_EQ(open_edges(fitted.model), 0U);
  Model flat = fitted.model;
  for (Material& material : flat.materials) material.texture(TextureSlot::normal) = {};
  EXPECT_GT(share_within(look_differences(source, flat), 0.3F), 0.85F);
}

TEST(Baking, SculptureGetsANormalMapThatIsRightUnderAMirrorToo) {
  for (const float mirror : {1.F, -1.F}) {
    Primitive ball = bumpy_ball(70, 0.02F);
    ball.uvs.clear();
    Model source = test::model_of(ball);
    source.materials.push_back({.base_color = {0.6F, 0.5F, 0.4F, 1}, .roughness = 0.5F});
    source.nodes[0].local.scale.x = mirror;
    const Fitted baked = fit_checked(source, {.triangles = 600, .image_side = 256, .keep = {"shape"}});
    ASSERT_EQ(baked.model.images.size(), baked.model.materials.size()) << "one map for each page";
    EXPECT_EQ(baked.model.materials[0].base_color, source.materials[0].base_color);
    EXPECT_NE(baked.model.materials[0].texture(TextureSlot::normal).image, none);

    Budget plain{.triangles = 600};
    plain.profile.most[profile::Limit::images] = 0;
    EXPECT_LT(baked.visible_loss.value(), fit_checked(source, plain).visible_loss.value() / 2);
  }
}

TEST(Baking, CarriesColoursGlowAndMetalOntoASkinThatStillMoves) {
  Model source = test::bending_tube(4, 1);
  Primitive& tube = source.meshes[0].primitives[0] = bumpy_ball(60);
  for (vec3& position : tube.positions) {
    tube.colors.push_back(stripes_at(position));
    position = position * vec3(0.5F, 1, 0.5F) + vec3(0, 1, 0);
    const float upper = 0.5F * std::clamp(position.y - 0.5F, 0.F, 1.F);
    tube.joints.emplace_back(1, 2, 0, 0);
    tube.weights.emplace_back(1 - upper, upper, 0, 0);
  }
  make_normals(tube, 80);
  source.materials = {{.emissive = vec3(0.2F, 0.1F, 0)}};
  source.materials[0].texture(TextureSlot::metallic_roughness) =
      add_map(source, 64, [](vec2 uv) { return vec4(1, 0.4F + 0.5F * uv.y, 1, 1); });
  source.materials[0].metallic = 0.5F;

  Fitted fitted = fit_checked(source, {.triangles = 500, .image_side = 256});
  ASSERT_TRUE(has_change(fitted, "baked"));
  EXPECT_LT(change_about(fitted, "simplified").error, 0.05F) << "over the clip";
  EXPECT_EQ(fitted.model.clips.size(), 1U);
  for (Material& material : fitted.model.materials) material.texture(TextureSlot::normal) = {};
  EXPECT_GT(share_within(look_differences(source, fitted.model), 0.1F), 0.7F);
}

TEST(Baking, LeavesTilingPixelArtAndLowPolyArtAlone) {
  const auto is_baked = [](const std::function<void(Model&, Primitive&)>& change) {
    Model model = test::model_of(bumpy_ball(40, 0.04F));
    model.materials.emplace_back().texture(TextureSlot::base_color) =
        add_map(model, 256, [](vec2 uv) { return vec4(uv, 0.5F, 1); });
    change(model, model.meshes[0].primitives[0]);
    return has_change(fit_checked(model, {.triangles = 400, .image_side = 256}), "baked");
  };
  EXPECT_TRUE(is_baked([](Model&, Primitive&) {}));
  EXPECT_FALSE(is_baked([](Model&, Primitive& ball) {
    for (vec2& uv : ball.uvs[0]) uv *= 20;
  }));
  EXPECT_FALSE(is_baked([](Model& model, Primitive&) { model.materials[0].textures[0].nearest = true; }));
  EXPECT_FALSE(is_baked([](Model& model, Primitive& ball) {
    model.materials[0] = {};
    make_normals(ball, 0);
  }));
}

/// An upright cord, of far more triangles than it needs.
Primitive cord(float radius, float height) {
  Primitive cord = test::sphere_primitive(30);
  for (vec3& p : cord.positions) {
    const vec3 level = normalize_or({p.x, 0, p.z}, vec3(0));
    p = {level.x * radius, p.y * height / 2, level.z * radius};
  }
  cord.uvs.clear();
  make_normals(cord, 80);
  return cord;
}

TEST(Attention, AThinCordOutlivesWhatIsHidden) {
  Primitive ball = bumpy_ball(30), core = bumpy_ball(40, 0.1F);
  transform_primitive(core, mat3(0.7F));
  Model source;
  source.materials = {{}, {.base_color = {1, 0, 0, 1}}, {.base_color = {0, 0, 1, 1}}};
  source.materials[0].texture(TextureSlot::base_color) = add_map(source, 4, [](vec2) { return vec4(1); });
  source.materials[0].textures[0].nearest = true;
  add_shape(source, ball, vec3(0));
  core.material = 1;
  add_shape(source, core, vec3(0));
  for (const float x : {-1.3F, 1.15F, 1.3F}) {
    Primitive one = cord(0.004F, 1.8F);
    one.material = 2;
    add_shape(source, one, {x, 0, 0});
  }
  Budget budget{.triangles = 500};
  budget.profile.most[profile::Limit::images] = 1;
  const Model result = fit_checked(source, budget).model;
  std::size_t hidden = 0;
  Box middle_cord;
  for (const Primitive& primitive : result.meshes[0].primitives) {
    if (result.materials[primitive.material].base_color == vec4(1, 0, 0, 1)) hidden = primitive.indices.size() / 3;
    for (const vec3 position : primitive.positions) {
      if (std::abs(position.x - 1.15F) < 0.02F) middle_cord.add(position);
    }
  }
  EXPECT_GT(middle_cord.size().y, 1.6F);
  EXPECT_LT(hidden, 500U / 3) << "it has over half of the source's triangles";
}

TEST(Clustering, ADenseModelStaysClosedAndKeepsItsTextureItsBoxAndItsCords) {
  Model source;
  source.materials.emplace_back().texture(TextureSlot::base_color) =
      add_map(source, 64, [](vec2 uv) { return vec4(uv, 0, 1); });
  add_shape(source, bumpy_ball(215, 0.001F), vec3(0));
  const Fitted alone = fit_checked(source, {.triangles = 2000, .effort = Effort::quick});
  EXPECT_EQ(open_edges(alone.model), 0U);
  EXPECT_LT(change_about(alone, "simplified").error, 0.01F);
  EXPECT_LT(glm::distance(rest_box(alone.model).size(), rest_box(source).size()), 1e-3F);
  EXPECT_GT(share_within(look_differences(source, alone.model, 40), 0.05F), 0.8F);

  add_shape(source, cord(0.004F, 1.5F), {0.95F, 0, 0.95F});
  cluster_dense_parts(source, 20'000, test::host());
  EXPECT_LT(count_triangles(source), 30'000U);
  source.meshes.erase(source.meshes.begin());
  EXPECT_NEAR(area_of(source) / area_of(test::model_of(cord(0.004F, 1.5F))), 1, 0.15F);
}

TEST(Attention, APartThatOnlyAClipShowsKeepsItsShape) {
  Model source = test::model_of(bumpy_ball(30));
  source.materials.emplace_back();
  const int flash = add_shape(source, bumpy_ball(20), {2.5F, 0, 0});
  source.nodes[flash].local.scale = vec3(0);
  source.clips.push_back(
      {"fire", "", 1, {{flash, Property::scale, Interpolation::step, {0, 0.1F}, {vec4(0), vec4(1, 1, 1, 0)}}}});
  for (const Effort effort : {Effort::quick, Effort::normal})
    EXPECT_LT(
        change_about(fit_checked(source, {.triangles = 800, .image_side = 128, .effort = effort}), "simplified").error,
        0.06F);
}

Model bush(int leaves, bool aligned) {
  std::mt19937 random(5);
  const auto any = [&] { return vec3{random() % 2001, random() % 2001, random() % 2001} / 1000.F - 1.F; };
  Primitive cards{.material = 0};
  for (std::uint32_t leaf = 0; std::cmp_less(leaf, leaves); ++leaf) {
    const vec3 middle = any(), along = aligned ? vec3(1, 0, 0) : glm::normalize(any());
    const vec3 across = aligned ? vec3(0, 1, 0) : glm::normalize(glm::cross(along, any()));
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)})
      cards.positions.push_back(middle + 0.04F * (along * corner.x + across * corner.y));
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) cards.indices.push_back(4 * leaf + corner);
  }
  make_normals(cards, 0);
  Model model = test::model_of(cards);
  model.materials.push_back({.double_sided = true});
  return model;
}

TEST(Foliage, LosesWholeLeavesAndKeepsItsCoverAndItsBox) {
  const Model source = bush(2000, false), result = fit_checked(source, {.triangles = 800}).model;
  EXPECT_NEAR(area_of(result) / area_of(source), 1, 0.1F);
  EXPECT_EQ(open_edges(result), 2 * count_triangles(result)) << "each card has its four edges";
  EXPECT_LT(glm::distance(rest_box(result).size(), rest_box(source).size()), 0.02F);
  EXPECT_FALSE(has_change(fit_checked(bush(2000, true), {.triangles = 800}), "thinned")) << "panes are no leaves";
}

TEST(Reduction, KeepsTheBoxAndSaysWhatShows) {
  std::mt19937 random(3);
  for (int round = 0; round < 4; ++round) {
    Primitive ball = bumpy_ball(20 + static_cast<int>(random() % 20), 0.15F);
    transform_primitive(ball, to_matrix({.scale = vec3{1 + random() % 4, 1 + random() % 4, 1}}));
    Model source = test::model_of(ball);
    source.materials.emplace_back();
    const Fitted coarse = fit_checked(source, {.triangles = 30 + random() % 40, .image_side = 128});
    EXPECT_LT(glm::distance(rest_box(coarse.model).size(), rest_box(source).size()), 1e-3F) << round;
    EXPECT_EQ(open_edges(coarse.model), 0U);
    const Fitted fine = fit_checked(source, {.triangles = count_triangles(source) * 9 / 10, .image_side = 128});
    EXPECT_LT(3 * fine.visible_loss.value(), coarse.visible_loss.value());
    EXPECT_TRUE(has_change(fine, "visible loss"));
    EXPECT_FALSE(fit_checked(source).visible_loss) << "nothing was reduced";
  }
}

TEST(Bytes, TheSmallestThatARefusalNamesIsJustThat) {
  Model source = test::bending_tube(12, 3);
  add_shape(source, scrambled_scan(12).meshes[0].primitives[0], {3, 0, 0});
  source.materials.resize(1);
  source.materials[0].texture(TextureSlot::base_color) = add_map(source, 8, [](vec2 uv) { return vec4(uv, 0, 1); });
  std::string message = test::refusal_of([&] { return fit(source, {.bytes = 1000}, ""); }).message;
  std::erase(message, ',');
  const std::uint64_t smallest = std::stoull(message.substr(message.find("takes ") + 6));
  EXPECT_LE(fit_checked(source, {.bytes = smallest}).glb.bytes.size(), smallest);
  EXPECT_EQ(test::refusal_of([&] { return fit(source, {.bytes = smallest * 97 / 100}, ""); }).code, "GB830");
}

TEST(Bytes, LongClipsDoNotCostTrianglesThatThereIsRoomFor) {
  Model source = test::bending_tube(30, 2, 1, 25);
  std::mt19937 random(1);
  for (Clip& clip : source.clips) {
    for (Track& track : clip.tracks) {
      for (vec4& key : track.values) {
        if (track.property == Property::rotation)
          key = glm::normalize(key + static_cast<float>(random() % 100) * 1e-5F);
      }
    }
  }
  const Fitted whole = fit_checked(source);
  const std::uint64_t bytes = whole.glb.sizes.geometry + whole.glb.sizes.json + whole.glb.sizes.animation / 3;
  const Fitted squeezed = fit_checked(source, {.bytes = bytes});
  const std::uint64_t spare = bytes - squeezed.glb.bytes.size();
  EXPECT_TRUE(count_triangles(squeezed.model) == count_triangles(source) ||
              spare < whole.glb.sizes.geometry - squeezed.glb.sizes.geometry);
}

TEST(Bytes, ImagesUseNearlyAllThatIsLeftAndTheLargerSurfaceGetsMore) {
  std::mt19937 random(2);
  Model source;
  for (const float size : {1.F, 0.1F}) {
    source.materials.emplace_back().texture(TextureSlot::base_color) = add_map(source, 512, [&](vec2 uv) {
      return vec4(uv * 0.5F, 0.2F, 1) + vec4(vec3(static_cast<float>(random() % 100) / 400), 0);
    });
    Primitive box = test::box_primitive(vec3(size));
    box.material = static_cast<int>(source.materials.size()) - 1;
    add_shape(source, box, {size, 0, 0});
  }
  for (const std::uint64_t bytes : {40'000, 90'000}) {
    const Fitted fitted = fit_checked(source, {.bytes = bytes});
    EXPECT_GT(fitted.glb.bytes.size(), bytes * 3 / 4);
    EXPECT_GT(fitted.model.images[0].bytes.size(), 3 * fitted.model.images[1].bytes.size());
  }
}

}  // namespace
}  // namespace gg::fit
