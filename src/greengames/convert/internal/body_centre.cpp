// A character's box is thrown off by whatever it holds. An upright body is centred between its hips. Any other, such
// as an animal's, is centred on the box of what is left without its arms and its props.

#include <algorithm>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/retarget/humanoid.hpp"
#include "greengames/text/words.hpp"

namespace gg::convert {
namespace {

using retarget::BodyPart;
using retarget::Humanoid;
using retarget::Side;

constexpr std::string_view held_words =
    " arma axe baston blade bow crossbow dagger escudo espada gun hacha hammer lance lanza mace pistol rifle scythe "
    "shield spear staff sword wand weapon ";

bool is_held(const Node& node) {
  return std::ranges::any_of(split_words(node.name),
                             [](const std::string& word) { return is_among(held_words, word); });
}

std::optional<vec3> between_hips(const Humanoid& body, std::span<const mat4> world, const mat3& turn) {
  constexpr float upright_cosine = 0.8F;
  const auto at = [&](BodyPart part, Side side) { return turn * vec3(world[body.bone(part, side)][3]); };
  const auto between = [&](BodyPart part) { return (at(part, Side::left) + at(part, Side::right)) / 2.F; };
  if (!body.has_both(BodyPart::upper_leg) || !body.has_both(BodyPart::upper_arm)) return std::nullopt;
  const vec3 hips = between(BodyPart::upper_leg);
  if (normalize_or(between(BodyPart::upper_arm) - hips, vec3(0)).y < upright_cosine) return std::nullopt;
  return hips;
}

/// By node, whether it is an arm or a thing that is held, or hangs from one.
std::vector<bool> find_held(const Model& model, const Humanoid& body) {
  std::vector<bool> held(model.nodes.size());
  for (std::size_t node = 0; node < held.size(); ++node) {
    held[node] =
        model.nodes[node].parent != none || model.nodes[node].mesh != none ? is_held(model.nodes[node]) : false;
  }
  for (const Side side : retarget::both_sides) {
    for (const BodyPart part : {BodyPart::upper_arm, BodyPart::lower_arm, BodyPart::hand}) {
      if (body.bone(part, side) != none) held[body.bone(part, side)] = true;
    }
  }
  return Tree(model.nodes).with_descendants(std::move(held));
}

}  // namespace

std::optional<vec3> find_body_centre(const Model& model, const mat3& turn, const Box& whole) {
  const Humanoid body(model);
  const bool has_limbs = body.has_both(BodyPart::upper_arm) || body.has_both(BodyPart::upper_leg) ||
                         body.bone(BodyPart::hand, Side::left) != none ||
                         body.bone(BodyPart::hand, Side::right) != none;
  const bool walks = std::ranges::any_of(
      model.clips, [](const Clip& clip) { return std::ranges::contains(profile::character_clips, clip.name); });
  if (model.skins.empty() && !has_limbs && !walks) return std::nullopt;
  const std::vector<mat4> world = world_pose(model);
  const std::optional<vec3> hips = between_hips(body, world, turn);
  // Meshes that are merely named as limbs may have their origins anywhere.
  if (hips && !model.skins.empty() && glm::clamp(*hips, whole.min, whole.max) == *hips) return hips;

  const std::vector<bool> held = find_held(model, body);
  Box unarmed, skinned;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const int skin = model.nodes[node].skin;
    if (held[node]) return;
    const std::vector<vec3> points = posed_positions(model, node, primitive, world);
    for (std::size_t v = 0; v < points.size(); ++v) {
      if (skin != none && held[model.skins[skin].joints[primitive.joints[v].x]]) continue;
      unarmed.add(turn * points[v]);
      if (skin != none) skinned.add(turn * points[v]);
    }
  });
  // Less than this much of the height is a part, such as a flag on its pole, and no body.
  constexpr float least_height = 0.4F;
  for (const Box& box : {skinned, unarmed}) {
    if (box.size().y >= least_height * whole.size().y) return box.centre();
  }
  return std::nullopt;
}

}  // namespace gg::convert
