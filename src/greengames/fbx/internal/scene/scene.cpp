#include "greengames/fbx/internal/scene/scene.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

constexpr double least_undone_scale = 1e-4;
/// Shear below this fraction of the scale is rounding in the exporter.
constexpr double negligible_shear = 1e-4;

/// `undo` as seen from the rotated axes.
dmat3 undo_in_own_axes(const Local& local) {
  const dmat3 axes = glm::mat3_cast(local.rotation);
  return glm::transpose(axes) * dmat3(axes[0] * local.undo, axes[1] * local.undo, axes[2] * local.undo);
}

bool is_uniform(dvec3 scale) { return scale.x == scale.y && scale.x == scale.z; }

/// By object, the model that it hangs from. Where a file names several, the first counts.
std::vector<int> find_parents(const ObjectGraph& document, const std::vector<int>& models) {
  std::vector<int> parents(document.size(), none);
  for (const int model : models) {
    for (const Link& link : document.links(model)) {
      const bool is_child = document.kind(link.source) == Kind::model && link.property.empty();
      if (is_child && parents[link.source] == none) parents[link.source] = model;
    }
  }
  return parents;
}

/// By object, whether a display layer hides it or it is a lower level of detail below one of `models`.
std::vector<bool> find_switched_off(const ObjectGraph& document, std::span<const int> models) {
  std::vector<bool> off(document.size());
  for (const int layer : document.all(Kind::display_layer)) {
    if (document.properties(layer).flag("Show", true)) continue;
    for (const int member : document.sources(layer, Kind::model)) off[member] = true;
  }
  for (const int model : models) {
    if (document.subclass(model) != "LodGroup") continue;
    const std::vector<int> levels = document.sources(model, Kind::model);
    for (std::size_t level = 1; level < levels.size(); ++level) off[levels[level]] = true;
  }
  return off;
}

Inherit inherit_mode(const Properties& node) {
  const std::int64_t type = node.integer("InheritType", 0);
  return type == 0 ? Inherit::along_own_axes : type == 2 ? Inherit::compensated : Inherit::plain;
}

}  // namespace

bool Local::shears() const {
  if (is_uniform(undo)) return false;
  const dmat3 m = undo_in_own_axes(*this);
  const auto skewed = [&](int a, int b) {
    return std::abs(m[a][b]) > negligible_shear * std::min(std::abs(m[a][a]), std::abs(m[b][b]));
  };
  return skewed(0, 1) || skewed(0, 2) || skewed(1, 2);
}

dvec3 Local::merged_scale() const {
  if (is_uniform(undo)) return scale * undo;
  const dmat3 m = undo_in_own_axes(*this);
  return scale * dvec3(m[0][0], m[1][1], m[2][2]);
}

dmat4 Local::product() const {
  return Trs{.translation = translation, .scale = undo}.matrix() * Trs{.rotation = rotation, .scale = scale}.matrix();
}

int geometry_of(const ObjectGraph& document, int object) {
  const int mesh = document.source(object, Kind::geometry, "Mesh");
  return mesh != none ? mesh : document.source(object, Kind::geometry, "Line");
}

NodeTree::NodeTree(const ObjectGraph& document, bool own_space, bool all_detail_levels)
    : node_of_(document.size(), none) {
  read_tree(document, all_detail_levels);
  if (!own_space) choose_space(document.settings());
  pose_at_rest();
}

void NodeTree::pose_at_rest() {
  rest_.clear();
  rest_world_.clear();
  for (const SceneNode& node : nodes_) {
    const auto scaling_of = [&](int ancestor) { return nodes_[ancestor].placement[Channel::scaling]; };
    rest_.push_back(local(static_cast<int>(rest_.size()), node.placement, scaling_of));
    rest_world_.push_back((node.parent == none ? dmat4(1) : rest_world_[node.parent]) * rest_.back().product());
  }
}

