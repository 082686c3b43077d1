#include <algorithm>
#include <deque>

#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fo3d {
namespace {

/// Splits a skinned primitive into ones that each use at most `limit` joints, or as many as one triangle has.
/// Each pass takes, in order, every triangle whose joints still fit, and leaves the rest for the next.
void split_by_joints(const Primitive& whole, std::size_t skin_size, std::size_t limit, std::deque<Primitive>& parts) {
  std::vector<std::uint32_t> waiting = whole.indices;
  while (!waiting.empty()) {
    std::vector<bool> taken(skin_size);
    std::vector<std::uint32_t> fitting, later;
    std::vector<std::uint16_t> fresh;
    std::size_t count = 0;
    for (std::size_t first = 0; first < waiting.size(); first += 3) {
      const std::span<const std::uint32_t> triangle(&waiting[first], 3);
      fresh.clear();
      for (const std::uint32_t vertex : triangle) {
        for_each_influence(whole, vertex, [&](std::uint16_t joint, float) {
          if (!taken[joint]) index_or_add(fresh, joint);
        });
      }
      const bool fits = count + fresh.size() <= limit || fitting.empty();
      (fits ? fitting : later).append_range(triangle);
      if (!fits) continue;
      count += fresh.size();
      for (const std::uint16_t joint : fresh) taken[joint] = true;
    }
    Primitive& part = parts.emplace_back(whole);
    part.indices = std::move(fitting);
    drop_unused_vertices(part);
    waiting = std::move(later);
  }
}

/// Triangles that have a place in a batch.
struct Entry {
  const Piece* piece;
  const Primitive* primitive;
  std::vector<std::uint16_t> batch_joints;  ///< By joint of the piece's skin.
};

class Batcher {
 public:
  Batcher(const Wardrobe& wardrobe, Outfit& outfit)
      : wardrobe_(wardrobe),
        outfit_(outfit),
        limit_(wardrobe.bundle.settings.bones_per_batch),
        rest_(rest_pose(outfit)) {}

  void place(const Piece& piece) {
    if (piece.part->joints.size() <= limit_) return place(piece, piece.primitive(), piece.part->joints);
    const std::size_t first = split_.size();
    split_by_joints(piece.primitive(), piece.mesh->skin.joints.size(), limit_, split_);
    for (std::size_t i = first; i < split_.size(); ++i) place(piece, split_[i], weighted_joints(split_[i]));
  }

  void merge() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      Batch& batch = outfit_.batches[i];
      std::size_t vertices = 0, indices = 0;
      for (const Entry& entry : entries_[i]) {
        vertices += entry.primitive->positions.size();
        indices += entry.primitive->indices.size();
      }
      Primitive& geometry = batch.geometry;
      geometry.indices.reserve(indices);
      geometry.positions.reserve(vertices);
      geometry.normals.reserve(vertices);
      geometry.uvs.emplace_back().reserve(vertices);
      geometry.joints.reserve(vertices);
      geometry.weights.reserve(vertices);
      for (const Entry& entry : entries_[i]) append(batch, entry);
    }
  }

 private:
  [[nodiscard]] const Member& member_of(const Piece& piece) const {
    return outfit_.members[outfit_.meshes[piece.visible].member];
  }

  [[nodiscard]] const AtlasPlace* atlas_place(const Piece& piece) const {
    if (piece.textures[0] == none) return nullptr;
    const std::optional<AtlasPlace>& place = wardrobe_.images[piece.textures[0]].place;
    return place ? &*place : nullptr;
  }

  /// Puts triangles in the first batch that has their look and room for their joints.
  void place(const Piece& piece, const Primitive& primitive, const std::vector<std::uint16_t>& joints) {
    std::vector<std::string> textures;
    textures.reserve(piece.textures.size());
    for (const int image : piece.textures) textures.push_back(image == none ? "" : wardrobe_.images[image].name);
    if (const AtlasPlace* packed = atlas_place(piece)) textures[0] = packed->page;
    const Skin& skin = piece.mesh->skin;
    const auto binding = [&](std::uint16_t joint) {
      return BatchJoint{driving_joint(member_of(piece), skin.joints[joint]), skin.inverse_binds[joint]};
    };

    auto batch = std::ranges::find_if(outfit_.batches, [&](const Batch& open) {
      if (open.effect != piece.effect || open.textures != textures) return false;
      const auto is_new = [&](std::uint16_t joint) { return !std::ranges::contains(open.joints, binding(joint)); };
      return open.joints.size() + std::ranges::count_if(joints, is_new) <= limit_;
    });
    if (batch == outfit_.batches.end()) {
      batch = outfit_.batches.insert(batch, {std::string(piece.effect), std::move(textures)});
      entries_.emplace_back();
    }
    Entry& entry = entries_[batch - outfit_.batches.begin()].emplace_back(&piece, &primitive);
    entry.batch_joints.resize(skin.joints.size());
    for (const std::uint16_t joint : joints) {
      entry.batch_joints[joint] = static_cast<std::uint16_t>(index_or_add(batch->joints, binding(joint)));
    }
  }

  void append(Batch& batch, const Entry& entry) const {
    const Piece& piece = *entry.piece;
    Primitive& geometry = batch.geometry;
    const std::size_t first_vertex = geometry.positions.size(), first_index = geometry.indices.size();
    append_primitive(geometry, *entry.primitive);
    const std::size_t vertices = geometry.positions.size(), indices = geometry.indices.size();
    geometry.uvs[0].resize(vertices);
    geometry.joints.resize(vertices, glm::u16vec4(0));
    geometry.weights.resize(vertices, vec4(1, 0, 0, 0));
    const std::uint16_t* renumbered = entry.batch_joints.data();
    for (glm::u16vec4& joints : std::span(geometry.joints).subspan(first_vertex)) {
      joints = {renumbered[joints.x], renumbered[joints.y], renumbered[joints.z], renumbered[joints.w]};
    }
    if (is_mirrored(*piece.mesh, member_of(piece), rest_)) {
      for (std::size_t i = first_index; i < indices; i += 3)
        std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
    }
    const Section& section = batch.sections.emplace_back(piece.visible, first_index, indices - first_index,
                                                         piece.textures[0], piece.material());
    if (const AtlasPlace* packed = atlas_place(piece)) {
      std::vector<vec2>& uvs = geometry.uvs[section.material.texture(TextureSlot::base_color).uv_set];
      for (vec2& uv : std::span(uvs).subspan(first_vertex)) uv = packed->offset + uv * packed->size;
    }
  }

  const Wardrobe& wardrobe_;
  Outfit& outfit_;
  std::size_t limit_;
  std::vector<mat4> rest_;
  std::vector<std::vector<Entry>> entries_;  ///< By batch.
  std::deque<Primitive> split_;
};

}  // namespace

Outfit batch(const Wardrobe& wardrobe, Dressed dressed) {
  Batcher batcher(wardrobe, dressed.outfit);
  for (const Piece& piece : dressed.pieces) batcher.place(piece);
  batcher.merge();
  return std::move(dressed.outfit);
}

}  // namespace gg::fo3d
