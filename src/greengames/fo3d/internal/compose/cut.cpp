#include <algorithm>

#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/influences.hpp"

namespace gg::fo3d {
namespace {

bool overlap(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

bool contains(const CutShape& shape, vec3 point) {
  return overlap(shape.box, {point, point}) &&
         std::ranges::all_of(shape.planes, [&](vec4 plane) { return glm::dot(plane, vec4(point, 1)) <= 0; });
}

Surface& editable(Piece& piece) {
  if (!piece.edited) piece.edited.emplace(*piece.part->primitive, piece.part->rest);
  return *piece.edited;
}

/// Each vertex keeps the joints of its own side of `shape`. `inner_joints` is by joint of the skeleton.
void unskin(Piece& piece, const CutShape& shape, const std::vector<bool>& inner_joints, bool swap_sides) {
  Surface& surface = editable(piece);
  Primitive& primitive = surface.primitive;
  for (std::size_t vertex = 0; vertex < surface.rest.size(); ++vertex) {
    glm::u16vec4& joints = primitive.joints[vertex];
    vec4& weights = primitive.weights[vertex];
    if (weights[1] == 0) continue;
    const bool inner = contains(shape, surface.rest[vertex]) != swap_sides;
    Influences kept;
    for (int k = 0; k < 4 && weights[k] > 0; ++k) {
      if (inner_joints[piece.mesh->skin.joints[joints[k]]] == inner) kept.add(joints[k], weights[k]);
    }
    if (!kept.normalize()) kept.add(joints[0], 1);
    joints = kept.joints;
    weights = kept.weights;
  }
}

}  // namespace

void apply_cut(const Cut& cut, const CutShapes& shapes, const Skeleton& skeleton, Piece& piece) {
  const CutShape* divider = nullptr;
  for (const CutShape& shape : shapes) {
    if (!cut.unskin_shape.text.empty() && shape.name == cut.unskin_shape.text) {
      divider = &shape;
      continue;
    }
    const bool chosen = std::ranges::any_of(cut.shapes, [&](const Word& name) { return name.selects(shape.name); });
    if (chosen && !shape.planes.empty() && overlap(shape.box, piece.part->box)) subtract(editable(piece), shape);
  }
  if (divider == nullptr || !piece.mesh->skinned) return;
  const int inner_bone = skeleton.find(cut.inner_bone.text);
  if (inner_bone == none || skeleton.find(cut.outer_bone.text) == none) return;
  std::vector<bool> inner_joints(skeleton.nodes().size());
  inner_joints[inner_bone] = true;
  unskin(piece, *divider, Tree(skeleton.nodes()).with_descendants(std::move(inner_joints)), cut.swap_sides);
}

}  // namespace gg::fo3d
