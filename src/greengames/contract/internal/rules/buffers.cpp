#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/compressed_view.hpp"
#include "greengames/text/base64.hpp"

namespace gg::contract {
namespace {

constexpr Rule not_one_buffer{Code::outside_data, "{}, which writes a single buffer"};
constexpr Rule unmeasured_file{Code::outside_data, "{}, which puts everything inside the file"};
constexpr Rule unchecked_file{unmeasured_file.code, unmeasured_file.fix, Remedy::import, Severity::warning};

constexpr int vertex_target = 34962;
constexpr int index_target = 34963;
constexpr std::size_t widest_stride = 252;

struct Buffer {
  std::optional<std::uint64_t> length;
  ByteView bytes;
  bool is_fallback = false;  ///< It only gives compressed views a place, and its own bytes are not needed.
};

std::vector<Buffer> read_buffers(Object& root, Inspection& inspection) {
  std::vector<Buffer> buffers;
  check_each(root, "buffers", buffers, [&](Object& object, std::size_t index) {
    Buffer& buffer = buffers[index];
    buffer.length = object.size("byteLength", 1, Need::required);
    for (const std::string_view name : extension::meshopt) {
      object.extension(name, [&](Object& data) { buffer.is_fallback = data.boolean("fallback").value_or(false); });
    }
    if (object.has("uri")) {
      buffer.bytes = read_uri(object, false, inspection);
    } else if (index > 0 || buffer.is_fallback) {
      return;
    } else if (inspection.binary) {
      buffer.bytes = *inspection.binary;
    } else {
      return object.fault("", "refers to the binary chunk, but the GLB has none");
    }
    if (buffer.length > buffer.bytes.size() && (!buffer.bytes.empty() || !object.has("uri"))) {
      object.fault("byteLength", "is {}, but the {} has {} bytes", *buffer.length,
                   object.has("uri") ? "data URI" : "binary chunk", buffer.bytes.size());
    }
  });
  const auto own = std::ranges::count(buffers, false, &Buffer::is_fallback);
  if (own != 1 && !inspection.profile.whole)
    inspection.findings.add(not_one_buffer, top, "{} buffers; there must be exactly 1", own);
  return buffers;
}

/// The part of a buffer that a view, or its compressed data, takes. Empty where it cannot be read.
ByteView bytes_within(const Buffer& buffer, std::uint64_t offset, std::uint64_t length, Object& object) {
  const std::uint64_t end = offset + length;
  if (buffer.length && end > *buffer.length) {
    object.fault("", "ends at byte {}, past its buffer's {}", end, *buffer.length);
  } else if (end <= buffer.bytes.size()) {
    return buffer.bytes.subspan(offset, length);
  }
  return {};
}

ByteView decompress(Object& data, const View& view, const std::vector<Buffer>& buffers, Inspection& inspection) {
  const auto index = data.index("buffer", buffers.size(), Need::required);
  const auto length = data.size("byteLength", 1, Need::required), count = data.size("count", 1, Need::required),
             stride = data.size("byteStride", 1, Need::required);
  const std::uint64_t offset = data.size("byteOffset", 0).value_or(0);
  const bool has_mode = data.string("mode", Need::required).has_value();
  data.string("filter");
  if (!index || !length || !count || !stride || !has_mode || !view.length) return {};
  if (buffers[*index].is_fallback) data.fault("buffer", "is a fallback buffer, which holds nothing");
  if (*stride > gltf::widest_compressed_element || (view.stride != 0 && view.stride != *stride) ||
      *count * *stride != *view.length) {
    data.fault("", "its {} elements of {} bytes do not fit the view's length or stride", *count, *stride);
    return {};
  }
  const ByteView packed = bytes_within(buffers[*index], offset, *length, data);
  if (packed.empty()) return {};
  const std::uint64_t allowed =
      std::min(limits::expansion_floor + limits::expansion * inspection.stats.bytes, limits::expansion_ceiling - 1);
  if (*view.length > allowed - inspection.decoded_bytes) {
    inspection.findings.add(bad_data, data.where, "the compressed views claim more than {} bytes",
                            with_commas(allowed));
    return {};
  }
  inspection.decoded_bytes += *view.length;
  Bytes& bytes = inspection.decoded.emplace_back(*view.length);
  if (gltf::decode_view(bytes, *count, *stride, packed, data.json())) return bytes;
  inspection.findings.add(bad_data, data.where, "does not decode with its mode, filter and stride");
  return {};
}

View read_view(Object& object, const std::vector<Buffer>& buffers, Inspection& inspection) {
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
  if (index && view.length) view.bytes = bytes_within(buffers[*index], view.offset, *view.length, object);
  bool compressed = false;
  for (const std::string_view name : extension::meshopt) {
    object.extension(name, [&](Object& data) {
      compressed = true;
      view.bytes = decompress(data, view, buffers, inspection);
    });
  }
  if (index && buffers[*index].is_fallback && !compressed)
    object.fault("buffer", "is a fallback buffer, but the view is not compressed");
  return view;
}

}  // namespace

ByteView read_uri(Object& object, bool is_image, Inspection& inspection) {
  const std::optional<std::string_view> uri = inspection.profile.whole ? object.string("uri") : std::nullopt;
  if (!uri) return {};
  if (!uri->starts_with("data:")) {
    const bool matters = inspection.profile[Limit::bytes] != profile::unlimited ||
                         (is_image && inspection.profile[Limit::image_side] != profile::unlimited);
    inspection.findings.add(matters ? unmeasured_file : unchecked_file, object.where,
                            "is in another file, \"{}\", which is neither checked nor counted", *uri);
    return {};
  }
  const std::size_t comma = std::min(uri->find(','), uri->size());
  const std::string_view kind = uri->substr(0, comma);
  const bool fits =
      is_image ? kind.starts_with("data:image/") && kind.ends_with(";base64")
               : kind == "data:application/octet-stream;base64" || kind == "data:application/gltf-buffer;base64";
  std::optional<Bytes> data = fits && comma + 1 < uri->size() ? decode_base64(uri->substr(comma + 1)) : std::nullopt;
  if (data) return inspection.decoded.emplace_back(std::move(*data));
  object.fault("uri", "is not a base64 data URI of {}", is_image ? "an image" : "application/octet-stream");
  return {};
}

void check_buffers(Object& root, Inspection& inspection) {
  const std::vector<Buffer> buffers = read_buffers(root, inspection);
  check_each(root, "bufferViews", inspection.views, [&](Object& object, std::size_t index) {
    inspection.views[index] = read_view(object, buffers, inspection);
  });
}

}  // namespace gg::contract
