// Part of kernels.cpp: a crowd, with an instance in each lane.

/// One of the two clips of each instance of a block.
struct Layer {
  std::array<const PackedClip*, block_size> clips{};
  std::array<float, block_size> seconds;
};

/// Each stage takes every instance before the next begins, so that their waits for memory overlap.
HWY_NOINLINE void sample_layer(const Layer& layer, CrowdWorkspace& workspace, Lanes* pose) {
  std::array<Timeline::Position, block_size> positions;
  const std::span<PropertyBits> touched = workspace.touched;
  for (std::size_t lane = 0; lane < block_size; ++lane) {
    const PackedClip* clip = layer.clips[lane];
    if (clip == nullptr) continue;
    positions[lane] = clip->rows.locate(layer.seconds[lane]);
    const std::int16_t* rows = clip->coarse.keys.data() + positions[lane].index * clip->coarse.row_size;
    for (std::size_t at = 0; at < 2 * clip->coarse.row_size; at += 32) hwy::Prefetch(rows + at);
    for (std::size_t block = 0; block < touched.size(); ++block) touched[block] |= clip->touched[block];
  }
  std::array<const float*, block_size> values;
  auto* next = reinterpret_cast<float*>(workspace.values.data());
  for (std::size_t lane = 0; lane < block_size; ++lane) {
    if (layer.clips[lane] == nullptr) continue;
    sample_values(*layer.clips[lane], positions[lane], next);
    values[lane] = next;
    next += layer.clips[lane]->slots.size();
  }
  for (std::size_t lane = 0; lane < block_size; ++lane) {
    if (layer.clips[lane] == nullptr) continue;
    scatter<block_size>(*layer.clips[lane], layer.seconds[lane], values[lane], reinterpret_cast<float*>(pose) + lane);
  }
}

/// A node's local transforms. What was sampled is put back at rest for the next block, while it is in the cache.
template <bool Mixing>
HWY_INLINE Transforms take_transforms(const CrowdStep& step, unsigned touched, Lanes* pose, Lanes* other, Vector share,
                                      std::size_t lane) {
  Transforms transforms;
  unrolled<channels>([&](std::size_t c) GG_INLINE_LAMBDA { transforms.at[c] = hn::Set(floats, step.rest[c]); });
  for_each_property([&]<Property Which>() GG_INLINE_LAMBDA {
    if ((touched & bit_of(Which)) == 0) return;
    Vector* from = transforms.at + Pose::channel(Which);
    Vectors<components_of(Which)> to;
    unrolled<components_of(Which)>([&](std::size_t c) GG_INLINE_LAMBDA {
      const auto exchange = [rest = from[c], slot = slot_of(step.node, Which, c), lane](Lanes* numbers) GG_INLINE_LAMBDA {
        const Vector sampled = hn::Load(floats, &numbers[slot][lane]);
        hn::Store(rest, floats, &numbers[slot][lane]);
        return sampled;
      };
      from[c] = exchange(pose);
      if constexpr (Mixing) to.at[c] = exchange(other);
    });
    if constexpr (Mixing) mix_property<Which>(from, to.at, share);
  });
  return transforms;
}

HWY_INLINE Matrices repeat(const Affine& matrix) {
  Matrices matrices;
  unrolled<12>([&](std::size_t k) GG_INLINE_LAMBDA { matrices.at[k] = hn::Set(floats, numbers_of(matrix)[k]); });
  return matrices;
}

HWY_INLINE Vectors<4> multiply(const Vectors<4>& row, const Matrices& right) {
  Vectors<4> product;
  unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA {
    const Vector first = c == 3 ? hn::MulAdd(row.at[0], right.at[c], row.at[3]) : row.at[0] * right.at[c];
    product.at[c] = hn::MulAdd(row.at[2], right.at[8 + c], hn::MulAdd(row.at[1], right.at[4 + c], first));
  });
  return product;
}

/// Stores one row of each lane's matrix. The matrices are `stride` floats apart.
HWY_INLINE void store_row(const Vectors<4>& row, float* out, std::size_t stride) {
  const Vectors<4> rows = transpose(row.at);
  const auto store = [&]<int Part>() GG_INLINE_LAMBDA {
    if constexpr (4 * Part < width) {
      unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA {
        hn::StoreU(hn::ExtractBlock<Part>(rows.at[k]), Row(), out + (4 * Part + k) * stride);
      });
    }
  };
  store.template operator()<0>();
  store.template operator()<1>();
  store.template operator()<2>();
  store.template operator()<3>();
}

template <bool Mixing>
HWY_NOINLINE void compose(const CrowdPlan& plan, CrowdWorkspace& workspace, const Lanes& shares, Affine* palettes) {
  const std::size_t joints = plan.joints;
  Lanes *const pose = workspace.poses[0].data(), *const other = workspace.poses[1].data();
  const PropertyBits* const touched_bits = workspace.touched.data();
  std::array<Lanes, 12>* const worlds = workspace.worlds.data();
  for (std::size_t lane = 0; lane < block_size; lane += width) {
    for (const CrowdStep& step : plan.steps) {
      const unsigned touched = touched_bits[step.node / block_size] >> (step.node % block_size * 4) & 15;
      std::array<Lanes, 12>* const parent = worlds + step.depth;
      const int joint = step.joint;
      const Matrices local =
          touched == 0 ? repeat(step.rest_matrix)
                       : to_matrices(take_transforms<Mixing>(step, touched, pose, other, hn::Load(floats, &shares[lane]), lane));
      unrolled<3>([&](std::size_t r) GG_INLINE_LAMBDA {
        Vectors<4> row;
        unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { row.at[c] = hn::Load(floats, parent[0][4 * r + c].data()); });
        row = multiply(row, local);
        unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { hn::Store(row.at[c], floats, parent[1][4 * r + c].data()); });
        if (joint == none) return;
        store_row(multiply(row, repeat(step.inverse_bind)), numbers_of(palettes[lane * joints + joint]) + 4 * r, 12 * joints);
      });
    }
  }
}

void animate(const CrowdPlan& plan, CrowdWorkspace& workspace, std::span<const Instance> instances, Affine* palettes) {
  for (std::size_t first = 0; first < instances.size(); first += block_size) {
    const std::size_t count = std::min(block_size, instances.size() - first);
    Layer layer, other;
    Lanes shares{};
    bool mixing = false;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Instance& instance = instances[first + lane];
      if (instance.animation != nullptr) layer.clips[lane] = &instance.animation->packed();
      layer.seconds[lane] = instance.seconds;
      if (instance.other == nullptr) continue;
      other.clips[lane] = &instance.other->packed();
      other.seconds[lane] = instance.other_seconds;
      shares[lane] = instance.other_weight;
      mixing = true;
    }
    std::ranges::fill(workspace.touched, 0);
    sample_layer(layer, workspace, workspace.poses[0].data());
    if (mixing) sample_layer(other, workspace, workspace.poses[1].data());

    Affine* const out = palettes + first * plan.joints;
    (mixing ? compose<true> : compose<false>)(plan, workspace, shares, count < block_size ? workspace.spare.data() : out);
    if (count < block_size) std::copy_n(workspace.spare.data(), count * plan.joints, out);
  }
}
