#include <fmt/format.h>

#include <algorithm>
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
#include "greengames/text/words.hpp"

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
  if (name.find_first_of("*?") != std::string::npos) {
    collect([&](const Node& node) { return !node.name.empty() && fits_pattern(node.name, name); });
  }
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

/// Takes the meshes, cameras and lights off the marked nodes. Returns how many triangles that was.
std::size_t empty_nodes(Model& model, const std::vector<bool>& marked) {
  const std::size_t before = count_triangles(model);
  for (std::size_t node = 0; node < marked.size(); ++node) {
    if (marked[node]) model.nodes[node].mesh = model.nodes[node].camera = model.nodes[node].light = none;
  }
  drop_unused(model);
  return before - count_triangles(model);
}

bool shows_something(const Node& node) { return node.mesh != none || node.camera != none || node.light != none; }

/// By node, whether it is one of the named parts or lies below one.
std::vector<bool> find_parts(const Model& model, std::span<const std::string> names, const char* purpose,
                             const std::string& file) {
  const Tree tree(model.nodes);
  std::vector<bool> named(model.nodes.size()), shows(model.nodes.size());
  std::ranges::transform(model.nodes, shows.begin(), shows_something);
  shows = tree.with_ancestors(std::move(shows));
  for (const std::string& name : names) {
    const std::vector<int> found = nodes_called(model, name, true);
    if (found.empty()) refuse_unknown_name(Code::no_such_part, "part", name, node_names(model, true), file);
    if (std::ranges::none_of(found, [&](int node) { return shows[node]; })) {
      throw Refusal(Code::no_such_part, {file}, fmt::format("\"{}\" has no mesh of its own to {}", name, purpose),
                    "name one of " + listed(node_names(model, true), 100));
    }
    for (const int node : found) named[node] = true;
  }
  return tree.with_descendants(std::move(named));
}

std::vector<bool> find_named(const Model& model, std::span<const std::string> names) {
  std::vector<bool> named(model.nodes.size());
  for (const std::string& name : names) {
    for (const int node : nodes_called(model, name, true)) named[node] = true;
  }
  return named;
}

}  // namespace

void refuse_unknown_name(Code code, std::string_view what, const std::string& name, std::vector<std::string> known,
                         const std::string& file) {
  std::set<std::string> seen{""};
  std::erase_if(known, [&](const std::string& other) { return !seen.insert(other).second; });
  throw Refusal(code, {file},
                fmt::format("no {} {} \"{}\"", what,
                            name.find_first_of("*?") == std::string::npos ? "is called" : "matches", printable(name)),
                suggestion(name, known, known.empty() ? "it has none with a name" : "it has " + listed(known, 100)));
}

LeftOutParts remove_parts(Model& model, std::span<const std::string> names, const std::string& file) {
  const std::vector<bool> removed = find_parts(model, names, "leave out", file);
  const bool had_meshes = !model.meshes.empty();
  const std::size_t triangles = empty_nodes(model, removed);
  remove_nodes(model, removed);
  if (had_meshes && model.meshes.empty()) {
    throw Refusal(Code::nothing_to_draw, {file}, "without those parts there is nothing to draw", "leave out fewer",
                  {Remedy::remove_parts});
  }
  return {{names.begin(), names.end()}, triangles};
}

KeptOnly keep_only_parts(Model& model, std::span<const std::string> names, std::span<const std::string> keep,
                         const std::string& file) {
  std::vector<bool> others = find_parts(model, names, "keep", file), showed(others.size());
  others.flip();
  std::ranges::transform(model.nodes, showed.begin(), shows_something);
  const std::size_t triangles = empty_nodes(model, others);
  const std::vector<bool> on_bones = Tree(model.nodes).with_descendants(joint_nodes(model)),
                          kept = find_named(model, keep);
  for (std::size_t node = 0; node < others.size(); ++node) {
    if (kept[node] || (on_bones[node] && !showed[node])) others[node] = false;
  }
  remove_nodes(model, others);
  return {{names.begin(), names.end()}, triangles};
}

LeftOutHelpers remove_helper_meshes(Model& model, std::span<const std::string> wanted,
                                    std::vector<std::vector<vec3>>& collision) {
  if (model.nodes.size() < 2) return {};
  const std::vector<bool> helpers = find_helper_meshes(model, find_named(model, wanted));
  LeftOutHelpers step{};
  for (std::size_t index = 0; index < helpers.size(); ++index) {
    const Node& node = model.nodes[index];
    if (helpers[index]) step.names.push_back(node.name.empty() ? model.meshes[node.mesh].name : node.name);
  }
  if (step.names.empty()) return step;
  collision = collision_meshes_of(model, helpers);
  step.triangles = empty_nodes(model, helpers);
  remove_nodes(model, helpers);
  return step;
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
