// Edges are collapsed one at a time, the cheapest for each triangle that it removes first. The two places become one,
// where their summed error is least. Vertices that shared a triangle along the edge are joined. Any others at the two
// places stay apart and only move, so that a seam of any kind can be simplified, and no triangle ever mixes two charts.
//
// Distances to planes do not notice a cord being shortened or a leaf shrinking. So when an edge comes up, it is also
// charged for the area that would be lost and for faces that would turn over, and goes back into the queue if that
// makes it dearer than the next. Nothing is forbidden, only dear, so that any count can be reached.

#include "greengames/fit/internal/geometry/collapse.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "greengames/fit/internal/geometry/error_field.hpp"
#include "greengames/model/disjoint_sets.hpp"

namespace gg::fit {
namespace {

/// More than any real error, which is under one.
constexpr double cost_of_losing_box = 1e3;
/// A face turns over where its normal keeps less than this of its direction. That multiplies the error, and a share of
/// its area counts as lost.
constexpr float least_kept_cosine = 0.2F, turning_factor = 3, turned_share = 0.3F;
/// Losing an area is as bad as moving it by a share of an edge of the result, and at least by about a pixel.
constexpr float lost_edge_share = 0.05F, least_lost_distance = 0.002F;
/// A hub of very many triangles would make every collapse around it slow.
constexpr std::size_t crowded = 48;

class EdgeCollapser {
 public:
  EdgeCollapser(const Soup& soup, std::size_t triangles)
      : soup_(soup),
        field_(soup, triangles),
        joined_(soup.mesh.positions.size()),
        states_(soup.mesh.positions.size()),
        lowest_(field_.from_world(soup.box.min)),
        highest_(field_.from_world(soup.box.max)) {
    const std::vector<std::uint32_t>& indices = soup.mesh.indices;
    for (std::uint32_t place = 0; place < states_.size(); ++place) states_[place].model = place;
    for (const std::uint32_t vertex : soup.extremes) states_[soup.places[vertex]].pinned = true;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      Face face;
      for (int k = 0; k < 3; ++k) face.vertices[k] = indices[i + k], face.places[k] = soup.places[indices[i + k]];
      if (face.places.x == face.places.y || face.places.y == face.places.z || face.places.z == face.places.x) continue;
      for (int k = 0; k < 3; ++k) states_[face.places[k]].faces.push_back(faces_.size());
      faces_.push_back(face);
    }
    live_ = faces_.size();
  }

  void run(std::size_t triangles, const Host& host) {
    for (std::uint32_t place = 0; place < states_.size(); ++place) offer_edges_of(place, place);
    for (std::size_t step = 0; live_ > triangles && !queue_.empty(); ++step) {
      if (step % 4096 == 0) host.check_cancelled();
      Offer offer = queue_.top();
      queue_.pop();
      if (states_[offer.a].changed > offer.made || states_[offer.b].changed > offer.made) continue;
      const Edge edge = edge_of(offer.a, offer.b);
      if (edge.faces == 0) continue;
      const Move move = best_move(edge);
      constexpr float near_enough = 1.05F;
      if (!queue_.empty() && move.cost > near_enough * std::max(offer.cost, queue_.top().cost)) {
        offer.cost = move.cost;
        queue_.push(offer);
      } else {
        collapse(edge, move.position);
      }
    }
  }

  SoupMesh result() {
    SoupMesh mesh{soup_.mesh.positions, soup_.mesh.attributes};
    mesh.models.resize(mesh.positions.size());
    std::iota(mesh.models.begin(), mesh.models.end(), 0U);
    const std::size_t width = soup_.columns.size();
    for (const Face& face : faces_) {
      for (int k = 0; k < 3 && face.live; ++k) {
        const std::uint32_t vertex = joined_.leader(face.vertices[k]), place = face.places[k];
        mesh.indices.push_back(vertex);
        if (states_[place].changed == 0) continue;
        const vec3 position = field_.places[place].position;
        mesh.positions[vertex] = states_[place].pinned ? soup_.mesh.positions[place] : field_.to_world(position);
        mesh.models[vertex] = states_[place].model;
        field_.solve(vertex, position, std::span(mesh.attributes).subspan(vertex * width, width));
      }
    }
    return mesh;
  }

 private:
  struct Face {
    glm::uvec3 places{0}, vertices{0};
    bool live = true;

