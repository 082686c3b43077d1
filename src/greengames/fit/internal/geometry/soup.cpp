// Each primitive is posed at rest and appended to one mesh. Its normals, UVs, colours, weights and morphs become
// columns of attributes, which the simplifier counts as error. Vertices at one position are linked in a ring, and those
// joined by triangles or by an equal UV form a chart.
//
// On the way back, a vertex that moved is taken into its primitive's own space again. A triangle may by then have
// corners in several charts. It goes to the chart of most of them, and each other corner is replaced by a vertex of
// that chart from its ring, or by a copy that borrows a UV there.

#include "greengames/fit/internal/geometry/soup.hpp"

#include <glm/matrix.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

/// Further sets stay as they are where a vertex moves.
constexpr std::size_t most_solved_uv_sets = 4;

/// An arbitrary point for each joint. A vertex's blend of them changes wherever its weights do.
vec3 signature_of(int joint) {
  return glm::fract(static_cast<float>(joint + 1) * vec3(0.8191725F, 0.6710436F, 0.5497005F));
}

/// Two sums of all that the morph targets add to a vertex, with arbitrary signs. Where the surface bends under some
/// target, at least one of them is all but sure to bend too.
std::array<vec3, 2> morph_signature(const Primitive& primitive, std::size_t v) {
  std::array<vec3, 2> sums{vec3(0), vec3(0)};
  for (std::size_t i = 0; i < primitive.morphs.size(); ++i) {
    if (primitive.morphs[i].positions.empty()) continue;
    const vec3 coins = signature_of(static_cast<int>(i));
    for (int k = 0; k < 2; ++k) sums[k] += primitive.morphs[i].positions[v] * (coins[k] < 0.5F ? 1.F : -1.F);
  }
  return sums;
}

}  // namespace

Soup::Soup(Model& model) : model_(model), world_(fullest_pose(model)) {
  for (const Skin& skin : model.skins) palettes_.push_back(palette_of(skin, world_));
  const std::vector<int> groups = motion_groups(model);
  std::vector<int> users = count_users(model);
  const float nudge = groups.empty() || std::ranges::max(groups) == 0 ? 0 : 1e-6F * rest_box(model).diagonal();
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    const int drawn = model.nodes[node].mesh;
    if (drawn == none || --users[drawn] > 0) continue;
    for (Primitive& primitive : model.meshes[drawn].primitives) {
      const auto first = static_cast<std::uint32_t>(mesh.positions.size());
      // Parts that touch at rest but move apart must not be taken for one surface.
      const vec3 offset = nudge * vec3(groups[node] % 8, groups[node] / 8 % 8, groups[node] / 64 % 8);
      parts_.push_back({&primitive, node, first, offset});
      for (const vec3 position : posed_positions(model, node, primitive, world_))
        mesh.positions.push_back(position + offset);
      for (const std::uint32_t index : primitive.indices) mesh.indices.push_back(first + index);
    }
  }
  for (const vec3 position : mesh.positions) box.add(position);
  gather_attributes();
  find_charts();
  find_extremes();
}

void Soup::find_extremes() {
  const std::vector<mat4> rest = spread_poses({.nodes = model_.nodes}, 0).front();
  std::vector<vec3> resting;
  for (const Part& part : parts_) {
    if (rest != world_) resting.append_range(posed_positions(model_, part.node, *part.primitive, rest));
  }
  const std::vector<vec3>& positions = resting.empty() ? mesh.positions : resting;
  for (int axis = 0; axis < 3 && !positions.empty(); ++axis) {
    const auto [lowest, highest] =
        std::ranges::minmax_element(positions, {}, [&](vec3 position) { return position[axis]; });
    for (const auto extreme : {lowest, highest}) extremes.push_back(extreme - positions.begin());
  }
}

