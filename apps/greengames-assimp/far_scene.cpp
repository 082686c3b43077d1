// Assimp rounds every number to a float, which in map coordinates is half a metre. So a text file is read a second
// time, with each large number replaced by its remainder after a small power of two. The first reading tells how many
// times that power was taken out, and the second has the digits that the first lost. This holds for whatever Assimp
// only copies or negates: positions, and the translations of nodes.
//
// Then each node whose origin is far from the model gets the model's centre as its origin instead, and its vertices and
// children move the other way, so that no large number is left.

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "convert.hpp"
#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/far_origin.hpp"
#include "greengames/text/numbers.hpp"

namespace gg::assimp {
namespace {

using glm::dmat4;
using glm::dvec3;

struct FarNode {
  aiNode* source;
  int parent;
  dmat4 local;
};

/// Parents first.
std::vector<FarNode> list_nodes(const aiScene& scene) {
  std::vector<FarNode> nodes{{scene.mRootNode, none, to_mat(scene.mRootNode->mTransformation)}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (aiNode* child : std::span(nodes[i].source->mChildren, nodes[i].source->mNumChildren))
      nodes.push_back({child, static_cast<int>(i), to_mat(child->mTransformation)});
  }
  return nodes;
}

std::vector<dmat4> world_matrices(std::span<const FarNode> nodes) {
  std::vector<dmat4> world;
  world.reserve(nodes.size());
  for (const FarNode& node : nodes) world.push_back(node.parent == none ? node.local : world[node.parent] * node.local);
  return world;
}

std::span<const unsigned> meshes_of(const FarNode& node) { return {node.source->mMeshes, node.source->mNumMeshes}; }

/// `point_at(mesh, vertex)` gives a position.
dvec3 offset_of(const aiScene& scene, std::span<const FarNode> nodes, const auto& point_at) {
  const std::vector<dmat4> world = world_matrices(nodes);
  FarOrigin origin;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const unsigned mesh : meshes_of(nodes[i])) {
      for (unsigned v = 0; v < scene.mMeshes[mesh]->mNumVertices; ++v)
        origin.add(dvec3(world[i] * glm::dvec4(point_at(mesh, v), 1)));
    }
  }
  return origin.offset();
}

/// Angles, counts and indices stay: the first are small, and the others whole.
std::string with_remainders(std::string_view text, double divisor) {
  constexpr double least_replaced = 512, least_replaced_whole = 1 << 24;
  constexpr std::string_view separators = " \t\r\n,;<>";
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word = text.substr(at, std::max<std::size_t>(text.substr(at).find_first_of(separators), 1));
    at += word.size();
    double value = 0;
    const bool is_number = read_real(word.data() + (word[0] == '+' ? 1 : 0), word.data() + word.size(), value).ptr ==
                           word.data() + word.size();
    const double least = word.find_first_of(".eE") == std::string_view::npos ? least_replaced_whole : least_replaced;
    if (!is_number || !std::isfinite(value) || std::abs(value) < least) {
      result += word;
      continue;
    }
    std::array<char, 64> digits{};
    result.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), std::fmod(value, divisor),
                                               std::chars_format::fixed, 9)
                                     .ptr);
  }
  return result;
}

/// Gives `nodes` and `points`, which hold Assimp's floats, the digits that the text has beyond those.
void recover_digits(std::string_view text, const ReadAgain& read_again, std::vector<FarNode>& nodes,
                    std::vector<std::vector<dvec3>>& points) {
  double largest = 1;
  for (const FarNode& node : nodes) largest = std::max(largest, glm::length(node.local[3]));
  for (const std::vector<dvec3>& of_mesh : points) {
    for (const dvec3& point : of_mesh) largest = std::max(largest, glm::length(point));
  }
  const double divisor = std::ldexp(1.0, std::min(std::ilogb(largest), 60) - 16);  // 128 of a float's steps.
  const aiScene* again = read_again(with_remainders(text, divisor));
  if (again == nullptr || again->mRootNode == nullptr || again->mNumMeshes != points.size()) return;
  const auto exact = [&](dvec3 coarse, dvec3 remainder) {
    const dvec3 whole = remainder + glm::round((coarse - remainder) / divisor) * divisor;
    return glm::distance(whole, coarse) < divisor / 16 ? whole : coarse;
  };
  const std::vector<FarNode> others = list_nodes(*again);
  for (std::size_t i = 0; i < nodes.size() && others.size() == nodes.size(); ++i)
    nodes[i].local[3] = {exact(nodes[i].local[3], others[i].local[3]), 1};
  for (std::size_t mesh = 0; mesh < points.size(); ++mesh) {
    const aiMesh& other = *again->mMeshes[mesh];
    for (std::size_t v = 0; v < other.mNumVertices && other.mNumVertices == points[mesh].size(); ++v)
      points[mesh][v] = exact(points[mesh][v], to_vec(other.mVertices[v]));
  }
}

