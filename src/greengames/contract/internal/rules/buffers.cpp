#include <cmath>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

constexpr Rule not_one_buffer{Code::outside_data, "import it, which writes a single buffer"};

constexpr int vertex_target = 34962;
constexpr int index_target = 34963;
constexpr std::size_t widest_stride = 252;

struct Buffer {
  std::optional<std::uint64_t> length;
  ByteView bytes;
};

std::vector<Buffer> read_buffers(Object& root, Inspection& inspection) {
  std::vector<Buffer> buffers;
  check_each(root, "buffers", buffers, [&](Object& object, std::size_t index) {
    Buffer& buffer = buffers[index];
    buffer.length = object.size("byteLength", 1, Need::required);
    if (index > 0 || object.has("uri")) return;
    if (!inspection.binary) return object.fault("", "refers to the binary chunk, but the GLB has none");
    buffer.bytes = *inspection.binary;
    if (buffer.length > buffer.bytes.size()) {
      object.fault("byteLength", "is {}, but the binary chunk has {} bytes", *buffer.length, buffer.bytes.size());
    }
  });
  if (buffers.size() != 1)
    inspection.findings.add(not_one_buffer, top, "{} buffers; there must be exactly 1", buffers.size());
  return buffers;
}

View read_view(Object& object, const std::vector<Buffer>& buffers) {
  View view{.length = object.size("byteLength", 1, Need::required),
            .offset = object.size("byteOffset", 0).value_or(0),
            .stride = object.size("byteStride", 4).value_or(0)};
  if (view.stride % 4 != 0 || view.stride > widest_stride) {
    object.fault("byteStride", "is {}; it must be a multiple of 4, up to {}", view.stride, widest_stride);
    view.stride = 0;
  }
  if (view.length && view.stride > *view.length) {
    object.fault("byteStride", "is {}, more than the view's {} bytes", view.stride, *view.length);
  }
  if (const std::optional<int> target = object.code("target", {vertex_target, index_target})) {
    view.use = *target == vertex_target ? Use::vertices : Use::indices;
    if (view.use == Use::indices && view.stride != 0) object.fault("byteStride", "is not allowed on a view of indices");
  }

  const std::optional<std::size_t> index = object.index("buffer", buffers.size(), Need::required);
  if (!index || !view.length) return view;
  const Buffer& buffer = buffers[*index];
  const std::uint64_t end = view.offset + *view.length;
  if (buffer.length && end > *buffer.length) {
    object.fault("", "ends at byte {}, past its buffer's {}", end, *buffer.length);
  } else if (end <= buffer.bytes.size()) {
    view.bytes = buffer.bytes.subspan(view.offset, *view.length);
  }
  return view;
}

/// `min` or `max`, where it is sound.
Json read_bound(Object& object, std::string_view key, const Accessor& accessor) {
  const Json list = object.take(key);
  if (!list.exists() || !accessor.shape || !accessor.component) return {};
  std::array<double, 16> storage{};
  const std::span values = std::span(storage).first(accessor.components());
  double least = -Object::unbounded;
  double most = Object::unbounded;
  const bool whole = accessor.component != Component::float32;
  if (whole) {
    gltf::with_type(*accessor.component, [&]<class T>(T) {
      least = std::numeric_limits<T>::lowest();
      most = std::numeric_limits<T>::max();
    });
  }
  if (!object.numbers(key, values, least, most)) return {};
  if (whole && std::ranges::any_of(values, [](double value) { return std::trunc(value) != value; })) {
    object.fault(key, "must hold whole numbers, as the accessor does");
    return {};
  }
  return list;
}

void locate(Accessor& accessor, const View& view, Object& object) {
  const std::size_t size = accessor.component_bytes();
  if (accessor.offset % size != 0 || view.offset % size != 0) {
    return object.fault("", "its byteOffset {} and its view's {} must both be multiples of {}", accessor.offset,
                        view.offset, size);
  }
  if (view.stride != 0 && view.stride < accessor.element_bytes()) {
    return object.fault("", "its elements take {} bytes, more than its view's byteStride of {}",
                        accessor.element_bytes(), view.stride);
  }
  if (!accessor.count || !view.length) return;
  accessor.stride = view.stride != 0 ? view.stride : accessor.component_offset(accessor.components());
  const std::uint64_t length = accessor.stride * (*accessor.count - 1) + accessor.element_bytes();
  if (accessor.offset + length > *view.length) {
    return object.fault("", "ends at byte {}, past its view's {}", accessor.offset + length, *view.length);
  }
  if (!view.bytes.empty() && !object.has("sparse")) accessor.bytes = view.bytes.subspan(accessor.offset, length);
}

Accessor read_accessor(Object& object, const std::vector<View>& views) {
  Accessor accessor;
  accessor.shape =
      object.word("type", shape_names, Need::required).transform([](auto i) { return static_cast<Element>(i); });
  accessor.component =
      object.code("componentType", {5120, 5121, 5122, 5123, 5125, 5126}, Need::required).transform([](int code) {
        return static_cast<Component>(code);
      });
  accessor.normalized = object.boolean("normalized").value_or(false);
  accessor.count = object.size("count", 1, Need::required);
  accessor.view = object.index("bufferView", views.size());
  accessor.offset = object.size("byteOffset", 0).value_or(0);
  accessor.min = read_bound(object, "min", accessor);
  accessor.max = read_bound(object, "max", accessor);
  accessor.has_bounds = object.has("min") && object.has("max");

  if (object.has("byteOffset") && !object.has("bufferView")) object.fault("byteOffset", "needs a bufferView");
  if (accessor.normalized && accessor.component >= Component::uint32) {
    object.fault("normalized", "is only for bytes and shorts");
  }
  if (accessor.shape >= Element::mat2 && accessor.offset % 4 != 0) {
    object.fault("byteOffset", "is {}; matrices start on a multiple of 4", accessor.offset);
  }
  if (accessor.view && accessor.shape && accessor.component) locate(accessor, views[*accessor.view], object);
  return accessor;
}

}  // namespace

void check_buffers(Object& root, Inspection& inspection) {
  const std::vector<Buffer> buffers = read_buffers(root, inspection);
  check_each(root, "bufferViews", inspection.views,
             [&](Object& object, std::size_t index) { inspection.views[index] = read_view(object, buffers); });
  check_each(root, "accessors", inspection.accessors, [&](Object& object, std::size_t index) {
    inspection.accessors[index] = read_accessor(object, inspection.views);
  });
}

}  // namespace gg::contract