void Soup::take_marks() {
  for (const Part& part : parts_) {
    for (const vec4 mark : marks_of(*part.primitive)) attention.push_back(to_attention(mark));
  }
  const std::size_t count = mesh.positions.size(), motion = (columns.size() - joint_column_) * sizeof(float);
  std::vector<meshopt_Stream> streams{{mesh.positions.data(), sizeof(vec3), sizeof(vec3)}};
  if (motion > 0) streams.push_back({&mesh.attributes[joint_column_], motion, columns.size() * sizeof(float)});
  for (vec3& position : mesh.positions) position += 0.F;  // Which turns -0 into 0.
  places.resize(count);
  std::vector<std::uint32_t> firsts(
      meshopt_generateVertexRemapMulti(places.data(), nullptr, count, count, streams.data(), streams.size()));
  for (std::size_t vertex = count; vertex-- > 0;) firsts[places[vertex]] = vertex;
  for (std::uint32_t& place : places) place = firsts[place];
}

float Soup::contrast(std::uint32_t vertex, std::uint32_t other) const {
  if (vertex == other) return 0;
  if (part_of(vertex).primitive->material != part_of(other).primitive->material) return 1;
  float sum = 0;
  for (std::size_t column = 0; column < joint_column_; ++column) {
    const float change =
        mesh.attributes[vertex * columns.size() + column] - mesh.attributes[other * columns.size() + column];
    sum += change * change *
           (columns[column] == Column::normal  ? 0.1F
            : columns[column] == Column::color ? 10.F
                                               : 1e4F);
  }
  return sum < 1 ? sum : 1;
}

bool Soup::is_double_sided(std::uint32_t vertex) const {
  const int material = part_of(vertex).primitive->material;
  return material != none && model_.materials[material].double_sided;
}

void Soup::gather_attributes() {
  const auto column_for = [&](auto member, std::size_t width, Column kind) {
    const std::size_t first = columns.size();
    if (std::ranges::any_of(parts_, [&](const Part& part) { return !(part.primitive->*member).empty(); }))
      columns.insert(columns.end(), width, kind);
    return first;
  };
  normal_column_ = column_for(&Primitive::normals, 3, Column::normal);
  uv_column_ = columns.size();
  for (const Part& part : parts_) {
    while (columns.size() < uv_column_ + 2 * std::min(part.primitive->uvs.size(), most_solved_uv_sets))
      columns.append_range(std::array{Column::u, Column::v});
  }
  color_column_ = column_for(&Primitive::colors, 4, Column::color);
  joint_column_ = column_for(&Primitive::weights, 3, Column::joint);
  morph_column_ = column_for(&Primitive::morphs, 6, Column::morph);
  mesh.attributes.resize(mesh.positions.size() * columns.size());

  for (Part& part : parts_) {
    const Primitive& primitive = *part.primitive;
    // A texture that repeats many times is no more sensitive to sliding than one that spans the model once.
    Box uv_box;
    for (std::size_t v = 0; !primitive.uvs.empty() && v < primitive.positions.size(); ++v)
      uv_box.add(vec3(primitive.uvs[0][v], 0));
    part.uv_scale = 1 / std::max({1.F, uv_box.size().x, uv_box.size().y});
    const int skin = model_.nodes[part.node].skin;
    const float morph_scale =
        stretch_of(skin == none ? world_[part.node] : palettes_[skin].front()) / std::max(box.diagonal(), 1e-20F);
    for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
      const auto put = [&](std::size_t column, auto value) {
        std::memcpy(&mesh.attributes[(part.first_vertex + v) * columns.size() + column], &value, sizeof value);
      };
      if (!primitive.normals.empty()) put(normal_column_, primitive.normals[v]);
      for (std::size_t set = 0; set < std::min(primitive.uvs.size(), most_solved_uv_sets); ++set)
        put(uv_column_ + 2 * set, primitive.uvs[set][v] * part.uv_scale);
      if (!primitive.colors.empty()) put(color_column_, glm::sqrt(primitive.colors[v]));
      if (!primitive.morphs.empty()) {
        const auto [first, second] = morph_signature(primitive, v);
        put(morph_column_, std::array{first * morph_scale, second * morph_scale});
      }
      if (primitive.weights.empty()) continue;
      const std::vector<int>& nodes = model_.skins[skin].joints;
      vec3 blend(0);
      for (int k = 0; k < 4; ++k) blend += primitive.weights[v][k] * signature_of(nodes[primitive.joints[v][k]]);
      put(joint_column_, blend);
    }
  }
}