void NodeTree::read_tree(const ObjectGraph& document, bool all_detail_levels) {
  const std::vector<int> models = document.all(Kind::model);
  check_limit(models.size(), limits::source_nodes, "nodes");
  const std::vector<int> parents = find_parents(document, models);
  const std::vector<bool> switched_off =
      find_switched_off(document, all_detail_levels ? std::span<const int>() : models);
  std::vector<std::size_t> depths;
  std::vector<int> chain;
  nodes_.reserve(models.size());
  for (const int model : models) {
    for (int object = model; object != none && node_of_[object] == none; object = parents[object]) {
      if (chain.size() == models.size()) {
        refuse_damaged("node \"" + printable(document.name(object)) + "\" is its own ancestor");
      }
      chain.push_back(object);
    }
    for (; !chain.empty(); chain.pop_back()) {
      const int object = chain.back(), parent = node_of(parents[object]);
      const Properties properties = document.properties(object);
      SceneNode node{object, parent, Placement(properties), geometric_transform(properties)};
      if (parent != none) {
        node.inherit = inherit_mode(properties);
        nodes_[parent].scale_is_undone |= node.inherit != Inherit::plain;
      }
      // Artists hide a skeleton to see what is on it, and in Blender hiding an object never hides its children.
      node.sight = {.visible = properties.number("Visibility", 1) > 0,
                    .switched_off = switched_off[object],
                    .shown = properties.flag("Show", true),
                    .inherits = properties.flag("Visibility Inheritance", true),
                    .passes_on = !document.from_blender() && document.subclass(object) != "LimbNode"};
      depths.push_back(parent == none ? 1 : depths[parent] + 1);
      check_limit(depths.back(), most_nested_nodes, "levels of nested nodes");
      node_of_[object] = static_cast<int>(nodes_.size());
      nodes_.push_back(node);
    }
  }
}

void NodeTree::choose_space(const Properties& settings) {
  dmat3 axes(0);
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const std::int64_t axis = settings.integer(name, row);
    if (axis >= 0 && axis < 3) axes[static_cast<int>(axis)][row] = settings.integer(name + "Sign", 1) < 0 ? -1 : 1;
    ++row;
  }
  const double handedness = glm::determinant(axes), metres = settings.number("UnitScaleFactor", 1) / 100;
  if (handedness == 0) refuse_damaged("its up, front and right axes are not three different axes");
  if (!(metres > 0) || !std::isfinite(metres)) refuse_damaged("its unit is not a positive length");

  // Either way the nodes end up at their natural scale: Blender keeps lengths in metres under roots scaled by 100.
  int votes = 0;
  for (const SceneNode& node : nodes_) {
    const double scale = std::abs(node.placement[Channel::scaling].x);
    if (node.parent == none) votes += std::abs(libm::log(scale * metres)) < std::abs(libm::log(scale)) ? 1 : -1;
  }
  length_scale_ = votes > 0 ? 1 : metres;
  root_scale_ = handedness * metres / length_scale_;
  root_turn_ = glm::quat_cast(axes * handedness);
}

dvec3 NodeTree::invertible(dvec3 scale) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(scale[axis]) < least_undone_scale) scale[axis] = least_undone_scale;
  }
  return scale;
}

Local NodeTree::local_under(const SceneNode& node, const Placement& placement, dvec3 parents_own,
                            dvec3 parents_inherited) const {
  Local local{placement.combined()};
  local.translation *= length_scale_;
  if (node.scale_is_undone) local.scale = invertible(local.scale);
  if (node.parent == none) {
    local.translation = root_turn_ * local.translation * root_scale_;
    local.rotation = root_turn_ * local.rotation;
    local.scale *= root_scale_;
  } else if (node.inherit != Inherit::plain) {
    local.undo = 1.0 / (parents_own * parents_inherited);
    local.scale *= node.inherit == Inherit::compensated ? parents_inherited : parents_inherited * parents_own;
  }
  if (node.origin != dvec3(0)) local.translation += local.undo * (local.rotation * (local.scale * node.origin));
  local.translation -= node.parent == none ? offset_ : nodes_[node.parent].origin;
  return local;
}

dmat4 NodeTree::convert_lengths(dmat4 matrix) const {
  matrix[3] = glm::dvec4(dvec3(matrix[3]) * length_scale_, 1);
  return matrix;
}

dmat4 NodeTree::convert_relative(const dmat4& matrix, int from, int to) const {
  return Trs{-nodes_[to].origin}.matrix() * convert_lengths(matrix) * Trs{nodes_[from].origin}.matrix();
}

dmat4 NodeTree::convert_world(const dmat4& matrix, int node) const {
  return Trs{-offset_, root_turn_, dvec3(root_scale_)}.matrix() * convert_lengths(matrix) *
         Trs{nodes_[node].origin}.matrix();
}

}  // namespace gg::fbx
