#pragma once

#include <map>
#include <set>
#include <string>

#include "greengames/obj/internal/surface.hpp"
#include "greengames/obj/read.hpp"

namespace gg::obj {

/// The materials of an OBJ file's MTL files.
class Library {
 public:
  Library(const ReadOptions& options, MaterialMaker& maker, Diagnostics& log)
      : options_(options), maker_(maker), log_(log) {}

  /// Reads the files that an `mtllib` statement names, or warns with GB849.
  void open(std::string_view names);

  /// Adds a material to the model on its first use. An unknown one is grey, or white where it is `for_vertex_colors`.
  [[nodiscard]] Surface use(std::string_view name, bool for_vertex_colors);

 private:
  struct Entry {
    Statements stated;
    Surface surface;
  };

  /// The MTL file named after the model, which stands in where none is named or found.
  [[nodiscard]] std::string namesake() const;
  bool read(std::string_view name);
  void warn_of_encoding(const std::string& file, std::span<const Statements> materials);

  const ReadOptions& options_;
  MaterialMaker& maker_;
  Diagnostics& log_;
  std::set<std::string_view> statements_;
  std::set<std::string> files_;
  std::map<std::string, Entry, std::less<>> entries_;  // By name, in UTF-8.
  bool warned_ = false;                                // Of a missing file or material.
};

}  // namespace gg::obj
