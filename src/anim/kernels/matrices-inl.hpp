// Part of kernels.cpp: from poses to matrices, and products of matrices.

using Row = hn::CappedTag<float, 4>;

HWY_INLINE const float* numbers_of(const Affine& matrix) { return reinterpret_cast<const float*>(&matrix); }
HWY_INLINE float* numbers_of(Affine& matrix) { return reinterpret_cast<float*>(&matrix); }

/// Turns four columns, with a node in each lane, into rows of four numbers.
HWY_INLINE void store_rows(Vector a, Vector b, Vector c, Vector d, float* rows) {
  const Vector ac_low = hn::InterleaveLower(floats, a, c), ac_high = hn::InterleaveUpper(floats, a, c);
  const Vector bd_low = hn::InterleaveLower(floats, b, d), bd_high = hn::InterleaveUpper(floats, b, d);
  hn::Store(hn::InterleaveLower(floats, ac_low, bd_low), floats, rows);
  hn::Store(hn::InterleaveUpper(floats, ac_low, bd_low), floats, rows + block_size);
  hn::Store(hn::InterleaveLower(floats, ac_high, bd_high), floats, rows + 2 * block_size);
  hn::Store(hn::InterleaveUpper(floats, ac_high, bd_high), floats, rows + 3 * block_size);
}

/// Makes the matrices of the nodes of one vector, from `lane` on.
HWY_INLINE void to_locals(const Pose::Block& block, std::size_t lane, LocalBlock& locals) {
  const auto load = [&](Property property, std::size_t axis)
                        HWY_ATTR { return hn::Load(floats, &block[Pose::channel(property) + axis][lane]); };
  const auto [x, y, z, w] = load_rotations(block, lane);
  const Vector xx = x * x, yy = y * y, zz = z * z;
  const Vector factor = hn::Set(floats, 2) / (hn::MulAdd(w, w, xx) + (yy + zz));
  const Vector sx = load(Property::scale, 0), sy = load(Property::scale, 1), sz = load(Property::scale, 2);
  const Vector fx = factor * sx, fy = factor * sy, fz = factor * sz;
  const Vector wx = w * x, wy = w * y, wz = w * z;
  float* rows = &locals.numbers[lane];
  store_rows(hn::NegMulAdd(yy + zz, fx, sx), hn::MulSub(x, y, wz) * fy, hn::MulAdd(x, z, wy) * fz,
             load(Property::translation, 0), rows);
  store_rows(hn::MulAdd(x, y, wz) * fx, hn::NegMulAdd(xx + zz, fy, sy), hn::MulSub(y, z, wx) * fz,
             load(Property::translation, 1), rows + LocalBlock::row_stride);
  store_rows(hn::MulSub(x, z, wy) * fx, hn::MulAdd(y, z, wx) * fy, hn::NegMulAdd(xx + yy, fz, sz),
             load(Property::translation, 2), rows + 2 * LocalBlock::row_stride);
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
  auto pin = pins.begin();
  LocalBlock locals;
  for (int node = 0, count = static_cast<int>(rig.size()); node < count; ++node) {
    const std::size_t lane = node % block_size;
    if (lane % width == 0) to_locals(pose.blocks()[node / block_size], lane, locals);
    const Factor local(&locals.numbers[LocalBlock::offset(lane)], LocalBlock::row_stride);
    const float* parent = numbers_of(rig.parent(node) == none ? root : world[rig.parent(node)]);
    // Row by row: a child reads its parent at once, and a masked store cannot be forwarded to a load.
    HWY_UNROLL(3)
    for (std::size_t at = 0; at < 12; at += 4) {
      hn::StoreU(multiply(Row(), hn::LoadU(Row(), parent + at), local), Row(), numbers_of(world[node]) + at);
    }
    for (; pin != pins.end() && pin->node <= node; ++pin) {
      if (pin->node == node) world[node] = pin->world;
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
