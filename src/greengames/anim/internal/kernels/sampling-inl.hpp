// Part of kernels.cpp: from a clip's rows to numbers, and from those to their slots.

/// A time, as a place between two rows.
struct Moment {
  std::uint32_t row;
  float fraction;
  ArcCorrection correction;
};

HWY_INLINE Moment moment_in(const PackedClip& clip, float seconds) {
  const auto [row, fraction] = clip.rows.locate(seconds);
  return {row, fraction, arc_correction(fraction)};
}

HWY_INLINE Vector load_keys(const float* keys) { return hn::LoadU(floats, keys); }

HWY_INLINE Vector load_keys(const std::int16_t* keys) {
  const hn::RebindToSigned<Floats> integers;
  return hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::int16_t, Floats>(), keys)));
}

/// Interpolates `count` arcs of `Size` components. The last vector goes first, because it spills into the next
/// component.
template <std::size_t Size, class Key>
HWY_INLINE void follow_arcs(std::size_t count, const Key* from, const Key* to, const Moment& moment, Vector unit,
                            float* out) {
  for (std::size_t first = hwy::RoundUpTo(count, width); first > 0;) {
    first -= width;
    Vectors<Size> a, b;
    unrolled<Size>([&](std::size_t c) GG_INLINE_LAMBDA {
      a.at[c] = load_keys(from + c * count + first);
      b.at[c] = load_keys(to + c * count + first);
    });
    const Vector to_cosine = hn::Set(floats, 1 / (full_key<Key> * full_key<Key>));
    const Vector gap = hn::NegMulAdd(dot<Size>(a.at, b.at), to_cosine, hn::Set(floats, 1));
    const Vector slope =
        hn::MulAdd(gap, hn::Set(floats, moment.correction.square), hn::Set(floats, moment.correction.linear));
    const Vector weight = hn::MulAdd(gap * unit, slope, hn::Set(floats, moment.fraction) * unit);
    unrolled<Size>([&](std::size_t c) GG_INLINE_LAMBDA {
      hn::StoreU(hn::MulAdd(b.at[c] - a.at[c], weight, a.at[c] * unit), floats, out + c * count + first);
    });
  }
}

template <class Key>
HWY_INLINE void interpolate(const KeyTable<Key>& table, const Moment& moment, float* out) {
  const std::size_t size = table.row_size, hinges_at = 4 * table.arcs, lines_at = hinges_at + 2 * table.hinges;
  if (size == 0) return;
  const Key *from = table.keys.data() + moment.row * size, *to = from + size;
  const Vector unit = hn::Set(floats, table.unit), weight = hn::Set(floats, moment.fraction) * unit;
  follow_arcs<4>(table.arcs, from, to, moment, unit, out);
  follow_arcs<2>(table.hinges, from + hinges_at, to + hinges_at, moment, unit, out + hinges_at);
  for (std::size_t i = lines_at; i < size; i += width) {
    hn::StoreU(hn::MulAdd(load_keys(from + i), unit - weight, load_keys(to + i) * weight), floats, out + i);
  }
}

/// Writes a number for each of the clip's slots.
HWY_INLINE void sample_values(const PackedClip& clip, const Moment& moment, float* out) {
  interpolate(clip.coarse, moment, out);
  interpolate(clip.fine, moment, out + clip.coarse.row_size);
  out += clip.coarse.row_size + clip.fine.row_size;
  const hn::CappedTag<float, scatter_width> group;
  const std::span<const float> constants = clip.constants;
  for (std::size_t i = 0; i < constants.size(); i += hn::Lanes(group)) {
    hn::StoreU(hn::LoadU(group, &constants[i]), group, out + i);
  }
}

/// Puts sampled values, to the end of the last one's group, and the exact tracks, in their slots, which are `Stride`
/// floats apart.
template <std::size_t Stride>
HWY_INLINE void scatter(const PackedClip& clip, float seconds, std::span<const float> sampled, float* numbers) {
  const float* values = sampled.data();
  const Slot* slots = clip.slots.data();
  for (const Slot* end = slots + sampled.size(); slots < end; slots += scatter_width, values += scatter_width) {
    // Backwards, so that a group's first value overwrites what its padding wrote to the same slot. As bytes, because a
    // core can load and store more integers than floats in a cycle.
    unrolled<scatter_width>([&](std::size_t k) GG_INLINE_LAMBDA {
      std::memcpy(numbers + slots[scatter_width - 1 - k] * Stride, values + (scatter_width - 1 - k), sizeof(float));
    });
  }
  if (!clip.exact.empty()) sample_exact_tracks(clip, seconds, numbers, Stride);
}
