// Part of kernels.cpp: skinning, with a vertex in each lane.

/// Stores the first `count` vertices, or all where there is room.
HWY_INLINE void store_vertices(Vector x, Vector y, Vector z, vec3* out, std::size_t count) {
  if (count >= width) {
    hn::StoreInterleaved3(x, y, z, floats, reinterpret_cast<float*>(out));
  } else {
    std::array<float, 3 * width> all;
    hn::StoreInterleaved3(x, y, z, floats, all.data());
    std::memcpy(reinterpret_cast<float*>(out), all.data(), count * sizeof(vec3));
  }
}

void skin_vertices(const SkinnedMesh& mesh, const Affine* palette, vec3* positions, vec3* normals) {
  const std::uint16_t* joints = mesh.joints().data();
  const Lanes* weights = mesh.weights().data();
  const std::size_t count = mesh.size();
  std::size_t vertex = 0;
  for (const SkinnedMesh::Block& block : mesh.blocks()) {
    const std::size_t joint_count = block.joint_count;
    for (std::size_t lane = 0; lane < block_size && vertex < count; lane += width, vertex += width) {
      Vector matrix[12];
      HWY_UNROLL(12)
      for (Vector& element : matrix) element = hn::Zero(floats);
      for (std::size_t j = 0; j < joint_count; ++j) {
        const Vector weight = hn::Load(floats, &weights[j][lane]);
        const float* numbers = numbers_of(palette[joints[j]]);
        HWY_UNROLL(12)
        for (std::size_t k = 0; k < 12; ++k) matrix[k] = hn::MulAdd(hn::Set(floats, numbers[k]), weight, matrix[k]);
      }
      const auto row_times = [&](std::size_t row, const std::array<Lanes, 3>& vectors, Vector sum) HWY_ATTR {
        sum = hn::MulAdd(matrix[4 * row], hn::Load(floats, &vectors[0][lane]), sum);
        sum = hn::MulAdd(matrix[4 * row + 1], hn::Load(floats, &vectors[1][lane]), sum);
        return hn::MulAdd(matrix[4 * row + 2], hn::Load(floats, &vectors[2][lane]), sum);
      };
      store_vertices(row_times(0, block.positions, matrix[3]), row_times(1, block.positions, matrix[7]),
                     row_times(2, block.positions, matrix[11]), positions + vertex, count - vertex);
      if (normals == nullptr) continue;

      const Vector zero = hn::Zero(floats), tiny = hn::Set(floats, std::numeric_limits<float>::min());
      const Vector x = row_times(0, block.normals, zero), y = row_times(1, block.normals, zero),
                   z = row_times(2, block.normals, zero);
      const Vector scale = inverse_root(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::MulAdd(z, z, tiny))));
      store_vertices(x * scale, y * scale, z * scale, normals + vertex, count - vertex);
    }
    joints += joint_count;
    weights += joint_count;
  }
}
