// Part of kernels.cpp: from poses to matrices, and products of matrices.

HWY_INLINE const float* numbers_of(const Affine& matrix) { return reinterpret_cast<const float*>(&matrix); }
HWY_INLINE float* numbers_of(Affine& matrix) { return reinterpret_cast<float*>(&matrix); }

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

/// One `Affine`, in the fewest vectors that cover it.
class Matrix {
 public:
  HWY_INLINE void load(const Affine& matrix) {
    const float* numbers = numbers_of(matrix);
    head_ = width > 12 ? hn::LoadN(floats, numbers, 12) : hn::LoadU(floats, numbers);
    unrolled<tail_rows>([&](std::size_t r) GG_INLINE_LAMBDA { tail_[r] = hn::LoadU(Row(), numbers + width + 4 * r); });
  }

  HWY_INLINE void store(Affine& matrix) const {
    float* numbers = numbers_of(matrix);
    width > 12 ? hn::StoreN(head_, floats, numbers, 12) : hn::StoreU(head_, floats, numbers);
    unrolled<tail_rows>([&](std::size_t r) GG_INLINE_LAMBDA { hn::StoreU(tail_[r], Row(), numbers + width + 4 * r); });
  }

  HWY_INLINE void multiply_by(const Factor& right) {
    head_ = multiply(floats, head_, right);
    unrolled<tail_rows>([&](std::size_t r) GG_INLINE_LAMBDA { tail_[r] = multiply(Row(), tail_[r], right); });
  }

  HWY_INLINE void store_product(const Affine& right, Affine& product) const {
    Matrix copy;
    copy.head_ = head_;
    unrolled<tail_rows>([&](std::size_t r) GG_INLINE_LAMBDA { copy.tail_[r] = tail_[r]; });
    copy.multiply_by(Factor(numbers_of(right), 4));
    copy.store(product);
  }

 private:
  static constexpr std::size_t tail_rows = width > 12 ? 0 : 3 - width / 4;

  Vector head_;
  hn::Vec<Row> tail_[2];
};

/// Writes the local matrices of the batch of nodes from `first` on.
template <class Source>
HWY_INLINE void to_locals(const Source& source, std::size_t first, std::size_t nodes, float* locals) {
  const std::size_t count = std::min<std::size_t>(Schedule::batch_size, nodes - first);
  for (std::size_t node = 0; node < count; node += width) {
    const Matrices matrices = to_matrices(source(first + node));
    unrolled<3>([&](std::size_t r) GG_INLINE_LAMBDA {
      const Vectors<4> rows = transpose(&matrices.at[4 * r]);
      unrolled<4>([&](std::size_t k) GG_INLINE_LAMBDA {
        hn::Store(rows.at[k], floats,
                  locals + r * Schedule::local_row_stride + Schedule::local_offset(node) + k * block_size);
      });
    });
  }
}

/// Makes the world matrices from `source(node)`, which gives the transforms of a vector of nodes from there on.
/// `finish(node, matrix)` may change each one, and stores in `world` at least those that the schedule loads.
template <class Source, class Finish>
HWY_INLINE void follow_schedule(const Rig& rig, const Source& source, const Affine* world, const Affine& root,
                                const Finish& finish) {
  alignas(Lanes) std::array<float, 12 * Schedule::batch_size> locals;
  std::size_t first = 0;
  for (const std::vector<Schedule::Round>& rounds : rig.schedule().batches) {
    to_locals(source, first, rig.size(), locals.data());
    first += Schedule::batch_size;
    Matrix chains[Schedule::chains];
    unrolled<Schedule::chains>([&](std::size_t c) GG_INLINE_LAMBDA { chains[c].load(root); });
    for (const Schedule::Round& round : rounds) {
      unrolled<Schedule::chains>([&](std::size_t c) GG_INLINE_LAMBDA {
        const int node = round[c].node, parent = round[c].parent;
        if (node == none) return;
        if (parent != Schedule::carried) chains[c].load(parent == none ? root : world[parent]);
        chains[c].multiply_by(Factor(&locals[round[c].local], Schedule::local_row_stride));
        finish(node, chains[c]);
      });
    }
  }
}

void to_world(const Rig& rig, const Pose& pose, Affine* world, const Affine& root, std::span<const Pin> pins) {
  const auto source = [blocks = pose.blocks().data()](std::size_t node)
                          GG_INLINE_LAMBDA { return load_transforms(blocks, node); };
  follow_schedule(rig, source, world, root, [&](int node, Matrix& matrix) GG_INLINE_LAMBDA {
    if (!pins.empty()) {
      const auto pin = std::ranges::lower_bound(pins, node, {}, &Pin::node);
      if (pin != pins.end() && pin->node == node) matrix.load(pin->world);
    }
    matrix.store(world[node]);
  });
}

void to_palette(const Binding& binding, const Affine* world, Affine* palette) {
  const Affine* inverse_bind = binding.inverse_binds().data();
  for (const int node : binding.nodes()) {
    Matrix matrix;
    matrix.load(world[node]);
    matrix.store_product(*inverse_bind++, *palette++);
  }
}
