// Part of kernels.cpp: a crowd, with an instance in each lane.
//
// Instances share a hierarchy but not a clip. So each samples its own clip and scatters the values into its place in a
// pose that is otherwise at rest. The hierarchy is then walked once, depth first, for the whole block: no lane waits
// for another, and a node that no clip touched uses its rest matrix. Palettes are transposed back as they are written.

/// One of the two clips of each instance of a block.
struct Layer {
  std::array<const PackedClip*, block_size> clips{};
  std::array<float, block_size> seconds;
};

template <class Item>
HWY_INLINE void prefetch(std::span<const Item> items) {
  constexpr std::size_t cache_line = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) hwy::Prefetch(bytes.data() + at);
}

/// Every instance's rows are asked for before any is read, so that the waits for memory overlap.
HWY_NOINLINE void sample_layer(const Layer& layer, CrowdWorkspace& workspace, CellValues* pose) {
  std::array<Moment, block_size> moments;
  const std::span<PropertyBits> touched = workspace.touched;
  for (std::size_t lane = 0; lane < block_size; ++lane) {
    const PackedClip* clip = layer.clips[lane];
    if (clip == nullptr) continue;
    moments[lane] = moment_in(*clip, layer.seconds[lane]);
    const BitTable& table = clip->coarse;
    prefetch(std::span(table.words.data() + moments[lane].row * table.row_words, 2 * table.row_words));
    const PropertyBits* bits = clip->touched.data();
    for (PropertyBits& block : touched) block |= *bits++;
  }
  // Three instances are in flight, each at another stage, since a stage alone would wait for its own results.
  const auto buffer = [](auto& pair, std::size_t lane) { return reinterpret_cast<float*>(pair[lane % 2].data()); };
  const auto clip_in = [&](std::size_t lane) { return lane < block_size ? layer.clips[lane] : nullptr; };
  for (std::size_t turn = 0; turn < block_size + 2; ++turn) {
    if (const PackedClip* clip = clip_in(turn)) unpack(clip->coarse, moments[turn], buffer(workspace.unpacked, turn));
    if (const std::size_t lane = turn - 1; const PackedClip* clip = clip_in(lane)) {
      sample_values(*clip, buffer(workspace.unpacked, lane), moments[lane], buffer(workspace.values, lane));
    }
    if (const std::size_t lane = turn - 2; const PackedClip* clip = clip_in(lane)) {
      float* const own = reinterpret_cast<float*>(pose) + transposed_place(lane);
      scatter(*clip, layer.seconds[lane], buffer(workspace.values, lane),
              [own](std::size_t cell, hn::Vec<Row> value)
                  GG_INLINE_LAMBDA { hn::Store(value, Row(), own + cell * transposed_size(block_size)); });
    }
  }
}

/// The components of a vector of instances, from `lane` on. It puts them back at rest for the next block.
HWY_INLINE Vectors<4> take(CellValues& cell, std::size_t lane, const vec4& rest) {
  const Vector at_rest = hn::LoadDup128(floats, &rest.x);
  Vectors<4> values;
  unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA {
    values.at[k] = hn::Load(floats, &cell[k][lane]);
    hn::Store(at_rest, floats, &cell[k][lane]);
  });
  return transpose(values.at);
}

/// A node's local transforms. `pose` and `other` are at its first cell.
template <bool Mixing>
HWY_INLINE Transforms take_sampled(const CrowdNode& step, unsigned touched, CellValues* pose, CellValues* other,
                                   Vector share, std::size_t lane) {
  Transforms transforms;
  for_each_property([&]<Property Which>() GG_INLINE_LAMBDA {
    constexpr std::size_t cell = cell_of(0, Which), size = components_of(Which);
    Vector* const own = transforms.at + Pose::channel(Which);
    if ((touched & bit_of(Which)) == 0) {
      unrolled<size>([&](std::size_t c) GG_INLINE_LAMBDA { own[c] = hn::Set(floats, (&step.rest[cell].x)[c]); });
      return;
    }
    const Vectors<4> from = take(pose[cell], lane, step.rest[cell]);
    unrolled<size>([&](std::size_t c) GG_INLINE_LAMBDA { own[c] = from.at[c]; });
    if constexpr (Mixing) mix_property<Which>(own, take(other[cell], lane, step.rest[cell]).at, share);
  });
  return transforms;
}

