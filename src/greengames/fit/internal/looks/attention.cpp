// The model is drawn from many sides, and each pixel votes for the triangle that it shows: once for being seen, and
// more as it differs from its neighbours in colour, in shading or in depth. A triangle may be too small to get any
// vote, so votes and areas are both summed around each vertex, and one is divided by the other.
//
// What cannot be seen from outside may be the inside of a room. So a hidden triangle with a person's room in front of
// it counts as partly seen.

#include "greengames/fit/internal/looks/attention.hpp"

#include <algorithm>

#include "greengames/fit/internal/looks/pictures.hpp"
#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/triangle_tree.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

constexpr int voting_views = 24, voting_side = 320;
constexpr std::size_t voting_moments = 8;

struct Vote {
  std::uint32_t triangle;
  vec4 mark;
};

/// Each is for the square metres of one pixel.
std::vector<Vote> votes_of(const Figure& figure, std::span<const vec3> positions, const Maps& maps, const View& view) {
  constexpr float plain_step = 0.03F;  // Of lightness.
  constexpr float far_behind = 4;      // Pixels.
  const Raster raster(figure, positions, maps, view, voting_side);
  const float step = view.width / voting_side;
  // The lightness of the bare colour and of the shaded one.
  std::vector<vec2> shown(std::size_t{voting_side} * voting_side, vec2(lightness_of(backdrop)));
  const auto for_each_pixel = [&](const auto& visit) {
    for (int y = 1; y < voting_side - 1; ++y) {
      for (int x = 1; x < voting_side - 1; ++x) {
        if (const std::uint32_t triangle = raster.triangle_at(x, y); triangle != Raster::nothing) visit(x, y, triangle);
      }
    }
  };
  for_each_pixel([&](int x, int y, std::uint32_t triangle) {
    const Raster::Sight sight = raster.sight_of(triangle, vec2(x, y) + 0.5F);
    const Look look = figure.look_at(sight.spot, maps, step);
    const float mapped = glm::dot(look.normal - figure.normal_at(sight.spot), view.axes[1] + view.axes[0]) / 4;
    shown[y * voting_side + x] = {
        lightness_of(glm::sqrt(vec3(look.color))) + mapped,
        lightness_of(shade(look, *figure.part_of(triangle).material, view, sight.from_behind))};
  });
  std::vector<Vote> votes;
  for_each_pixel([&](int x, int y, std::uint32_t triangle) {
    vec2 energy(0);
    float outline = 0;
    for (const glm::ivec2 next : {glm::ivec2(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      const vec2 change = shown[next.y * voting_side + next.x] - shown[y * voting_side + x];
      const float drop = raster.height_at(x, y) - raster.height_at(next.x, next.y);
      if (std::abs(drop) < far_behind) {
        energy += change * change / 2.F;
      } else if (drop > 0) {
        outline += 1;
      }
    }
    const vec4 mark = vec4(1, energy / (energy + plain_step * plain_step), outline) * (step * step);
    if (votes.empty() || votes.back().triangle != triangle) votes.push_back({triangle, vec4(0)});
    votes.back().mark += mark;
  });
  return votes;
}

/// By triangle, in square metres.
std::vector<vec4> count_votes(const Model& model, const Figure& figure, const Maps& maps, const Host& host) {
  constexpr float mean_foreshortening = 4;  // A surface shows a quarter of its area, over all directions.
  const Poses poses = spread_poses(model, voting_moments);
  const std::vector<View> views = views_around(figure.positions, figure.box, voting_views);
  std::vector<std::vector<Vote>> votes(views.size());
  host.for_each(views.size(), [&](std::size_t i) {
    if (poses.size() == 1 || i % 3 != 0) {
      votes[i] = votes_of(figure, figure.positions, maps, views[i]);
      return;
    }
    const std::vector<vec3> posed = figure.positions_in(poses[i / 3 * poses.size() / (voting_views / 3)]);
    Box moved;
    for (const vec3 position : posed) moved.add(position);
    View view = views[i];
    view.centre += moved.centre() - figure.box.centre();
    votes[i] = votes_of(figure, posed, maps, view);
  });
  std::vector<vec4> sums(figure.triangles.size(), vec4(0));
  for (const std::vector<Vote>& list : votes) {
    for (const auto& [triangle, mark] : list) sums[triangle] += mark * (mean_foreshortening / voting_views);
  }
  return sums;
}

void vote_for_rooms(const Figure& figure, std::vector<vec4>& votes, const Host& host) {
  constexpr float headroom = 1.5F, least_room_share = 0.1F;
  constexpr vec4 indoors(0.3F, 0.15F, 0.15F, 0);
  const float room = std::max(headroom, least_room_share * figure.box.diagonal());
  if (figure.box.diagonal() < 3 * headroom) return;
  const TriangleTree tree(figure.triangles, figure.positions, host);
  for_each_block(votes.size(), host, [&](std::uint32_t triangle) {
    const vec3 normal = normalize_or(figure.span_of(triangle), vec3(0));
    if (votes[triangle].x > 0 || normal == vec3(0)) return;
    const vec3 from = figure.position_at({triangle});
    const auto wall =
        tree.first_hit(from, normal, figure.box.diagonal(), [&](std::uint32_t other) { return other != triangle; });
    // The back of a wall means that this lies within something solid.
    if (wall && wall->distance > room && glm::dot(figure.span_of(wall->triangle), normal) < 0)
      votes[triangle] = indoors * figure.area_of(triangle);
  });
}

}  // namespace

void mark_attention(Model& model, const Maps& maps, const Host& host) {
  const Figure figure(model, fullest_pose(model));
  std::vector<vec4> votes = count_votes(model, figure, maps, host);
  vote_for_rooms(figure, votes, host);

  const std::vector<std::uint32_t> places = first_at_position(figure.positions);
  std::vector<float> areas(places.size());
  std::vector<vec4> marks(places.size(), vec4(0));
  for (std::uint32_t triangle = 0; triangle < votes.size(); ++triangle) {
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t place = places[figure.triangles[triangle][k]];
      areas[place] += figure.area_of(triangle);
      marks[place] += votes[triangle];
    }
  }
  constexpr float most = 50;
  for (std::size_t v = 0; v < places.size(); ++v)
    marks[v] = areas[v] > 0 ? glm::min(marks[v] / areas[v], most) : vec4(0);
  std::size_t vertex = 0;
  for (const Node& node : model.nodes) {
    if (node.mesh == none) continue;
    for (Primitive& primitive : model.meshes[node.mesh].primitives) {
      std::vector<vec4>& values = primitive.named_attributes.emplace_back("_ATTENTION").values;
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) values.push_back(marks[places[vertex++]]);
    }
  }
}

void unmark_attention(Model& model) {
  for (Primitive* primitive : all_primitives(model)) primitive->named_attributes.pop_back();
}

}  // namespace gg::fit
