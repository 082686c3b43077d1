// Part of kernels.cpp: sampling and blending poses.

constexpr std::size_t channels = std::tuple_size_v<Pose::Block>;

/// The channels of a `Pose::Block`.
using Transforms = Vectors<channels>;

/// The transforms of a vector of nodes, from `node` on.
HWY_INLINE Transforms load_transforms(const Pose::Block* blocks, std::size_t node) {
  Transforms transforms;
  unrolled<channels>([&](std::size_t c) GG_INLINE_LAMBDA {
    transforms.at[c] = hn::Load(floats, &blocks[node / block_size][c][node % block_size]);
  });
  return transforms;
}

HWY_INLINE void store_transforms(const Transforms& transforms, Pose::Block* blocks, std::size_t node) {
  unrolled<channels>([&](std::size_t c) GG_INLINE_LAMBDA {
    hn::Store(transforms.at[c], floats, &blocks[node / block_size][c][node % block_size]);
  });
}

/// Moves the components of one property towards `to`.
template <Property Which>
HWY_INLINE void mix_property(Vector* from, const Vector* to, Vector share) {
  if constexpr (Which == Property::rotation) {
    const Vector from_weight = (hn::Set(floats, 1) - share) * inverse_root(dot<4>(from, from));
    const Vector sign = hn::And(dot<4>(from, to), hn::SignBit(floats));
    const Vector to_weight = hn::Xor(share, sign) * inverse_root(dot<4>(to, to));
    unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { from[c] = hn::MulAdd(from[c], from_weight, to[c] * to_weight); });
  } else {
    unrolled<3>([&](std::size_t c) GG_INLINE_LAMBDA { from[c] = hn::MulAdd(to[c] - from[c], share, from[c]); });
  }
}

/// Calls `visit` with each property, as a template argument.
template <class Visit>
HWY_INLINE void for_each_property(const Visit& visit) {
  visit.template operator()<Property::rotation>();
  visit.template operator()<Property::translation>();
  visit.template operator()<Property::scale>();
}

HWY_INLINE Transforms load_mixed(const Pose::Block* from, const Pose::Block* to, std::size_t node, Vector share) {
  Transforms mixed = load_transforms(from, node);
  const Transforms other = load_transforms(to, node);
  for_each_property([&]<Property Which>() GG_INLINE_LAMBDA {
    mix_property<Which>(mixed.at + Pose::channel(Which), other.at + Pose::channel(Which), share);
  });
  return mixed;
}

void sample_clip(const PackedClip& clip, float seconds, Pose& pose) {
  const Moment moment = moment_in(clip, seconds);
  Pose::Block* blocks = pose.blocks().data();
  const Pose::Block* rest = clip.rest->blocks().data();
  for (std::size_t node = 0, count = pose.size(); node < count; node += width) {
    store_transforms(load_transforms(rest, node), blocks, node);
  }
  alignas(Lanes) std::array<float, blocks_for_values(most_moving) * block_size> values;
  alignas(Lanes) std::array<float, blocks_for_unpacking(most_moving) * block_size> unpacked;
  unpack(clip.coarse, moment, unpacked.data());
  sample_values(clip, unpacked.data(), moment, values.data());
  scatter(clip, seconds, values.data(), [&](std::size_t cell, hn::Vec<Row> value) GG_INLINE_LAMBDA {
    const std::size_t node = cell / cells_per_node;
    const auto property = static_cast<Property>(cell % cells_per_node);
    Lanes* channel = &blocks[node / block_size][Pose::channel(property)];
    std::array<float, 4> numbers;
    hn::StoreU(value, Row(), numbers.data());
    // The fourth first, and where there is none, to the place of the first.
    channel[property == Property::rotation ? 3 : 0][node % block_size] = numbers[3];
    unrolled<3>([&](std::size_t c) GG_INLINE_LAMBDA { channel[c][node % block_size] = numbers[c]; });
  });
}

void blend_poses(Pose& pose, const Pose& other, float weight, const Mask* mask) {
  Pose::Block* blocks = pose.blocks().data();
  const Pose::Block* others = other.blocks().data();
  for (std::size_t node = 0, count = pose.size(); node < count; node += width) {
    Vector share = hn::Set(floats, weight);
    if (mask != nullptr) share *= hn::Load(floats, &mask->blocks()[node / block_size][node % block_size]);
    store_transforms(load_mixed(blocks, others, node, share), blocks, node);
  }
}
