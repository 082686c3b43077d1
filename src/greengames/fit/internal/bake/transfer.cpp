// A point takes the look of the first surface that is seen when looking down on it, along its normal, from a short way
// above. So details that simplifying has flattened or removed are painted on what lay behind them. The eye stays below
// half way to any other part of the simpler figure, which is still there to be seen. Only surfaces that face the eye
// and move with the point count. Where there is none, the nearest one does.

#include "greengames/fit/internal/bake/transfer.hpp"

namespace gg::fit {

Transfer::Transfer(const Original& original, const Figure& simpler, const Host& host)
    : original_(original), simpler_(simpler), tree_(simpler.triangles, simpler.positions, host) {
  constexpr float edge_share = 0.3F;  // A surface seldom strays farther from a triangle.
  double area = 0;
  for (std::uint32_t triangle = 0; triangle < simpler.triangles.size(); ++triangle) area += simpler.area_of(triangle);
  reach_ = edge_share * static_cast<float>(std::sqrt(area / static_cast<double>(simpler.triangles.size())));
}

Look Transfer::look_at(Spot spot, float footprint, vec3 aside) const {
  const Figure::Part& own = simpler_.part_of(spot.triangle);
  const Figure& source = original_.figure;
  const vec3 point = simpler_.position_at(spot) + aside, up = simpler_.normal_at(spot);
  const auto belongs = [&](std::uint32_t triangle) {
    const Figure::Part& part = source.part_of(triangle);
    return original_.baked[part.primitive->material] && part.material->alpha_mode == own.material->alpha_mode &&
           part.material->unlit == own.material->unlit &&
           original_.motion_groups[part.node] == original_.motion_groups[own.node];
  };
  const auto faces_up = [&](std::uint32_t triangle) {
    return glm::dot(source.span_of(triangle), up) > 0 && belongs(triangle);
  };

  constexpr float clearance = 0.02F;
  const auto above = tree_.first_hit(point + up * (clearance * reach_), up, 2 * reach_,
                                     [&](std::uint32_t other) { return other != spot.triangle; });
  const float height = above ? above->distance / 2 + clearance * reach_ : reach_;
  auto hit = original_.tree.first_hit(point + up * height, -up, height + reach_, faces_up);
  if (!hit) hit = original_.tree.nearest(point, 2 * reach_, faces_up);
  if (!hit) hit = original_.tree.nearest(point, 2 * source.box.diagonal(), belongs);
  if (!hit) return {.normal = up};
  Look look = source.look_at({hit->triangle, hit->shares}, original_.maps, footprint);
  if (glm::dot(source.span_of(hit->triangle), up) < 0) look.normal = -look.normal;
  return look;
}

}  // namespace gg::fit
