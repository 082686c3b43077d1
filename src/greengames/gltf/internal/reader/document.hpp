#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "greengames/gltf/container.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/text/json.hpp"

namespace gg::gltf {

struct DracoMesh;

struct View {
  ByteView bytes;
  std::size_t stride = 0;  ///< 0 where elements are packed.
};

/// A parsed glTF file with its buffers loaded and decompressed. Its const members may be called from several threads.
class GltfFile {
 public:
  GltfFile(ByteView bytes, const ReadOptions& read_options, const Host& read_host);

  [[noreturn]] void refuse(const std::string& cause) const { refuse_damaged(options.file, cause); }

  /// The index that `reference` holds, checked against `list`; `none` where it is absent.
  [[nodiscard]] int index(Json reference, const std::vector<Json>& list, const char* what) const;
  /// As `index`, but refuses an absent reference.
  [[nodiscard]] int required(Json reference, const std::vector<Json>& list, const char* what) const;
  /// A count, offset or length, of at most 32 bits; 0 where it is absent.
  [[nodiscard]] std::uint64_t size(Json value, const char* what) const;
  [[nodiscard]] const View& view(Json reference) const;

  /// Accounts for memory before it is allocated, and refuses a small file that would expand to a huge model.
  void spend(std::uint64_t bytes) const;

  /// The content of a `data:` URI, or nothing for another kind of URI.
  [[nodiscard]] std::optional<Bytes> inline_data(std::string_view uri) const;

  [[nodiscard]] bool is_whole() const { return options.profile.whole; }
  [[nodiscard]] bool allows(profile::Extension extension) const { return options.profile.allows(extension); }
  [[nodiscard]] bool keeps_morphs() const { return options.profile[profile::Limit::morphs] > 0; }

  /// A value without its white space, and without its own members that `leave_out` picks.
  [[nodiscard]] JsonText compact(Json value, bool (*leave_out)(std::string_view key) = nullptr) const;
  /// An item's `extras`, where the profile keeps them.
  [[nodiscard]] JsonText extras_of(Json item) const { return is_whole() ? compact(item["extras"]) : JsonText(); }

  const ReadOptions& options;
  const Host& host;
  DracoMesh (*draco_decoder)(const GltfFile& document, Json primitive, Json compression) = nullptr;
  Json root;
  std::vector<Json> accessors, animations, images, materials, meshes, nodes, samplers, skins, textures;

 private:
  void check_support() const;
  void load_buffers();
  void load_views();
  [[nodiscard]] ByteView range_of(Json view) const;
  [[nodiscard]] Bytes decompress(Json compression) const;

  Container container_;
  JsonDocument json_;
  std::vector<Json> buffer_list_, view_list_;
  std::vector<Bytes> owned_;
  std::vector<ByteView> buffers_;
  std::vector<View> views_;
  std::uint64_t input_bytes_;
  mutable std::atomic<std::uint64_t> spent_ = 0;
};

/// Whether the reader acts on this extension under every profile.
[[nodiscard]] bool is_understood(std::string_view extension);

[[nodiscard]] inline std::string text_of(Json value) { return std::string(value.string().value_or("")); }

/// Whether a reference is given. Early exporters of VRM write -1 for an absent one.
[[nodiscard]] inline bool is_given(Json reference) { return reference.exists() && reference.integer() != -1; }

[[nodiscard]] std::vector<Json> list_of(Json array);

[[nodiscard]] float number_or(Json value, float fallback);

/// A list of numbers, with the components of `fallback` where it has none.
template <class Vector>
[[nodiscard]] Vector vector_or(Json list, Vector fallback) {
  int i = 0;
  for (const Json item : list.items()) {
    if (i == Vector::length()) break;
    fallback[i] = number_or(item, fallback[i]);
    ++i;
  }
  return fallback;
}

}  // namespace gg::gltf
