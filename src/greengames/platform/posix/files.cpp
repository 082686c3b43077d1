#include "greengames/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/platform/posix/internal/descriptor.hpp"

namespace gg {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".gg-staged-";
constexpr const char* tag_attribute = "user.greengames.tag";

[[noreturn]] void refuse_writing(const Path& path, const std::string& cause) {
  throw Refusal(Code::unwritable, {path.string()}, "cannot be written: " + cause,
                "check the free space and the folder's permissions");
}

void create_folders(const Path& folder, const Path& blamed) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) refuse_writing(blamed, error.message());
}

Path staging_path(const Path& folder, std::uint64_t number) {
  return folder / std::string(staging_prefix).append(std::to_string(number));
}

int create_file(const Path& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); }

int open_to_lock(const Path& path) { return open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC); }

bool is_still_at(int descriptor, const Path& path) {
  struct stat opened{}, named{};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

/// False where a live process has claimed it.
bool remove_if_abandoned(const Path& staged) {
  const Descriptor held(open_to_lock(staged));
  if (held.number < 0 || flock(held.number, LOCK_EX | LOCK_NB) != 0 || !is_still_at(held.number, staged)) return false;
  std::error_code error;
  fs::remove_all(staged, error);
  return !error;
}

/// A hidden file or folder, in `folder`, in which `target` is made. Its name follows from the target's and it is locked
/// while its process lives, so the next claim finds what a killed process left, and knows it for that.
struct Claim {
  Claim(const Path& folder, const Path& target, FileKind kind) {
    create_folders(folder, target);
    for (std::uint64_t number = hash_bytes(bytes_of(target.filename().string()));;) {
      path = staging_path(folder, number);
      const bool made =
          kind == FileKind::folder ? mkdir(path.c_str(), 0777) == 0 : (held.number = create_file(path)) >= 0;
      if (!made) {
        if (errno != EEXIST) refuse_writing(target, last_error());
        number += remove_if_abandoned(path) ? 0 : 1;
        continue;
      }
      if (kind == FileKind::folder) held.number = open_to_lock(path);
      if (held.number < 0 && errno != ENOENT) refuse_writing(target, last_error());
      flock(held.number, LOCK_EX);
      if (is_still_at(held.number, path)) return;
      close(std::exchange(held.number, -1));  // Another process took it for abandoned before it was locked.
    }
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  ~Claim() {
    std::error_code ignored;
    if (is_still_at(held.number, path)) fs::remove_all(path, ignored);
  }

  Path path;
  Descriptor held{-1};
};

bool write_all(int descriptor, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

/// Where content is replaced, the new bytes reach the disk first, so that a power cut cannot lose both versions.
bool write_to_replace(int descriptor, ByteView content, const Path& target) {
  struct stat old{};
  const bool replaces = stat(target.c_str(), &old) == 0;
  if (replaces) fchmod(descriptor, old.st_mode & 0777);
  return write_all(descriptor, content) && (!replaces || fdatasync(descriptor) == 0);
}

}  // namespace

void move_file(const Path& from, const Path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) refuse_writing(to, last_error());
}

StagedFile::StagedFile(Path target, ByteView content) : target_(std::move(target)) {
  create_folders(target_.parent_path(), target_);
  Descriptor file(-1);
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count(); file.number < 0; ++number) {
    staged_ = staging_path(target_.parent_path(), number);
    file.number = create_file(staged_);
    if (file.number < 0 && errno != EEXIST) refuse_writing(target_, last_error());
  }
  if (!write_to_replace(file.number, content, target_)) {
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
  move_file(staged_, target_);
  staged_.clear();
}

void write_file(const Path& path, ByteView content) {
  const Claim staged(path.parent_path(), path, FileKind::file);
  if (!write_to_replace(staged.held.number, content, path)) refuse_writing(path, last_error());
  move_file(staged.path, path);
}

void write_new_folder(const Path& folder, const FilesByName& files) {
  // A folder that exists may be a shell's working directory, so it is filled rather than replaced.
  const bool exists = system_files().exists(folder);
  const Path target = folder.has_filename() ? folder : folder.parent_path();
  const Claim staged(exists ? target : target.parent_path(), target, FileKind::folder);
  for (const auto& [name, content] : files) {
    create_folders((staged.path / name).parent_path(), folder);
    const Descriptor file(create_file(staged.path / name));
    if (file.number < 0 || !write_all(file.number, content)) refuse_writing(folder / name, last_error());
  }
  if (!exists) return move_file(staged.path, target);
  for (const FolderEntry& entry : system_files().list(staged.path))
    move_file(staged.path / entry.name, target / entry.name);
}

void touch_file(const Path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

void remove_file(const Path& path) {
  if (std::remove(path.c_str()) != 0 && errno != ENOENT) refuse_writing(path, last_error());
}

bool is_staging_name(const Path& path) { return path.filename().string().starts_with(staging_prefix); }

void remove_leftovers(const Path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    if (is_staging_name(entry->path())) remove_if_abandoned(entry->path());
  }
}

void tag_file(const Path& path, std::uint64_t tag) { setxattr(path.c_str(), tag_attribute, &tag, sizeof tag, 0); }

std::optional<std::uint64_t> tag_of_file(const Path& path) {
  std::uint64_t tag = 0;
  return getxattr(path.c_str(), tag_attribute, &tag, sizeof tag) == sizeof tag ? std::optional(tag) : std::nullopt;
}

std::int64_t file_time_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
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
