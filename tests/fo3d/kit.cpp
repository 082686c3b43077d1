#include "kit.hpp"

#include <stdexcept>

#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/settle.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

void add_box(Model& model, const std::string& name, int parent, Transform local) {
  model.nodes.push_back({name, parent, local, static_cast<int>(model.meshes.size())});
  model.meshes.push_back({name, {box_primitive()}});
}

Model coat() {
  Model model{.nodes = {{"Spine", none, {{0, 1.5F, 0}}}, {"Hand", 0, {{1, 0, 0}}}, {"Cuff", 1}}};
  add_box(model, "Coat", none, {});
  model.nodes.back().skin = 0;
  model.skins = {{{2}, {mat4(1)}}};
  Primitive& box = model.meshes[0].primitives[0];
  box.joints.assign(box.positions.size(), glm::u16vec4(0));
  box.weights.assign(box.positions.size(), vec4(1, 0, 0, 0));
  return model;
}

}  // namespace

Model bones() {
  return {.nodes = {{"Hips", none, {{0, 1, 0}}},
                    {"Spine", 0, {{0, 0.5F, 0}}},
                    {"Head", 1, {{0, 0.5F, 0}}},
                    {"Hand", 1, {{1, 0, 0}}},
                    {"Leg", 0, {{0, -0.5F, 0}}}}};
}

Clip sliding(const std::string& name, int node, vec3 from, vec3 to) {
  return {name, name, 1, {{node, Property::translation, Interpolation::linear, {0, 1}, {vec4(from, 0), vec4(to, 0)}}}};
}

Drawn drawn(const fo3d::Outfit& outfit, std::string_view mesh, std::span<const mat4> world) {
  const std::vector<mat4> rest = fo3d::rest_pose(outfit);
  Drawn result;
  for (const fo3d::Batch& batch : outfit.batches) {
    const std::vector<vec3> positions = fo3d::posed_positions(batch, world.empty() ? rest : world);
    for (const fo3d::Section& section : batch.sections) {
      if (!mesh.empty() && outfit.meshes[section.mesh].name != mesh) continue;
      result.batch = &batch;
      for (std::size_t i = section.first_index; i < section.first_index + section.index_count; i += 3) {
        const auto at = [&](int k) { return glm::dvec3(positions[batch.geometry.indices[i + k]]); };
        result.area += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
        result.volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        for (int k = 0; k < 3; ++k) result.box.add(at(k));
      }
    }
  }
  return result;
}

Strings mesh_names(const fo3d::Outfit& outfit) {
  Strings names;
  for (const fo3d::VisibleMesh& mesh : outfit.meshes) names.push_back(mesh.name);
  return names;
}

::testing::AssertionResult near(vec3 actual, vec3 expected, float tolerance) {
  if (glm::distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

Kit::Kit() {
  Model body = bones();
  add_box(body, "Torso", none, {});
  add_box(body, "Hair", 2, {.scale = vec3(0.5F)});
  body.clips = {sliding("Reach", 3, {1, 0, 0}, {3, 0, 0}), sliding("Raise", 3, {1, 2, 0}, {1, 2, 0}),
                sliding("Step", 4, {0, -0.5F, 0}, {1, -0.5F, 0})};
  body.clips[2].tracks.push_back(sliding("", 3, {1, 9, 0}, {1, 9, 0}).tracks[0]);
  write_model("body.glb", body);

  Model hat, knife;
  add_box(hat, "Hat", none, {});
  write_model("hat.glb", hat);
  add_box(knife, "Upper", none, {.translation = {0, 0.75F, 0}, .scale = {2, 1, 2}});
  add_box(knife, "Side", none, {.translation = {0.75F, 0, 0}, .scale = {1, 2, 2}});
  write_model("knife.glb", knife);
  write_model("coat.glb", coat());
  for (const char* name : {"red.png", "blue.png", "glow.fofx", "fx/jet.spk"}) folder.write(name, name);
}

void Kit::write_model(const Path& name, Model model) {
  Diagnostics mended;
  settle(model, name.string(), mended);
  folder.write(name, as_text(gltf::write(model).bytes));
}

const fo3d::Character& Kit::load(const std::string& text) {
  log = {};
  outfit_ = nullptr;
  character = fo3d_bake::load(folder.write("hero.fo3d", text), log, host()).character;
  if (!character) throw std::runtime_error(text_of(log));
  return *character;
}

const fo3d::Outfit& Kit::wear(const std::string& text, const std::string& layers) {
  load("Model body.glb\n" + text);
  outfit_ = character->compose(Kit::layers(layers));
  return *outfit_;
}

fo3d::Instance Kit::spawn(const std::string& text, fo3d::Hooks hooks) {
  load("Model body.glb\n" + text);
  return fo3d::Instance(character, std::move(hooks));
}

Strings Kit::check(const std::string& text) {
  log = {};
  (void)fo3d_bake::load(folder.write("hero.fo3d", "Model body.glb\n" + text), log, host());
  return codes_of(log);
}

fo3d::Layers Kit::layers(const std::string& text) const { return fo3d::parse_layers(text, character->settings()); }

}  // namespace gg::test