HWY_INLINE Matrices repeat(const Affine& matrix) {
  Matrices matrices;
  unrolled<12>([&](std::size_t k) GG_INLINE_LAMBDA { matrices.at[k] = hn::Set(floats, numbers_of(matrix)[k]); });
  return matrices;
}

/// One row of a product.
HWY_INLINE void multiply(const Vector* row, const Matrices& right, Vector* product) {
  unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA {
    const Vector first = c == 3 ? hn::MulAdd(row[0], right.at[c], row[3]) : row[0] * right.at[c];
    product[c] = hn::MulAdd(row[2], right.at[8 + c], hn::MulAdd(row[1], right.at[4 + c], first));
  });
}

/// Stores the matrices whose rows lie side by side in three vectors. They go `stride` matrices apart.
template <class Tag>
HWY_INLINE void store_matrices(Tag tag, hn::Vec<Tag> x, hn::Vec<Tag> y, hn::Vec<Tag> z, Affine* out,
                               std::size_t stride) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(x, tag, numbers_of(*out));
    hn::StoreU(y, tag, numbers_of(*out) + 4);
    hn::StoreU(z, tag, numbers_of(*out) + 8);
  } else if constexpr (hn::MaxLanes(Tag()) == 8) {
    hn::StoreU(hn::ConcatLowerLower(tag, y, x), tag, numbers_of(*out));
    hn::StoreU(hn::LowerHalf(z), Row(), numbers_of(*out) + 8);
    hn::StoreU(hn::ConcatUpperUpper(tag, y, x), tag, numbers_of(out[stride]));
    hn::StoreU(hn::UpperHalf(Row(), z), Row(), numbers_of(out[stride]) + 8);
  } else {
    const hn::Vec<Tag> halves[] = {hn::ConcatLowerLower(tag, y, x), hn::ConcatUpperUpper(tag, y, x)};
    alignas(Lanes) static constexpr auto picks = [] {
      std::array<std::array<std::int32_t, 16>, 4> lanes{};
      for (int part = 0; part < 4; ++part) {
        for (int i = 0; i < 12; ++i) lanes[part][i] = i / 4 * 8 + (i < 8 ? part % 2 : part) * 4 + i % 4;
      }
      return lanes;
    }();
    unrolled<4>([&](std::size_t part) GG_INLINE_LAMBDA {
      const auto matrix =
          hn::TwoTablesLookupLanes(tag, halves[part / 2], z, hn::SetTableIndices(tag, picks[part].data()));
      hn::StoreN(matrix, tag, numbers_of(out[part * stride]), 12);
    });
  }
}

/// Stores each lane's world matrix times the inverse bind matrix, `stride` matrices apart.
HWY_INLINE void store_palettes(const Matrices& world, const Affine& inverse_bind, Affine* out, std::size_t stride) {
  const Matrices right = repeat(inverse_bind);
  Matrices palette;
  unrolled<3>([&](std::size_t r) GG_INLINE_LAMBDA { multiply(world.at + 4 * r, right, palette.at + 4 * r); });
  const Vectors<4> x = transpose(palette.at), y = transpose(palette.at + 4), z = transpose(palette.at + 8);
  unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA {
    store_matrices(floats, x.at[k], y.at[k], z.at[k], out + k * stride, 4 * stride);
  });
}

/// Vector by vector, because copying the whole would go through memory.
HWY_INLINE void assign(Matrices& to, const Matrices& from) {
  unrolled<12>([&](std::size_t k) GG_INLINE_LAMBDA { to.at[k] = from.at[k]; });
}

