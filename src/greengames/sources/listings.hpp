#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "greengames/core/files.hpp"

namespace gg::sources {

struct Listing;

/// Remembers what folders hold, so that the models of a kit do not each list it again. Several threads may share one.
/// It never sees a later change, so it should last for one batch, and serve one `FileSource`.
class Listings {
 public:
  /// `folder` and those up to `levels` below it. What cannot be read holds nothing.
  [[nodiscard]] const Listing& of(const Path& folder, int levels, const FileSource& files);

 private:
  struct Slot {
    std::mutex filling;
    std::shared_ptr<const Listing> listing;
  };

  std::mutex mutex_;
  std::map<std::pair<Path, int>, Slot> slots_;
};

}  // namespace gg::sources
