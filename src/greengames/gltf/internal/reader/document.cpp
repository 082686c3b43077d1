#include "greengames/gltf/internal/reader/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/compressed_view.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/uri.hpp"

namespace gg::gltf {
namespace {

/// Extensions that the shape and its main colours do not depend on, so that dropping one is safe even if required.
bool is_cosmetic(std::string_view extension) {
  return extension.starts_with("KHR_materials_") || extension.contains("_lights_") ||
         extension.starts_with("KHR_xmp") || extension.starts_with("VRM") || extension == "MSFT_lod";
}

Json compression_of(Json view) {
  const Json extensions = view["extensions"];
  const Json vendor = extensions["EXT_meshopt_compression"];
  return vendor.exists() ? vendor : extensions["KHR_meshopt_compression"];
}

}  // namespace

bool is_understood(std::string_view extension) {
  constexpr auto understood = std::to_array<std::string_view>(
      {"CESIUM_RTC", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_animation_pointer",
       "KHR_draco_mesh_compression", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
       "KHR_materials_transmission", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_meshopt_compression",
       "KHR_node_visibility", "KHR_texture_transform"});
  return std::ranges::contains(understood, extension);
}

std::vector<Json> list_of(Json array) {
  std::vector<Json> list;
  list.reserve(array.size());
  for (const Json item : array.items()) list.push_back(item);
  return list;
}

float number_or(Json value, float fallback) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value.number().value_or(fallback), -largest, largest));
}

GltfFile::GltfFile(ByteView bytes, const ReadOptions& read_options, const Host& read_host)
    : options(read_options),
      host(read_host),
      container_(is_glb(bytes) ? split_glb(bytes, options.file) : Container{as_text(bytes)}),
      json_(container_.json, options.file, Code::damaged_gltf),
      input_bytes_(bytes.size()) {
  root = json_.root();
  check_support();
  for (auto [list, key] : {std::pair{&accessors, "accessors"},
                           {&animations, "animations"},
                           {&images, "images"},
                           {&materials, "materials"},
                           {&meshes, "meshes"},
                           {&nodes, "nodes"},
                           {&samplers, "samplers"},
                           {&skins, "skins"},
                           {&textures, "textures"},
                           {&buffer_list_, "buffers"},
                           {&view_list_, "bufferViews"}}) {
    *list = list_of(root[key]);
  }
  load_buffers();
  load_views();
}

void GltfFile::check_support() const {
  const std::string version = text_of(root["asset"]["version"]);
  if (!version.starts_with('2')) {
    throw Refusal(Code::unsupported_gltf, {options.file},
                  version.empty() ? "this JSON is not glTF: it has no asset.version" : "this is glTF " + version,
                  "export it as glTF 2.0");
  }
  for (const Json required : root["extensionsRequired"].items()) {
    const std::string name = text_of(required);
    if (is_understood(name) || is_cosmetic(name)) continue;
    throw Refusal(Code::unsupported_gltf, {options.file},
                  "it cannot be read without the extension " + name + ", which is not supported",
                  "export it without that extension; images may be PNG, JPEG or WebP");
  }
}

void GltfFile::load_buffers() {
  for (const Json buffer : buffer_list_) {
    const std::optional<std::string_view> uri = buffer["uri"].string();
    if (compression_of(buffer)["fallback"].boolean() == true || (!uri && !buffers_.empty())) {
      buffers_.emplace_back();
    } else if (!uri) {
      buffers_.push_back(container_.binary.value_or(ByteView()));
    } else if (std::optional<Bytes> data = inline_data(*uri)) {
      buffers_.emplace_back(owned_.emplace_back(std::move(*data)));
    } else if (options.load_buffer) {
      // A file that is named again is shared, so that repeating a name cannot multiply memory.
      const auto first = std::ranges::find(buffer_list_, uri, [](Json other) { return other["uri"].string(); });
      const auto earlier = static_cast<std::size_t>(first - buffer_list_.begin());
      if (earlier == buffers_.size())
        input_bytes_ += owned_.emplace_back(options.load_buffer(percent_decoded(*uri))).size();
      if (input_bytes_ > 2 * limits::source_bytes) refuse("its buffers hold more than 2 GB");
      buffers_.push_back(earlier == buffers_.size() ? ByteView(owned_.back()) : buffers_[earlier]);
    } else {
      refuse(fmt::format("it needs the separate file \"{}\"", *uri));
    }
  }
}

