#include "greengames/import/transaction.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/platform/files.hpp"

namespace gg::import {
namespace {

namespace fs = std::filesystem;

/// What killed runs have left. A recent one may be another command's work in progress.
void remove_leftovers(const Path& folder) {
  const auto recent = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_staging_name(entry.path()) && entry.last_write_time(error) < recent) fs::remove_all(entry.path(), error);
  }
}

/// Without a closing slash.
Path named_folder(const Path& folder) {
  const Path normal = folder.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

GameLock::GameLock(const Path& game) {
  // Until a game exists, the folder above it stands in for it.
  std::error_code error;
  if (!fs::exists(game / game::manifest_path, error)) {
    const Path above = fs::absolute(named_folder(game)).parent_path();
    fs::create_directories(above, error);
    if (!fs::equivalent(above, game, error)) lock(above);
  }
  lock(game);
}

GameLock::~GameLock() {
  for (const int descriptor : descriptors_) close(descriptor);
}

void GameLock::lock(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  descriptors_.push_back(descriptor);
  while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
  }
}

Transaction::Transaction(const Path& game) : game_(game) {
  if (fs::exists(game)) return;
  game_ = named_folder(game);
  new_game_ = game_.parent_path() / fmt::format(".gg-staged-{}-game", getpid());
}

Transaction::~Transaction() {
  staged_.clear();
  std::error_code error;
  for (const Path& hidden : {new_game_, stand_in_}) {
    if (!hidden.empty()) fs::remove_all(hidden, error);
  }
  if (at_once_descriptor_ >= 0) close(at_once_descriptor_);
}

Path Transaction::located(const Path& path) const {
  if (at_once_descriptor_ < 0 || path.parent_path() != at_once_) return game_ / path;
  return Path(fmt::format("/proc/self/fd/{}", at_once_descriptor_)) / path.filename();
}

void Transaction::stage() {
  if (!at_once_.empty()) make_stand_in();
  for (const auto& [path, content] : writes_) {
    try {
      if (new_game_.empty()) {
        staged_.emplace_back(located(path), content);
      } else {
        write_file(new_game_ / path, content);
      }
    } catch (Refusal& refusal) {
      refusal.diagnostic.place = {(game_ / path).string()};
      throw;
    }
  }
}

void Transaction::make_stand_in() {
  using Options = fs::copy_options;
  const Path folder = game_ / at_once_;
  stand_in_ = game_ / fmt::format(".gg-staged-{}-{}", getpid(), at_once_);
  std::error_code error;
  fs::copy(folder, stand_in_, Options::recursive | Options::create_hard_links | Options::copy_symlinks, error);
  if (!error) at_once_descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

bool Transaction::exchange_with_stand_in() const {
  return at_once_descriptor_ >= 0 &&
         renameat2(AT_FDCWD, stand_in_.c_str(), AT_FDCWD, (game_ / at_once_).c_str(), RENAME_EXCHANGE) == 0;
}

void Transaction::commit() {
  if (!new_game_.empty()) {
    fs::rename(new_game_, game_);
    return new_game_.clear();
  }
  // The copy stands in the game while the folder itself is changed out of sight. The folder then returns, so that a
  // shell or an editor that has it open is not left in a deleted one.
  const bool hidden = exchange_with_stand_in();
  for (StagedFile& file : staged_) file.commit();
  for (const std::string& path : removals_) fs::remove(located(path));
  if (hidden && !exchange_with_stand_in()) {
    throw Refusal(Code::unwritable, {(game_ / at_once_).string()},
                  "cannot be replaced: " + std::generic_category().message(errno), "run the command again");
  }

  std::set<Path> folders{game_};
  for (const auto& [path, content] : writes_) folders.insert((game_ / path).parent_path());
  for (const Path& folder : folders) remove_leftovers(folder);
}

}  // namespace gg::import