template <bool Mixing>
HWY_NOINLINE void compose(const CrowdPlan& plan, CrowdWorkspace& workspace, const Lanes& shares, Affine* palettes) {
  const std::size_t joints = plan.joints;
  CellValues *const pose = workspace.poses[0].data(), *const other = workspace.poses[1].data();
  const PropertyBits* const touched_bits = workspace.touched.data();
  std::array<Lanes, 12>* const worlds = workspace.worlds.data();
  const CrowdNode *const first = plan.steps.data(), *const last = first + plan.steps.size() - 1;
  for (std::size_t lane = 0; lane < block_size; lane += width) {
    Matrices next;
    const auto make_next = [&](const CrowdNode& step) GG_INLINE_LAMBDA {
      const unsigned touched = touched_bits[step.node / block_size] >> (step.node % block_size * 4) & 15;
      const std::size_t cell = step.node * cells_per_node;
      if (touched == 0) return assign(next, repeat(step.rest_matrix));
      assign(next, to_matrices(take_sampled<Mixing>(step, touched, pose + cell, other + cell,
                                                    hn::Load(floats, &shares[lane]), lane)));
    };
    make_next(*first);
    for (const CrowdNode* step = first; step <= last; ++step) {
      std::array<Lanes, 12>* const own = worlds + step->depth;
      Matrices world;
      if (step->depth == 0) {
        assign(world, next);
      } else {
        unrolled<3>([&](std::size_t r) GG_INLINE_LAMBDA {
          Vectors<4> row;
          unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { row.at[c] = hn::Load(floats, own[-1][4 * r + c].data()); });
          multiply(row.at, next, world.at + 4 * r);
        });
      }
      if (step->has_children) {
        unrolled<12>([&](std::size_t k) GG_INLINE_LAMBDA { hn::Store(world.at[k], floats, (*own)[k].data()); });
      }
      // Its long chain of dependent operations then runs beside the work on the palette.
      if (step < last) make_next(step[1]);
      if (step->joint != none) {
        store_palettes(world, step->inverse_bind, palettes + lane * joints + step->joint, joints);
      }
    }
  }
}

HWY_NOINLINE void animate_one(const CrowdPlan& plan, CrowdWorkspace& workspace, const Instance& instance,
                              Affine* palette) {
  static const Affine identity;
  const Pose::Block *blocks = plan.rig.rest().blocks().data(), *others = nullptr;
  if (instance.pose != nullptr) {
    blocks = instance.pose->blocks().data();
  } else if (instance.animation != nullptr) {
    sample_clip(instance.animation->packed(), instance.seconds, workspace.pose);
    blocks = workspace.pose.blocks().data();
  }
  if (instance.other != nullptr && instance.pose == nullptr) {
    sample_clip(instance.other->packed(), instance.other_seconds, workspace.other);
    others = workspace.other.blocks().data();
  }
  const auto source = [&](std::size_t node) GG_INLINE_LAMBDA {
    return others == nullptr ? load_transforms(blocks, node)
                             : load_mixed(blocks, others, node, hn::Set(floats, instance.other_weight));
  };
  Affine* const world = workspace.world.data();
  const CrowdNode* const nodes = plan.nodes.data();
  follow_schedule(plan.rig, source, world, identity, [&](int node, const Matrix& matrix) GG_INLINE_LAMBDA {
    if (nodes[node].read_back) matrix.store(world[node]);
    if (nodes[node].joint != none) matrix.store_product(nodes[node].inverse_bind, palette[nodes[node].joint]);
  });
}

void animate(const CrowdPlan& plan, CrowdWorkspace& workspace, std::span<const Instance> instances, Affine* palettes) {
  for (std::size_t first = 0; first < instances.size(); first += block_size) {
    const std::size_t count = std::min(block_size, instances.size() - first);
    Layer layer, other;
    Lanes shares{};
    bool mixing = false, posed = false;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Instance& instance = instances[first + lane];
      if (first + lane + block_size < instances.size()) hwy::Prefetch(&instances[first + lane + block_size]);
      posed = posed || instance.pose != nullptr;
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
    (mixing ? compose<true> : compose<false>)(plan, workspace, shares,
                                              count < block_size ? workspace.spare.data() : out);
    if (count < block_size) std::copy_n(workspace.spare.data(), count * plan.joints, out);
    for (std::size_t lane = 0; posed && lane < count; ++lane) {
      const Instance& instance = instances[first + lane];
      if (instance.pose != nullptr) animate_one(plan, workspace, instance, out + lane * plan.joints);
    }
  }
}
