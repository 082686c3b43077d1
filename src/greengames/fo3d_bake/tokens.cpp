#include "greengames/fo3d_bake/tokens.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include "greengames/fo3d_bake/internal/syntax/parser.hpp"

namespace gg::fo3d_bake {
namespace {

constexpr std::string_view whole = "description", on_link = "current link", on_mesh = "current link and Mesh",
                           on_value = "selected Layer and Value", number = "<finite-float>";

constexpr auto table = std::to_array<Token>({
    {"model", "Model", "<mesh-file>", "structure", whole,
     "Chooses the file that gives the meshes, bones and default materials. The last one wins.", apply::model},
    {"include", "Include", "<file.fo3d> [name value ...]", "structure", whole,
     "Reads another file in place, with each `%name%` in it replaced by its value. Takes the rest of the line.",
     apply::include},
    {"mesh", "Mesh", "<mesh|All>", "selector", on_link,
     "Limits the `Texture` and `Effect` directives that follow to one mesh. `All` lifts the limit.", apply::mesh},
    {"subset", "Subset", "<ignored>", "selector", whole, "Does nothing but warn. Write `Mesh` instead.", apply::subset,
     true},
    {"layer", "Layer", "<index-or-enum>", "selector", whole,
     "Selects a layer and keeps the `Value`. Modifiers are discarded until the next link opens.", apply::layer},
    {"value", "Value", "<integer-or-enum>", "selector", "selected Layer",
     "Selects the layer value, other than zero, that activates the links that follow.", apply::value},
    {"root", "Root", "", "composition", "description, or selected Layer and Value",
     "Opens a link that modifies this model. Before any `Layer`, that is the default link, which is always active.",
     apply::root},
    {"attach", "Attach", "<child.fo3d|mesh-file>", "composition", on_value,
     "Opens a link that adds a child: on one bone with `Link`, or else on the bones whose names it shares.",
     apply::attach},
    {"attach-particles", "AttachParticles", "<particle.spk|particle.efk>", "composition", on_value,
     "Opens a link that keeps an emitter on its `Link` bone. The path is from the resource root.",
     apply::attach_particles},
    {"link", "Link", "<parent-bone>", "composition", "current Attach or AttachParticles",
     "Names the bone that the child or the emitter hangs from.", apply::link},
    {"cut", "Cut",
     "<volume-file> <layer-list|All> <shape-list|All> <unskin-bone-1|-> <unskin-bone-2|-> <unskin-shape|~shape|->",
     "geometry", on_link,
     "Removes what lies inside the shapes from the meshes of those layers, and may part their weights at a shape. "
     "Hyphens separate list items.",
     apply::cut},
    {"transform-set", "RotX RotY RotZ MoveX MoveY MoveZ ScaleX ScaleY ScaleZ Speed", number, "transform", on_link,
     "Sets one axis, or the playback speed. Rotations are in degrees. Zero contributes nothing.", apply::transform},
    {"scale-set", "Scale", number, "transform", on_link, "Sets the scale of all three axes.", apply::transform},
    {"transform-add", "RotX+ RotY+ RotZ+ MoveX+ MoveY+ MoveZ+ ScaleX+ ScaleY+ ScaleZ+ Speed+", number, "transform",
     on_link, "Adds to one axis, or to the speed.", apply::transform},
    {"scale-add", "Scale+", number, "transform", on_link, "Adds to the scale of all three axes.", apply::transform},
    {"transform-multiply", "RotX* RotY* RotZ* MoveX* MoveY* MoveZ* ScaleX* ScaleY* ScaleZ* Speed*", number, "transform",
     on_link, "Multiplies one axis, or the speed. A field that is zero takes the operand.", apply::transform},
    {"scale-multiply", "Scale*", number, "transform", on_link,
     "Multiplies the scale of all three axes. An axis that is zero takes the operand.", apply::transform},
    {"disable-layer", "DisableLayer", "<layer[-layer...]>", "composition", on_link,
     "Skips those layers while the link is active. On an `Attach`, they are the child's layers.", apply::disable_layer},
    {"disable-mesh", "DisableMesh", "<mesh[-mesh...]|All>", "composition", on_link,
     "Hides those meshes while the link is active. On an `Attach`, they are the child's meshes.", apply::disable_mesh},
    {"texture", "Texture", "<slot> <texture|Parent[_mesh]>", "material", on_mesh,
     "Replaces a texture with a file beside the mesh file, or with the one that the parent has in that slot.",
     apply::texture},
    {"effect", "Effect", "<effect.fofx|Parent[_mesh]>", "material", on_mesh,
     "Replaces the effect with a file under the resource root, or with the parent's. Effects never share a batch.",
     apply::effect},
    {"anim", "Anim", "<state> <action> <ModelFile|clip-file> <clip|~clip|Base>", "animation", whole,
     "Gives a state and an action a clip. `~` plays it backwards; `Base` is the file's first. The first one wins.",
     apply::anim},
    {"anim-speed", "AnimSpeed", "<state> <action> <positive-float>", "animation", whole,
     "Multiplies that pair's playback speed, and so divides its duration. The first one wins.", apply::anim_speed},
    {"allow-animation-geometry", "AllowAnimationGeometry", "<clip-file>", "animation", whole,
     "Lets one external clip file hold meshes. It is an error once the exception is no longer needed.",
     apply::allow_animation_geometry},
    {"anim-layer-value", "AnimLayerValue", "<state> <action> <layer> <value>", "animation", whole,
     "Overrides a layer's value while exactly that pair is requested, before aliases.", apply::anim_layer_value},
    {"fast-transition-bone", "FastTransitionBone", "<bone>", "animation", whole,
     "That bone skips the cross-fade when a new child has just been linked to it.", apply::fast_transition_bone},
    {"state-alias", "StateAnimEqual", "<from-state> <to-state>", "animation", whole,
     "Looks one state's animations up under another. It applies once, and hides the first state's own entries.",
     apply::state_alias},
    {"action-alias", "ActionAnimEqual", "<from-action> <to-action>", "animation", whole,
     "Looks one action's animations up under another. It applies once, and hides the first action's own entries.",
     apply::action_alias},
    {"disable-shadow", "DisableShadow", "", "rendering", whole, "No instance of this description casts a shadow.",
     apply::disable_shadow},
    {"disable-interpolation", "DisableAnimationInterpolation", "", "animation", whole,
     "Clips show their nearest key rather than blending between keys.", apply::disable_interpolation},
    {"disable-backward", "DisableBackwardAnim", "", "animation", whole,
     "The character never walks or runs backwards, and looks where it moves.", apply::disable_backward},
    {"rotation-bone", "RotationBone", "<bone>", "animation", whole,
     "Lets the look and move directions differ: that bone and the head twist, and the legs walk, run and turn alone.",
     apply::rotation_bone},
});

/// Code for a table cell, where a bar would end the cell.
std::string code_cell(std::string_view text) {
  std::string cell = "`";
  for (const char letter : text) cell += letter == '|' ? std::string("\\|") : std::string(1, letter);
  return cell + '`';
}

}  // namespace

std::string Token::id() const { return fmt::format("model-format.token.{}", name); }

std::vector<std::string_view> Token::spellings() const {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(spelled, ' ')) words.emplace_back(word);
  return words;
}

