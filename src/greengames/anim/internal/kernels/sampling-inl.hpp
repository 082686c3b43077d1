// Part of kernels.cpp: from a clip's rows to values, and from those to their properties.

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

/// A vector of numbers on the row before a moment, and on the row after.
struct Ends {
  Vector from, to;
};

/// Where `unpack` puts the row after a moment, from the row before it.
HWY_INLINE std::size_t unpacked_stride(const BitTable& table) { return hwy::RoundUpTo(table.fields, block_size); }

/// Writes the numbers of the two rows around a moment.
HWY_INLINE void unpack(const BitTable& table, const Moment& moment, float* out) {
  const hn::RebindToUnsigned<Floats> words;
  const hn::RebindToSigned<Floats> integers;
  const std::size_t fields = table.fields, row_words = table.row_words, stride = unpacked_stride(table);
  const std::uint32_t *const codes = table.words.data() + table.codes_at,
                             *const row = table.words.data() + moment.row * row_words;  // Less `look_back`.
  for (std::size_t first = 0; first < fields; first += width) {
    const std::uint32_t window = codes[first] % (1U << BitTable::word_bits);
    const auto code = hn::LoadU(words, codes + first), shift_mask = hn::Set(words, (1U << BitTable::shift_bits) - 1);
    const auto place =
        (code - hn::Set(words, window - BitTable::look_back)) & hn::Set(words, std::max<std::uint32_t>(width, 8) - 1);
    const auto left = hn::ShiftRight<BitTable::word_bits>(code) & shift_mask;
    const auto right = hn::ShiftRight<BitTable::word_bits + BitTable::shift_bits>(code) & shift_mask;
    const Vector step = hn::BitCast(floats, code & hn::Set(words, BitTable::step_mask));
    const Vector low = hn::BitCast(floats, hn::LoadU(words, codes + fields + first));
    unrolled<2>([&](std::size_t end) GG_INLINE_LAMBDA {
      const std::uint32_t* near = row + end * row_words + window;
      const auto word = width < 8 ? hn::GatherIndex(words, near, hn::BitCast(integers, place))
                                  : hn::TableLookupLanes(hn::LoadU(words, near), hn::IndicesFromVec(words, place));
      const Vector number = hn::ConvertTo(floats, hn::BitCast(integers, (word << left) >> right));
      hn::Store(hn::MulAdd(number, step, low), floats, out + end * stride + first);
    });
  }
}

/// Two rows of floats.
struct Rows {
  const float* from;
  std::size_t stride;

  [[nodiscard]] HWY_INLINE Ends load(std::size_t first) const {
    return {hn::LoadU(floats, from + first), hn::LoadU(floats, from + stride + first)};
  }
};

HWY_INLINE Vector between(const Ends& ends, Vector share) { return hn::MulAdd(ends.to - ends.from, share, ends.from); }

/// The share of the way along a straight line that follows the arc between two unit quaternions at an even pace.
HWY_INLINE Vector share_of_arc(Vector cosine, const Moment& moment) {
  const Vector gap = hn::Set(floats, 1) - cosine;
  const Vector slope =
      hn::MulAdd(gap, hn::Set(floats, moment.correction.square), hn::Set(floats, moment.correction.linear));
  return hn::MulAdd(gap, slope, hn::Set(floats, moment.fraction));
}

/// Follows the arcs of a vector of rotations, from `first` on, and stores them transposed.
HWY_INLINE void store_rotations(const Ends* components, const Moment& moment, std::size_t first, float* out) {
  Vectors<4> from, to;
  unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { from.at[c] = components[c].from, to.at[c] = components[c].to; });
  const Vector share = share_of_arc(dot<4>(from.at, to.at), moment);
  unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { to.at[c] = between(components[c], share); });
  const Vectors<4> values = transpose(to.at);
  out += transposed_place(first);
  unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA { hn::StoreU(values.at[k], floats, out + k * block_size); });
}

