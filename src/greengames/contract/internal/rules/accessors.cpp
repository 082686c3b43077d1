#include <cmath>

#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {
namespace {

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
  if (!view.bytes.empty()) accessor.bytes = view.bytes.subspan(accessor.offset, length);
}

/// The bytes of a sparse accessor's indices or values: `count` elements like those of `layout`.
ByteView read_sparse_part(Object& part, Accessor layout, std::optional<std::uint64_t> count, Inspection& inspection) {
  const std::optional<std::size_t> view = part.index("bufferView", inspection.views.size(), Need::required);
  layout.offset = part.size("byteOffset", 0).value_or(0);
  layout.count = count;
  layout.bytes = {};
  if (view) inspection.use_view(*view, Use::sparse, part.where);
  if (view && layout.shape && layout.component && inspection.views[*view].stride == 0)
    locate(layout, inspection.views[*view], part);
  return layout.bytes;
}

std::optional<Sparse> read_sparse(Object& object, const Accessor& accessor, Inspection& inspection) {
  const std::optional<std::uint64_t> count = object.size("count", 1, Need::required);
  if (count && accessor.count && *count > *accessor.count)
    object.fault("count", "is {}, more than the accessor's {}", *count, *accessor.count);
  Sparse sparse{count.value_or(0)};
  object.child("indices", Need::required, [&](Object& part) {
    Accessor layout{Element::scalar};
    if (const std::optional<int> code = part.code("componentType", {5121, 5123, 5125}, Need::required))
      layout.component = sparse.index_type = static_cast<Component>(*code);
    sparse.indices = read_sparse_part(part, layout, count, inspection);
  });
  object.child("values", Need::required,
               [&](Object& part) { sparse.values = read_sparse_part(part, accessor, count, inspection); });
  const bool readable = !sparse.indices.empty() && !sparse.values.empty() && count <= accessor.count;
  return readable ? std::optional(sparse) : std::nullopt;
}

Accessor read_accessor(Object& object, Inspection& inspection) {
  const std::vector<View>& views = inspection.views;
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
  if (!object.has("sparse")) return accessor;
  if (inspection.profile.whole) {
    object.child("sparse", Need::optional,
                 [&](Object& sparse) { accessor.sparse = read_sparse(sparse, accessor, inspection); });
  }
  if (object.has("bufferView") && accessor.bytes.empty()) accessor.sparse.reset();
  if (!accessor.sparse) accessor.bytes = {};
  return accessor;
}

}  // namespace

void check_accessors(Object& root, Inspection& inspection) {
  check_each(root, "accessors", inspection.accessors, [&](Object& object, std::size_t index) {
    inspection.accessors[index] = read_accessor(object, inspection);
  });
}

}  // namespace gg::contract
