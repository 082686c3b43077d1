#include "greengames/platform/programs.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "greengames/core/codes.hpp"
#include "greengames/platform/posix/internal/descriptor.hpp"

namespace gg {
namespace {

/// Starts a program whose standard input and output are `channel`.
pid_t spawn(const Path& program, std::vector<std::string> arguments, int channel) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) refuse_starting(program, error);
  return child;
}

void wait_for(int channel, short event, const Host& host) {
  constexpr int milliseconds_between_checks = 50;
  pollfd awaited{channel, event};
  do {
    host.check_cancelled();
  } while (poll(&awaited, 1, milliseconds_between_checks) <= 0);
}

Bytes exchange(int channel, ByteView input, const Host& host) {
  while (!input.empty()) {
    wait_for(channel, POLLOUT, host);
    const ssize_t count = send(channel, input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0 && errno != EINTR && errno != EAGAIN) break;
    if (count > 0) input = input.subspan(count);
  }
  shutdown(channel, SHUT_WR);
  Bytes output, block(std::size_t{1} << 18);
  for (;;) {
    wait_for(channel, POLLIN, host);
    const ssize_t count = read(channel, block.data(), block.size());
    if (count > 0) append(output, std::span(block).first(count));
    if (count == 0 || (count < 0 && errno != EINTR)) return output;
  }
}

int reap(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

void refuse_starting(const Path& program, int error) {
  throw Refusal(Code::no_helper, {program.string()}, "cannot be started: " + std::generic_category().message(error),
                "keep the programs of greengames together in one folder, or install it again");
}

ProgramOutcome run_program(const Path& program, std::vector<std::string> arguments, ByteView input, const Host& host) {
  // A socket, because writing to a pipe whose reader has crashed would raise SIGPIPE in the host.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) refuse_starting(program, errno);
  const Descriptor ours(ends[0]);
  const pid_t child = spawn(program, std::move(arguments), Descriptor(ends[1]).number);
  ProgramOutcome outcome;
  try {
    outcome.output = exchange(ours.number, input, host);
  } catch (...) {
    kill(child, SIGKILL);
    reap(child);
    throw;
  }
  const int status = reap(child);
  if (WIFSIGNALED(status)) outcome.signal = WTERMSIG(status);
  if (WIFEXITED(status)) outcome.status = WEXITSTATUS(status);
  return outcome;
}

HelperAnswer HelperPrograms::ask(Helper helper, ByteView request, const Host& host) const {
  using End = HelperAnswer::End;
  constexpr std::array names{"greengames-assimp", "greengames-sound", "greengames-image"};
  ProgramOutcome outcome = run_program(folder_ / names[static_cast<std::size_t>(helper)], {}, request, host);
  if (outcome.signal == SIGXCPU || outcome.signal == SIGALRM) return {End::too_slow};
  if (outcome.signal != 0 || outcome.status != 0) return {End::crashed};
  return {End::answered, std::move(outcome.output)};
}

}  // namespace gg
