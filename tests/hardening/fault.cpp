#include "fault.hpp"

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "support/environment.hpp"

namespace gg::test {
namespace {

/// Sanitizers write to pipes of their own, which are no part of the game.
bool is_file(pid_t process, unsigned long long descriptor) {
  return std::filesystem::is_regular_file("/proc/" + std::to_string(process) + "/fd/" + std::to_string(descriptor));
}

bool needs_space(pid_t process, const user_regs_struct& call) {
  if (call.orig_rax == SYS_write) return is_file(process, call.rdi);
  return call.orig_rax == SYS_mkdir || call.orig_rax == SYS_mkdirat ||
         (call.orig_rax == SYS_openat && (call.rdx & O_CREAT) != 0);
}

bool changes_a_file(pid_t process, const user_regs_struct& call) {
  constexpr std::array<unsigned long long, 6> others{SYS_rename, SYS_renameat, SYS_renameat2,
                                                     SYS_unlink, SYS_unlinkat, SYS_rmdir};
  return needs_space(process, call) || std::ranges::contains(others, call.orig_rax);
}

pid_t start_traced(std::vector<std::string>& words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  std::string no_leak_check = "ASAN_OPTIONS=detect_leaks=0";  // That check cannot run under a tracer.
  const std::array<char*, 2> environment{no_leak_check.data(), nullptr};
  const pid_t child = fork();
  if (child != 0) return child;
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
  execve(argv[0], argv.data(), environment.data());
  _exit(127);
}

}  // namespace

Faulted run_with_fault(std::vector<std::string> arguments, Fault fault, int step) {
  arguments.insert(arguments.begin(), test::built_program("greengames"));
  arguments.insert(arguments.end(), {"--hilos", "1"});
  const pid_t child = start_traced(arguments);
  int waited = 0;
  waitpid(child, &waited, 0);
  ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);

  Faulted result;
  bool entering = true, failing = false;
  for (long signal = 0;
       ptrace(PTRACE_SYSCALL, child, nullptr, signal) == 0 && waitpid(child, &waited, 0) > 0 && WIFSTOPPED(waited);) {
    signal = WSTOPSIG(waited) == (SIGTRAP | 0x80) ? 0 : WSTOPSIG(waited);
    if (signal != 0) continue;
    user_regs_struct call{};
    ptrace(PTRACE_GETREGS, child, nullptr, &call);
    if (entering) {
      failing = (fault == Fault::kill ? changes_a_file(child, call) : needs_space(child, call)) && step-- <= 0;
      result.reached |= failing;
    }
    if (failing && fault == Fault::kill) {
      kill(child, SIGKILL);
      waitpid(child, &waited, 0);
      break;
    }
    if (failing) {
      (entering ? call.orig_rax : call.rax) = entering ? ~0ULL : -static_cast<unsigned long long>(ENOSPC);
      ptrace(PTRACE_SETREGS, child, nullptr, &call);
    }
    entering = !entering;
  }
  result.status = exit_status(waited);
  return result;
}

}  // namespace gg::test
