#include "greengames/gltf/internal/reader/accessor.hpp"

#include <fmt/format.h>

namespace gg::gltf {
namespace {

int width_of(std::string_view type) {
  if (type == "SCALAR") return 1;
  if (type == "MAT4") return 16;
  return type == "VEC2" || type == "VEC3" || type == "VEC4" ? type[3] - '0' : 0;
}

template <class Code, class Number>
void convert(const std::uint8_t* element, int width, bool normalized, Number* out) {
  for (int i = 0; i < width; ++i) {
    const Code code = load<Code>(element + i * sizeof(Code));
    if constexpr (std::is_integral_v<Code> && std::is_floating_point_v<Number>) {
      out[i] = normalized ? from_normalized(code) : static_cast<float>(code);
    } else if constexpr (std::is_unsigned_v<Code> || std::is_floating_point_v<Number>) {
      out[i] = code;
    }
  }
}

bool is_unsigned(Component component) {
  return component == Component::uint8 || component == Component::uint16 || component == Component::uint32;
}

std::size_t bytes_in(Component component) {
  std::size_t bytes = 0;
  with_type(component, [&](auto code) { bytes = sizeof code; });
  return bytes;
}

}  // namespace

Accessor::Accessor(const GltfFile& document, Json reference, std::optional<ByteView> unpacked)
    : document_(document), index_(document.required(reference, document.accessors, "accessor")) {
  Json view, offset, component, sparse;
  for (const auto [key, value] : document.accessors[index_].members()) {
    if (key == "bufferView") view = value;
    if (key == "byteOffset") offset = value;
    if (key == "componentType") component = value;
    if (key == "count") count_ = document.size(value, "count");
    if (key == "type") width_ = width_of(value.string().value_or(""));
    if (key == "normalized") normalized_ = value.boolean().value_or(false);
    if (key == "sparse") sparse = value;
  }
  if (width_ == 0) refuse("has an unknown type");
  dense_.component = component_in(component);
  if (unpacked) {
    count_ = unpacked->size() / (width_ * bytes_in(dense_.component));
    dense_ = run_in({*unpacked}, 0, count_, dense_.component, width_);
  } else if (view.exists()) {
    dense_ = run_in(document.view(view), document.size(offset, "byteOffset"), count_, dense_.component, width_);
  }

  if (!sparse.exists()) return;
  sparse_count_ = document.size(sparse["count"], "count");
  const auto packed_run = [&](Json part, Component type, int width) {
    return run_in({document.view(part["bufferView"]).bytes}, document.size(part["byteOffset"], "byteOffset"),
                  sparse_count_, type, width);
  };
  sparse_indices_ = packed_run(sparse["indices"], component_in(sparse["indices"]["componentType"]), 1);
  sparse_values_ = packed_run(sparse["values"], dense_.component, width_);
  if (!is_unsigned(sparse_indices_.component)) refuse("has sparse indices that are not unsigned integers");
}

void Accessor::refuse(const std::string& cause) const {
  document_.refuse(fmt::format("accessor {} {}", index_, cause));
}

Component Accessor::component_in(Json type) const {
  const auto component = static_cast<Component>(std::clamp<std::int64_t>(type.integer().value_or(0), 0, 9999));
  if (bytes_in(component) == 0) refuse("has an unknown component type");
  return component;
}

Accessor::Run Accessor::run_in(const View& view, std::uint64_t offset, std::size_t count, Component component,
                               int width) const {
  const std::size_t element = width * bytes_in(component), stride = view.stride > 0 ? view.stride : element;
  if (count == 0) return {.component = component};
  if (offset + element > view.bytes.size() || count - 1 > (view.bytes.size() - offset - element) / stride) {
    refuse("reaches past the end of its buffer view");
  }
  return {view.bytes.data() + offset, stride, component};
}

void Accessor::check_readable(int least_width, std::span<const std::uint32_t> picks, std::uint64_t bytes) const {
  if (width_ < least_width) refuse(fmt::format("has {} components where {} are needed", width_, least_width));
  if (!picks.empty() && picks.back() >= count_) refuse("has fewer elements than the triangles use");
  document_.spend(bytes + std::uint64_t{sparse_count_} * sizeof(std::uint32_t));
}

template <class Number>
void Accessor::fill(Number* out, int out_width, std::span<const std::uint32_t> picks) const {
  const int width = std::min(width_, out_width);
  const std::size_t count = picks.empty() ? count_ : picks.size();
  with_type(dense_.component, [&]<class Code>(Code) {
    const bool same_layout =
        std::is_same_v<Code, Number> && width == out_width && dense_.stride == width * sizeof(Code);
    if (dense_.data != nullptr && same_layout && picks.empty()) {
      std::memcpy(out, dense_.data, count * dense_.stride);
    } else if (dense_.data != nullptr) {
      for (std::size_t i = 0; i < count; ++i) {
        convert<Code>(dense_.data + (picks.empty() ? i : picks[i]) * dense_.stride, width, normalized_,
                      out + i * out_width);
      }
    }
    for (std::size_t k = 0; k < sparse_count_; ++k) {
      std::uint32_t target = 0;
      std::memcpy(&target, sparse_indices_.data + k * sparse_indices_.stride, sparse_indices_.stride);
      if (target >= count_) refuse("has a sparse index past its end");
      const std::size_t i = picks.empty() ? target : std::ranges::lower_bound(picks, target) - picks.begin();
      if (!picks.empty() && (i == count || picks[i] != target)) continue;
      convert<Code>(sparse_values_.data + k * sparse_values_.stride, width, normalized_, out + i * out_width);
    }
  });
}

template void Accessor::fill(float*, int, std::span<const std::uint32_t>) const;

std::vector<std::uint32_t> Accessor::read_indices() const {
  if (!is_unsigned(dense_.component)) refuse("holds indices that are not unsigned integers");
  check_readable(1, {}, std::uint64_t{count_} * sizeof(std::uint32_t));
  std::vector<std::uint32_t> indices(count_);
  fill(indices.data(), 1, {});
  return indices;
}

}  // namespace gg::gltf
