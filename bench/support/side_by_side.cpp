#include "bench/support/side_by_side.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "greengames/core/files.hpp"
#include "support/environment.hpp"

namespace gg::bench {
namespace {

struct Run {
  bool started = false;
  bool succeeded = false;
  double milliseconds = 0;
};

Run run(Command command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  }

  Run result;
  pid_t child = 0;
  int status = 0;
  const auto start = std::chrono::steady_clock::now();
  result.started = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ) == 0;
  result.succeeded = result.started && waitpid(child, &status, 0) == child && status == 0;
  result.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  posix_spawn_file_actions_destroy(&actions);
  return result;
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
}

}  // namespace

Command greengames(Command arguments) {
  arguments.insert(arguments.begin(), test::built_program("greengames").string());
  return arguments;
}

void time_side_by_side(benchmark::State& state, const Contest& contest) {
  const auto run_ours = [&] {
    if (contest.prepare) contest.prepare();
    return run(contest.ours);
  };
  const bool has_peer = !contest.peer.empty() && (contest.peer_check.empty() || run(contest.peer_check).succeeded) &&
                        run(contest.peer).started;
  if (!contest.peer.empty() && !has_peer) state.SetLabel("peer skipped: not installed");
  run_ours();

  std::vector<double> our_times;
  std::vector<double> peer_times;
  for ([[maybe_unused]] const auto iteration : state) {
    const Run peer = has_peer ? run(contest.peer) : Run{.succeeded = true};
    const Run ours = run_ours();
    if (!ours.succeeded || !peer.succeeded) {
      return state.SkipWithError((ours.succeeded ? contest.peer : contest.ours).front() + " failed");
    }
    our_times.push_back(ours.milliseconds);
    peer_times.push_back(peer.milliseconds);
    state.SetIterationTime(ours.milliseconds / 1000);
  }
  state.counters["ours_ms"] = median(our_times);
  if (!has_peer) return;
  state.counters["peer_ms"] = median(peer_times);
  state.counters["ratio"] = median(peer_times) / median(our_times);
}

}  // namespace gg::bench
