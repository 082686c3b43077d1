#pragma once

#include <map>
#include <set>

#include "greengames/script/internal/guard.hpp"
#include "greengames/script/internal/objects.hpp"
#include "greengames/script/internal/subscriptions.hpp"

namespace gg::script {

/// The scripts of a game, by path.
[[nodiscard]] script_check::Sources sources_of(const game::Game& game);

/// What a script has said on one tick. It outlasts a restart.
struct Console {
  std::vector<world::Line> log;
  std::vector<Diagnostic> warnings;
  std::set<std::string> warned;  ///< The messages of all the match's warnings.
};

/// Runs a game's script against its world. What ends the match is thrown as a `Refusal` or as `Cancelled`, after which
/// the interpreter is fit only to be destroyed.
class Interpreter {
 public:
  Interpreter(world::World& world, Console& console, const Host& host);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// Tick 0: the top-level code.
  void start();
  /// Any later tick, once it has begun: actions and choices, timers, the simulation, touches, clip ends, and last a
  /// change of scene.
  void advance();
  [[nodiscard]] bool wants_restart() const { return wants_restart_; }

  struct Reading {
    std::string text;  ///< The value as the console shows it, or the error.
    bool is_true = false;
    bool failed = false;
  };
  /// Evaluates an expression between two ticks, with the main script's exports in scope.
  [[nodiscard]] Reading read(const std::string& expression);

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
  void write_log(std::string text, world::Line::Level level) {
    console_.log.push_back({world_.tick(), std::move(text), level});
  }
  /// Warns once, at the line that is running.
  void warn(Diagnostic warning);
  /// Whether an expression is being read, which may change nothing.
  [[nodiscard]] bool only_reads() const { return only_reads_; }
  /// Sets what a menu calls, or with `JS_UNDEFINED` forgets it.
  void set_menu(const std::string& id, JSValue function);
  void ask_for_scene(std::string id) { next_scene_ = std::move(id); }
  void ask_for_restart() { wants_restart_ = true; }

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
  void report_input();
  void report_choice(const world::Choice& choice);
  void change_scene();
  /// Calls each of an event's functions with one text.
  void announce(world::Handle handle, Event event, const std::string& text);
  static void on_rejection(JSContext* context, JSValue promise, JSValue reason, int handled, void* opaque);

  world::World& world_;
  Console& console_;
  script_check::Engine engine_;
  Guard guard_;
  Objects objects_;
  Subscriptions subscriptions_;
  std::vector<Rejection> rejections_;  ///< Not handled yet.
  std::map<std::string, JSValue> menus_;
  JSValue error_class_;
  JSModuleDef* main_module_ = nullptr;
  std::optional<std::string> next_scene_;
  bool wants_restart_ = false;
  bool only_reads_ = false;
};

}  // namespace gg::script
