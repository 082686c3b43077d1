#include "greengames/script/internal/guard.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>
#include <system_error>

namespace gg::script {
namespace {

/// QuickJS calls its interrupt handler this many steps apart.
constexpr std::int64_t steps_per_poll = 10'000;
constexpr int heartbeats_per_second = 4;
/// Ignored by default, and passed over by debuggers.
constexpr int heartbeat_signal = SIGURG;

thread_local std::atomic<Guard*> running = nullptr;

/// Signals the thread that made it, as that thread uses processor time. Entering a script then costs no system call.
class Heartbeat {
 public:
  explicit Heartbeat(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_NODEFER;  // Never blocked, since the handler may not return.
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = heartbeat_signal;
    event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
    constexpr timespec period{0, 1'000'000'000 / heartbeats_per_second};
    constexpr itimerspec schedule{period, period};
    if (sigaction(heartbeat_signal, &action, nullptr) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0 ||
        timer_settime(timer_, 0, &schedule, nullptr) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot start the scripts' watchdog");
    }
  }
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat() { timer_delete(timer_); }

 private:
  timer_t timer_{};
};

}  // namespace

Guard::Guard(const script_check::Engine& engine) : engine_(engine) {
  JS_SetInterruptHandler(
      engine.runtime(),
      [](JSRuntime*, void* opaque) {
        Guard& guard = *static_cast<Guard*>(opaque);
        // A new breach first makes calls fail, since a call has a line to report and a jump has none.
        const bool warned = guard.breach_ != Breach::none;
        guard.charge(steps_per_poll);
        return static_cast<int>(guard.breach() != Breach::none && warned);
      },
      this);
}

void Guard::renew() {
  steps_ = 0;
  heartbeats_ = 0;
  if (breach_.exchange(Breach::none) != Breach::none) engine_.allow_calls(true);
}

void Guard::trip(Breach breach) {
  Breach expected = Breach::none;
  // An async function swallows even an uncatchable error, so interrupting is not enough.
  if (breach_.compare_exchange_strong(expected, breach)) engine_.allow_calls(false);
}

Breach Guard::breach() {
  if (engine_.heap().exhausted() && !std::exchange(memory_reported_, true)) trip(Breach::memory);
  if (steps_ > max_steps) trip(Breach::steps);
  return breach_;
}

void Guard::on_heartbeat(int /*signal*/) {
  constexpr int allowed = max_seconds * heartbeats_per_second;
  Guard* guard = running;
  if (guard == nullptr || ++guard->heartbeats_ <= allowed) return;
  guard->trip(Breach::time);
  // QuickJS holds no lock and owns nothing outside its heap, so it can be left at any instruction.
  if (guard->heartbeats_ > allowed + 1 && guard->in_script_ != 0 && !guard->engine_.heap().busy()) {
    siglongjmp(guard->exit_, 1);
  }
}

bool Guard::run(const std::function<void()>& job) {
  thread_local const Heartbeat heartbeat(on_heartbeat);
  struct Running {
    ~Running() { running = nullptr; }
  } const reset;
  in_script_ = 0;
  if (sigsetjmp(exit_, 0) != 0) return false;
  running = this;
  job();
  return true;
}

}  // namespace gg::script
