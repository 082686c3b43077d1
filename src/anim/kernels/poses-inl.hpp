// Part of kernels.cpp: sampling and blending poses.

constexpr std::size_t channels = std::tuple_size_v<Pose::Block>;

/// The channels of a `Pose::Block`.
using Transforms = Vectors<channels>;

HWY_INLINE Transforms load_transforms(const Pose::Block& block, std::size_t lane) {
  Transforms transforms;
  unrolled<channels>([&](std::size_t c) GG_INLINE_LAMBDA { transforms.at[c] = hn::Load(floats, &block[c][lane]); });
  return transforms;
}

HWY_INLINE void store_transforms(const Transforms& transforms, Pose::Block& block, std::size_t lane) {
  unrolled<channels>([&](std::size_t c) GG_INLINE_LAMBDA { hn::Store(transforms.at[c], floats, &block[c][lane]); });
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

void sample_clip(const PackedClip& clip, float seconds, Pose& pose) {
  alignas(Lanes) std::array<float, blocks_for_values(most_moving) * block_size> values;
  sample_values(clip, clip.rows.locate(seconds), values.data());
  Pose::Block* out = pose.blocks().data();
  for (const Pose::Block& block : clip.rest->blocks()) {
    for (std::size_t lane = 0; lane < block_size; lane += width) store_transforms(load_transforms(block, lane), *out, lane);
    ++out;
  }
  scatter<1>(clip, seconds, values.data(), reinterpret_cast<float*>(pose.blocks().data()));
}

void blend_poses(Pose& pose, const Pose& other, float weight, const Mask* mask) {
  Pose::Block* blocks = pose.blocks().data();
  const Pose::Block* others = other.blocks().data();
  for (std::size_t node = 0, count = pose.size(); node < count; node += width) {
    const std::size_t block = node / block_size, lane = node % block_size;
    Vector share = hn::Set(floats, weight);
    if (mask != nullptr) share *= hn::Load(floats, &mask->blocks()[block][lane]);
    Transforms from = load_transforms(blocks[block], lane);
    const Transforms to = load_transforms(others[block], lane);
    for_each_property([&]<Property Which>() GG_INLINE_LAMBDA {
      mix_property<Which>(from.at + Pose::channel(Which), to.at + Pose::channel(Which), share);
    });
    store_transforms(from, blocks[block], lane);
  }
}
