#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

constexpr Rule sheared{Code::invalid_structure, "{}, which splits the node", Remedy::import, Severity::warning};
constexpr Rule rootless{Code::invalid_structure, "put the joints under one node", {}, Severity::warning};

struct Node {
  std::optional<std::size_t> parent;
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;
  std::uint64_t instances = 1;
  std::size_t root = 0;
  std::size_t jump = 0;   ///< An ancestor, so spaced that any other is reached in logarithmically many steps.
  std::size_t depth = 0;  ///< 1 for a root; 0 until it is traced.
  double stretch = 1;     ///< The largest factor of its own scale, and once traced of its whole scale.
};

struct Skin {
  std::size_t joints = 0;
  std::optional<std::size_t> common_root;  ///< The lowest node at or above every joint.
};

/// What a scene gets with one root.
struct Subtree {
  bool draws = false;
  std::map<std::size_t, std::size_t> skinned;  ///< From the root of a skin's joints to a node here that uses it.
};

struct Hierarchy {
  Inspection& inspection;
  std::vector<Node> nodes;
  std::vector<Skin> skins;
  std::map<std::size_t, Subtree> subtrees;  ///< By root.
  bool is_forest = false;  ///< Without loops, and in a game within the limit. Only then are the nodes traced.

  void read_transform(Object& object, std::size_t index);
  void read_node(Object& object, std::size_t index);
  void trace_lineages();
  [[nodiscard]] std::optional<std::size_t> common_ancestor(std::size_t first, std::size_t second) const;
  void read_skin(Object& object, Skin& skin);
  void link_meshes();
  /// Gives whether it draws a triangle.
  bool read_scene(Object& object);
};

void Hierarchy::read_transform(Object& object, std::size_t index) {
  std::array<double, 16> values{};
  // The largest magnitude among the key's numbers.
  const auto read_largest = [&](std::string_view key, std::size_t count) -> std::optional<double> {
    if (!object.numbers(key, std::span(values).first(count))) return std::nullopt;
    double largest = 0;
    for (const double value : std::span(values).first(count)) largest = std::max(largest, std::abs(value));
    if (largest > largest_safe_number) {
      inspection.findings.add(enormous, object.where.at(key), "holds a number past {:g}", largest_safe_number);
    }
    return largest;
  };
  read_largest("translation", 3);
  nodes[index].stretch = read_largest("scale", 3).value_or(1);
  if (object.numbers("rotation", std::span(values).first(4), -1, 1)) {
    const double length = glm::length(glm::dvec4(vec4(values[0], values[1], values[2], values[3])));
    if (std::abs(length - 1) > rotation_tolerance) object.fault("rotation", "has length {:.6}; it must be 1", length);
  }
  if (!read_largest("matrix", values.size())) return;
  inspection.nodes[index].has_matrix = true;
  if (object.has("translation") || object.has("rotation") || object.has("scale")) {
    object.fault("matrix", "cannot be combined with translation, rotation or scale");
  }
  mat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = static_cast<float>(values[i]);
  nodes[index].stretch = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
  if (!passes_as_transform(matrix)) {
    object.fault("matrix", "is not made of a translation, a rotation and a scale");
  } else if (!is_decomposable(matrix)) {
    inspection.findings.add(sheared, object.where.at("matrix"), "is sheared, which glTF readers draw differently");
  }
}

void Hierarchy::read_node(Object& object, std::size_t index) {
  read_transform(object, index);
  nodes[index].mesh = object.index("mesh", inspection.meshes.size());
  nodes[index].skin = object.index("skin", skins.size());
  if (object.has("skin") && !object.has("mesh")) object.fault("skin", "needs a mesh");
  if (nodes[index].mesh) inspection.nodes[index].morph_targets = inspection.meshes[*nodes[index].mesh].morph_targets;
  check_morph_weights(object, inspection.nodes[index].morph_targets, inspection);
  if (inspection.profile.whole) object.index("camera", inspection.cameras);
  object.extension(extension::lights, [&](Object& data) { data.index("light", inspection.lights, Need::required); });
  nodes[index].instances = read_instances(object, inspection);
  for (const std::size_t child : object.indices("children", nodes.size())) {
    if (const auto other = std::exchange(nodes[child].parent, index)) {
      object.fault("children", "node {} is already a child of node {}", child, *other);
    }
  }
}

void Hierarchy::trace_lineages() {
  if (nodes.size() > inspection.profile[Limit::nodes] && !inspection.profile.whole) return;
  constexpr std::size_t on_the_way = SIZE_MAX;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    std::vector<std::size_t> untraced;  // From this node up to the first that has its depth.
    for (std::optional<std::size_t> at = index; at && (nodes[*at].depth == 0 || nodes[*at].depth == on_the_way);
         at = nodes[*at].parent) {
      if (std::exchange(nodes[*at].depth, on_the_way) == on_the_way) {
        return inspection.findings.add(bad_structure, top.at("nodes", *at), "is its own ancestor");
      }
      untraced.push_back(*at);
    }
    for (; !untraced.empty(); untraced.pop_back()) {
      Node& node = nodes[untraced.back()];
      const Node above = node.parent ? nodes[*node.parent] : Node{.root = untraced.back()};
      node.root = above.root;
      node.depth = above.depth + 1;
      node.stretch *= above.stretch;
      node.jump = node.parent.value_or(node.root);
      if (const Node& far = nodes[above.jump];
          node.parent && above.depth - far.depth == far.depth - nodes[far.jump].depth)
        node.jump = far.jump;
    }
    if (const double stretch = nodes[index].stretch; stretch > largest_safe_number) {
      inspection.findings.add(enormous, top.at("nodes", index), "is scaled by up to {:.3g}, with its ancestors",
                              stretch);
    }
  }
  is_forest = true;
}