/// Each node's new origin, in its own space. Nodes that share a mesh must share that too.
std::vector<dvec3> find_pivots(const aiScene& scene, std::span<const FarNode> nodes, dvec3 offset) {
  DisjointSets together(scene.mNumMeshes);
  for (const FarNode& node : nodes) {
    for (const unsigned mesh : meshes_of(node)) together.join(mesh, meshes_of(node).front());
  }
  const std::vector<dmat4> world = world_matrices(nodes);
  std::map<std::uint32_t, dvec3> by_meshes;
  std::vector<dvec3> pivots(nodes.size(), dvec3(0));
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const bool holds_more = !meshes_of(nodes[i]).empty() || nodes[i].source->mNumChildren > 0;
    if (holds_more && glm::distance(dvec3(world[i][3]), offset) > glm::length(offset) / 8 &&
        glm::determinant(world[i]) != 0)
      pivots[i] = glm::inverse(world[i]) * glm::dvec4(offset, 1);
    if (!meshes_of(nodes[i]).empty())
      pivots[i] = by_meshes.try_emplace(together.leader(meshes_of(nodes[i]).front()), pivots[i]).first->second;
  }
  return pivots;
}

bool is_text(const Conversion& conversion) {
  const std::string_view text = conversion.text;
  if (conversion.extension == ".x") return text.substr(0, 16).contains("txt");
  return conversion.extension == ".dae" || (conversion.extension == ".stl" && text.contains("endfacet"));
}

}  // namespace

void centre_far_scene(const aiScene& scene, Conversion& conversion, const ReadAgain& read_again) {
  const std::span meshes(scene.mMeshes, scene.mNumMeshes);
  if (scene.HasAnimations() || std::ranges::any_of(meshes, &aiMesh::HasBones)) return;
  std::vector<FarNode> nodes = list_nodes(scene);
  const auto coarse_at = [&](unsigned mesh, unsigned v) { return dvec3(to_vec(meshes[mesh]->mVertices[v])); };
  if (offset_of(scene, nodes, coarse_at) == dvec3(0)) return;

  std::vector<std::vector<dvec3>> points(meshes.size());
  for (unsigned mesh = 0; mesh < meshes.size(); ++mesh) {
    for (unsigned v = 0; v < meshes[mesh]->mNumVertices; ++v) points[mesh].push_back(coarse_at(mesh, v));
  }
  if (is_text(conversion)) recover_digits(conversion.text, read_again, nodes, points);
  if (conversion.extension == ".ply" && points.size() == 1) {
    std::vector<dvec3> exact = read_ply_triples(conversion.text, {"x", "y", "z"});
    if (exact.size() == points[0].size()) points[0] = std::move(exact);
  }
  const dvec3 offset = offset_of(scene, nodes, [&](unsigned mesh, unsigned v) { return points[mesh][v]; });
  if (offset == dvec3(0)) return;

  const std::vector<dvec3> pivots = find_pivots(scene, nodes, offset);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const FarNode& node = nodes[i];
    const vec3 moved =
        dvec3(node.local * glm::dvec4(pivots[i], 1)) - (node.parent == none ? offset : pivots[node.parent]);
    for (unsigned axis = 0; axis < 3; ++axis) node.source->mTransformation[axis][3] = moved[static_cast<int>(axis)];
    for (const unsigned mesh : meshes_of(node)) {
      std::ranges::transform(std::exchange(points[mesh], {}), meshes[mesh]->mVertices, [&](dvec3 point) {
        const vec3 near = point - pivots[i];
        return aiVector3D(near.x, near.y, near.z);
      });
    }
  }
  conversion.model.removed_offset = offset;
}

}  // namespace gg::assimp
