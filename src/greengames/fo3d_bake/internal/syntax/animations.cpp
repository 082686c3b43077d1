#include <fmt/format.h>

#include <cmath>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/syntax/parser.hpp"

namespace gg::fo3d_bake::apply {
namespace {

/// The first declaration wins.
template <class Map>
void declare(const Directive& directive, Map& declared, const typename Map::key_type& key,
             const typename Map::mapped_type& value, std::size_t key_words) {
  if (declared.try_emplace(key, value).second) return;
  std::string subject(directive.token.text);
  for (const Lexeme& word : directive.operands.first(key_words)) subject += fmt::format(" {}", word.text);
  directive.parser.report.warning(Code::repeated_declaration, directive.token.origin,
                                  fmt::format("{} is repeated, and the first one wins", subject),
                                  "remove this one, or move it before the other");
}

void alias(const Directive& directive, std::string_view enum_name, std::map<int, int>& aliases) {
  const std::optional<int> from = directive.member(directive.operands[0], enum_name);
  const std::optional<int> to = directive.member(directive.operands[1], enum_name);
  std::size_t count = aliases.size();
  directive.parser.spend(count, 1, most_aliases, "aliases", directive.token.origin);
  if (from && to) declare(directive, aliases, *from, *to, 1);
}

/// Clip files are named from the concrete description, whichever file holds the directive.
fo3d::Word clip_file(const Directive& directive, const Lexeme& operand) {
  return {fo3d::beside(directive.parser.description.name(), operand.text), operand.origin};
}

}  // namespace

void anim(const Directive& directive) {
  const std::optional<fo3d::AnimationKey> key = directive.key();
  if (!key) return;
  const Lexeme& file = directive.operands[2];
  fo3d::Animation animation{file.text == "ModelFile" ? fo3d::Word{"", file.origin} : clip_file(directive, file),
                            directive.operands[3].word()};
  animation.reversed = animation.clip.text.starts_with('~');
  if (animation.reversed) animation.clip.text.erase(0, 1);
  declare(directive, directive.parser.description.animations, *key, animation, 2);
}

void anim_speed(const Directive& directive) {
  const std::optional<fo3d::AnimationKey> key = directive.key();
  const std::optional<float> speed = directive.number(directive.operands[2]);
  if (speed && (*speed <= 0 || !std::isfinite(1 / *speed))) {
    directive.parser.report.error(Code::bad_animation_speed, directive.operands[2].origin,
                                  fmt::format("AnimSpeed must be positive, not {}", directive.operands[2].text),
                                  "to play a clip backwards, write ~ before its name in Anim");
  } else if (key && speed) {
    declare(directive, directive.parser.description.animation_speeds, *key, *speed, 2);
  }
}

void allow_animation_geometry(const Directive& directive) {
  Parser& parser = directive.parser;
  const fo3d::Word file = clip_file(directive, directive.operands[0]);
  const auto [first, added] = parser.parsed.geometry_exceptions.try_emplace(file.text, file.origin);
  if (added) return;
  parser.report.error(Code::repeated_geometry_waiver, file.origin,
                      fmt::format("duplicate exception: \"{}\" is already allowed at {}", file.text,
                                  parser.description.where(first->second)),
                      "keep one AllowAnimationGeometry for each file");
}

void anim_layer_value(const Directive& directive) {
  const std::optional<fo3d::AnimationKey> key = directive.key();
  const std::optional<int> index = directive.layer(directive.operands[2]);
  const std::optional<int> chosen = directive.integer(directive.operands[3]);
  if (key && index && chosen) directive.parser.description.animation_layers[*key].push_back({*index, *chosen});
}

void fast_transition_bone(const Directive& directive) {
  directive.parser.description.fast_transition_bones.push_back(directive.operands[0].word());
}

void state_alias(const Directive& directive) {
  alias(directive, fo3d::state_enum, directive.parser.description.state_aliases);
}

void action_alias(const Directive& directive) {
  alias(directive, fo3d::action_enum, directive.parser.description.action_aliases);
}

void disable_shadow(const Directive& directive) { directive.parser.description.shadow = false; }

void disable_interpolation(const Directive& directive) { directive.parser.description.interpolation = false; }

void disable_backward(const Directive& directive) { directive.parser.description.backward = false; }

void rotation_bone(const Directive& directive) {
  directive.parser.description.rotation_bone = directive.operands[0].word();
}

}  // namespace gg::fo3d_bake::apply