std::optional<std::size_t> Hierarchy::common_ancestor(std::size_t first, std::size_t second) const {
  if (nodes[first].root != nodes[second].root) return std::nullopt;
  if (nodes[first].depth < nodes[second].depth) std::swap(first, second);
  while (nodes[first].depth > nodes[second].depth)
    first = nodes[nodes[first].jump].depth < nodes[second].depth ? *nodes[first].parent : nodes[first].jump;
  while (first != second) {
    const bool too_far = nodes[first].jump == nodes[second].jump;
    for (std::size_t* node : {&first, &second}) *node = too_far ? *nodes[*node].parent : nodes[*node].jump;
  }
  return first;
}

void Hierarchy::read_skin(Object& object, Skin& skin) {
  const std::vector<std::size_t> joints = object.indices("joints", nodes.size(), Need::required);
  const std::optional<std::size_t> skeleton = object.index("skeleton", nodes.size());
  skin.joints = object.length("joints");
  inspection.stats.joints = std::max<std::uint64_t>(inspection.stats.joints, skin.joints);

  const Where where = object.where.at("inverseBindMatrices");
  if (const Accessor* binds =
          inspection.use_accessor(object.index(where.key, inspection.accessors.size()), Use::binds, where)) {
    inspection.expect(*binds, Element::mat4, formats::f32, where);
    if (binds->count && *binds->count < skin.joints) {
      object.fault(where.key, "holds {} matrices for {} joints", *binds->count, skin.joints);
    }
  }

  if (!is_forest || joints.empty()) return;
  // The Khronos validator starts afresh after a joint from another tree, so it passes some skins without a common
  // root. They draw correctly, so they get its verdict and a warning.
  std::size_t starts = 0;
  for (const std::size_t joint : joints) {
    starts += skin.common_root ? 0 : 1;
    skin.common_root = common_ancestor(skin.common_root.value_or(joint), joint);
  }
  if (starts > 1 && skin.common_root) inspection.findings.add(rootless, object.where, "its joints have no common root");
  if (!skin.common_root) {
    object.fault("joints", "have no common root");
  } else if (skeleton && common_ancestor(*skeleton, *skin.common_root) != skeleton) {
    object.fault("skeleton", "node {} is not at or above every joint", *skeleton);
  }
}

void Hierarchy::link_meshes() {
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (!node.mesh) continue;
    Mesh& mesh = inspection.meshes[*node.mesh];
    const std::uint64_t room = UINT64_MAX - inspection.stats.triangles;
    inspection.stats.triangles += mesh.triangles > room / node.instances ? room : mesh.triangles * node.instances;
    inspection.draws |= mesh.draws;
    subtrees[node.root].draws |= mesh.draws;
    if (!node.skin) continue;
    if (const auto joints = skins[*node.skin].common_root)
      subtrees[node.root].skinned.emplace(nodes[*joints].root, index);
    if (mesh.has_rigid_part) {
      inspection.findings.add(bad_structure, top.at("nodes", index),
                              "has a skin, but a primitive of its mesh has no JOINTS_0");
    }
    const std::size_t count = skins[*node.skin].joints;
    if (count > 0) mesh.joint_count = std::min(mesh.joint_count.value_or(SIZE_MAX), count);
  }
}

bool Hierarchy::read_scene(Object& object) {
  std::set<std::size_t> roots;
  for (const std::size_t index : object.indices("nodes", nodes.size())) {
    if (nodes[index].parent) object.fault("nodes", "node {} has a parent, so it is not a root", index);
    if (is_forest) roots.insert(nodes[index].root);
  }
  bool draws = false;
  for (const std::size_t root : roots) {
    const Subtree& subtree = subtrees[root];
    draws |= subtree.draws;
    const auto apart =
        std::ranges::find_if(subtree.skinned, [&](const auto& entry) { return !roots.contains(entry.first); });
    if (apart != subtree.skinned.end())
      object.fault("nodes", "holds the skinned node {}, but not its joints", apart->second);
  }
  return draws;
}

}  // namespace

void check_hierarchy(Object& root, Inspection& inspection) {
  Hierarchy hierarchy{inspection};
  inspection.stats.nodes = root.length("nodes");
  inspection.stats.skins = root.length("skins");
  inspection.nodes.resize(inspection.stats.nodes);
  hierarchy.skins.resize(inspection.stats.skins);

  check_each(root, "nodes", hierarchy.nodes, [&](Object& object, std::size_t i) { hierarchy.read_node(object, i); });
  hierarchy.trace_lineages();
  check_each(root, "skins", hierarchy.skins,
             [&](Object& object, std::size_t i) { hierarchy.read_skin(object, hierarchy.skins[i]); });
  hierarchy.link_meshes();

  std::vector<bool> scene_draws;
  check_each(root, "scenes", scene_draws,
             [&](Object& object, std::size_t i) { scene_draws[i] = hierarchy.read_scene(object); });
  const std::size_t shown = root.index("scene", scene_draws.size()).value_or(0);
  if (!scene_draws.empty() && hierarchy.is_forest) inspection.draws = scene_draws[shown];
}

}  // namespace gg::contract
