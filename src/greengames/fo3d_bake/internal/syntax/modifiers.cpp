#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/syntax/parser.hpp"

namespace gg::fo3d_bake::apply {
namespace {

/// The fields that `RotX`, `Scale`, `Speed`, ... name.
std::span<float> fields_of(fo3d::Link& link, std::string_view name) {
  if (name == "Speed") return {&link.speed, 1};
  vec3& axes = name.starts_with("Rot") ? link.rotate : name.starts_with("Move") ? link.move : link.scale;
  return name == "Scale" ? std::span(&axes.x, 3) : std::span(&axes[name.back() - 'X'], 1);
}

/// A list of names, in which `All` becomes the empty name.
std::vector<fo3d::Word> names(const Directive& directive, const Lexeme& list) {
  std::vector<fo3d::Word> words;
  for (const Lexeme& item : directive.items(list)) {
    words.push_back(item.text == "All" ? fo3d::Word{"", item.origin} : item.word());
  }
  return words;
}

/// A leading hyphen is a minus sign to whoever typed it.
std::vector<int> layers(const Directive& directive, const Lexeme& list, bool takes_all) {
  Parser& parser = directive.parser;
  std::vector<int> found;
  const bool negative = list.text.starts_with('-') && fo3d::parse_number(list.text);
  for (const Lexeme& item : negative ? std::vector{list} : directive.items(list)) {
    if (takes_all && item.text == "All") {
      parser.spend(parser.words_spent, parser.settings.layers, most_words, "words", item.origin);
      for (int index = 0; index < parser.settings.layers; ++index) {
        if (index != parser.layer) found.push_back(index);
      }
    } else if (const std::optional<int> index = directive.layer(item)) {
      found.push_back(*index);
    }
  }
  return found;
}

void add_override(const Directive& directive, int slot, const Lexeme& source) {
  fo3d::Link* link = directive.link();
  if (link == nullptr) return;
  fo3d::Override& added = link->overrides.emplace_back(directive.parser.mesh, slot);
  std::string_view name = source.text;
  // "Parental.png" is a file, but "ParentTorso" is the older spelling of "Parent_Torso".
  added.from_parent = name.starts_with("Parent_") || (name.starts_with("Parent") && !name.contains('.'));
  if (added.from_parent)
    name.remove_prefix(std::string_view(name.starts_with("Parent_") ? "Parent_" : "Parent").size());
  added.source = {added.from_parent ? std::string(name) : fo3d::beside("", name), source.origin};
}

}  // namespace

void cut(const Directive& directive) {
  const std::span<const Lexeme> operands = directive.operands;
  const Reporter& report = directive.parser.report;
  const auto optional = [&](std::size_t i) { return operands[i].text == "-" ? fo3d::Word() : operands[i].word(); };
  fo3d::Cut added{directive.path(operands[0]),
                  layers(directive, operands[1], true),
                  names(directive, operands[2]),
                  optional(3),
                  optional(4),
                  optional(5)};
  added.swap_sides = added.unskin_shape.text.starts_with('~');
  if (added.swap_sides) added.unskin_shape.text.erase(0, 1);

  for (const Lexeme& list : operands.subspan(1, 2)) {
    if (list.text.find_first_not_of('-') != std::string_view::npos) continue;
    report.error(Code::incomplete_cut, list.origin, "Cut needs at least one layer and one shape",
                 "list them, or write All");
  }
  const int bones = (added.inner_bone.text.empty() ? 0 : 1) + (added.outer_bone.text.empty() ? 0 : 1);
  if (bones == 1 || (bones == 0 && !added.unskin_shape.text.empty())) {
    report.error(Code::incomplete_cut, operands[3].origin, "unskinning needs both bones",
                 "name two bones and a shape, or write - - - to cut without unskinning");
  } else if (bones == 2 && added.unskin_shape.text.empty()) {
    report.warning(Code::idle_unskin, operands[5].origin, "the unskin bones do nothing without a shape",
                   "name the shape that parts the two bones, or write - - -");
  }
  if (fo3d::Link* link = directive.link()) link->cuts.push_back(std::move(added));
}

void transform(const Directive& directive) {
  Parser& parser = directive.parser;
  std::string_view name = directive.token.text;
  const char operation = name.back();
  if (operation == '+' || operation == '*') name.remove_suffix(1);
  const std::optional<float> operand = directive.number(directive.operands[0]);
  fo3d::Link* link = directive.link(name.starts_with("Move") || name == "RotY");
  if (!operand || link == nullptr) return;

  const std::span<float> fields = fields_of(*link, name);
  for (float& field : fields) {
    field = operation == '+' ? field + *operand : operation == '*' && field != 0 ? field * *operand : *operand;
  }
  if (name == "Speed")
    (link == &parser.description.root ? parser.root_speed_origin : parser.speed_origin) = directive.token.origin;
  if (std::ranges::all_of(fields, [](float field) { return std::isfinite(field); })) return;
  std::ranges::fill(fields, 0);
  parser.report.error(Code::not_a_number, directive.operands[0].origin, fmt::format("{} overflows", name),
                      "use smaller numbers");
}

void disable_layer(const Directive& directive) {
  const std::vector<int> listed = layers(directive, directive.operands[0], false);
  if (fo3d::Link* link = directive.link()) {
    for (const int index : listed) link->disabled_layers.push_back({index, directive.token.origin});
  }
}

void disable_mesh(const Directive& directive) {
  if (fo3d::Link* link = directive.link()) link->disabled_meshes.append_range(names(directive, directive.operands[0]));
}

void texture(const Directive& directive) {
  const std::optional<int> slot = directive.integer(directive.operands[0]);
  const int slots = directive.parser.settings.texture_slots;
  if (!slot) return;
  if (*slot >= 0 && *slot < slots) return add_override(directive, *slot, directive.operands[1]);
  directive.parser.report.error(Code::slot_out_of_range, directive.operands[0].origin,
                                fmt::format("texture slot {} is outside 0 to {}", *slot, slots - 1),
                                "use another slot, or raise \"textureSlots\" in fo3d.json");
}

void effect(const Directive& directive) { add_override(directive, none, directive.operands[0]); }

}  // namespace gg::fo3d_bake::apply
