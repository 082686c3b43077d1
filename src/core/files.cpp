#include "greengames/core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <utility>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"

namespace gg {
namespace {

constexpr std::string_view staging_prefix = ".gg-staged-";

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void refuse_reading(const Path& path, const std::string& cause) {
  throw Refusal("GB800", {path.string()}, "cannot be read: " + cause, "check the path and its permissions");
}

[[noreturn]] void refuse_writing(const Path& path, const std::string& cause) {
  throw Refusal("GB802", {path.string()}, "cannot be written: " + cause,
                "check the free space and the folder's permissions");
}

/// Without O_NONBLOCK, opening a named pipe would wait for a writer.
int open_for_reading(const Path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

std::size_t checked_size(const Descriptor& file, const Path& path, std::size_t max_bytes) {
  struct stat status{};
  if (file.number < 0 || fstat(file.number, &status) != 0) refuse_reading(path, last_error());
  if (!S_ISREG(status.st_mode)) refuse_reading(path, S_ISDIR(status.st_mode) ? "it is a folder" : "not a regular file");
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > max_bytes) {
    throw Refusal("GB801", {path.string()},
                  fmt::format("{} bytes; the limit is {}", with_commas(size), with_commas(max_bytes)),
                  "check that it is the right file, or make it smaller");
  }
  return size;
}

bool write_all(int descriptor, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

}  // namespace

Bytes read_file(const Path& path, std::size_t max_bytes) {
  const Descriptor file(open_for_reading(path));
  Bytes bytes(checked_size(file, path, max_bytes));
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.number, bytes.data() + done, bytes.size() - done);
    if (count < 0 && errno != EINTR) refuse_reading(path, last_error());
    if (count == 0) bytes.resize(done);
    if (count > 0) done += count;
  }
  return bytes;
}

MappedFile::MappedFile(const Path& path, std::size_t max_bytes) {
  const Descriptor file(open_for_reading(path));
  const std::size_t size = checked_size(file, path, max_bytes);
  if (size == 0) return;
  void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file.number, 0);
  if (memory == MAP_FAILED) refuse_reading(path, last_error());
  bytes_ = {static_cast<const std::uint8_t*>(memory), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

StagedFile::StagedFile(Path target, ByteView content) : target_(std::move(target)) {
  static std::atomic<unsigned> serial;
  std::error_code error;
  if (target_.has_parent_path()) std::filesystem::create_directories(target_.parent_path(), error);
  if (error) refuse_writing(target_, error.message());

  int opened = -1;
  do {
    staged_ = target_.parent_path() / fmt::format("{}{}-{}", staging_prefix, getpid(), serial++);
    opened = open(staged_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (opened < 0 && errno == EEXIST);
  if (opened < 0) refuse_writing(target_, last_error());
  const Descriptor file(opened);

  // Where content is replaced, the new bytes reach the disk first, so that a power cut cannot lose both versions.
  struct stat old{};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (replaces) fchmod(file.number, old.st_mode & 0777);
  if (!write_all(file.number, content) || (replaces && fdatasync(file.number) != 0)) {
    const std::string cause = last_error();
    unlink(staged_.c_str());
    refuse_writing(target_, cause);
  }
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)), staged_(std::exchange(other.staged_, {})) {}

StagedFile::~StagedFile() {
  if (!staged_.empty()) unlink(staged_.c_str());
}

void StagedFile::commit() {
  if (std::rename(staged_.c_str(), target_.c_str()) != 0) refuse_writing(target_, last_error());
  staged_.clear();
}

bool StagedFile::is_staging_name(const Path& path) { return path.filename().string().starts_with(staging_prefix); }

void write_file(const Path& path, ByteView content) { StagedFile(path, content).commit(); }

std::string lower_extension(const Path& path) { return ascii_lower(path.extension().string()); }

Path sibling_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

}  // namespace gg
