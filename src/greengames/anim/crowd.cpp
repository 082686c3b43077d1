#include "greengames/anim/crowd.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "greengames/anim/internal/kernels/kernels.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

constexpr std::size_t cache_line = 64;
/// Threads take about this many matrices at a time.
constexpr std::size_t matrices_per_share = 2048;
/// Waking a thread costs about as much as this many shares.
constexpr std::size_t shares_per_thread = 4;

/// Fewer instances than this are faster one by one than in a block with empty lanes.
constexpr std::size_t fewest_in_a_block = 8;

CrowdPlan make_plan(const Rig& rig, const Binding& binding) {
  std::vector<CrowdNode> by_node(rig.size());
  for (int joint = 0; joint < std::ssize(binding); ++joint) {
    by_node[binding.nodes()[joint]] = {.inverse_bind = binding.inverse_binds()[joint], .joint = joint};
  }
  for (const std::vector<Schedule::Round>& rounds : rig.schedule().batches) {
    for (const Schedule::Round& round : rounds) {
      for (const Schedule::Link& link : round) {
        if (link.parent >= 0) by_node[link.parent].read_back = true;
      }
    }
  }
  const Tree tree(rig.parents());
  const std::vector<std::vector<int>> children = tree.children();
  const std::vector<int> depths = tree.depths();
  std::vector<CrowdNode> steps;
  for (const int node : tree.depth_first()) {
    CrowdNode& step = by_node[node];
    step.node = node;
    step.has_children = !children[node].empty();
    step.depth = depths[node];
    step.rest_matrix = Affine(to_matrix(rig.rest().get(node)));
    for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
      step.rest[cell_of(0, property)] = get_property(rig.rest().get(node), property);
    }
    steps.push_back(step);
  }
  return {rig, std::move(by_node), std::move(steps), binding.size()};
}

CellValues repeated(vec4 value) {
  CellValues cell;
  for (Lanes& lanes : cell) {
    for (int i = 0; i < std::ssize(lanes); ++i) lanes[i] = value[i % 4];
  }
  return cell;
}

CrowdWorkspace make_workspace(const CrowdPlan& plan) {
  const Rig& rig = plan.rig;
  CrowdWorkspace workspace{Pose(rig), Pose(rig), std::vector<Affine>(rig.size())};
  for (const CrowdNode& node : plan.nodes)
    std::ranges::transform(node.rest, back_inserter(workspace.poses[0]), repeated);
  workspace.poses[1] = workspace.poses[0];
  const std::size_t components = std::min(most_moving, rig.size() * std::tuple_size_v<Pose::Block>);
  workspace.unpacked.fill(std::vector<Lanes>(blocks_for_unpacking(components)));
  workspace.values.fill(std::vector<Lanes>(blocks_for_values(components)));
  // With room to spare, so that no two threads' words share a cache line.
  workspace.touched.reserve(rig.rest().blocks().size() + cache_line / sizeof(PropertyBits));
  workspace.touched.resize(rig.rest().blocks().size());
  workspace.spare.resize(block_size * plan.joints);
  if (!plan.steps.empty()) workspace.worlds.resize(std::ranges::max(plan.steps, {}, &CrowdNode::depth).depth + 1);
  return workspace;
}

/// The next instance to be taken from one thread's part of the crowd.
struct alignas(cache_line) Cursor {
  std::atomic<std::size_t> next;
};

}  // namespace

struct Crowd::State {
  CrowdPlan plan;
  Host host;
  std::vector<CrowdWorkspace> workspaces;
  std::vector<Cursor> cursors{host.concurrency()};
};

Crowd::Crowd(const Rig& rig, const Binding& binding, Executor* executor)
    : state_(std::make_unique<State>(make_plan(rig, binding), Host{executor})) {
  std::generate_n(back_inserter(state_->workspaces), state_->cursors.size(),
                  [&] { return make_workspace(state_->plan); });
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::animate(std::span<const Instance> instances, std::span<Affine> palettes) {
  const CrowdPlan& plan = state_->plan;
  const std::size_t joints = plan.joints;
  assert(palettes.size() >= instances.size() * joints);
  const Kernels& run = plan.rig.rest().instruction_set().kernels();
  if (const std::size_t odd = instances.size() % block_size; odd < fewest_in_a_block) {
    for (std::size_t i = instances.size() - odd; i < instances.size(); ++i) {
      run.animate_one(plan, state_->workspaces[0], instances[i], palettes.data() + i * joints);
    }
    instances = instances.first(instances.size() - odd);
  }
  if (instances.empty() || joints == 0) return;

  const std::size_t share = blocks_for(matrices_per_share / joints + 1) * block_size;
  const std::size_t threads =
      std::clamp<std::size_t>(instances.size() / (share * shares_per_thread), 1, state_->workspaces.size());
  // Each thread starts on the same part of the crowd on every frame, and so keeps those palettes in its own cache.
  // It then helps with the other parts.
  const std::size_t part = blocks_for(instances.size() / threads + 1) * block_size;
  const std::span<Cursor> cursors = state_->cursors;
  for (std::size_t thread = 0; thread < threads; ++thread) cursors[thread].next = thread * part;
  state_->host.for_each(threads, [&](std::size_t thread) {
    for (std::size_t turn = 0; turn < threads; ++turn) {
      const std::size_t owner = (thread + turn) % threads, end = std::min((owner + 1) * part, instances.size());
      for (std::size_t first = 0; (first = cursors[owner].next.fetch_add(share)) < end;) {
        run.animate(plan, state_->workspaces[thread], instances.subspan(first, std::min(share, end - first)),
                    &palettes[first * joints]);
      }
    }
  });
}

}  // namespace gg::anim
