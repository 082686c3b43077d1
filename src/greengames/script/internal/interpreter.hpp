#pragma once

#include "greengames/script/internal/guard.hpp"
#include "greengames/script/internal/objects.hpp"
#include "greengames/script/internal/subscriptions.hpp"

namespace gg::script {

/// The scripts of a game, by path.
[[nodiscard]] script_check::Sources sources_of(const game::Game& game);

/// Runs a game's script against its world. What ends the match is thrown as a `Refusal` or as `Cancelled`, after which
/// the interpreter is fit only to be destroyed.
class Interpreter {
 public:
  Interpreter(world::World& world, const Host& host);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// Tick 0: the top-level code.
  void start();
  /// Any later tick, once it has begun: timers, the simulation, touches and clip ends.
  void advance();
  [[nodiscard]] std::span<const world::Line> log() const { return log_; }

  // For the API.
  [[nodiscard]] static Interpreter& of(JSContext* context) {
    return *static_cast<Interpreter*>(JS_GetContextOpaque(context));
  }
  [[nodiscard]] JSContext* context() const { return engine_.context(); }
  [[nodiscard]] world::World& world() const { return world_; }
  [[nodiscard]] Guard& guard() { return guard_; }
  [[nodiscard]] Objects& objects() { return objects_; }
  /// Runs the API's own code for the script, turning what it throws into a JavaScript exception.
  JSValue serve(const auto& job) {
    try {
      return guard_.breach() == Breach::none ? job() : JS_ThrowInternalError(context(), "over a limit");
    } catch (...) {
      return pass_to_script();
    }
  }
  /// Returns the function that cancels it.
  [[nodiscard]] JSValue subscribe(world::Handle piece, Event event, JSValue function, const Schedule& schedule = {});
  /// Ends the subscriptions of something that has been destroyed.
  void forget(world::Handle handle);
  void write_log(std::string text) { log_.push_back({world_.tick(), std::move(text)}); }

 private:
  struct Rejection {
    JSValue promise;
    JSValue reason;
  };

  JSValue pass_to_script();
  void update_watch(world::Handle piece);
  /// Ends the match. `function` is the callback that was running, if any.
  [[noreturn]] void fail(JSValue error, JSValue function);
  /// Calls into the script, then runs the promise jobs that follow.
  void enter(JSValue function, const auto& call);
  void invoke(JSValue function, std::span<JSValue> arguments);
  void report(const world::Touch& touch);
  void report_clip_end(world::Handle handle);
  static void on_rejection(JSContext* context, JSValue promise, JSValue reason, int handled, void* opaque);

  world::World& world_;
  script_check::Engine engine_;
  Guard guard_;
  Objects objects_;
  Subscriptions subscriptions_;
  std::vector<Rejection> rejections_;  ///< Not handled yet.
  std::vector<world::Line> log_;
};

}  // namespace gg::script
