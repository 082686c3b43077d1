#include "greengames/gltf/internal/writer/storage.hpp"

#include <algorithm>
#include <bit>

#include "greengames/gltf/filters.hpp"

namespace gg::gltf {
namespace {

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

/// The exponent of a float's lowest set bit, where it has one.
int lowest_exponent(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return static_cast<int>(bits >> 23 & 0xff) - 150 + std::countr_zero(bits | 1U << 23);
}

/// Rewrites floats as 24-bit multiples of one power of two for each component, where that is exact.
bool to_exponential(Bytes& floats, std::size_t width) {
  constexpr int widest_exponent = 100;
  constexpr float largest_multiple = 0x1p23F - 1;
  const std::size_t count = floats.size() / sizeof(float);
  const auto at = [&](std::size_t i) { return load<float>(&floats[i * sizeof(float)]); };
  std::vector<int> exponents(width, widest_exponent);
  std::vector<float> largest(width);
  for (std::size_t i = 0; i < count; ++i) {
    if (at(i) == 0) continue;
    exponents[i % width] = std::min(exponents[i % width], lowest_exponent(at(i)));
    largest[i % width] = std::max(largest[i % width], std::abs(at(i)));
  }
  std::vector<float> scales;
  for (std::size_t c = 0; c < width; ++c) {
    if (largest[c] == 0) exponents[c] = std::ranges::min(exponents) % widest_exponent;
    if (exponents[c] < -widest_exponent) return false;
    scales.push_back(std::ldexp(1.F, -exponents[c]));
    if (largest[c] * scales[c] > largest_multiple) return false;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto multiple = static_cast<std::uint32_t>(static_cast<int>(at(i) * scales[i % width]));
    const std::uint32_t code = (multiple & 0xff'ffff) | static_cast<std::uint32_t>(exponents[i % width]) << 24;
    std::memcpy(&floats[i * sizeof(float)], &code, sizeof code);
  }
  return true;
}

/// Fills `out` with the values' codes. False where one does not come back from its code.
bool encode_exactly(const auto& values, const auto& encode, const auto& decode, Bytes& out) {
  out.clear();
  return std::ranges::all_of(values, [&]<class Value>(const Value& value) {
    const auto code = encode(value);
    append_value(out, code);
    return Value(decode(code)) == value;
  });
}

}  // namespace

template <class Code>
int Storage::add_exactly(const Floats& floats, Use use) {
  const std::size_t packed = floats.width * sizeof(Code), stride = is_attribute(use) ? aligned(packed) : packed;
  const std::span values(floats.data, floats.count * floats.stride);
  std::vector<Code> converted;
  ByteView codes = bytes_of(values);
  if constexpr (std::is_integral_v<Code>) {
    const bool is_core = std::is_unsigned_v<Code> || !is_attribute(use);
    if (options_.integers < (is_core ? Integers::core : Integers::any)) return none;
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
    for (std::size_t i = 0; i < floats.count; ++i) {
      std::memcpy(&scratch_[i * stride], &codes[i * floats.stride * sizeof(Code)], packed);
    }
  }

  Box bounds;
  if (use == Use::times) bounds = {vec3(values.front()), vec3(values.back())};
  for (std::size_t i = 0; use == Use::positions && i < floats.count; ++i)
    bounds.add(load<glm::vec<3, Code>>(&scratch_[i * stride]));
  // Times lie on no grid, but those of a short list may by chance, and would then need a view of their own.
  const bool is_filtered = std::is_floating_point_v<Code> && options_.compressed && use != Use::times &&
                           use != Use::loose && to_exponential(scratch_, floats.width);
  return add({use, component_of<Code>, std::is_integral_v<Code>, floats.width, floats.count,
              is_filtered ? Filter::exponential : Filter::plain, bounds});
}

template int Storage::add_exactly<std::int8_t>(const Floats&, Use);
template int Storage::add_exactly<std::uint8_t>(const Floats&, Use);
template int Storage::add_exactly<std::int16_t>(const Floats&, Use);
template int Storage::add_exactly<std::uint16_t>(const Floats&, Use);
template int Storage::add_exactly<float>(const Floats&, Use);

template <class Direction>
int Storage::add_directions(std::span<const Direction> directions) {
  constexpr int width = Direction::length();
  const auto encode = [](Direction direction) {
    return to_octahedral({vec3(direction), width == 4 ? direction[width - 1] : 0});
  };
  if (options_.compressed && options_.integers == Integers::any &&
      encode_exactly(directions, encode, from_octahedral, scratch_)) {
    return add({Use::vertices, Component::int8, true, width, directions.size(), Filter::octahedral});
  }
  return add_floats<std::int8_t>(directions, width, Use::vertices);
}

template int Storage::add_directions(std::span<const vec3>);
template int Storage::add_directions(std::span<const vec4>);

int Storage::add_rotations(std::span<const vec4> rotations) {
  const bool may_filter = options_.compressed && options_.integers != Integers::floats_only;
  for (int bits = least_rotation_bits; may_filter && bits <= most_rotation_bits; ++bits) {
    const auto encode = [&](vec4 rotation) { return to_rotation_code(rotation, bits); };
    if (encode_exactly(rotations, encode, from_rotation_code, scratch_)) {
      return add({Use::keys, Component::int16, true, 4, rotations.size(), Filter::quaternion});
    }
  }
  return add_floats<std::int16_t>(rotations, 4, Use::keys);
}

int Storage::add_displacements(std::span<const vec3> added, std::size_t count, Use use) {
  Entry entry{use, Component::float32, false, 3, count};
  std::vector<std::uint32_t> moved;
  std::vector<vec3> values;
  entry.bounds.add(vec3(0));
  for (std::uint32_t v = 0; v < added.size(); ++v) {
    if (added[v] == vec3(0)) continue;
    moved.push_back(v);
    values.push_back(added[v]);
    entry.bounds.add(added[v]);
  }
  // Compression takes runs of zeros at almost no cost.
  if (!options_.sparse || options_.compressed || 2 * moved.size() > count) {
    const std::vector<vec3> zeros(added.empty() ? count : 0);
    const std::span all = added.empty() ? std::span(zeros) : added;
    return use == Use::positions ? add_floats(all, 3, use) : add_floats<std::int8_t>(all, 3, use);
  }
  // An accessor with no data at all means zeros too, but not every importer takes one.
  if (moved.empty()) moved.push_back(0), values.emplace_back(0);
  entry.sparse_count = moved.size();
  entry.sparse_indices = views.add(bytes_of(moved), Use::sparse, sizeof moved[0], Filter::plain);
  entry.place = views.add(bytes_of(values), Use::sparse, sizeof values[0], Filter::plain);
  accessors_.push_back(entry);
  return static_cast<int>(accessors_.size()) - 1;
}

int Storage::add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count, Use use) {
  const bool fit = vertex_count <= std::numeric_limits<std::uint16_t>::max();  // The highest code restarts a strip.
  return add({use, store_integers<std::uint16_t>(indices, fit, scratch_), false, 1, indices.size()});
}

int Storage::add_joints(std::span<const glm::u16vec4> joints) {
  const std::span numbers(reinterpret_cast<const std::uint16_t*>(joints.data()), 4 * joints.size());
  const bool fit = std::ranges::max(numbers) <= std::numeric_limits<std::uint8_t>::max();
  return add({Use::vertices, store_integers<std::uint8_t>(numbers, fit, scratch_), false, 4, joints.size()});
}

int Storage::add(Entry entry) {
  const auto kind = static_cast<std::uint64_t>(entry.filter) << 32 | static_cast<std::uint64_t>(entry.component) << 16 |
                    static_cast<std::uint64_t>(entry.use) << 8 | static_cast<std::uint64_t>(entry.width) << 1 |
                    (entry.normalized ? 1U : 0U);
  const auto [known, added] = by_hash_.try_emplace(hash_bytes(scratch_, kind), static_cast<int>(accessors_.size()));
  if (!added) {
    const Entry& twin = accessors_[known->second];
    if (twin.count == entry.count && twin.component == entry.component && twin.width == entry.width &&
        twin.filter == entry.filter &&
        std::ranges::equal(views.bytes_at(twin.place).first(scratch_.size()), scratch_)) {
      return known->second;
    }
  }
  entry.place = views.add(scratch_, entry.use, scratch_.size() / entry.count, entry.filter);
  accessors_.push_back(entry);
  return static_cast<int>(accessors_.size()) - 1;
}

bool Storage::is_quantized() const {
  return std::ranges::any_of(accessors_, [](const Entry& entry) {
    return is_attribute(entry.use) && (entry.component == Component::int8 || entry.component == Component::int16);
  });
}

void Storage::describe(JsonWriter& json) const {
  const auto write_place = [&](Views::Place place) {
    json.field("bufferView", place.view);
    if (place.offset > 0) json.field("byteOffset", place.offset);
  };
  write_objects(json, "accessors", accessors_, [&](const Entry& entry) {
    if (entry.sparse_count == 0) write_place(entry.place);
    json.field("componentType", static_cast<int>(entry.component));
    if (entry.normalized) json.field("normalized", true);
    json.field("count", entry.count).field("type", type_of(entry.width));
    if (entry.use == Use::positions || entry.use == Use::times) {
      json.key("min").array(std::span(&entry.bounds.min.x, entry.width));
      json.key("max").array(std::span(&entry.bounds.max.x, entry.width));
    }
    if (entry.sparse_count == 0) return;
    json.key("sparse").begin_object().field("count", entry.sparse_count).key("indices").begin_object();
    write_place(entry.sparse_indices);
    json.field("componentType", static_cast<int>(Component::uint32)).end_object().key("values").begin_object();
    write_place(entry.place);
    json.end_object().end_object();
  });
}

}  // namespace gg::gltf