void GltfFile::load_views() {
  for (const Json view : view_list_) {
    const Json compression = compression_of(view);
    if (compression.exists()) host.check_cancelled();
    const ByteView bytes = compression.exists() ? owned_.emplace_back(decompress(compression)) : range_of(view);
    views_.push_back({bytes, static_cast<std::size_t>(size(view["byteStride"], "byteStride"))});
  }
}

ByteView GltfFile::range_of(Json view) const {
  const int index = required(view["buffer"], buffer_list_, "buffer");
  const std::uint64_t offset = size(view["byteOffset"], "byteOffset"), length = size(view["byteLength"], "byteLength");
  if (offset + length > buffers_[index].size()) {
    refuse(fmt::format("buffer {} has {} bytes, but a buffer view needs {}", index, with_commas(buffers_[index].size()),
                       with_commas(offset + length)));
  }
  return buffers_[index].subspan(offset, length);
}

Bytes GltfFile::decompress(Json compression) const {
  const std::uint64_t count = size(compression["count"], "count"),
                      stride = size(compression["byteStride"], "byteStride");
  if (count == 0 || stride == 0 || stride > widest_compressed_element)
    refuse("a meshopt buffer view has an impossible size");
  spend(count * stride);
  Bytes bytes(count * stride);
  if (!decode_view(bytes, count, stride, range_of(compression), compression)) refuse("its meshopt data is damaged");
  return bytes;
}

int GltfFile::index(Json reference, const std::vector<Json>& list, const char* what) const {
  return reference.exists() ? required(reference, list, what) : none;
}

int GltfFile::required(Json reference, const std::vector<Json>& list, const char* what) const {
  const std::optional<std::int64_t> index = reference.integer();
  if (!index) refuse(fmt::format("a reference to a {} is {}, not an index", what, name_of(reference.type())));
  if (*index < 0 || *index >= std::ssize(list)) {
    refuse(fmt::format("it refers to {} {}, but has {} of them", what, *index, list.size()));
  }
  return static_cast<int>(*index);
}

std::uint64_t GltfFile::size(Json value, const char* what) const {
  if (!value.exists()) return 0;
  const std::int64_t number = value.integer().value_or(-1);
  if (number < 0 || number > std::numeric_limits<std::uint32_t>::max())
    refuse(fmt::format("a {} is not a valid size", what));
  return static_cast<std::uint64_t>(number);
}

const View& GltfFile::view(Json reference) const { return views_[required(reference, view_list_, "buffer view")]; }

void GltfFile::spend(std::uint64_t bytes) const {
  const std::uint64_t allowed = std::min(
      {limits::expansion_floor + limits::expansion * input_bytes_, limits::expansion_ceiling, std::uint64_t{SIZE_MAX}});
  if (spent_.fetch_add(bytes, std::memory_order_relaxed) + bytes <= allowed) return;
  throw Refusal(
      Code::source_too_large, {options.file},
      fmt::format("its {} bytes claim to expand to more than {}", with_commas(input_bytes_), with_commas(allowed)),
      "export it again without compression, or with less in it");
}

JsonText GltfFile::compact(Json value, bool (*leave_out)(std::string_view key)) const {
  if (!value.is_object() && !value.is_array()) return JsonText(json_.source_of(value));
  JsonWriter json;
  value.is_array() ? json.begin_array() : json.begin_object();
  for (const Json item : value.items()) json.raw(compact(item));
  for (const auto [key, member] : value.members()) {
    if (leave_out == nullptr || !leave_out(key)) json.key(key).raw(compact(member));
  }
  return (value.is_array() ? json.end_array() : json.end_object()).text();
}

std::optional<Bytes> GltfFile::inline_data(std::string_view uri) const {
  if (!uri.starts_with("data:")) return std::nullopt;
  const std::size_t comma = uri.find(',');
  std::optional<Bytes> data;
  if (comma != std::string_view::npos && uri.substr(0, comma).ends_with(";base64"))
    data = decode_base64(uri.substr(comma + 1));
  if (!data) refuse("a data URI is not valid base64");
  return data;
}

}  // namespace gg::gltf
