#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string_view>

namespace gg {

class FileSource;
class Helpers;
const FileSource& system_files();

/// The host's job system. `greengames::platform` has one, `ThreadPool`.
class Executor {
 public:
  virtual ~Executor() = default;

  /// How many jobs can run at once, counting the calling thread. It never changes a result.
  [[nodiscard]] virtual unsigned concurrency() const = 0;

  /// Calls `job(i)` once for each i below `count`, in any order and on any threads, and returns when all have ended.
  /// `job` never throws, and may itself call `run`.
  virtual void run(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
};

enum class Stage : std::uint8_t {
  reading,      ///< A source and its textures.
  retargeting,  ///< Clips from other files.
  simplifying,
  fitting_skeleton,
  fitting_materials,
  compacting,  ///< Vertices, keys and images, into a limit on bytes.
  converting,  ///< The files of a batch.
  storing,     ///< Those files, into a game.
  checking,
  packing,
  baking,
};

struct Progress {
  Stage stage = Stage::reading;
  std::string_view file;  ///< What is being worked on; valid during the call.
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< Zero where the stage has no count.
};

/// Thrown by a call that its host cancelled. Nothing has been left half written.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// All that a long call takes from the program that makes it. The default runs on the calling thread, reads the
/// system's files, and starts no thread or process. What it points to must outlive the call.
struct Host {
  Executor* executor = nullptr;
  const FileSource* file_source = nullptr;
  const Helpers* helpers = nullptr;  ///< Without them, formats that need a helper are refused.
  /// Both are called from any of the executor's threads, several at once, and must not throw.
  std::function<void(const Progress&)> on_progress;
  std::function<bool()> is_cancelled;

  [[nodiscard]] const FileSource& files() const { return file_source != nullptr ? *file_source : system_files(); }
  [[nodiscard]] unsigned concurrency() const { return executor != nullptr ? executor->concurrency() : 1; }

  /// Throws `Cancelled` where the host asks for that.
  void check_cancelled() const;
  /// Checks that too.
  void report(const Progress& progress) const;

  /// Calls `job(i)` for each i below `count`, side by side, checking before each whether to stop. Where jobs throw,
  /// the exception of the lowest index is rethrown, so that the outcome does not depend on the executor.
  template <class Job>
  void for_each(std::size_t count, const Job& job) const {
    run(count, std::cref(job));  // A reference is stored without allocating.
  }

  /// Runs two independent jobs in that way.
  template <class First, class Second>
  void both(const First& first, const Second& second) const {
    for_each(2, [&](std::size_t i) { i == 0 ? first() : second(); });
  }

 private:
  void run(std::size_t count, const std::function<void(std::size_t)>& job) const;
};

}  // namespace gg
