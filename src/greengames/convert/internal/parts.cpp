#include <fmt/format.h>

#include <set>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::convert {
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
void remove_nodes(Model& model, const std::vector<bool>& marked) {
  std::vector<bool> stays = joint_nodes(model);
  for (std::size_t node = 0; node < stays.size(); ++node) stays[node] = stays[node] || !marked[node];
  stays = Tree(model.nodes).with_ancestors(std::move(stays));
  std::vector<int> kept;
  for (int node = 0; node < std::ssize(stays); ++node) {
    if (stays[node]) kept.push_back(node);
  }
  select_nodes(model, kept);
}

}  // namespace

void refuse_unknown_name(Code code, std::string_view what, const std::string& name, std::vector<std::string> known,
                         const std::string& file) {
  std::set<std::string> seen{""};
  std::erase_if(known, [&](const std::string& other) { return !seen.insert(other).second; });
  throw Refusal(code, {file}, fmt::format("no {} is called \"{}\"", what, name),
                suggestion(name, known, known.empty() ? "it has none with a name" : "it has " + listed(known, 100)));
}

LeftOutParts remove_parts(Model& model, std::span<const std::string> names, const std::string& file) {
  std::vector<bool> removed(model.nodes.size());
  for (const std::string& name : names) {
    const std::vector<int> found = nodes_called(model, name, true);
    if (found.empty()) refuse_unknown_name(Code::no_such_part, "part", name, node_names(model, true), file);
    std::vector<bool> below(model.nodes.size());
    for (const int node : found) below[node] = true;
    below = Tree(model.nodes).with_descendants(std::move(below));
    bool draws = false;
    for (std::size_t node = 0; node < below.size(); ++node) {
      if (!below[node]) continue;
      removed[node] = true;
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
    throw Refusal(Code::nothing_to_draw, {file}, "without those parts there is nothing to draw", "leave out fewer",
                  {Remedy::remove_parts});
  return {{names.begin(), names.end()}, before - after};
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

}  // namespace gg::convert
