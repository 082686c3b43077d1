#include "composition.hpp"

#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"

namespace gg::commands {
namespace {

using namespace fo3d;

/// One mesh as it is drawn at rest.
struct Measure {
  const Batch* batch = nullptr;  ///< That of its first triangles.
  std::size_t triangles = 0;
  double area = 0;
  Box box;
};

std::vector<Measure> measure(const Outfit& outfit) {
  std::vector<Measure> measures(outfit.meshes.size());
  const std::vector<mat4> world = rest_pose(outfit);
  for (const Batch& batch : outfit.batches) {
    const std::vector<vec3> positions = posed_positions(batch, world);
    for (const Section& section : batch.sections) {
      Measure& mesh = measures[section.mesh];
      if (mesh.batch == nullptr) mesh.batch = &batch;
      mesh.triangles += section.index_count / 3;
      for (std::size_t i = section.first_index; i < section.first_index + section.index_count; i += 3) {
        const auto corner = [&](int k) { return positions[batch.geometry.indices[i + k]]; };
        mesh.area += glm::length(glm::cross(glm::dvec3(corner(1) - corner(0)), glm::dvec3(corner(2) - corner(0)))) / 2;
        for (int k = 0; k < 3; ++k) mesh.box.add(corner(k));
      }
    }
  }
  return measures;
}

void write_meshes(const Outfit& outfit, JsonWriter& json) {
  const std::vector<Measure> measures = measure(outfit);
  json.key("meshes").begin_array();
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const VisibleMesh& mesh = outfit.meshes[i];
    const auto& [batch, triangles, area, box] = measures[i];
    json.begin_object().field("file", mesh.file).field("name", mesh.name).field("layer", mesh.layer);
    json.field("triangles", triangles).field("area", static_cast<float>(area));
    json.key("min").array(box.min).key("max").array(box.max).key("textures").begin_object();
    for (std::size_t slot = 0; slot < batch->textures.size(); ++slot) {
      if (!batch->textures[slot].empty()) json.field(std::to_string(slot), batch->textures[slot]);
    }
    json.end_object().key("effect");
    batch->effect.empty() ? json.null() : json.value(batch->effect);
    json.end_object();
  }
  json.end_array();
}

void write_json(const Character& character, const Outfit& outfit, const std::optional<FoundAnimation>& animation,
                JsonWriter& json) {
  json.key("layers").begin_object();
  for (std::size_t layer = 0; layer < outfit.layers.size(); ++layer) {
    if (outfit.layers[layer] != 0) json.field(std::to_string(layer), outfit.layers[layer]);
  }
  json.end_object().field("speed", outfit.members.front().speed).field("shadow", character.description().shadow);
  json.field("batches", outfit.batches.size()).key("animation");
  if (animation) {
    json.begin_object().field("state", animation->key.state).field("action", animation->key.action);
    json.field("clip", animation->clip).field("reversed", animation->reversed);
    json.field("durationMs", animation->duration_ms).end_object();
  } else {
    json.null();
  }
  write_meshes(outfit, json);
  json.key("hidden").begin_array();
  for (const HiddenMesh& mesh : outfit.hidden)
    json.begin_object().field("name", mesh.name).field("by", mesh.by).end_object();
  json.end_array().key("disabledLayers").begin_array();
  for (const DisabledLayer& disabled : outfit.disabled_layers) {
    json.begin_object().field("layer", disabled.layer).field("by", disabled.by).end_object();
  }
  json.end_array().key("particles").begin_array();
  for (const Emitter& emitter : outfit.emitters) {
    json.begin_object().field("resource", emitter.resource).field("bone", emitter.bone).end_object();
  }
  json.end_array();
}

std::string to_text(const Character& character, const Outfit& outfit, const std::optional<FoundAnimation>& animation) {
  std::string text;
  const auto line = [&](const std::string& content) { text += printable(content) + '\n'; };
  const std::vector<Measure> measures = measure(outfit);
  line(fmt::format("{}: {} in {}, speed {:g}{}", character.description().name(),
                   counted(measures.size(), "mesh", "meshes"), counted(outfit.batches.size(), "batch", "batches"),
                   outfit.members.front().speed, character.description().shadow ? "" : ", no shadow"));
  if (animation) {
    line(fmt::format("  animation {} {}: {}{}, {} ms", animation->key.state, animation->key.action, animation->clip,
                     animation->reversed ? " reversed" : "", animation->duration_ms));
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const VisibleMesh& mesh = outfit.meshes[i];
    std::vector<std::string> facts = measures[i].batch->textures;
    facts.insert(facts.begin(), counted(measures[i].triangles, "triangle"));
    facts.push_back(measures[i].batch->effect);
    std::erase(facts, "");
    line(fmt::format("  layer {}: {} of {}, {}", mesh.layer, mesh.name, mesh.file, listed(facts)));
  }
  for (const HiddenMesh& mesh : outfit.hidden)
    line(fmt::format("  hidden: {} of {}, by {}", mesh.name, mesh.file, mesh.by));
  for (const DisabledLayer& disabled : outfit.disabled_layers) {
    line(fmt::format("  disabled: layer {}, by {}", disabled.layer, disabled.by));
  }
  for (const Emitter& emitter : outfit.emitters)
    line(fmt::format("  particles: {} on {}", emitter.resource, emitter.bone));
  return text;
}

}  // namespace

void compose_description(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const fo3d_bake::Loaded loaded = fo3d_bake::load_wearable(*arguments.text("FILE"), report.diagnostics, host);
  if (!loaded.character) return;
  const Character& character = *loaded.character;
  const Layers layers = fo3d_bake::choose_layers(character, arguments.text("--capas").value_or(""), report.diagnostics);
  std::optional<AnimationKey> request;
  if (const std::vector<std::string> pair = arguments.values("--anim"); !pair.empty()) {
    request = {parse_argument(pair[0], character.settings(), state_enum),
               parse_argument(pair[1], character.settings(), action_enum)};
  }
  if (!loaded.faults.check(character, layers, request, report.diagnostics)) return;
  const std::shared_ptr<const Outfit> outfit = character.compose(layers, request);
  const std::optional<FoundAnimation> animation = request ? character.find_animation(*request) : std::nullopt;
  if (report.json) return write_json(character, *outfit, animation, report.fields);
  report.text = to_text(character, *outfit, animation);
  if (request && !animation) report.text += fmt::format("  no animation for {} {}\n", request->state, request->action);
}

}  // namespace gg::commands
