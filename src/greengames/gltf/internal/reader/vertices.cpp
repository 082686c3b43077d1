#include "greengames/gltf/internal/reader/vertices.hpp"

#include <numeric>
#include <utility>

namespace gg::gltf {
namespace {

enum class DrawMode : std::int64_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

DrawMode mode_of(Json primitive) {
  return static_cast<DrawMode>(primitive["mode"].integer().value_or(std::to_underlying(DrawMode::triangles)));
}

std::vector<std::uint32_t> to_list(std::vector<std::uint32_t> indices, Json primitive) {
  const DrawMode mode = mode_of(primitive);
  const int corners = corners_of(primitive);
  if (mode == DrawMode::triangles || mode == DrawMode::lines || mode == DrawMode::points) {
    indices.resize(indices.size() / corners * corners);
    return indices;
  }
  if (mode == DrawMode::line_loop && indices.size() > 2) indices.push_back(indices.front());
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + corners <= indices.size(); ++i) {
    if (corners == 2) {
      list.insert(list.end(), {indices[i], indices[i + 1]});
      continue;
    }
    const std::size_t odd = mode == DrawMode::triangle_strip ? i % 2 : 0;
    const std::uint32_t a = indices[mode == DrawMode::triangle_fan ? 0 : i], b = indices[i + 1 + odd],
                        c = indices[i + 2 - odd];
    if (a != b && b != c && a != c) list.insert(list.end(), {a, b, c});
  }
  return list;
}

}  // namespace

int corners_of(Json primitive) {
  const DrawMode mode = mode_of(primitive);
  if (mode < DrawMode::points || mode > DrawMode::triangle_fan) return 0;
  return mode >= DrawMode::triangles ? 3 : mode >= DrawMode::lines ? 2 : 1;
}

bool has_triangles(Json primitive) { return corners_of(primitive) == 3; }

Vertices::Vertices(const GltfFile& document, Json primitive)
    : document_(document), attributes_(primitive["attributes"]) {
  const Json compression = primitive["extensions"]["KHR_draco_mesh_compression"];
  if (compression.exists()) {
    if (document_.draco_decoder == nullptr) document_.refuse("a primitive is compressed with Draco");
    draco_ = document_.draco_decoder(document_, primitive, compression);
  }
  count_ = attribute("POSITION").count();
  if (compression.exists()) {
    indices = std::move(draco_.indices);
  } else if (primitive["indices"].exists()) {
    indices = to_list(Accessor(document_, primitive["indices"]).read_indices(), primitive);
  } else {
    document_.spend(std::uint64_t{count_} * sizeof(std::uint32_t) * 4);
    indices.resize(count_);
    std::iota(indices.begin(), indices.end(), 0U);
    indices = to_list(std::move(indices), primitive);
  }

  // Primitives may share one large vertex buffer; each then reads only its own part.
  if (indices.size() >= count_) return;
  picks_ = indices;
  std::ranges::sort(picks_);
  picks_.erase(std::ranges::unique(picks_).begin(), picks_.end());
  for (std::uint32_t& index : indices) index = std::ranges::lower_bound(picks_, index) - picks_.begin();
}

Accessor Vertices::attribute(std::string_view name) const {
  const auto unpacked = draco_.attributes.find(name);
  return {document_, attributes_[name],
          unpacked == draco_.attributes.end() ? std::nullopt : std::optional<ByteView>(unpacked->second)};
}

}  // namespace gg::gltf
