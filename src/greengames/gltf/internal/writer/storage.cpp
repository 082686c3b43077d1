#include "greengames/gltf/internal/writer/storage.hpp"

#include <algorithm>

namespace gg::gltf {
namespace {

constexpr int vertex_target = 34962, index_target = 34963;

constexpr std::size_t aligned(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

bool is_attribute(Use use) { return use == Use::vertices || use == Use::positions; }

const char* type_of(int width) {
  constexpr std::array names{"SCALAR", "VEC2", "VEC3", "VEC4"};
  return width == 16 ? "MAT4" : names[width - 1];
}

/// Stores the values as `Narrow` where they `fit`, and else as they are. Returns the type that it chose.
template <class Narrow, class Wide>
Component store_integers(std::span<const Wide> values, bool fit, Bytes& out) {
  if (fit) {
    out.assign_range(bytes_of(std::vector<Narrow>(values.begin(), values.end())));
  } else {
    out.assign_range(bytes_of(values));
  }
  return fit ? component_of<Narrow> : component_of<Wide>;
}

/// Whether every value is exactly its code. It has no early exit, so that it vectorises.
template <class Code>
bool convert_exactly(std::span<const float> values, Code* __restrict codes) {
  int inexact = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    codes[i] = to_normalized<Code>(values[i]);
    inexact |= static_cast<int>(from_normalized(codes[i]) != values[i]);
  }
  return inexact == 0;
}

}  // namespace

template <class Code>
int Storage::add_exactly(const Floats& floats, Use use) {
  const std::size_t packed = floats.width * sizeof(Code), stride = is_attribute(use) ? aligned(packed) : packed;
  const std::span values(floats.data, floats.count * floats.stride);
  std::vector<Code> converted;
  ByteView codes = bytes_of(values);
  if constexpr (std::is_integral_v<Code>) {
    converted.resize(values.size());
    // Most data that is not on the grid shows it at once.
    if (!convert_exactly(values.first(floats.stride), converted.data()) || !convert_exactly(values, converted.data()))
      return none;
    codes = bytes_of(converted);
  }

  if (stride == floats.stride * sizeof(Code)) {
    scratch_.assign_range(codes);
  } else {
    scratch_.assign(floats.count * stride, 0);
    // Only three components are ever stored at another stride than they have in memory.
    for (std::size_t i = 0; i < floats.count; ++i) {
      std::memcpy(&scratch_[i * stride], &codes[i * floats.stride * sizeof(Code)], 3 * sizeof(Code));
    }
  }

  Box bounds;
  if (use == Use::times) bounds = {vec3(values.front()), vec3(values.back())};
  for (std::size_t i = 0; use == Use::positions && i < floats.count; ++i)
    bounds.add(load<glm::vec<3, Code>>(&scratch_[i * stride]));
  return add(
      {use, component_of<Code>, std::is_integral_v<Code>, floats.width, floats.count, none, 0, bounds.min, bounds.max});
}

template int Storage::add_exactly<std::int8_t>(const Floats&, Use);
template int Storage::add_exactly<std::uint8_t>(const Floats&, Use);
template int Storage::add_exactly<std::int16_t>(const Floats&, Use);
template int Storage::add_exactly<std::uint16_t>(const Floats&, Use);
template int Storage::add_exactly<float>(const Floats&, Use);

int Storage::add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
  const bool fit = vertex_count <= std::numeric_limits<std::uint16_t>::max();  // The highest code restarts a strip.
  return add({Use::indices, store_integers<std::uint16_t>(indices, fit, scratch_), false, 1, indices.size()});
}

int Storage::add_joints(std::span<const glm::u16vec4> joints) {
  const std::span numbers(reinterpret_cast<const std::uint16_t*>(joints.data()), 4 * joints.size());
  const bool fit = std::ranges::max(numbers) <= std::numeric_limits<std::uint8_t>::max();
  return add({Use::vertices, store_integers<std::uint8_t>(numbers, fit, scratch_), false, 4, joints.size()});
}

int Storage::add(Entry entry) {
  const auto kind = static_cast<std::uint64_t>(entry.component) << 16 | static_cast<std::uint64_t>(entry.use) << 8 |
                    static_cast<std::uint64_t>(entry.width) << 1 | (entry.normalized ? 1U : 0U);
  const auto [known, added] = by_hash_.try_emplace(hash_bytes(scratch_, kind), static_cast<int>(accessors_.size()));
  if (!added) {
    const Entry& twin = accessors_[known->second];
    if (twin.count == entry.count && twin.component == entry.component && twin.width == entry.width &&
        std::ranges::equal(views_[twin.view].bytes().subspan(twin.offset, scratch_.size()), scratch_)) {
      return known->second;
    }
  }

  const Use shared = entry.use == Use::times ? Use::keys : is_attribute(entry.use) ? Use::vertices : entry.use;
  const std::size_t stride = is_attribute(entry.use) ? scratch_.size() / entry.count : 0;
  auto view = std::ranges::find_if(views_, [&](const BufferView& v) { return v.use == shared && v.stride == stride; });
  if (view == views_.end()) view = views_.insert(view, {shared, stride});
  entry.view = static_cast<int>(view - views_.begin());
  entry.offset = aligned(view->owned.size());
  view->owned.resize(entry.offset);
  append(view->owned, scratch_);
  accessors_.push_back(entry);
  return static_cast<int>(accessors_.size()) - 1;
}

int Storage::add_image(ByteView bytes) {
  views_.push_back({Use::image, 0, {}, bytes});
  return static_cast<int>(views_.size()) - 1;
}

std::size_t Storage::size() const {
  std::size_t bytes = 0;
  for (const BufferView& view : views_) bytes += aligned(view.bytes().size());
  return bytes;
}

void Storage::describe(JsonWriter& json) const {
  if (accessors_.empty()) return;
  write_objects(json, "accessors", accessors_, [&](const Entry& entry) {
    json.field("bufferView", entry.view);
    if (entry.offset > 0) json.field("byteOffset", entry.offset);
    json.field("componentType", static_cast<int>(entry.component));
    if (entry.normalized) json.field("normalized", true);
    json.field("count", entry.count).field("type", type_of(entry.width));
    if (entry.use == Use::positions || entry.use == Use::times) {
      json.key("min").array(std::span(&entry.min.x, entry.width));
      json.key("max").array(std::span(&entry.max.x, entry.width));
    }
  });
  std::size_t offset = 0;
  write_objects(json, "bufferViews", views_, [&](const BufferView& view) {
    json.field("buffer", 0).field("byteOffset", offset).field("byteLength", view.bytes().size());
    if (view.use == Use::vertices) json.field("byteStride", view.stride).field("target", vertex_target);
    if (view.use == Use::indices) json.field("target", index_target);
    offset += aligned(view.bytes().size());
  });
  json.key("buffers").begin_array().begin_object().field("byteLength", offset).end_object().end_array();
}

void Storage::append_to(Glb& glb) const {
  for (const BufferView& view : views_) {
    append(glb.bytes, view.bytes());
    glb.bytes.resize(aligned(glb.bytes.size()));
    std::size_t& total = view.use == Use::image  ? glb.sizes.images
                         : view.use == Use::keys ? glb.sizes.animation
                                                 : glb.sizes.geometry;
    total += aligned(view.bytes().size());
  }
}

}  // namespace gg::gltf
