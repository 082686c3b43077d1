#include <ranges>

#include "greengames/core/files.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg {
namespace {

Bytes ask_to_read(std::string_view name, const Path& path) {
  auto answer = web::ask(name, bytes_of(path.string()));
  if (!answer) refuse_reading(path, answer.error());
  return std::move(*answer);
}

class OutsideFiles final : public FileSource {
 public:
  [[nodiscard]] FileStatus status(const Path& path) const override {
    const auto answer = web::ask("status", bytes_of(path.string()));
    if (!answer) return {};
    const auto [kind, is_link, size, modified, changed, device, number] =
        load<std::array<std::uint64_t, 7>>(answer->data());
    return {static_cast<FileKind>(kind),        is_link != 0,    size, static_cast<std::int64_t>(modified),
            static_cast<std::int64_t>(changed), {device, number}};
  }

  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override {
    const Bytes names = ask_to_read("names", folder);
    std::vector<FolderEntry> found;
    for (const auto name : std::views::split(as_text(names), '/')) {
      FolderEntry& entry = found.emplace_back(FolderEntry{{name.begin(), name.end()}});
      const FileStatus its = status(folder / entry.name);
      entry.kind = its.kind;
      entry.is_link = its.is_link;
    }
    return found;
  }

  [[nodiscard]] Path resolve(const Path& path) const override { return as_text(ask_to_read("resolve", path)); }

 private:
  [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override {
    Bytes bytes = ask_to_read("read", path);
    bytes.resize(std::min<std::uint64_t>(bytes.size(), size));
    return bytes;
  }
};

}  // namespace

const FileSource& system_files() {
  static const OutsideFiles files;
  return files;
}

}  // namespace gg