    [[nodiscard]] int corner_at(std::uint32_t place) const {
      return places.x == place ? 0 : places.y == place ? 1 : places.z == place ? 2 : none;
    }
  };
  struct State {
    std::vector<std::uint32_t> faces;  ///< Some may have gone.
    std::uint32_t changed = 0;         ///< By which collapse, last.
    std::uint32_t model = 0;           ///< The source's vertex that it is nearest to, of those that it stands for.
    bool pinned = false;
  };
  struct Offer {
    float cost;
    std::uint32_t a, b;
    std::uint32_t made;  ///< After which collapse.

    bool operator<(const Offer& other) const {
      return std::tie(other.cost, other.a, other.b, other.made) < std::tie(cost, a, b, made);
    }
  };
  /// `b` goes into `a`.
  struct Edge {
    std::uint32_t a, b;
    Quadric error;
    int faces = 0;
  };
  struct Move {
    vec3 position;
    float cost;
  };

  Edge edge_of(std::uint32_t a, std::uint32_t b) {
    if (states_[b].pinned) std::swap(a, b);
    Edge edge{a, b, field_.places[a].error};
    edge.error += field_.places[b].error;
    glm::uvec2 last(~0U);
    for (const std::uint32_t index : states_[states_[a].faces.size() < states_[b].faces.size() ? a : b].faces) {
      const Face& face = faces_[index];
      const int at_a = face.corner_at(a), at_b = face.corner_at(b);
      if (!face.live || at_a == none || at_b == none) continue;
      ++edge.faces;
      const glm::uvec2 pair(joined_.leader(face.vertices[at_a]), joined_.leader(face.vertices[at_b]));
      if (std::exchange(last, pair) != pair) field_.add_joining(pair.x, pair.y, edge.error);
    }
    return edge;
  }

  /// `along` is how far from `a` to `b` it should be, where the error does not say.
  [[nodiscard]] vec3 position_for(const Edge& edge, float along) const {
    const vec3 from = field_.places[edge.a].position;
    if (states_[edge.a].pinned) return from;
    return glm::clamp(vec3(edge.error.least_near(glm::mix(from, field_.places[edge.b].position, along))), lowest_,
                      highest_);
  }

  [[nodiscard]] double plain_cost(const Edge& edge, vec3 position) const {
    constexpr double evenness = 1e-9;  // So that flat ground is taken in even steps, and not by one growing hub.
    const ErrorField::Place &a = field_.places[edge.a], &b = field_.places[edge.b];
    const double length = glm::distance(a.position, b.position);
    const double cost = std::max(0., edge.error.at(position)) + evenness * length * length * (a.area + b.area);
    return std::isfinite(cost) ? cost + (states_[edge.b].pinned ? cost_of_losing_box : 0) : cost_of_losing_box;
  }

  /// Whether a place is pinned, and has no face but those along the edge.
  [[nodiscard]] bool would_vanish(std::uint32_t place, const Edge& edge) const {
    return states_[place].pinned && std::ranges::all_of(states_[place].faces, [&](std::uint32_t index) {
             return !faces_[index].live ||
                    (faces_[index].corner_at(edge.a) != none && faces_[index].corner_at(edge.b) != none);
           });
  }

  [[nodiscard]] Move move_to(const Edge& edge, vec3 position) const {
    float before = 0, after = 0, turned = 0;
    std::size_t left = 0;
    bool loses_box = false;
    for (const std::uint32_t end : {edge.a, edge.b}) {
      for (const std::uint32_t index : states_[end].faces) {
        const Face& face = faces_[index];
        const bool goes = face.corner_at(end == edge.a ? edge.b : edge.a) != none;
        if (!face.live || (goes && end == edge.b)) continue;
        const int corner = face.corner_at(end);
        const vec3 next = field_.places[face.places[(corner + 1) % 3]].position,
                   last = field_.places[face.places[(corner + 2) % 3]].position;
        const vec3 was = glm::cross(last - next, field_.places[end].position - next),
                   now = glm::cross(last - next, position - next);
        const float old_area = glm::length(was), area = glm::length(now);
        before += old_area;
        if (goes) {
          loses_box |= would_vanish(face.places.x ^ face.places.y ^ face.places.z ^ edge.a ^ edge.b, edge);
          continue;
        }
        ++left;
        after += area;
        if (glm::dot(was, now) < least_kept_cosine * old_area * area) turned += area + old_area;
      }
    }
    const ErrorField::Place &a = field_.places[edge.a], &b = field_.places[edge.b];
    const double shown = a.area + b.area > 0 ? (a.shown + b.shown) / (a.area + b.area) : 0;
    const double change = before + after > 0 ? (before - after) * (before - after) / std::max(before, after) : 0;
    const double reach = lost_edge_share * field_.edge_length + least_lost_distance;
    double cost = plain_cost(edge, position) * (turned > 0 ? turning_factor : 1) +
                  (change + turned_share * turned) / 2 * shown * reach * reach;
    if (left > crowded) cost *= static_cast<double>(left) / crowded;
    if (loses_box || (left == 0 && states_[edge.a].pinned)) cost += cost_of_losing_box;
    return {position, static_cast<float>(cost / edge.faces)};
  }