std::string Token::syntax() const {
  return fmt::format("{}{}{}", spelled.contains(' ') ? "<token>" : spelled, operands.empty() ? "" : " ", operands);
}

std::size_t Token::operand_count() const { return std::ranges::count(operands, '<'); }

std::span<const Token> tokens() { return table; }

const Token* find_token(std::string_view spelling) {
  static const auto by_spelling = [] {
    std::unordered_map<std::string_view, const Token*> rows;
    for (const Token& token : table) {
      for (const std::string_view word : token.spellings()) rows[word] = &token;
    }
    return rows;
  }();
  const auto found = by_spelling.find(spelling);
  return found == by_spelling.end() ? nullptr : found->second;
}

std::string token_page() {
  std::string page =
      "# .fo3d tokens\n\n"
      "[Descriptions](descriptions.md) explains how the tokens work together.\n\n"
      "| Stable id | Spellings | Syntax | Category | Acts on | Stability | Meaning |\n|---|---|---|---|---|---|---|\n";
  for (const Token& token : table) {
    page += fmt::format("| `{}` | `{}` | {} | {} | {} | {} | {} |\n", token.id(), fmt::join(token.spellings(), "`, `"),
                        code_cell(token.syntax()), token.category, token.context, token.stability(), token.meaning);
  }
  return page;
}

}  // namespace gg::fo3d_bake
