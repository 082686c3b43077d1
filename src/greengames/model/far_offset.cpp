// A scan's place on the map may be in any node above its meshes, or in the vertices. Taking it off the roots alone
// would leave two large numbers to cancel in floats. So each far node above the model is moved to the new origin, and
// what it holds is moved back by as much, all in doubles.

#include "greengames/model/far_offset.hpp"

#include <glm/gtc/quaternion.hpp>

#include <ranges>

#include "greengames/model/edit.hpp"
#include "greengames/model/far_origin.hpp"
#include "greengames/model/hierarchy.hpp"

namespace gg {
namespace {

using glm::dmat3;
using glm::dvec3;

struct ExactPlace {
  dmat3 linear{1};
  dvec3 origin{0};

  [[nodiscard]] dvec3 at(dvec3 point) const { return linear * point + origin; }
};

class OffsetRemover {
 public:
  OffsetRemover(Model& model, std::vector<int> order, std::span<const dvec3> translations)
      : model_(model), order_(std::move(order)), local_(model.nodes.size()), world_(local_) {
    for (const int node : order_) {
      const Transform& rounded = model.nodes[node].local;
      ExactPlace& local = local_[node];
      local.linear = glm::mat3_cast(glm::normalize(glm::dquat(rounded.rotation)));
      for (int axis = 0; axis < 3; ++axis) local.linear[axis] *= rounded.scale[axis];
      local.origin = node < std::ssize(translations) ? translations[node] : dvec3(rounded.translation);
      const ExactPlace above = model.nodes[node].parent == none ? ExactPlace() : world_[model.nodes[node].parent];
      world_[node] = {above.linear * local.linear, above.at(local.origin)};
    }
  }

  void remove() {
    FarOrigin far;
    const std::vector<Box> boxes = mesh_boxes();
    for_each_corner(boxes, [&](dvec3 point) { far.add(point); });
    const dvec3 offset = far.offset();
    if (offset == dvec3(0)) return;
    double radius = 0;
    for_each_corner(boxes, [&](dvec3 point) { radius = std::max(radius, glm::distance(point, offset)); });

    const std::vector<bool> movable = movable_nodes();
    std::vector<dvec3> shift(local_.size(), dvec3(0)), added(shift);  // To a node's origin, and to its translation.
    for (const int index : order_) {
      Node& node = model_.nodes[index];
      const dvec3 away = offset - world_[index].origin;
      if (movable[index] && glm::length(away) > 16 * radius) shift[index] = glm::inverse(world_[index].linear) * away;
      added[index] = local_[index].linear * shift[index] - (node.parent == none ? offset : shift[node.parent]);
      node.local.translation = local_[index].origin + added[index];
      if (node.mesh == none || node.skin != none || shift[index] == dvec3(0)) continue;
      for_each_shape(model_.meshes[node.mesh], [&](Primitive& primitive) {
        for (vec3& position : primitive.positions) position = dvec3(position) - shift[index];
      });
    }
    for (Clip& clip : model_.clips) {
      for (Track& track : clip.tracks) {
        const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
        for (std::size_t i = width / 2; track.property == Property::translation && i < track.values.size(); i += width)
          track.values[i] = vec4(dvec3(track.values[i]) + added[track.node], 0);
      }
    }
    model_.removed_offset += offset;
  }

 private:
  [[nodiscard]] std::vector<Box> mesh_boxes() const {
    std::vector<Box> boxes(model_.meshes.size());
    for (std::size_t mesh = 0; mesh < boxes.size(); ++mesh) {
      for_each_shape(model_.meshes[mesh], [&](const Primitive& primitive) {
        for (const vec3& position : primitive.positions) boxes[mesh].add(position);
      });
    }
    return boxes;
  }

  /// Of each drawn mesh's box, in the world. A skinned one is taken to follow its first joint.
  void for_each_corner(std::span<const Box> boxes, const auto& visit) const {
    for (const int index : order_) {
      const Node& node = model_.nodes[index];
      if (node.mesh == none || boxes[node.mesh].empty()) continue;
      const Box& box = boxes[node.mesh];
      const Skin* skin =
          node.skin == none || model_.skins[node.skin].joints.empty() ? nullptr : &model_.skins[node.skin];
      for (int corner = 0; corner < 8; ++corner) {
        const dvec3 point = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        visit(skin ? world_[skin->joints[0]].at(glm::dmat4(skin->inverse_binds[0]) * glm::dvec4(point, 1))
                   : world_[index].at(point));
      }
    }
  }

  /// Those that hold a part of the model, and whose origin means nothing: no pivot, joint, viewpoint or shared mesh.
  [[nodiscard]] std::vector<bool> movable_nodes() const {
    const std::vector<bool> is_joint = joint_nodes(model_);
    const std::vector<int> users = count_users(model_);
    std::vector<bool> movable = is_joint;
    for (const int index : std::views::reverse(order_)) {
      const Node& node = model_.nodes[index];
      const bool holds = movable[index] || node.mesh != none;
      if (holds && node.parent != none) movable[node.parent] = true;
      const bool shares = node.mesh != none && node.skin == none && users[node.mesh] > 1;
      movable[index] = holds && !is_joint[index] && !shares && node.camera == none && node.light == none &&
                       std::isnormal(glm::determinant(world_[index].linear));
    }
    for (const Clip& clip : model_.clips) {
      for (const Track& track : clip.tracks)
        movable[track.node] = movable[track.node] && track.property == Property::translation;
    }
    return movable;
  }

  Model& model_;
  std::vector<int> order_;
  std::vector<ExactPlace> local_, world_;
};

}  // namespace

void bring_to_origin(Model& model, std::vector<int> parents_first, std::span<const dvec3> translations) {
  OffsetRemover(model, std::move(parents_first), translations).remove();
}

}  // namespace gg
