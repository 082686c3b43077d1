#include "greengames/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/platform/posix/internal/descriptor.hpp"

namespace gg {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".gg-staged-";

[[noreturn]] void refuse_writing(const Path& path, const std::string& cause) {
  throw Refusal(Code::unwritable, {path.string()}, "cannot be written: " + cause,
                "check the free space and the folder's permissions");
}

void create_folders(const Path& folder, const Path& blamed) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) refuse_writing(blamed, error.message());
}

/// Tries hidden names in `folder` until `create`, which fails with EEXIST for one that is taken, makes one.
Path create_staged(const Path& folder, const Path& blamed, const auto& create) {
  create_folders(folder, blamed);
  for (auto serial = std::chrono::steady_clock::now().time_since_epoch().count();; ++serial) {
    Path path = folder / std::string(staging_prefix).append(std::to_string(serial));
    if (create(path.c_str())) return path;
    if (errno != EEXIST) refuse_writing(blamed, last_error());
  }
}

bool write_all(int descriptor, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

void move_into_place(const Path& staged, const Path& target) {
  if (std::rename(staged.c_str(), target.c_str()) != 0) refuse_writing(target, last_error());
}

}  // namespace

StagedFile::StagedFile(Path target, ByteView content) : target_(std::move(target)) {
  Descriptor file(-1);
  staged_ = create_staged(target_.parent_path(), target_, [&](const char* name) {
    file.number = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file.number >= 0;
  });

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
  move_into_place(staged_, target_);
  staged_.clear();
}

void write_file(const Path& path, ByteView content) { StagedFile(path, content).commit(); }

void write_new_folder(const Path& folder, const FilesByName& files) {
  // A folder that exists may be a shell's working directory, so it is filled rather than replaced.
  const bool exists = system_files().exists(folder);
  const Path target = folder.has_filename() ? folder : folder.parent_path();
  const Path staged = create_staged(exists ? target : target.parent_path(), folder,
                                    [](const char* name) { return mkdir(name, 0777) == 0; });
  std::error_code ignored;
  try {
    for (const auto& [name, content] : files) {
      create_folders((staged / name).parent_path(), folder);
      const Descriptor file(open((staged / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (file.number < 0 || !write_all(file.number, content)) refuse_writing(folder / name, last_error());
    }
    if (!exists) return move_into_place(staged, target);
    for (const FolderEntry& entry : system_files().list(staged))
      move_into_place(staged / entry.name, target / entry.name);
  } catch (...) {
    fs::remove_all(staged, ignored);
    throw;
  }
  fs::remove(staged, ignored);
}

void touch_file(const Path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

void remove_file(const Path& path) {
  if (std::remove(path.c_str()) != 0 && errno != ENOENT) refuse_writing(path, last_error());
}

bool is_staging_name(const Path& path) { return path.filename().string().starts_with(staging_prefix); }

void remove_leftovers(const Path& folder) {
  const auto recent = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  std::error_code error, ignored;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    if (is_staging_name(entry->path()) && entry->last_write_time(ignored) < recent) fs::remove_all(*entry, ignored);
  }
}

FolderLock::FolderLock(const Path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

void make_folders(const Path& folder) { create_folders(folder, folder); }

}  // namespace gg
