#include "greengames/core/watcher.hpp"

#include <utility>

namespace gg {
namespace {

constexpr float interval_seconds = 0.2F;

}  // namespace

Watcher::Stamp Watcher::stamp_of(const Path& file) const {
  const FileStatus status = files_.status(file);
  return {status.size, status.modified, status.changed};
}

void Watcher::watch(const std::vector<Path>& files) {
  const std::map<Path, Stamp> known = std::exchange(stamps_, {});
  for (const Path& file : files) stamps_[file] = known.contains(file) ? known.at(file) : stamp_of(file);
}

bool Watcher::changed(float seconds_passed) {
  waited_ += seconds_passed;
  if (waited_ < interval_seconds) return false;
  waited_ = 0;
  bool differs = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    differs = std::exchange(stamp, now) != now || differs;
  }
  return std::exchange(changing_, differs) && !differs;
}

}  // namespace gg
