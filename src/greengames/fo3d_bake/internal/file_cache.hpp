#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/fo3d/bundle.hpp"
#include "greengames/fo3d_bake/internal/locator.hpp"

namespace gg::fo3d_bake {

/// What the file system says of a file. Times are as in `FileStatus`. All but regular files count as absent.
struct Stamp {
  std::int64_t size = -1;
  std::int64_t modified = 0;
  std::int64_t changed = 0;  ///< Which, unlike `modified`, no program can set back.

  [[nodiscard]] bool exists() const { return size >= 0; }
  bool operator==(const Stamp&) const = default;
};

[[nodiscard]] Stamp stamp_of(const FileSource& files, const Path& path);

/// A model file's path, and whether it is converted to metres.
using ModelKey = std::pair<std::string, bool>;

struct ModelFile {
  /// Null where it was refused. The path of an image that is not embedded is from the model's folder.
  std::shared_ptr<const Model> model;
  Diagnostic refusal;
  std::vector<Diagnostic> warnings;
  std::vector<std::string> files;  ///< All that the result depends on, present or not.
};

/// Reads each file once, however many descriptions use it. Paths are absolute and normal.
class FileCache {
 public:
  explicit FileCache(const Host& given) : host(given), locator(given.files()) {}

  /// How the file was when it was first asked about.
  const Stamp& stamp(const std::string& path);
  bool exists(const std::string& path) { return stamp(path).exists(); }
  /// Throws as `FileSource::read` does.
  std::shared_ptr<const Bytes> bytes(const std::string& path, std::size_t max_bytes);
  /// The hash of a file's bytes, without reading them again where they are held. Zero where it cannot be read.
  [[nodiscard]] std::uint64_t hash(const std::string& path) const;
  const ModelFile& model(const ModelKey& key);
  /// For these two, the model must have been read without refusal.
  const Box& box(const ModelKey& key);
  std::shared_ptr<const fo3d::CutShapes> shapes(const ModelKey& key);
  /// Reads models side by side.
  void preload(const std::set<ModelKey>& keys);

  [[nodiscard]] const std::map<ModelKey, ModelFile>& models() const { return models_; }
  /// How many model files went through an importer.
  [[nodiscard]] int imported() const { return imported_; }

  const Host host;
  const Locator locator;
  /// Where set, asked before any import, for the result of an earlier one.
  std::function<std::optional<ModelFile>(const ModelKey&)> recall;

 private:
  [[nodiscard]] ModelFile import_model(const ModelKey& key) const;

  std::unordered_map<std::string, Stamp> stamps_;
  std::unordered_map<std::string, std::shared_ptr<const Bytes>> bytes_;
  std::map<ModelKey, ModelFile> models_;
  std::map<ModelKey, std::shared_ptr<const fo3d::CutShapes>> shapes_;
  std::map<ModelKey, Box> boxes_;
  int imported_ = 0;
};

/// The convex hull of each mesh of a cut file, at rest. One that is flat, or has more faces than `fo3d::most_planes`,
/// gets no planes.
[[nodiscard]] fo3d::CutShapes make_shapes(const Model& model);

}  // namespace gg::fo3d_bake
