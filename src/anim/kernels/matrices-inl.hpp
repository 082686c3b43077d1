// Part of kernels.cpp: from poses to matrices, and products of matrices.

using Row = hn::CappedTag<float, 4>;

HWY_INLINE const float* numbers_of(const Affine& matrix) { return reinterpret_cast<const float*>(&matrix); }
HWY_INLINE float* numbers_of(Affine& matrix) { return reinterpret_cast<float*>(&matrix); }

/// Transposes each 4x4 square of four vectors: result k holds lanes k, k + 4, ... of the four, side by side.
HWY_INLINE Vectors<4> transpose(const Vector* in) {
  const Vector low_even = hn::InterleaveLower(floats, in[0], in[2]), low_odd = hn::InterleaveLower(floats, in[1], in[3]);
  const Vector high_even = hn::InterleaveUpper(floats, in[0], in[2]), high_odd = hn::InterleaveUpper(floats, in[1], in[3]);
  return {{hn::InterleaveLower(floats, low_even, low_odd), hn::InterleaveUpper(floats, low_even, low_odd),
           hn::InterleaveLower(floats, high_even, high_odd), hn::InterleaveUpper(floats, high_even, high_odd)}};
}

/// The elements of an `Affine`, row by row.
using Matrices = Vectors<12>;

HWY_INLINE Matrices to_matrices(const Transforms& transforms) {
  const auto [x, y, z, w, tx, ty, tz, sx, sy, sz] = transforms.at;
  const Vector xx = x * x, yy = y * y, zz = z * z, wx = w * x, wy = w * y, wz = w * z;
  const Vector factor = hn::Set(floats, 2) / (hn::MulAdd(w, w, xx) + (yy + zz));
  const Vector fx = factor * sx, fy = factor * sy, fz = factor * sz;
  return {{hn::NegMulAdd(yy + zz, fx, sx), hn::MulSub(x, y, wz) * fy, hn::MulAdd(x, z, wy) * fz, tx,  //
           hn::MulAdd(x, y, wz) * fx, hn::NegMulAdd(xx + zz, fy, sy), hn::MulSub(y, z, wx) * fz, ty,  //
           hn::MulSub(x, z, wy) * fx, hn::MulAdd(y, z, wx) * fy, hn::NegMulAdd(xx + yy, fz, sz), tz}};
}

/// The right-hand matrix of a product, with each row repeated across a vector.
struct Factor {
  Vector x, y, z;

  HWY_INLINE Factor(const float* rows, std::size_t stride)
      : x(hn::LoadDup128(floats, rows)),
        y(hn::LoadDup128(floats, rows + stride)),
        z(hn::LoadDup128(floats, rows + 2 * stride)) {}
};

/// As many rows of a product as `rows` holds of its left-hand matrix.
template <class Tag>
HWY_INLINE hn::Vec<Tag> multiply(Tag tag, hn::Vec<Tag> rows, const Factor& right) {
  const auto fourth = hn::BitCast(tag, hn::Dup128VecFromValues(hn::RebindToSigned<Tag>(), 0, 0, 0, -1));
  auto sum = hn::MulAdd(hn::Broadcast<0>(rows), hn::ResizeBitCast(tag, right.x), hn::And(rows, fourth));
  sum = hn::MulAdd(hn::Broadcast<1>(rows), hn::ResizeBitCast(tag, right.y), sum);
  return hn::MulAdd(hn::Broadcast<2>(rows), hn::ResizeBitCast(tag, right.z), sum);
}

/// Calls `visit(tag, offset)` for the fewest vectors that cover a matrix. The widest takes in a fourth row.
template <class Visit>
HWY_INLINE void for_matrix_parts(const Visit& visit) {
  visit(floats, 0);
  if constexpr (width == 4) visit(Row(), 4);
  if constexpr (width <= 8) visit(Row(), 8);
}

/// Loads or stores one of those parts of an `Affine`, which has no fourth row.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_part(Tag tag, const float* at) {
  if constexpr (hn::MaxLanes(Tag()) > 12) return hn::LoadN(tag, at, 12);
  return hn::LoadU(tag, at);
}

template <class Tag>
HWY_INLINE void store_part(hn::Vec<Tag> part, Tag tag, float* at) {
  if constexpr (hn::MaxLanes(Tag()) > 12) {
    hn::StoreN(part, tag, at, 12);
  } else {
    hn::StoreU(part, tag, at);
  }
}

void to_world(const Rig& rig, const Pose& pose, Affine* world, const Affine& root, std::span<const Pin> pins) {
  constexpr int batch = 4 * block_size;
  const int count = static_cast<int>(rig.size());
  const int* parents = rig.parents().data();
  auto pin = pins.begin();
  for (int first = 0; first < count; first += batch) {
    const int end = std::min(count, first + batch);
    // By row, then by node modulo 4, as `transpose` leaves them.
    alignas(Lanes) std::array<std::array<float, batch>, 12> locals;
    for (int node = first; node < end; node += width) {
      const Matrices matrices = to_matrices(load_transforms(pose.blocks()[node / block_size], node % block_size));
      unrolled<3>([&](std::size_t row) GG_INLINE_LAMBDA {
        const Vectors<4> rows = transpose(&matrices.at[4 * row]);
        unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA { hn::Store(rows.at[k], floats, &locals[4 * row + k][node - first]); });
      });
    }
    for (int node = first; node < end; ++node) {
      const Factor local(&locals[node & 3][(node - first) & ~3], 4 * batch);
      const float* parent = numbers_of(parents[node] == none ? root : world[parents[node]]);
      // Row by row: a child reads its parent at once, and a masked store cannot be forwarded to a load.
      unrolled<3>([&](std::size_t row) GG_INLINE_LAMBDA {
        hn::StoreU(multiply(Row(), hn::LoadU(Row(), parent + 4 * row), local), Row(), numbers_of(world[node]) + 4 * row);
      });
      for (; pin != pins.end() && pin->node <= node; ++pin) {
        if (pin->node == node) world[node] = pin->world;
      }
    }
  }
}

void to_palette(const Binding& binding, const Affine* world, Affine* palette) {
  const Affine* inverse_bind = binding.inverse_binds().data();
  for (const int node : binding.nodes()) {
    const Factor right(numbers_of(*inverse_bind++), 4);
    for_matrix_parts([&](auto tag, std::size_t at) HWY_ATTR {
      store_part(multiply(tag, load_part(tag, numbers_of(world[node]) + at), right), tag, numbers_of(*palette) + at);
    });
    ++palette;
  }
}
