#include <algorithm>

#include "greengames/fo3d/skeleton.hpp"
#include "greengames/fo3d_bake/internal/file_cache.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fo3d_bake {

fo3d::CutShapes make_shapes(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  fo3d::CutShapes shapes;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    fo3d::CutShape& shape = shapes.emplace_back(fo3d::mesh_name(model, node));
    std::vector<vec3> points;
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      points.append_range(posed_positions(model, node, primitive, world));
    }
    for (const vec3 point : points) shape.box.add(point);
    for (const vec3 point : points) {
      shape.reach = std::max(shape.reach, glm::length((point - shape.box.centre()) / shape.box.size()));
    }
    // Faces that only float rounding tells apart are merged, so that a box has six and a quad is one.
    const float size = glm::length(glm::max(glm::abs(shape.box.min), glm::abs(shape.box.max)));
    if (size > 0) shape.planes = convex_hull(points, size * 1.5e-6F, fo3d::most_planes).planes;
  }
  return shapes;
}

}  // namespace gg::fo3d_bake