/// Interpolates the numbers from `first` up to `end`, and returns the end of what it wrote. It may spill a vector.
HWY_INLINE float* follow_lines(const Rows& rows, std::size_t first, std::size_t end, const Moment& moment, float* out) {
  for (std::size_t i = 0; first + i < end; i += width) {
    hn::StoreU(between(rows.load(first + i), hn::Set(floats, moment.fraction)), floats, out + i);
  }
  return out + (end - first);
}

HWY_INLINE float* interpolate(const BitTable& table, const float* unpacked, const Moment& moment, float* out) {
  const Rows rows{unpacked, unpacked_stride(table)};
  const std::size_t rotations = table.rotations, free = table.free_rotations;
  for (std::size_t first = 0; first < rotations; first += width) {
    const Vector zero = hn::Zero(floats), one = hn::Set(floats, 1);
    Ends components[4]{rows.load(first), {zero, zero}, {zero, zero}, {one, one}};
    Ends& pivot = components[3];
    const auto subtract_square = [&](const Ends& stored) GG_INLINE_LAMBDA {
      pivot = {hn::NegMulAdd(stored.from, stored.from, pivot.from), hn::NegMulAdd(stored.to, stored.to, pivot.to)};
    };
    subtract_square(components[0]);
    if (first < free) {
      const auto is_free = hn::FirstN(floats, free - first);
      unrolled<2>([&](std::size_t c) GG_INLINE_LAMBDA {
        const Ends loaded = rows.load(rotations + c * free + first);
        components[1 + c] = {hn::IfThenElseZero(is_free, loaded.from), hn::IfThenElseZero(is_free, loaded.to)};
        subtract_square(components[1 + c]);
      });
    }
    pivot = {hn::Sqrt(pivot.from), hn::Sqrt(pivot.to)};
    store_rotations(components, moment, first, out);
  }
  return follow_lines(rows, rotations + 2 * free, table.fields, moment, out + transposed_size(rotations));
}

HWY_INLINE float* interpolate(const FloatTable& table, const Moment& moment, float* out) {
  const std::size_t size = table.row_size, rotations = table.rotations;
  if (size == 0) return out;
  const Rows rows{table.keys.data() + moment.row * size, size};
  for (std::size_t first = 0; first < rotations; first += width) {
    Ends components[4];
    unrolled<4>([&](std::size_t c) GG_INLINE_LAMBDA { components[c] = rows.load(c * rotations + first); });
    store_rotations(components, moment, first, out);
  }
  return follow_lines(rows, 4 * rotations, size, moment, out + transposed_size(rotations));
}

/// Fills the buffer that the clip's targets read.
HWY_INLINE void sample_values(const PackedClip& clip, const float* unpacked, const Moment& moment, float* out) {
  out = interpolate(clip.fine, moment, interpolate(clip.coarse, unpacked, moment, out));
  const std::span<const float> constants = clip.constants;
  for (std::size_t i = 0; i < constants.size(); i += 4) hn::StoreU(hn::LoadU(Row(), &constants[i]), Row(), out + i);
}

/// For each `Target::order`, the lanes that it picks.
alignas(16) constexpr auto orders = [] {
  std::array<std::array<std::int32_t, 4>, 256> lanes{};
  for (int order = 0; order < 256; ++order) {
    for (int c = 0; c < 4; ++c) lanes[order][c] = order >> 2 * c & 3;
  }
  return lanes;
}();

/// Calls `put(cell, value)` for each sampled value and each exact track. Only a rotation's fourth lane has a meaning.
template <class Put>
HWY_INLINE void scatter(const PackedClip& clip, float seconds, const float* sampled, const Put& put) {
  const Target *group = clip.targets.data(), *const end = group + clip.targets.size();
  for (; group < end; group += Target::group_size) {
    unrolled<Target::group_size>([&](std::size_t k) GG_INLINE_LAMBDA {
      const auto picks = hn::SetTableIndices(Row(), orders[group[k].order].data());
      put(group[k].cell, hn::TableLookupLanes(hn::LoadU(Row(), sampled + group[k].source), picks));
    });
  }
  for (const Track& track : clip.exact) {
    const vec4 value = gg::sample(track, std::max(0.0F, seconds));
    put(cell_of(track.node, track.property), hn::LoadU(Row(), &value.x));
  }
}
