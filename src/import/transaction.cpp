#include "greengames/import/transaction.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <set>

#include "greengames/game/layout.hpp"

namespace gg::import {
namespace {

namespace fs = std::filesystem;

/// What killed runs have left. A recent one may be another command's work in progress.
void remove_leftovers(const Path& folder) {
  const auto recent = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (StagedFile::is_staging_name(entry.path()) && entry.last_write_time(error) < recent)
      fs::remove(entry.path(), error);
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
  std::error_code error;
  if (!new_game_.empty()) fs::remove_all(new_game_, error);
}

void Transaction::stage() {
  try {
    for (const auto& [path, content] : writes_) {
      if (new_game_.empty()) {
        staged_.emplace_back(game_ / path, content);
      } else {
        write_file(new_game_ / path, content);
      }
    }
  } catch (Refusal& refusal) {
    if (!new_game_.empty()) refusal.diagnostic.place = {game_.string()};
    throw;
  }
}

void Transaction::commit() {
  if (!new_game_.empty()) {
    fs::rename(new_game_, game_);
    return new_game_.clear();
  }
  for (StagedFile& file : staged_) file.commit();
  for (const std::string& path : removals_) fs::remove(game_ / path);
  std::set<Path> folders;
  for (const auto& [path, content] : writes_) folders.insert((game_ / path).parent_path());
  for (const Path& folder : folders) remove_leftovers(folder);
}

}  // namespace gg::import