void Soup::find_charts() {
  next_at_position_ = first_at_position(mesh.positions);
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::uint32_t first = next_at_position_[vertex];
    if (first != vertex) next_at_position_[vertex] = std::exchange(next_at_position_[first], vertex);
  }

  DisjointSets charts(mesh.positions.size());
  for (const Part& part : parts_) {
    const Primitive& primitive = *part.primitive;
    const std::uint32_t first = part.first_vertex;
    const auto count = static_cast<std::uint32_t>(primitive.positions.size());
    if (primitive.uvs.empty()) {
      for (std::uint32_t v = 0; v < count; ++v) charts.join(first + v, first);
      continue;
    }
    std::vector<std::uint32_t> same(count);
    const std::array streams{meshopt_Stream{&mesh.positions[first], sizeof(vec3), sizeof(vec3)},
                             meshopt_Stream{primitive.uvs[0].data(), sizeof(vec2), sizeof(vec2)}};
    std::vector<std::uint32_t> seen(
        meshopt_generateVertexRemapMulti(same.data(), nullptr, count, count, streams.data(), streams.size()));
    for (std::uint32_t v = 0; v < count; ++v) seen[same[v]] = first + v;
    for (std::uint32_t v = 0; v < count; ++v) charts.join(first + v, seen[same[v]]);
    for (std::size_t i = 0; i < primitive.indices.size(); ++i)
      charts.join(first + primitive.indices[i], first + primitive.indices[i / 3 * 3]);
  }
  charts_.resize(mesh.positions.size());
  for (std::uint32_t vertex = 0; vertex < charts_.size(); ++vertex) charts_[vertex] = charts.leader(vertex);
}

const Soup::Part& Soup::part_of(std::uint32_t vertex) const {
  return std::ranges::upper_bound(parts_, vertex, {}, &Part::first_vertex)[-1];
}

std::vector<std::uint8_t> Soup::locks(bool protect_uv_seams) const {
  std::vector<std::uint8_t> flags(mesh.positions.size());
  const auto flag_position = [&](std::uint32_t vertex, std::uint8_t flag) {
    for (; (flags[vertex] & flag) == 0; vertex = next_at_position_[vertex]) flags[vertex] |= flag;
  };
  for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::uint32_t other = next_at_position_[vertex];
    if (other == vertex) continue;
    const Part& part = part_of(vertex);
    const auto differs = [&](const std::vector<vec2>& uvs) {
      return uvs[vertex - part.first_vertex] != uvs[other - part.first_vertex];
    };
    const auto parts_from = [&](const Morph& morph) {  // As closed lips do.
      return !morph.positions.empty() &&
             morph.positions[vertex - part.first_vertex] != morph.positions[other - part.first_vertex];
    };
    if (&part != &part_of(other) || std::ranges::any_of(part.primitive->morphs, parts_from) ||
        (protect_uv_seams && std::ranges::any_of(part.primitive->uvs, differs))) {
      flag_position(vertex, meshopt_SimplifyVertex_Protect);
    }
  }
  for (const std::uint32_t extreme : extremes) flag_position(extreme, meshopt_SimplifyVertex_Lock);
  return flags;
}

std::uint32_t Soup::local_vertex(std::uint32_t vertex, std::uint32_t chart_vertex) const {
  constexpr int most_tried = 64;
  const Part& part = part_of(chart_vertex);
  std::uint32_t other = vertex;
  for (int tried = 0; tried < most_tried; ++tried, other = next_at_position_[other]) {
    if (charts_[other] == charts_[chart_vertex]) return other - part.first_vertex;
  }
  // Another primitive's vertex may be in another space, so the triangle shrinks to nothing instead.
  if (&part_of(vertex) != &part) return chart_vertex - part.first_vertex;
  Primitive& primitive = *part.primitive;
  for_each_attribute(primitive, [&](auto& values) { values.push_back(values[vertex - part.first_vertex]); });
  for (std::vector<vec2>& uvs : primitive.uvs) uvs.back() = uvs[chart_vertex - part.first_vertex];
  return static_cast<std::uint32_t>(primitive.positions.size()) - 1;
}