  [[nodiscard]] Move best_move(const Edge& edge) const {
    constexpr double slight = 1.3;
    Move best = move_to(edge, position_for(edge, 0.5F));
    if (states_[edge.a].pinned ||
        best.cost * static_cast<float>(edge.faces) <= slight * plain_cost(edge, best.position))
      return best;
    for (const float along : {0.F, 1.F}) {
      const Move other = move_to(edge, position_for(edge, along));
      if (other.cost < best.cost) best = other;
    }
    return best;
  }

  /// To its neighbours from the number `least` on.
  void offer_edges_of(std::uint32_t place, std::uint32_t least) {
    neighbours_.clear();
    for (const std::uint32_t index : states_[place].faces) {
      for (int k = 0; k < 3 && faces_[index].live; ++k) {
        if (const std::uint32_t other = faces_[index].places[k]; other != place && other >= least)
          neighbours_.push_back(other);
      }
    }
    std::ranges::sort(neighbours_);
    neighbours_.erase(std::ranges::unique(neighbours_).begin(), neighbours_.end());
    for (const std::uint32_t other : neighbours_) {
      const Edge edge = edge_of(place, other);
      queue_.push(
          {static_cast<float>(plain_cost(edge, position_for(edge, 0.5F)) / edge.faces), place, other, collapses_});
    }
  }

  void collapse(const Edge& edge, vec3 position) {
    State &kept = states_[edge.a], &gone = states_[edge.b];
    for (const std::uint32_t index : std::exchange(gone.faces, {})) {
      Face& face = faces_[index];
      if (!face.live) continue;
      const int at_a = face.corner_at(edge.a), at_b = face.corner_at(edge.b);
      if (at_a == none) {
        face.places[at_b] = edge.a;
        kept.faces.push_back(index);
        continue;
      }
      remove(face);
      const std::uint32_t one = joined_.leader(face.vertices[at_a]), other = joined_.leader(face.vertices[at_b]);
      if (one != other) field_.join(one, other), joined_.join(other, one);
    }
    ErrorField::Place& place = field_.places[edge.a];
    place = {edge.error, position, place.area + field_.places[edge.b].area, place.shown + field_.places[edge.b].shown};
    const auto gap_to = [&](std::uint32_t vertex) {
      return glm::distance(field_.from_world(soup_.mesh.positions[vertex]), position);
    };
    if (gap_to(gone.model) < gap_to(kept.model)) kept.model = gone.model;
    kept.changed = gone.changed = ++collapses_;
    if (kept.faces.size() <= 2 * crowded) remove_repeats(edge.a);
    std::erase_if(kept.faces, [&](std::uint32_t index) { return !faces_[index].live; });
    offer_edges_of(edge.a, 0);
  }

  /// A thin part flattens into two faces back to back, of which a double-sided material needs one.
  void remove_repeats(std::uint32_t place) {
    const std::vector<std::uint32_t>& around = states_[place].faces;
    const auto far_edge = [&](const Face& face) {
      const int corner = face.corner_at(place);
      return glm::uvec2(face.places[(corner + 1) % 3], face.places[(corner + 2) % 3]);
    };
    for (std::size_t i = 0; i < around.size(); ++i) {
      const Face& face = faces_[around[i]];
      const glm::uvec2 far = far_edge(face);
      for (std::size_t j = i + 1; j < around.size() && face.live; ++j) {
        Face& other = faces_[around[j]];
        if (other.live && far_edge(other) == glm::uvec2(far.y, far.x) && soup_.is_double_sided(face.vertices.x))
          remove(other);
      }
    }
  }

  void remove(Face& face) {
    face.live = false;
    --live_;
  }

  const Soup& soup_;
  ErrorField field_;
  DisjointSets joined_;  // Of vertices.
  std::vector<State> states_;
  std::vector<Face> faces_;
  std::priority_queue<Offer> queue_;
  std::vector<std::uint32_t> neighbours_;
  vec3 lowest_, highest_;
  std::size_t live_ = 0;
  std::uint32_t collapses_ = 0;
};

}  // namespace

SoupMesh collapse_by_attention(const Soup& soup, std::size_t triangles, const Host& host) {
  EdgeCollapser collapser(soup, triangles);
  collapser.run(triangles, host);
  return collapser.result();
}

}  // namespace gg::fit
