#pragma once

#include <vector>

#include "greengames/fbx/internal/scene/document.hpp"
#include "greengames/fbx/internal/scene/transform.hpp"

namespace gg::fbx {

/// How a node takes on its parent's scale. Its position is always scaled.
enum class Inherit : std::uint8_t {
  along_own_axes,  ///< "RrSs": the parent's X scale stretches the child's X axis, wherever that points.
  plain,           ///< "RSrs": by matrix product, as in glTF.
  compensated      ///< "Rrs": the parent's own scale is left out, as with Maya's segment scale compensation.
};

/// What decides whether a node is seen.
struct Sight {
  bool visible = true;        ///< As saved. Takes may change this one alone.
  bool switched_off = false;  ///< By a display layer, or as a lower level of detail.
  bool shown = true;          ///< This one never hides its children.
  bool inherits = true;       ///< It is hidden with its parent.
  bool passes_on = true;      ///< Its children are hidden with it.
};

struct SceneNode {
  int object = none;
  int parent = none;  ///< Lower than this node's own index.
  Placement placement;
  dmat4 geometric{1};
  Inherit inherit = Inherit::plain;
  Sight sight;
  dvec3 origin{0};  ///< The point of the file's node that the model's has as its origin, with lengths converted.
  bool scale_is_undone = false;  ///< Some child does not inherit plainly.
};

/// A node's transform as the product `translation * undo * rotation * scale`, in the model's space.
struct Local : Trs {
  dvec3 undo{1};  ///< A scale that cancels the parent's.

  /// Whether it takes two glTF nodes, because the product shears.
  [[nodiscard]] bool shears() const;
  /// The scale of the one node that it takes otherwise.
  [[nodiscard]] dvec3 merged_scale() const;
  [[nodiscard]] dmat4 product() const;
};

/// A point of the geometry that a node draws, as the file has it.
struct DrawnPoint {
  int node;
  dvec3 point;
};

/// The mesh or line geometry of a model object, or `none`.
[[nodiscard]] int geometry_of(const ObjectGraph& document, int object);

/// The node tree, and its conversion to the model's units and axes.
class NodeTree {
 public:
  NodeTree(const ObjectGraph& document, bool own_space, bool all_detail_levels);

  /// Moves origins where floats would lose the shape of what is drawn. Returns what that took off every world position.
  dvec3 centre_on(std::span<const DrawnPoint> outline);

  [[nodiscard]] const std::vector<SceneNode>& nodes() const { return nodes_; }
  /// The node that an object is, or `none`.
  [[nodiscard]] int node_of(int object) const { return object == none ? none : node_of_[object]; }
  /// What lengths below a root node are multiplied by.
  [[nodiscard]] double length_scale() const { return length_scale_; }
  [[nodiscard]] const Local& rest(int node) const { return rest_[node]; }
  [[nodiscard]] const dmat4& rest_world(int node) const { return rest_world_[node]; }
  /// Converts a world matrix that the file has for a node.
  [[nodiscard]] dmat4 convert_world(const dmat4& matrix, int node) const;
  /// Converts a matrix that leads from one node's space to another's.
  [[nodiscard]] dmat4 convert_relative(const dmat4& matrix, int from, int to) const;

  /// Calls `visit` with each ancestor whose scaling channel enters the node's `Local`, nearest first.
  void for_each_scaling_ancestor(int node, const auto& visit) const {
    for (; nodes_[node].inherit != Inherit::plain; node = nodes_[node].parent) visit(nodes_[node].parent);
  }

  /// The node's transform where it has `placement`, and `scaling_of(ancestor)` gives those ancestors' channels.
  [[nodiscard]] Local local(int node, const Placement& placement, const auto& scaling_of) const {
    dvec3 parents_own(1), parents_inherited(1);
    int child = node;
    for_each_scaling_ancestor(node, [&](int ancestor) {
      if (child == node) {
        parents_own = invertible(scaling_of(ancestor));
      } else if (nodes_[child].inherit == Inherit::along_own_axes) {
        parents_inherited *= invertible(scaling_of(ancestor));
      }
      child = ancestor;
    });
    return local_under(nodes_[node], placement, parents_own, parents_inherited);
  }

 private:
  /// A scale that a child undoes is kept just off zero.
  [[nodiscard]] static dvec3 invertible(dvec3 scale);
  [[nodiscard]] Local local_under(const SceneNode& node, const Placement& placement, dvec3 parents_own,
                                  dvec3 parents_inherited) const;
  [[nodiscard]] dmat4 convert_lengths(dmat4 matrix) const;
  void read_tree(const ObjectGraph& document, bool all_detail_levels);
  void pose_at_rest();
  void choose_space(const Properties& settings);

  std::vector<SceneNode> nodes_;
  std::vector<int> node_of_;
  std::vector<Local> rest_;
  std::vector<dmat4> rest_world_;
  // The file's space becomes the model's by a turn and a scale of the roots, and a scale of every length.
  dquat root_turn_{1, 0, 0, 0};
  double root_scale_ = 1;  ///< Negative for a left-handed file.
  double length_scale_ = 1;
  dvec3 offset_{0};  ///< Taken off the roots last.
};

}  // namespace gg::fbx
