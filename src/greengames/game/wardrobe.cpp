#include "greengames/game/wardrobe.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/limits.hpp"

namespace gg::game {
namespace {

/// The index of the layer or value with that name or number. Reports one that is not there, and gives -1.
template <class Named>
int index_named(const std::vector<Named>& all, const std::string& name, Json at, const std::string& lacking,
                const Fields& read) {
  auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end())
    found = std::ranges::find(all, name, [](const Named& one) { return std::to_string(one.number); });
  if (found != all.end()) return static_cast<int>(found - all.begin());
  std::vector<std::string> names;
  for (const Named& one : all) {
    if (!one.name.empty()) names.push_back(one.name);
  }
  read.fault(at, fmt::format("{} {}; it has {}", lacking, quote(name), listed(names, 40)),
             suggestion(name, names, "choose one of those, or import the character again with it"));
  return -1;
}

int layer_named(const Wardrobe& wardrobe, std::string_view name, Json at, const Fields& read) {
  return index_named(wardrobe.layers, std::string(name), at, "the wardrobe has no layer", read);
}

/// A name, a number or null.
int value_in(const Wardrobe::Layer& layer, Json value, const Fields& read) {
  if (value.type() == JsonType::null) return 0;
  if (!value.string() && !value.integer()) {
    read.mismatch(value, layer.name, "the name or number of a value, or null");
    return 0;
  }
  const std::string name = value.string() ? std::string(*value.string()) : std::to_string(*value.integer());
  return std::max(0, index_named(layer.values, name, value, "the layer " + layer.name + " has no value", read));
}

JsonRange<JsonMember> members_of(Json value, std::string_view name, std::size_t most, const Fields& read) {
  const bool is_sound = value.is_object() && value.size() <= most;
  if (value.exists() && !is_sound) read.mismatch(value, name, fmt::format("an object with up to {} keys", most));
  return (is_sound ? value : Json()).members();
}

int whole_number(Json value, std::string_view name, const Fields& read) {
  const std::optional<std::int64_t> number = value.integer();
  if (number && std::in_range<int>(*number)) return static_cast<int>(*number);
  if (value.exists()) read.mismatch(value, name, "a whole number");
  return 0;
}

Wardrobe::Layer read_layer(std::string_view name, Json body, const Fields& read) {
  Wardrobe::Layer layer{std::string(name)};
  if (!read.object(body, name, {"numero", "valores", "inicial"})) return layer;
  read.require(body, name, {"numero", "valores"});
  layer.number = whole_number(body["numero"], "numero", read);
  for (const auto [value, number] : members_of(body["valores"], "valores", limits::wardrobe_parts, read))
    layer.values.push_back({std::string(value), whole_number(number, value, read)});
  if (body["inicial"].exists()) layer.initial = value_in(layer, body["inicial"], read);
  return layer;
}

Wardrobe::Condition read_condition(Json cases, const Wardrobe& wardrobe, const Fields& read) {
  Wardrobe::Condition condition;
  for (const Json each : read.list(cases, "a condition")) {
    std::vector<Wardrobe::Clause>& clauses = condition.emplace_back();
    for (const auto [name, values] : members_of(each, "a case", wardrobe.layers.size(), read)) {
      const int layer = layer_named(wardrobe, name, values, read);
      if (layer < 0) continue;
      Wardrobe::Clause& clause = clauses.emplace_back(layer);
      for (const Json value : read.list(values, name))
        clause.values.push_back(value_in(wardrobe.layers[layer], value, read));
    }
  }
  return condition;
}

}  // namespace

Outfit Wardrobe::initial() const {
  Outfit outfit(layers.size());
  std::ranges::transform(layers, outfit.begin(), &Layer::initial);
  return outfit;
}

mat4 Wardrobe::stance_of(const Outfit& outfit) const {
  const auto found = std::ranges::find_if(stances, [&](const Stance& stance) { return holds(stance.when, outfit); });
  return found == stances.end() ? mat4(1) : found->matrix;
}

bool holds(const Wardrobe::Condition& condition, const Outfit& outfit) {
  const auto is_met = [&](const Wardrobe::Clause& clause) {
    return std::ranges::contains(clause.values, outfit[clause.layer]);
  };
  return std::ranges::any_of(condition, [&](const auto& clauses) { return std::ranges::all_of(clauses, is_met); });
}

Wardrobe read_wardrobe(std::string_view text, const std::string& file, Diagnostics& problems) {
  Wardrobe wardrobe;
  attempt(problems, [&] {
    const JsonDocument document = parse_json(text, file, Code::malformed_wardrobe);
    const Fields read{document, problems, Code::malformed_wardrobe, Code::malformed_wardrobe};
    const Json root = document.root();
    if (root["formato"].integer() > wardrobe_format) {
      throw Refusal(Code::unknown_game_version, document.place_of(root["formato"]),
                    fmt::format("its formato is later than {}, which this version reads", wardrobe_format),
                    "update greengames");
    }
    if (!read.object(root, "the wardrobe", {"formato", "modelos", "capas", "partes", "posturas"})) return;
    read.require(root, "the wardrobe", {"formato", "capas", "partes"});
    if (root["formato"].exists() && root["formato"].integer() != wardrobe_format)
      read.mismatch(root["formato"], "formato", "1");
    for (const Json id : read.list(root["modelos"], "modelos")) {
      const std::optional<std::string> model = read.text(id, "a model");
      if (model && wardrobe.models.size() < limits::models && !std::ranges::contains(wardrobe.models, *model))
        wardrobe.models.push_back(*model);
    }
    for (const auto [name, body] : members_of(root["capas"], "capas", limits::wardrobe_layers, read))
      wardrobe.layers.push_back(read_layer(name, body, read));
    for (const auto [node, when] : members_of(root["partes"], "partes", limits::wardrobe_parts, read))
      wardrobe.parts.push_back({std::string(node), read_condition(when, wardrobe, read)});
    for (const Json stance : read.list(root["posturas"], "posturas")) {
      mat4 matrix(1);
      if (!read.object(stance, "a stance", {"matriz", "cuando"})) continue;
      read.require(stance, "a stance", {"matriz", "cuando"});
      if (read.numbers(stance["matriz"], "matriz", std::span(glm::value_ptr(matrix), 16)))
        wardrobe.stances.push_back({matrix, read_condition(stance["cuando"], wardrobe, read)});
    }
  });
  return wardrobe;
}

Outfit read_outfit(Json layers, const Wardrobe& wardrobe, const Fields& read) {
  Outfit outfit = wardrobe.initial();
  if (layers.type() == JsonType::null) return outfit;
  for (const auto [name, value] : members_of(layers, "capas", limits::wardrobe_layers, read)) {
    if (const int layer = layer_named(wardrobe, name, value, read); layer >= 0)
      outfit[layer] = value_in(wardrobe.layers[layer], value, read);
  }
  return outfit;
}

}  // namespace gg::game
