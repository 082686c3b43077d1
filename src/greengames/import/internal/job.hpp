#pragma once

#include <mutex>

#include "greengames/core/failure.hpp"
#include "greengames/import/batch.hpp"

namespace gg::import {

/// One file of a batch.
struct Job {
  Path source;
  bool from_folder = false;
  bool skipped = false;
  Diagnostics log;
  std::optional<Asset> asset;
  std::optional<Stored> stored;
  Staleness staleness;

  [[nodiscard]] bool is_live() const { return !skipped && !log.has_errors(); }

  /// Turns a failure into this file's error.
  void attempt(const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      log.add(current_failure(source.string()));
    }
  }

  void hand_over(Batch& batch, Diagnostics& batch_log) {
    if (stored) batch.imported.push_back({std::move(*asset), std::move(*stored), std::move(staleness)});
    batch.failed += log.has_errors() ? 1 : 0;
    batch_log.add(log);
  }
};

/// Tells the host how many of a batch's files are done, in order whichever threads end them.
class Tally {
 public:
  Tally(const Host& host, std::size_t total) : host_(host), total_(total) {
    host.report({Stage::converting, {}, 0, total});
  }

  void count(const Path& source) {
    const std::scoped_lock lock(mutex_);
    host_.report({Stage::converting, source.string(), ++done_, total_});
  }

 private:
  const Host& host_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace gg::import
