#include <algorithm>
#include <map>
#include <numeric>

#include "greengames/model/hierarchy.hpp"
#include "greengames/retarget/internal/steps.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::retarget {
namespace {

std::string whole_name(std::string_view name) { return std::string(name); }
std::string without_namespace(std::string_view name) { return std::string(name.substr(name.find_last_of(":|") + 1)); }

/// Joints first and meshes last, because a bone and a mesh often share a name.
std::vector<int> bones_first(const Model& model) {
  const std::vector<bool> joints = joint_nodes(model);
  std::vector<int> order(model.nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int node) {
    return model.nodes[node].mesh != none ? 2 : joints[node] ? 0 : 1;
  });
  return order;
}

}  // namespace

std::string bone_key(std::string_view name) {
  std::string key = fold_case(without_namespace(name));
  // Tools that allow no colon in a name leave Mixamo's namespace, which may be numbered, glued to it.
  if (constexpr std::string_view mixamo = "mixamorig"; key.starts_with(mixamo)) {
    key.erase(0, key.find_first_not_of("0123456789", mixamo.size()));
  }
  std::erase_if(key, [](char c) { return std::string_view(" _-.").contains(c); });
  return key;
}

int find_bone(const Model& model, std::string_view name) {
  const std::vector<int> nodes = bones_first(model);
  for (const auto key_of : {whole_name, without_namespace, bone_key}) {
    const std::string key = key_of(name);
    const auto found = std::ranges::find(nodes, key, [&](int node) { return key_of(model.nodes[node].name); });
    if (!key.empty() && found != nodes.end()) return *found;
  }
  return none;
}

void force_pairs(std::vector<int>& matches, std::span<const NodePair> given) {
  for (const auto& [node, counterpart] : given) {
    std::ranges::replace(matches, counterpart, none);
    matches[node] = counterpart;
  }
}

std::vector<int> match_by_name(const Model& model, const Model& source) {
  const std::vector<int> wanted = bones_first(model), offered = bones_first(source);
  std::vector<int> matches(model.nodes.size(), none);
  std::vector<bool> taken(source.nodes.size());
  // Meshes wait until the bones have had every chance.
  for (const bool meshes : {false, true}) {
    for (const auto key_of : {whole_name, without_namespace, bone_key}) {
      std::multimap<std::string, int> free;
      for (const int node : offered) {
        if (!taken[node] && (meshes || source.nodes[node].mesh == none))
          free.emplace(key_of(source.nodes[node].name), node);
      }
      free.erase("");
      for (const int node : wanted) {
        if (matches[node] != none || (!meshes && model.nodes[node].mesh != none)) continue;
        const auto [first, last] = free.equal_range(key_of(model.nodes[node].name));
        if (first == last) continue;
        matches[node] = first->second;
        taken[first->second] = true;
        free.erase(first);
      }
    }
  }
  return matches;
}

}  // namespace gg::retarget
