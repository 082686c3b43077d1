#pragma once

#include <algorithm>
#include <set>

#include "greengames/sources/internal/search.hpp"
#include "greengames/sources/read.hpp"

namespace gg::sources {

/// Lists a file in `source`, once.
inline void add_file(Source& source, const Path& path, const FileContent& content) {
  if (std::ranges::contains(source.files, path)) return;
  source.files.push_back(path);
  source.contents.push_back(content);
}

/// What follows from the images that a model has, once they are loaded.
void finish_textures(Source& source, Diagnostics& log);

/// Whether an image would show on it: a reader gives zeros for UVs that are missing.
[[nodiscard]] bool has_uvs(const Primitive& primitive);

/// What the steps of one `read_model` share.
struct Reading {
  std::string file;  ///< The model's own.
  const ReadOptions& options;
  Diagnostics& log;
  const Host& host;
  SearchArea area{file, host.files(), options.listings};
  Bytes own_bytes;  ///< Of the model's own file, until its reader is done with them.
  Source source;
  std::set<std::pair<std::string, std::string>> textures_left_out;  ///< Each name and fault that was warned of.

  [[nodiscard]] bool has_used(const Path& path) const { return std::ranges::contains(source.files, path); }

  void use(const Path& path, ByteView bytes) { use(path, content_of(bytes)); }
  void use(const Path& path, const FileContent& content) { add_file(source, path, content); }
};

}  // namespace gg::sources
