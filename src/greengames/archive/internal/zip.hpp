#pragma once

#include <miniz.h>

#include "greengames/core/files.hpp"

namespace gg::archive {

/// One .zip in memory, with its names checked and made into a tree. Several threads may read it at once.
class Zip {
 public:
  struct Entry {
    FileKind kind = FileKind::folder;
    std::uint64_t size = 0;
    mz_uint index = 0;
    std::vector<FolderEntry> children;
  };

  /// Throws GB815 and GB816, naming `file`.
  Zip(Bytes content, std::string file);

  /// `name` is UTF-8, with forward slashes, and empty for the top folder. Null where there is none.
  [[nodiscard]] const Entry* find(const std::string& name) const;

  /// Throws GB815, naming `file`, where the data is not as the archive says.
  [[nodiscard]] Bytes extract(const Entry& entry, const std::string& file) const;

 private:
  struct Reader : mz_zip_archive {
    Reader() : mz_zip_archive{} {}
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { mz_zip_reader_end(this); }
  };

  void add(std::string_view written, Entry file);

  Bytes content_;
  std::string file_;
  Reader reader_;
  std::map<std::string, Entry> entries_{{"", {}}};
};

}  // namespace gg::archive
