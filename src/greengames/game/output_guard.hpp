#pragma once

#include "greengames/core/host.hpp"
#include "greengames/core/noted_files.hpp"

namespace gg::game {

/// Keeps the outputs of a job from replacing a file that the job read, or a part of any game. The job reads through
/// `host()`, and writes through `write`. Its members may be called from several threads.
class OutputGuard {
 public:
  explicit OutputGuard(const Host& host) : files_(host.files()), host_(host) { host_.file_source = &files_; }

  [[nodiscard]] const Host& host() const { return host_; }

  /// Counts a file as read that the job will read later, or has read in another way.
  void protect(const Path& file) const { files_.note(file); }

  /// Throws GB807 where writing `output` would lose such a file. Call it early too, to refuse before the work.
  void check(const Path& output) const;

  /// Checks, then replaces the file atomically. Throws GB802 where that fails.
  void write(const Path& output, ByteView content) const;

 private:
  NotedFiles files_;
  Host host_;
};

}  // namespace gg::game
