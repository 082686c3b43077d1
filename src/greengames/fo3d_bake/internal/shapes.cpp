#include "greengames/fo3d_bake/internal/shapes.hpp"

#include <fmt/format.h>
#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "greengames/fo3d/skeleton.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fo3d_bake {
namespace {

/// `size` is the corners' distance from the origin, at most.
std::vector<vec4> hull_planes(const std::vector<vec3>& corners, float size) {
  std::vector<coordT> points;
  for (const vec3 corner : corners) points.insert(points.end(), {corner.x, corner.y, corner.z});
  // Faces that only float rounding tells apart are merged, so that a box has six and a quad is one.
  std::string options = fmt::format("qhull Q12 C{:g}", size * 5e-7);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> discard(std::fopen("/dev/null", "w"), std::fclose);
  const auto qh = std::make_unique<qhT>();
  qh_zero(qh.get(), discard.get());
  std::vector<vec4> planes;
  const int count = static_cast<int>(corners.size());
  if (qh_new_qhull(qh.get(), 3, count, points.data(), False, options.data(), nullptr, discard.get()) == 0) {
    for (const facetT* face = qh->facet_list; face != nullptr && face->next != nullptr; face = face->next) {
      planes.emplace_back(face->normal[0], face->normal[1], face->normal[2], face->offset);
    }
  }
  int blocks_left = 0, bytes_left = 0;
  qh_freeqhull(qh.get(), False);
  qh_memfreeshort(qh.get(), &blocks_left, &bytes_left);
  return planes;
}

}  // namespace

fo3d::Shapes make_shapes(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  fo3d::Shapes shapes;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    fo3d::Shape& shape = shapes.emplace_back(fo3d::mesh_name(model, node));
    std::vector<vec3> points;
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      points.append_range(posed_positions(model, node, primitive, world));
    }
    for (const vec3 point : points) shape.box.add(point);
    for (const vec3 point : points) {
      shape.reach = std::max(shape.reach, glm::length((point - shape.box.centre()) / shape.box.size()));
    }
    shape.planes = hull_planes(points, glm::length(glm::max(glm::abs(shape.box.min), glm::abs(shape.box.max))));
    if (shape.planes.size() > fo3d::most_planes) shape.planes.clear();
  }
  return shapes;
}

}  // namespace gg::fo3d_bake
