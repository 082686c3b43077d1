#include "greengames/anim/crowd.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "greengames/anim/kernels/kernels.hpp"
#include "greengames/core/parallel.hpp"

namespace gg::anim {
namespace {

/// Threads take about this many matrices at a time.
constexpr std::size_t matrices_per_share = 2048;
/// Waking a thread costs about as much as this many shares.
constexpr std::size_t shares_per_thread = 4;

/// The joints and their ancestors, parents first.
std::vector<CrowdStep> plan_steps(const Rig& rig, const Binding& binding) {
  const int count = static_cast<int>(rig.size());
  std::vector<int> joint_of(count, none), depth(count), order;
  for (int joint = 0; joint < std::ssize(binding); ++joint) joint_of[binding.nodes()[joint]] = joint;
  std::vector<bool> needed(count);
  for (int node = count - 1; node >= 0; --node) {
    if (joint_of[node] != none) needed[node] = true;
    if (needed[node] && rig.parent(node) != none) needed[rig.parent(node)] = true;
  }
  for (int node = 0; node < count; ++node) {
    if (rig.parent(node) != none) depth[node] = depth[rig.parent(node)] + 1;
    if (needed[node]) order.push_back(node);
  }
  std::ranges::stable_sort(order, {}, [&](int node) { return depth[node]; });

  std::vector<CrowdStep> steps;
  std::vector<std::uint32_t> matrix_of(count);
  for (const int node : order) {
    const int joint = joint_of[node];
    steps.push_back({.inverse_bind = joint == none ? Affine() : binding.inverse_binds()[joint],
                     .local = static_cast<std::uint32_t>(LocalBlock::offset(node)),
                     .parent = rig.parent(node) == none ? 0 : matrix_of[rig.parent(node)],
                     .joint = joint});
    matrix_of[node] = steps.size();
  }
  return steps;
}

CrowdWorkspace make_workspace(const CrowdPlan& plan) {
  const Lanes identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
  return {.poses = std::vector(2 * crowd_group, plan.rest),
          .locals = std::vector<LocalBlock>(crowd_group * plan.rest.blocks().size()),
          .worlds = std::vector(crowd_group * (plan.steps.size() + 1), identity)};
}

}  // namespace

struct Crowd::State {
  CrowdPlan plan;
  std::vector<CrowdWorkspace> workspaces;
};

Crowd::Crowd(const Rig& rig, const Binding& binding)
    : state_(std::make_unique<State>(CrowdPlan{rig.rest(), plan_steps(rig, binding), binding.size()})) {
  state_->workspaces.assign(thread_count(), make_workspace(state_->plan));
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::animate(std::span<const Instance> instances, std::span<Affine> palettes) {
  const CrowdPlan& plan = state_->plan;
  assert(palettes.size() >= instances.size() * plan.joints);
  const auto animate = kernels().animate;
  const std::size_t threads =
      std::min(state_->workspaces.size(), instances.size() * plan.joints / (matrices_per_share * shares_per_thread));
  if (threads <= 1) {
    animate(plan, state_->workspaces[0], instances, palettes.data());
    return;
  }
  const std::size_t share = (matrices_per_share / plan.joints / crowd_group + 1) * crowd_group;
  std::atomic<std::size_t> next = 0;
  parallel_for(threads, [&](std::size_t thread) {
    for (std::size_t first = next.fetch_add(share); first < instances.size(); first = next.fetch_add(share)) {
      animate(plan, state_->workspaces[thread], instances.subspan(first, std::min(share, instances.size() - first)),
              &palettes[first * plan.joints]);
    }
  });
}

}  // namespace gg::anim
