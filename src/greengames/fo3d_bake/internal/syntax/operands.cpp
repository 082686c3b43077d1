#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/syntax/parser.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {

std::optional<int> Directive::integer(const Lexeme& operand) const {
  const std::optional<int> value = fo3d::parse_integer(operand.text, parser.settings);
  if (!value && parser.report.is_full()) throw Parser::Overflow();
  if (!value) {
    // A bare name is nearer to its full spelling than any edit distance says.
    const std::vector<std::string> spellings = fo3d::enum_spellings(parser.settings);
    const std::string ending = fmt::format("::{}", operand.text);
    const auto full = std::ranges::find_if(spellings, [&](const std::string& name) { return name.ends_with(ending); });
    parser.report.error(Code::not_an_integer, operand.origin,
                        fmt::format("{} needs an integer or an enum name, not \"{}\"", token.text, operand.text),
                        suggestion(full != spellings.end() ? *full : operand.text, spellings,
                                   "write a 32-bit whole number, or Enum::Name with the enum declared in fo3d.json"));
  } else if (operand.text.find_first_of(".-") != std::string_view::npos &&
             fo3d::parse_number(operand.text).value_or(*value) != *value) {
    parser.report.warning(Code::fraction_lost, operand.origin, fmt::format("{} is read as {}", operand.text, *value),
                          "write a whole number");
  } else if (operand.text.contains('.') && !fo3d::parse_number(operand.text)) {
    parser.parsed.dotted_enums.push_back(operand.word());
  }
  return value;
}

std::optional<float> Directive::number(const Lexeme& operand) const {
  const std::optional<double> value = fo3d::parse_number(operand.text);
  if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return static_cast<float>(*value);
  parser.report.error(Code::not_a_number, operand.origin,
                      fmt::format("{} needs a finite number, not \"{}\"", token.text, operand.text),
                      "write a number such as 1.5, with a point for decimals");
  return {};
}

std::optional<int> Directive::layer(const Lexeme& operand) const {
  const std::optional<int> index = integer(operand);
  if (!index || (*index >= 0 && *index < parser.settings.layers)) return index;
  parser.report.error(Code::layer_out_of_range, operand.origin,
                      fmt::format("layer {} is outside 0 to {}", *index, parser.settings.layers - 1),
                      "use another layer, or raise \"layers\" in fo3d.json");
  return {};
}

std::optional<int> Directive::member(const Lexeme& operand, std::string_view enum_name) const {
  const fo3d::Settings& settings = parser.settings;
  const std::optional<int> value = integer(operand);
  const bool closed = enum_name == fo3d::state_enum ? settings.closed_states : settings.closed_actions;
  if (!value || !closed || operand.text.starts_with(enum_name) || !fo3d::name_in(settings, enum_name, *value).empty()) {
    return value;
  }
  parser.report.error(Code::animation_out_of_range, operand.origin,
                      fmt::format("{} is not in {}", operand.text, enum_name),
                      "use one of that enum's names, or add the number to it in fo3d.json");
  return {};
}

std::optional<fo3d::AnimationKey> Directive::key() const {
  const std::optional<int> state = member(operands[0], fo3d::state_enum);
  const std::optional<int> action = member(operands[1], fo3d::action_enum);
  return state && action ? std::optional(fo3d::AnimationKey{*state, *action}) : std::nullopt;
}

fo3d::Word Directive::path(const Lexeme& operand) const {
  return {fo3d::beside(parser.description.readings[operand.origin.reading].file, operand.text), operand.origin};
}

std::vector<Lexeme> Directive::items(const Lexeme& operand) const {
  std::vector<Lexeme> found;
  for (const auto range : std::views::split(operand.text, '-')) {
    if (range.empty()) continue;
    parser.spend(parser.words_spent, 1, most_words, "words", operand.origin);
    Lexeme& item = found.emplace_back(std::string_view(range), operand.written, operand.origin);
    if (operand.text == operand.written) item.origin.column += static_cast<int>(range.data() - operand.text.data());
  }
  return found;
}

fo3d::Link* Directive::link(bool suits_emitter) const {
  if (parser.link == nullptr) {
    if (parser.link_refused) return nullptr;
    parser.report.warning(Code::idle_modifier, token.origin,
                          fmt::format("{} is discarded: no link is open", token.text),
                          "put Root, Attach or AttachParticles between Layer or Value and this");
  } else if (parser.link->kind == fo3d::LinkKind::particles && !suits_emitter) {
    parser.report.warning(Code::idle_modifier, token.origin, fmt::format("{} has no effect on an emitter", token.text),
                          "remove it; an emitter takes Link, MoveX, MoveY, MoveZ and RotY");
    return nullptr;
  }
  return parser.link;
}

}  // namespace gg::fo3d_bake
