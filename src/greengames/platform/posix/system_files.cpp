#include <fcntl.h>
#include <sys/stat.h>

#include "greengames/core/files.hpp"
#include "greengames/platform/posix/internal/descriptor.hpp"

namespace gg {
namespace {

namespace fs = std::filesystem;

class SystemFiles final : public FileSource {
 public:
  [[nodiscard]] FileStatus status(const Path& path) const override {
    struct stat found{};
    if (lstat(path.c_str(), &found) != 0) return {};
    const bool is_link = S_ISLNK(found.st_mode);
    if (is_link && stat(path.c_str(), &found) != 0) return {.is_link = true};
    const auto nanoseconds = [](timespec time) {
      // Unsigned, so that a time past the year 2262 wraps.
      return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
    };
    const FileKind not_a_file = S_ISDIR(found.st_mode) ? FileKind::folder : FileKind::other;
    return {S_ISREG(found.st_mode) ? FileKind::file : not_a_file,
            is_link,
            static_cast<std::uint64_t>(found.st_size),
            nanoseconds(found.st_mtim),
            nanoseconds(found.st_ctim),
            {found.st_dev, found.st_ino}};
  }

  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override {
    std::vector<FolderEntry> found;
    std::error_code error, absent;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
      const FileKind kind = entry->is_regular_file(absent) ? FileKind::file
                            : entry->is_directory(absent)  ? FileKind::folder
                            : entry->exists(absent)        ? FileKind::other
                                                           : FileKind::missing;
      found.push_back({entry->path().filename().string(), kind, entry->is_symlink(absent)});
    }
    if (error) refuse_reading(folder, error.message());
    return found;
  }

  [[nodiscard]] Path resolve(const Path& path) const override {
    std::error_code error;
    const Path absolute = fs::absolute(path.empty() ? "." : path, error);
    Path real = fs::weakly_canonical(absolute, error);
    if (error) real = absolute.lexically_normal();
    return real.has_filename() ? real : real.parent_path();
  }

 private:
  [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override {
    // Without O_NONBLOCK, a named pipe that has taken the file's place would wait for a writer.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (file.number < 0) refuse_reading(path, last_error());
    Bytes bytes(size);
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count = ::read(file.number, bytes.data() + done, bytes.size() - done);
      if (count < 0 && errno != EINTR) refuse_reading(path, last_error());
      if (count == 0) bytes.resize(done);
      if (count > 0) done += count;
    }
    return bytes;
  }
};

}  // namespace

const FileSource& system_files() {
  static const SystemFiles files;
  return files;
}

}  // namespace gg
