#pragma once

#include <algorithm>
#include <set>

#include "greengames/sources/internal/search.hpp"
#include "greengames/sources/read.hpp"

namespace gg::sources {

/// What the steps of one `read_model` share.
struct Reading {
  std::string file;  ///< The model's own.
  const ReadOptions& options;
  Diagnostics& log;
  const Host& host;
  SearchArea area{file, host.files()};
  Source source;
  std::set<std::pair<std::string, std::string>> textures_left_out;  ///< Each name and fault that was warned of.

  [[nodiscard]] bool has_used(const Path& path) const { return std::ranges::contains(source.files, path); }

  /// Lists a file in `source`, once.
  void use(const Path& path, ByteView bytes) { use(path, content_of(bytes)); }
  void use(const Path& path, const FileContent& content) {
    if (has_used(path)) return;
    source.files.push_back(path);
    source.contents.push_back(content);
  }
};

}  // namespace gg::sources