void Soup::take_motion(std::uint32_t vertex, std::uint32_t model) const {
  const Part &part = part_of(vertex), &lender = part_of(model);
  Primitive& primitive = *part.primitive;
  const Primitive& from = *lender.primitive;
  const std::size_t v = vertex - part.first_vertex, m = model - lender.first_vertex;
  if (const int skin = model_.nodes[part.node].skin; skin != none && skin == model_.nodes[lender.node].skin) {
    primitive.joints[v] = from.joints[m];
    primitive.weights[v] = from.weights[m];
    for (auto&& [own, lent] : std::views::zip(primitive.further_influences, from.further_influences))
      own.joints[v] = lent.joints[m], own.weights[v] = lent.weights[m];
  }
  if (part.node != lender.node) return;
  for (auto&& [own, lent] : std::views::zip(primitive.morphs, from.morphs)) {
    if (!own.positions.empty()) own.positions[v] = lent.positions.empty() ? vec3(0) : lent.positions[m];
  }
}

void Soup::store_vertex(std::uint32_t vertex, const SoupMesh& result) const {
  const vec3 target = glm::clamp(result.positions[vertex], box.min, box.max), shift = target - mesh.positions[vertex];
  if (shift == vec3(0) || (result.models.empty() && glm::length(shift) <= 1e-6F * box.diagonal())) return;
  const Part& part = part_of(vertex);
  Primitive& primitive = *part.primitive;
  const std::size_t v = vertex - part.first_vertex;
  const int skin = model_.nodes[part.node].skin;
  // From the target alone, so that the vertices of one place arrive at the very same position.
  const mat4 to_world = skin == none ? world_[part.node] : blended_matrix(primitive, v, palettes_[skin]);
  const vec3 moved = glm::inverse(mat3(to_world)) * (target - part.nudge - vec3(to_world[3]));
  // A flattened node, or numbers large enough to overflow the solver, leave the vertex where it was.
  const auto solved = std::span(result.attributes).subspan(vertex * columns.size(), columns.size());
  if (!std::isfinite(std::accumulate(solved.begin(), solved.end(), glm::length(moved)))) return;
  primitive.positions[v] = moved;

  const ByteView values = bytes_of(solved);
  const auto at = [&](std::size_t column) { return &values[column * sizeof(float)]; };
  if (!primitive.normals.empty())
    primitive.normals[v] = normalize_or(load<vec3>(at(normal_column_)), primitive.normals[v]);
  for (std::size_t set = 0; set < std::min(primitive.uvs.size(), most_solved_uv_sets); ++set)
    primitive.uvs[set][v] = load<vec2>(at(uv_column_ + 2 * set)) / part.uv_scale;
  if (primitive.colors.empty()) return;
  const vec4 root = glm::clamp(load<vec4>(at(color_column_)), 0.F, 1.F);
  primitive.colors[v] = root * root;
}

void Soup::store(const SoupMesh& result) const {
  for (const std::uint32_t vertex : result.indices) {
    if (!result.models.empty()) take_motion(vertex, result.models[vertex]);
  }
  std::vector<bool> stored(mesh.positions.size());
  for (const std::uint32_t vertex : result.indices) {
    for (std::uint32_t at = vertex; !stored[at]; at = next_at_position_[at]) {
      stored[at] = true;
      store_vertex(at, result);
    }
  }
  for (const Part& part : parts_) part.primitive->indices.clear();
  for (std::span triangles(result.indices); !triangles.empty(); triangles = triangles.subspan(3)) {
    const std::uint32_t chart_vertex = triangles[charts_[triangles[1]] == charts_[triangles[2]] ? 1 : 0];
    for (const std::uint32_t vertex : triangles.first(3)) {
      part_of(chart_vertex).primitive->indices.push_back(local_vertex(vertex, chart_vertex));
    }
  }
  for (const Part& part : parts_) drop_unused_vertices(*part.primitive);
}

}  // namespace gg::fit
