// JavaScript has no locks on files. So a hidden name holds the number of the process that made it, and what it names is
// abandoned once that process has ended.
#include "greengames/platform/files.hpp"

#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg {
namespace {

constexpr std::string_view staging_prefix = ".gg-staged-";

void change(std::string_view name, const Path& path, ByteView more, const Path& blamed) {
  if (const auto answer = web::ask(name, bytes_of(path.string()), more); !answer) {
    throw Refusal(Code::unwritable, {blamed.string()}, "cannot be written: " + answer.error(),
                  "check the free space and the folder's permissions");
  }
}

void discard(const Path& path) { web::tell("removeAll", bytes_of(path.string())); }

Path new_staging_path(const Path& folder) {
  return folder / std::string(staging_prefix).append(as_text(web::ask("newName").value()));
}

}  // namespace

StagedFile::StagedFile(Path target, ByteView content)
    : target_(std::move(target)), staged_(new_staging_path(target_.parent_path())) {
  change("makeFolders", target_.parent_path(), {}, target_);
  try {
    change("create", staged_, content, target_);
    if (system_files().exists(target_)) change("readyToReplace", staged_, bytes_of(target_.string()), target_);
  } catch (const Refusal&) {
    discard(staged_);
    throw;
  }
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)), staged_(std::exchange(other.staged_, {})) {}

StagedFile::~StagedFile() {
  if (!staged_.empty()) discard(staged_);
}

void StagedFile::commit() {
  move_file(staged_, target_);
  staged_.clear();
}

void write_file(const Path& path, ByteView content) {
  remove_leftovers(path.parent_path());
  StagedFile(path, content).commit();
}

void write_new_folder(const Path& folder, const FilesByName& files) {
  // A folder that exists may be a shell's working directory, so it is filled rather than replaced.
  const bool exists = system_files().exists(folder);
  const Path target = folder.has_filename() ? folder : folder.parent_path();
  const Path staged = new_staging_path(exists ? target : target.parent_path());
  remove_leftovers(staged.parent_path());
  try {
    change("makeFolders", staged, {}, folder);
    for (const auto& [name, content] : files) {
      change("makeFolders", (staged / name).parent_path(), {}, folder);
      change("create", staged / name, content, folder / name);
    }
    if (!exists) return move_file(staged, target);
    for (const FolderEntry& entry : system_files().list(staged)) move_file(staged / entry.name, target / entry.name);
  } catch (const Refusal&) {
    discard(staged);
    throw;
  }
  discard(staged);
}

void touch_file(const Path& path) { web::tell("touch", bytes_of(path.string())); }

void move_file(const Path& from, const Path& to) { change("move", from, bytes_of(to.string()), to); }

void remove_file(const Path& path) {
  if (const FileStatus found = system_files().status(path); found.kind != FileKind::missing || found.is_link)
    change("remove", path, {}, path);
}

bool is_staging_name(const Path& path) { return path.filename().string().starts_with(staging_prefix); }

void remove_leftovers(const Path& folder) try {
  for (const FolderEntry& entry : system_files().entries(folder)) {
    if (is_staging_name(entry.name) && web::holds("isAbandoned", bytes_of(entry.name.substr(staging_prefix.size()))))
      discard(folder / entry.name);
  }
} catch (const Refusal&) {
  return;  // A folder that cannot be read has nothing to clear.
}

// There is no room for tags.
void tag_file(const Path& /*path*/, std::uint64_t /*tag*/) {}
std::optional<std::uint64_t> tag_of_file(const Path& /*path*/) { return std::nullopt; }

std::int64_t file_time_now() { return load<std::int64_t>(web::ask("now").value().data()); }

FolderLock::FolderLock(const Path& folder) : descriptor_(web::holds("lock", bytes_of(folder.string())) ? 0 : -1) {}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) web::tell("unlock");
}

void make_folders(const Path& folder) { change("makeFolders", folder, {}, folder); }

}  // namespace gg
