#include "greengames/import/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

std::vector<int> nodes_called(const Model& model, const std::string& name, bool or_mesh) {
  std::vector<int> found;
  const auto collect = [&](const auto& matches) {
    if (!found.empty()) return;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      if (matches(model.nodes[node])) found.push_back(node);
    }
  };
  const std::string folded = fold_case(name);
  collect([&](const Node& node) { return node.name == name; });
  collect([&](const Node& node) { return fold_case(node.name) == folded; });
  collect([&](const Node& node) {
    return or_mesh && node.mesh != none && fold_case(model.meshes[node.mesh].name) == folded;
  });
  return found;
}

std::vector<std::string> node_names(const Model& model, bool only_drawn) {
  std::vector<std::string> names;
  for (const Node& node : model.nodes) {
    if (!only_drawn || node.mesh != none) names.push_back(node.name);
  }
  return names;
}

/// Removes the marked nodes, but for joints and the nodes above whatever stays.
void remove_nodes(Model& model, std::vector<bool> marked) {
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) marked[joint] = false;
  }
  std::vector<int> kept;
  for (int node = static_cast<int>(model.nodes.size()) - 1; node >= 0; --node) {
    if (marked[node]) continue;
    kept.push_back(node);
    if (model.nodes[node].parent != none) marked[model.nodes[node].parent] = false;
  }
  std::ranges::reverse(kept);
  select_nodes(model, kept);
}

}  // namespace

void refuse_unknown_name(Code code, std::string_view what, const std::string& name, std::vector<std::string> known,
                         const std::string& file) {
  std::set<std::string> seen{""};
  std::erase_if(known, [&](const std::string& other) { return !seen.insert(other).second; });
  const std::string nearest = closest_name(name, known);
  const std::string choice = known.empty() ? "it has none with a name" : "it has " + listed(known, 100);
  throw Refusal(code, {file}, fmt::format("no {} is called \"{}\"", what, name),
                nearest.empty() ? choice : fmt::format("did you mean \"{}\"?", nearest));
}

std::string remove_parts(Model& model, std::span<const std::string> names, const std::string& file) {
  if (names.empty()) return {};
  std::vector<bool> removed(model.nodes.size());
  for (const std::string& name : names) {
    const std::vector<int> found = nodes_called(model, name, true);
    if (found.empty()) refuse_unknown_name(Code::no_such_part, "part", name, node_names(model, true), file);
    std::vector<bool> below(model.nodes.size());
    for (const int node : found) below[node] = true;
    bool draws = false;
    for (std::size_t node = 0; node < below.size(); ++node) {
      const int parent = model.nodes[node].parent;
      if (!below[node] && (parent == none || !below[parent])) continue;
      below[node] = removed[node] = true;
      draws |= model.nodes[node].mesh != none;
    }
    if (!draws) {
      throw Refusal(Code::no_such_part, {file}, fmt::format("\"{}\" has no mesh of its own to leave out", name),
                    "name one of " + listed(node_names(model, true), 100));
    }
  }
  const std::size_t before = count_triangles(model);
  for (std::size_t node = 0; node < removed.size(); ++node) {
    if (removed[node]) model.nodes[node].mesh = none;
  }
  drop_unused(model);
  remove_nodes(model, removed);
  const std::size_t after = count_triangles(model);
  if (after == 0)
    throw Refusal(Code::nothing_to_draw, {file}, "--quitar leaves nothing to draw", "leave out fewer parts");
  return fmt::format("left out {} ({})", listed(names), counted(before - after, "triangle"));
}

std::vector<std::string> find_nodes_to_keep(const Model& model, std::span<const std::string> names,
                                            const std::string& file) {
  std::vector<std::string> spelt;
  for (const std::string& name : names) {
    const std::vector<int> found = nodes_called(model, name, false);
    if (found.empty()) refuse_unknown_name(Code::no_such_part, "node", name, node_names(model, false), file);
    for (const int node : found) spelt.push_back(model.nodes[node].name);
  }
  return spelt;
}

}  // namespace gg::import
