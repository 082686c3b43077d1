// A triangle is drawn with one skin, which must hold every joint of its three corners. So each triangle gives a set of
// joints, and a large skin is split by covering those sets with a few palettes, greedily. Each triangle then goes to
// the first palette that holds its set, and the vertices along the borders are stored once on each side.

#include <algorithm>
#include <span>

#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

using JointSet = std::vector<std::uint16_t>;  // Sorted.

JointSet joints_of(const Primitive& primitive, std::size_t first_corner) {
  JointSet joints;
  for (const std::uint32_t v : std::span(primitive.indices).subspan(first_corner, 3)) {
    for_each_influence(primitive, v, [&](std::uint16_t joint, float) { joints.push_back(joint); });
  }
  std::ranges::sort(joints);
  joints.erase(std::ranges::unique(joints).begin(), joints.end());
  return joints;
}

std::set<JointSet> sets_of_triangles(const Model& model, int skin) {
  std::set<JointSet> sets;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    if (model.nodes[node].skin != skin) return;
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) sets.insert(joints_of(primitive, i));
  });
  return sets;
}

/// Covers the sets with palettes of few enough joints, giving up past `most`. Each palette grows by the set that adds
/// the fewest joints, and so spreads over one region of the body.
std::vector<JointSet> cover(const std::set<JointSet>& sets, std::size_t joint_count, std::size_t most_joints,
                            std::size_t most) {
  std::vector<JointSet> left(sets.begin(), sets.end()), palettes;
  while (!left.empty() && palettes.size() <= most) {
    JointSet& palette = palettes.emplace_back();
    std::vector<bool> inside(joint_count);
    const auto added_by = [&](const JointSet& set) {
      return std::ranges::count_if(set, [&](int joint) { return !inside[joint]; });
    };
    const auto cost_of = [&](const JointSet& set) {
      return std::pair(added_by(set) == std::ssize(set), added_by(set));
    };
    while (!left.empty()) {
      const JointSet& next = *std::ranges::min_element(left, {}, cost_of);
      if (palette.size() + added_by(next) > most_joints) break;
      for (const std::uint16_t joint : next) {
        if (!inside[joint]) palette.push_back(joint);
        inside[joint] = true;
      }
      std::erase_if(left, [&](const JointSet& set) { return added_by(set) == 0; });
    }
    std::ranges::sort(palette);
  }
  return palettes;
}

void split(Model& model, int skin_index, const std::vector<JointSet>& palettes) {
  const Skin whole = model.skins[skin_index];
  const std::vector<Node> nodes = model.nodes;
  const auto palette_for = [&](const JointSet& joints) {
    return &*std::ranges::find_if(palettes,
                                  [&](const JointSet& palette) { return std::ranges::includes(palette, joints); });
  };
  for (const JointSet& palette : palettes) {
    Skin& skin = model.skins.emplace_back();
    std::vector<int> numbers(whole.joints.size());
    for (const std::uint16_t joint : palette) {
      numbers[joint] = static_cast<int>(skin.joints.size());
      skin.joints.push_back(whole.joints[joint]);
      skin.inverse_binds.push_back(whole.inverse_binds[joint]);
    }
    for (int index = 0; index < std::ssize(nodes); ++index) {
      if (nodes[index].skin != skin_index) continue;
      Mesh part = model.meshes[nodes[index].mesh];
      for (Primitive& primitive : part.primitives) {
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
          if (palette_for(joints_of(primitive, i)) == &palette)
            indices.append_range(std::span(primitive.indices).subspan(i, 3));
        }
        primitive.indices = std::move(indices);
        drop_unused_vertices(primitive);
        renumber_joints(primitive, numbers);
      }
      if (std::ranges::all_of(part.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); }))
        continue;
      // The first part stays on the node, and the others go beside it.
      const bool taken = model.nodes[index].skin != skin_index;
      Node& holder = taken ? model.nodes.emplace_back("", nodes[index].parent, nodes[index].local) : model.nodes[index];
      holder.mesh = static_cast<int>(model.meshes.size());
      holder.skin = static_cast<int>(model.skins.size()) - 1;
      model.meshes.push_back(std::move(part));
    }
  }
}

}  // namespace

bool split_skins(Model& model, std::size_t most_joints, std::size_t most_skins) {
  std::vector<std::vector<JointSet>> plans(model.skins.size());
  std::size_t skins = plans.size();
  for (int index = 0; index < std::ssize(plans) && skins <= most_skins; ++index) {
    const std::size_t joints = model.skins[index].joints.size();
    if (joints <= most_joints) continue;
    const std::set<JointSet> sets = sets_of_triangles(model, index);
    if (std::ranges::any_of(sets, [&](const JointSet& set) { return set.size() > most_joints; })) return false;
    plans[index] = cover(sets, joints, most_joints, most_skins);
    skins += plans[index].size() - 1;
  }
  if (skins > most_skins) return false;
  for (int index = 0; index < std::ssize(plans); ++index) {
    if (!plans[index].empty()) split(model, index, plans[index]);
  }
  drop_unused(model);
  return true;
}

}  // namespace gg::fit
