// Part of kernels.cpp: sampling and blending.

HWY_INLINE Vector load_keys(const float* keys) { return hn::LoadU(floats, keys); }

HWY_INLINE Vector load_keys(const std::int16_t* keys) {
  const hn::RebindToSigned<Floats> integers;
  return hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::int16_t, Floats>(), keys)));
}

/// Goes through an integer register, of which a core can load and store more in a cycle.
HWY_INLINE void put(Pose::Block* pose, std::size_t slot, const float& value) {
  std::memcpy(reinterpret_cast<std::byte*>(pose) + slot * sizeof(float), &value, sizeof(float));
}

template <class Key>
HWY_INLINE void sample_arcs(const KeyTable<Key>& table, const Key* row, float fraction, Pose::Block* pose) {
  const std::size_t count = table.arcs, row_size = table.row_size();
  const Slot* slots = table.slots.data();
  const ArcCorrection correction(fraction);
  const Vector unit = hn::Set(floats, table.unit), one = hn::Set(floats, 1);
  const Vector to_cosine = hn::Set(floats, 1 / (full_key<Key> * full_key<Key>));
  const auto load = [&](const Key* keys) HWY_ATTR -> Quaternions {
    return {load_keys(keys), load_keys(keys + count), load_keys(keys + 2 * count), load_keys(keys + 3 * count)};
  };
  for (std::size_t first = 0; first < count; first += width) {
    const Quaternions from = load(row + first), to = load(row + row_size + first);
    const Vector gap = hn::NegMulAdd(dot(from, to), to_cosine, one);
    const Vector slope = hn::MulAdd(gap, hn::Set(floats, correction.square), hn::Set(floats, correction.linear));
    const Vector weight = hn::MulAdd(gap, slope, hn::Set(floats, fraction)) * unit;
    std::array<Lanes, 4> values;
    store_sum(from, unit - weight, to, weight, values.data(), 0);
    for (std::size_t i = 0, end = std::min(width, count - first); i < end; ++i) {
      const std::size_t slot = slots[first + i];
      HWY_UNROLL(4)
      for (std::size_t c = 0; c < 4; ++c) put(pose, slot + c * block_size, values[c][i]);
    }
  }
}

template <class Key>
HWY_INLINE void sample_lines(const KeyTable<Key>& table, const Key* row, float fraction, Pose::Block* pose) {
  constexpr std::size_t batch = 16 * block_size;
  const std::size_t count = table.lines, row_size = table.row_size();
  const Vector to_weight = hn::Set(floats, fraction * table.unit);
  const Vector from_weight = hn::Set(floats, table.unit) - to_weight;
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t size = std::min(batch, count - first);
    const Key* keys = row + 4 * table.arcs + first;
    const Slot* slots = table.slots.data() + table.arcs + first;
    alignas(Lanes) std::array<float, batch> values;
    for (std::size_t i = 0; i < hwy::RoundUpTo(size, scatter_width); i += width) {
      const Vector from = load_keys(keys + i), to = load_keys(keys + row_size + i);
      hn::Store(hn::MulAdd(from, from_weight, to * to_weight), floats, &values[i]);
    }
    for (std::size_t i = 0; i < size; i += scatter_width) {
      // Backwards, so that the group's first value overwrites what its padding wrote to the same slot.
      HWY_UNROLL(8)
      for (std::size_t k = 1; k <= scatter_width; ++k) {
        put(pose, slots[i + scatter_width - k], values[i + scatter_width - k]);
      }
    }
  }
}

template <class Key>
HWY_INLINE void sample_table(const KeyTable<Key>& table, Timeline::Position position, Pose::Block* pose) {
  if (table.keys.empty()) return;
  const Key* row = table.keys.data() + position.index * table.row_size();
  sample_arcs(table, row, position.fraction, pose);
  sample_lines(table, row, position.fraction, pose);
}

HWY_INLINE void copy_pose(const Pose& from, Pose& to) {
  Pose::Block* out = to.blocks().data();
  for (const Pose::Block& block : from.blocks()) {
    HWY_UNROLL(10)
    for (std::size_t channel = 0; channel < block.size(); ++channel) {
      HWY_UNROLL(4)
      for (std::size_t lane = 0; lane < block_size; lane += width) {
        hn::Store(hn::Load(floats, &block[channel][lane]), floats, &(*out)[channel][lane]);
      }
    }
    ++out;
  }
}

void sample_clip(const PackedClip& clip, float seconds, Pose& pose) {
  const Timeline::Position position = clip.rows.locate(seconds);
  Pose::Block* blocks = pose.blocks().data();
  copy_pose(*clip.rest, pose);
  const Slot* slot = clip.constant_slots.data();
  for (const float& constant : clip.constants) put(blocks, *slot++, constant);
  sample_table(clip.coarse, position, blocks);
  sample_table(clip.fine, position, blocks);
  if (!clip.exact.empty()) sample_exact_tracks(clip, seconds, pose);
}

void blend_poses(Pose& pose, const Pose& other, float weight, const Mask* mask) {
  const std::span<Pose::Block> blocks = pose.blocks();
  const Pose::Block* others = other.blocks().data();
  for (std::size_t node = 0, count = pose.size(); node < count; node += width) {
    const std::size_t block = node / block_size, lane = node % block_size;
    Vector share = hn::Set(floats, weight);
    if (mask != nullptr) share *= hn::Load(floats, &mask->blocks()[block][lane]);

    const Quaternions from = load_rotations(blocks[block], lane), to = load_rotations(others[block], lane);
    const Vector from_weight = (hn::Set(floats, 1) - share) * inverse_root(dot(from, from));
    const Vector to_weight = hn::Xor(share * inverse_root(dot(to, to)), hn::And(dot(from, to), hn::SignBit(floats)));
    store_sum(from, from_weight, to, to_weight, blocks[block].data(), lane);
    HWY_UNROLL(6)
    for (std::size_t channel = Pose::channel(Property::translation); channel < blocks[block].size(); ++channel) {
      float* at = &blocks[block][channel][lane];
      hn::Store(mix(hn::Load(floats, at), hn::Load(floats, &others[block][channel][lane]), share), floats, at);
    }
  }
}
