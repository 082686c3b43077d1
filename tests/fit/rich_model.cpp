#include "rich_model.hpp"

#include <random>

#include "fitting.hpp"
#include "greengames/model/morphs.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/model/tangents.hpp"

namespace gg::fit {
namespace {

int add_material(Model& model, std::mt19937& random) {
  const auto chance = [&] { return static_cast<float>(random() % 1000) / 1000; };
  const vec4 tint(chance(), chance(), chance(), 1);
  const auto stripes = [&](vec2 uv) { return glm::mix(tint, vec4(1), glm::fract(uv.x * 3) < 0.5F ? 0.F : uv.y); };
  Material material{
      "material-" + std::to_string(model.materials.size()), {chance(), chance(), chance(), 1}, chance(), chance()};
  if (random() % 2 == 0) material.texture(TextureSlot::base_color) = add_map(model, 16 << random() % 3, stripes);
  if (random() % 4 == 0) material.texture(TextureSlot::metallic_roughness) = add_map(model, 16, stripes);
  if (random() % 4 == 0)
    material.texture(TextureSlot::normal) = add_map(model, 16, [](vec2 uv) { return vec4(uv * 0.2F + 0.4F, 1, 1); });
  if (random() % 5 == 0) material.emissive = vec3(tint) * 2.F;
  material.alpha_mode = static_cast<AlphaMode>(random() % 5 % 3);
  material.double_sided = random() % 3 == 0;
  material.unlit = random() % 8 == 0;
  model.materials.push_back(material);
  return static_cast<int>(model.materials.size()) - 1;
}

void add_cargo(Model& model) {
  const auto grey = [](vec2 uv) { return vec4(vec3(uv.x), 1); };
  model.materials.push_back({.name = "varnish", .extras = R"({"sound":"wood"})"});
  model.materials.back().texture(TextureSlot::normal) = add_map(model, 8, [](vec2) { return vec4(0.6F, 0.5F, 1, 1); });
  model.materials.back().extensions = {
      {"KHR_materials_clearcoat", R"({"clearcoatFactor":1})", {{"clearcoatTexture", add_map(model, 8, grey)}}},
      {"KHR_materials_transmission", R"({"transmissionFactor":1})"}};
  Primitive ball = test::sphere_primitive(5);
  ball.material = static_cast<int>(model.materials.size()) - 1;
  make_tangents(ball, 0);
  for (vec4& tangent : ball.tangents) tangent.w = -tangent.w;
  ball.uvs.push_back(ball.uvs[0]);
  ball.named_attributes = {{"_WIND", 1, std::vector(ball.positions.size(), vec4(0.25F, 0, 0, 0))}};
  ball.variant_materials = {0, none};
  model.variants = {"worn", "new"};
  const int node = add_shape(model, ball, {0, 1, 3});
  model.nodes[node].name = "ball";
  model.nodes[node].extras = R"({"hp":3})";
  model.meshes.back().lines.push_back({.positions = {vec3(0), vec3(0, 2, 0)}, .indices = {0, 1}});
  model.cameras.push_back({.name = "main", .field_of_view = 0.75F, .near_plane = 0.125F});
  model.lights.push_back({.name = "lamp", .kind = LightKind::spot, .intensity = 20, .outer_angle = 0.5F});
  model.nodes.push_back({.name = "eye", .local = {{0, 1, 8}}, .camera = 0});
  model.nodes.push_back({.name = "torch", .parent = node, .light = 0});
  model.notices.copyright = "ours";
}

}  // namespace

void add_bulge(Model& model, int node, const std::string& name, vec3 where, vec3 added, float weight) {
  Mesh& mesh = model.meshes[model.nodes[node].mesh];
  mesh.morph_targets.push_back({name, weight});
  for (Primitive& primitive : mesh.primitives) {
    Morph& morph = primitive.morphs.emplace_back();
    for (const vec3 position : primitive.positions)
      morph.positions.push_back(added * std::max(1 - 2 * glm::distance(position, where), 0.F));
  }
}

Model rich_model(std::uint32_t seed) {
  std::mt19937 random(seed);
  Model model = test::bending_tube(static_cast<int>(3 + random() % 6), static_cast<int>(1 + random() % 3), seed,
                                   seed % 3 == 0 ? 2.5F : 1);
  const int tube = find_node(model, "tube");
  model.meshes[0].primitives[0].material = add_material(model, random);
  add_bulge(model, tube, "belly", {0, 0.5F, 0}, {0, 0, 0.3F});
  add_bulge(model, tube, "hump", {0, 1.5F, 0}, {0.1F, 0, 0}, 0.5F);
  model.clips[0].morph_tracks.push_back({tube, Interpolation::linear, {0, 0.5F, 1}, {0, 0.5F, 1, 0.5F, 0, 0}});
  for (int i = 0, parts = static_cast<int>(2 + random() % 6); i < parts; ++i) {
    Primitive part =
        i % 2 == 0 ? test::box_primitive(vec3(0.5F)) : test::sphere_primitive(static_cast<int>(4 + random() % 6));
    part.material = add_material(model, random);
    const int node = add_shape(model, part, {2.5F * static_cast<float>(i + 1), 0, 0}, random() % 3 == 0 ? 1 : none);
    model.nodes[node].name = "part-" + std::to_string(i);
    if (i % 3 != 1) continue;
    const vec4 rest(model.nodes[node].local.translation, 0);
    model.clips[0].tracks.push_back(
        {node, Property::translation, Interpolation::linear, {0, 1}, {rest, rest + vec4(0, 1, 0, 0)}});
    add_bulge(model, node, "dent", {0, 1, 0}, {0, -0.2F, 0});
    model.clips[0].morph_tracks.push_back({node, Interpolation::step, {0, 0.4F}, {0, 1}});
  }
  add_cargo(model);
  Diagnostics log;
  settle(model, "rich", log);
  return model;
}

Model morphed(Model model, int clip, float seconds) {
  for (const MorphTrack& track : model.clips[clip].morph_tracks) {
    std::vector<MorphTarget>& targets = model.meshes[model.nodes[track.node].mesh].morph_targets;
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i].weight = sample(column_of(track, i), seconds).x;
  }
  bake_morph_targets(model);
  return model;
}

}  // namespace gg::fit
