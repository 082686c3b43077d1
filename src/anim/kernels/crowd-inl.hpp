// Part of kernels.cpp: a crowd, from clips to palettes.

template <std::size_t Count>
HWY_INLINE void compose(const CrowdPlan& plan, CrowdWorkspace& workspace, Affine* palettes) {
  const std::size_t joints = plan.joints, locals_each = plan.rest.blocks().size() * LocalBlock::floats;
  const auto* locals = reinterpret_cast<const float*>(workspace.locals.data());
  Lanes* const worlds = workspace.worlds.data();
  Lanes* world = worlds;
  for (const CrowdStep& step : plan.steps) {
    world += crowd_group;
    const Lanes* parent = worlds + step.parent * crowd_group;
    const float* local_rows = locals + step.local;
    const int joint = step.joint;
    const Factor inverse_bind(numbers_of(step.inverse_bind), 4);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) {
      const Factor local(local_rows + i * locals_each, LocalBlock::row_stride);
      for_matrix_parts([&](auto tag, std::size_t at) HWY_ATTR {
        const auto part = multiply(tag, hn::Load(tag, &parent[i][at]), local);
        hn::Store(part, tag, &world[i][at]);
        if (joint == none) return;
        store_part(multiply(tag, part, inverse_bind), tag, numbers_of(palettes[i * joints + joint]) + at);
      });
    }
  }
}

template <std::size_t Count>
HWY_INLINE void animate_group(const CrowdPlan& plan, CrowdWorkspace& workspace, const Instance* instances,
                              Affine* palettes) {
  for (std::size_t i = 0; i < Count; ++i) {
    const Instance& instance = instances[i];
    if (instance.animation != nullptr) {
      sample_clip(instance.animation->packed(), instance.seconds, workspace.poses[2 * i]);
    } else {
      copy_pose(plan.rest, workspace.poses[2 * i]);
    }
    if (instance.other != nullptr)
      sample_clip(instance.other->packed(), instance.other_seconds, workspace.poses[2 * i + 1]);
  }
  for (std::size_t i = 0; i < Count; ++i) {
    Pose& pose = workspace.poses[2 * i];
    if (instances[i].other != nullptr)
      blend_poses(pose, workspace.poses[2 * i + 1], instances[i].other_weight, nullptr);
    const Pose::Block* blocks = pose.blocks().data();
    LocalBlock* locals = workspace.locals.data() + i * pose.blocks().size();
    for (std::size_t node = 0, count = pose.size(); node < count; node += width) {
      to_locals(blocks[node / block_size], node % block_size, locals[node / block_size]);
    }
  }
  compose<Count>(plan, workspace, palettes);
}

void animate(const CrowdPlan& plan, CrowdWorkspace& workspace, std::span<const Instance> instances, Affine* palettes) {
  std::size_t done = 0;
  for (; done + crowd_group <= instances.size(); done += crowd_group) {
    animate_group<crowd_group>(plan, workspace, &instances[done], palettes + done * plan.joints);
  }
  for (; done < instances.size(); ++done) {
    animate_group<1>(plan, workspace, &instances[done], palettes + done * plan.joints);
  }
}
