// Engines learn from a node's name that it is not for drawing. The rules are those of Unreal's collision prefixes,
// Godot's import suffixes and Unity's levels of detail.

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/corners.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::convert {
namespace {

constexpr std::string_view separators = "_-. ";

/// In lower case, without a namespace.
std::string plain_name(std::string_view name) { return ascii_lower(name.substr(name.find_last_of(":|") + 1)); }

/// Without the number of a copy: "rock-colonly.001".
std::string_view without_copy_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
}

/// What comes before `word`, where the name ends in it after "-" or "_".
std::optional<std::string_view> before_suffix(std::string_view name, std::string_view word) {
  name = without_copy_number(name);
  if (name.size() <= word.size() || !name.ends_with(word)) return std::nullopt;
  name.remove_suffix(word.size());
  return name.ends_with('-') || name.ends_with('_') ? std::optional(name.substr(0, name.size() - 1)) : std::nullopt;
}

bool has_godot_suffix(const std::string& name, std::string_view word) {
  return before_suffix(name, word) || name.contains('$' + std::string(word));
}

bool is_surely_collision(const std::string& name) {
  return std::ranges::any_of(std::array{"ucx_", "ubx_", "ucp_", "mcdcx_"},
                             [&](auto prefix) { return name.starts_with(prefix); }) ||
         has_godot_suffix(name, "colonly") || has_godot_suffix(name, "convcolonly");
}

/// Of a node that is known to be a helper.
bool names_collision(const std::string& name) {
  return is_surely_collision(name) || name.starts_with("usp_") || before_suffix(name, "collider") ||
         before_suffix(name, "collision");
}

/// `stems` are the names of all nodes, without their copies' numbers.
bool is_engine_shape(const std::string& name, const std::set<std::string_view>& stems) {
  if (is_surely_collision(name)) return true;
  for (const std::string_view word : {"occonly", "navmesh", "noimp"}) {
    if (has_godot_suffix(name, word)) return true;
  }
  // These are also plain names, of a pistol for one, so they count only beside the mesh that they are the shape of.
  if (name.starts_with("usp_")) {
    const std::string_view of = without_copy_number(std::string_view(name).substr(4));
    const auto next = stems.lower_bound(of);
    return of.empty() || (next != stems.end() && next->starts_with(of));
  }
  return std::ranges::any_of(std::array{"collider", "collision"}, [&](std::string_view word) {
    const auto of = before_suffix(name, word);
    return of && stems.contains(without_copy_number(*of));
  });
}

struct Detail {
  std::string group;  ///< The name without its level.
  int level = 0;
};

/// "rock_lod2.001" is level 2 of "rock.001". A bare "lod2" is told from others by its parent.
std::optional<Detail> detail_of(const std::string& name, int parent) {
  for (std::size_t at = name.find("lod"); at != std::string::npos; at = name.find("lod", at + 1)) {
    if (at > 0 && !separators.contains(name[at - 1])) continue;
    Detail detail;
    const char *digits = name.data() + at + 3, *last = name.data() + name.size();
    if (digits != last && *digits == '_') ++digits;
    const auto [end, error] = std::from_chars(digits, last, detail.level);
    if (error != std::errc() || detail.level < 0 || (end != last && !separators.contains(*end))) continue;
    if (at > 0) {
      detail.group = name.substr(0, at - 1) + std::string(end, last);
    } else if (without_copy_number(std::string_view(end, last)).empty()) {
      detail.group = '/' + std::to_string(parent);
    } else {
      detail.group = std::string(end + 1, last);
    }
    return detail;
  }
  return std::nullopt;
}

/// By node, whether some other that draws is a finer level of the same thing.
std::vector<bool> find_coarser_levels(const Model& model, std::span<const std::string> names,
                                      const std::vector<bool>& holds_mesh) {
  std::vector<std::optional<Detail>> details(names.size());
  std::map<std::string, int> finest;
  for (std::size_t node = 0; node < names.size(); ++node) {
    if (holds_mesh[node]) details[node] = detail_of(names[node], model.nodes[node].parent);
    if (!details[node]) continue;
    int& level = finest.try_emplace(details[node]->group, details[node]->level).first->second;
    level = std::min(level, details[node]->level);
  }
  for (std::size_t node = 0; node < names.size(); ++node) {
    if (model.nodes[node].mesh != none && finest.contains(names[node])) finest[names[node]] = 0;
  }
  std::vector<bool> coarser(names.size());
  for (std::size_t node = 0; node < names.size(); ++node) {
    coarser[node] = details[node] && details[node]->level > finest[details[node]->group];
  }
  return coarser;
}

}  // namespace

std::vector<bool> find_helper_meshes(const Model& model, const std::vector<bool>& wanted) {
  const std::size_t count = model.nodes.size();
  std::vector<std::string> names(count);
  std::vector<bool> draws(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Node& node = model.nodes[i];
    draws[i] = node.mesh != none;
    names[i] = plain_name(node.name.empty() && draws[i] ? model.meshes[node.mesh].name : node.name);
  }
  const std::vector<bool> holds_mesh = Tree(model.nodes).with_ancestors(draws), joints = joint_nodes(model);
  std::set<std::string_view> stems;
  for (std::size_t i = 0; i < count; ++i) {
    if (holds_mesh[i]) stems.insert(without_copy_number(names[i]));
  }
  const std::vector<bool> coarser = find_coarser_levels(model, names, holds_mesh);

  std::vector<bool> helpers(count), passes_on(count);
  bool any_left = false;
  for (std::size_t i = 0; i < count; ++i) {
    const int parent = model.nodes[i].parent;
    const bool inherits = parent != none && passes_on[parent];
    const bool is_helper = holds_mesh[i] && !wanted[i] && (!joints[i] || inherits) &&
                           (inherits || coarser[i] || is_engine_shape(names[i], stems));
    // What hangs from a collision shape is still drawn. A group's name is that of its meshes.
    passes_on[i] = is_helper && (inherits || !draws[i] || has_godot_suffix(names[i], "noimp"));
    helpers[i] = is_helper && draws[i];
    any_left |= draws[i] && !is_helper;
  }
  return any_left ? helpers : std::vector<bool>(count);
}

std::vector<std::vector<vec3>> collision_meshes_of(const Model& model, const std::vector<bool>& helpers) {
  std::vector<bool> collides;
  collides.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    collides.push_back(
        names_collision(plain_name(node.name.empty() && node.mesh != none ? model.meshes[node.mesh].name : node.name)));
  }
  collides = Tree(model.nodes).with_descendants(std::move(collides));
  const std::vector<mat4> world = world_pose(model);
  std::vector<std::vector<vec3>> meshes;
  for (int node = 0; node < std::ssize(helpers); ++node) {
    if (helpers[node] && collides[node]) meshes.push_back(posed_corners(model, node, world));
  }
  return meshes;
}

}  // namespace gg::convert
