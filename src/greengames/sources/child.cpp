#include "greengames/sources/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "greengames/core/codes.hpp"
#include "greengames/core/parallel.hpp"
#include "greengames/sources/wire.hpp"

namespace gg::sources {
namespace {

constexpr unsigned least_seconds = 10;
constexpr int refused_status = 3;

constexpr const char* stopped_fix = "export it again, as glTF or FBX for a model and as WAV for a sound";

Bytes read_to_end(int descriptor) {
  Bytes bytes;
  std::array<std::uint8_t, 1 << 16> block;
  for (;;) {
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count > 0) append(bytes, std::span(block).first(count));
    if (count == 0 || (count < 0 && errno != EINTR)) return bytes;
  }
}

void limit(int resource, rlim_t most) {
  rlimit bounds{};
  getrlimit(resource, &bounds);
  bounds.rlim_cur = std::min(most, bounds.rlim_max);
  setrlimit(resource, &bounds);
}

void limit_self(std::size_t file_bytes, [[maybe_unused]] std::size_t memory_per_byte) {
  const auto seconds = static_cast<unsigned>(least_seconds + file_bytes / 1'000'000);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, seconds);
  alarm(seconds * 20);        // For waiting, which takes no processor time.
#ifndef __SANITIZE_ADDRESS__  // The sanitizer reserves terabytes.
  constexpr std::size_t least_memory = 200'000'000, most_memory = 16'000'000'000;
  limit(RLIMIT_DATA, std::min(most_memory, least_memory + file_bytes * memory_per_byte));
#endif
}

}  // namespace

Outcome run_sibling(std::string_view program, std::vector<std::string> arguments) {
  const Path path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / program;
  arguments.insert(arguments.begin(), path.string());
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& word) { return word.data(); });

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, path.c_str(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  Outcome outcome{.output = read_to_end(ends[0])};
  close(ends[0]);
  if (error != 0) {
    throw Refusal(Code::no_helper, {path.string()}, "cannot be started: " + std::generic_category().message(error),
                  "keep the programs of greengames together in one folder, or install it again");
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  (WIFSIGNALED(status) ? outcome.signal : outcome.status) =
      WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return outcome;
}

Bytes ask_child(std::string_view program, const Path& file, std::vector<std::string> options) {
  options.insert(options.begin(), file.string());
  Outcome outcome = run_sibling(program, std::move(options));
  if (outcome.signal == 0 && outcome.status == 0) return std::move(outcome.output);
  if (outcome.status == refused_status) throw Refusal(from_wire<Diagnostic>(outcome.output));
  const bool slow = outcome.signal == SIGXCPU || outcome.signal == SIGALRM;
  throw Refusal(Code::helper_failed, {file.string()},
                slow ? "reading it takes far longer than a file of its size should; it is probably damaged"
                     : fmt::format("its reader, {}, crashed; the file is probably damaged", program),
                stopped_fix);
}

void lift_limits() {
  limit(RLIMIT_DATA, RLIM_INFINITY);
  limit(RLIMIT_CPU, RLIM_INFINITY);
  alarm(0);
}

int answer_parent(int argc, char** argv, std::size_t memory_per_byte, const ChildJob& job) {
  if (argc < 2 || argv[1] == std::string_view("--help") || isatty(STDOUT_FILENO) != 0) {
    std::fputs("greengames runs this program for you: see greengames importar --help\n", stderr);
    return 2;
  }
  // Whatever a library prints must not get into the answer.
  std::FILE* parent = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  set_thread_count(1);  // Each thread's stack would count against the memory limit.

  const Path file = argv[1];
  const auto send = [&](const Bytes& answer, int status) {
    const bool sent = std::fwrite(answer.data(), 1, answer.size(), parent) == answer.size();
    return std::fclose(parent) == 0 && sent ? status : 1;
  };
  const auto refuse = [&](const std::string& cause) {
    return send(to_wire(Diagnostic{Severity::error, Code::helper_failed, {file.string()}, cause, stopped_fix}),
                refused_status);
  };
  try {
    limit_self(std::filesystem::file_size(file), memory_per_byte);
    return send(job(file, {argv + 2, argv + argc}), 0);
  } catch (const Refusal& refusal) {
    return send(to_wire(refusal.diagnostic), refused_status);
  } catch (const std::bad_alloc&) {
    return refuse("reading it takes far more memory than a file of its size should; it is probably damaged");
  } catch (const std::exception& error) {
    return refuse(std::string("cannot be read: ") + error.what());
  }
}

}  // namespace gg::sources
