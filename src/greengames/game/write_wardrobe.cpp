#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include "greengames/game/wardrobe.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::game {
namespace {

std::string value_text(const Wardrobe::Layer& layer, int value) {
  return value == 0 ? "null" : as_json(layer.values[value].name);
}

std::string joined(const auto& items, const auto& text_of, std::string_view between = ", ") {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : between).append(text_of(item));
  return text;
}

std::string condition_text(const Wardrobe& wardrobe, const Wardrobe::Condition& condition) {
  const auto clause_text = [&](const Wardrobe::Clause& clause) {
    const Wardrobe::Layer& layer = wardrobe.layers[clause.layer];
    return fmt::format("{}: [{}]", as_json(layer.name),
                       joined(clause.values, [&](int value) { return value_text(layer, value); }));
  };
  return '[' + joined(condition, [&](const auto& clauses) { return "{ " + joined(clauses, clause_text) + " }"; }) + ']';
}

std::string layer_text(const Wardrobe::Layer& layer) {
  const auto member = [](const Wardrobe::Value& value) {
    return fmt::format("{}: {}", as_json(value.name), value.number);
  };
  return fmt::format(R"({}: {{ "numero": {}, "valores": {{ {} }}, "inicial": {} }})", as_json(layer.name), layer.number,
                     joined(std::span(layer.values).subspan(1), member), value_text(layer, layer.initial));
}

}  // namespace

// A line for each layer and part, so that a diff shows what changed.
std::string write_wardrobe(const Wardrobe& wardrobe) {
  constexpr std::string_view next_line = ",\n    ";
  const auto part_text = [&](const Wardrobe::Part& part) {
    return as_json(part.node) + ": " + condition_text(wardrobe, part.when);
  };
  const auto stance_text = [&](const Wardrobe::Stance& stance) {
    return fmt::format(R"({{ "matriz": [{}], "cuando": {} }})",
                       fmt::join(std::span(glm::value_ptr(stance.matrix), 16), ", "),
                       condition_text(wardrobe, stance.when));
  };
  std::string text = fmt::format(
      "{{\n  \"formato\": {},\n  \"modelos\": [{}],\n  \"capas\": {{\n    {}\n  }},\n  \"partes\": {{\n    {}\n  }}",
      wardrobe_format, joined(wardrobe.models, as_json<std::string>), joined(wardrobe.layers, layer_text, next_line),
      joined(wardrobe.parts, part_text, next_line));
  if (!wardrobe.stances.empty())
    text += ",\n  \"posturas\": [\n    " + joined(wardrobe.stances, stance_text, next_line) + "\n  ]";
  return text + "\n}\n";
}

}  // namespace gg::game
