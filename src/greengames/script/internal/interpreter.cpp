#include "greengames/script/internal/interpreter.hpp"

#include <algorithm>
#include <array>

#include "greengames/script/internal/failures.hpp"

namespace gg::script {
namespace {

constexpr std::int64_t error_steps = 200;

}  // namespace

script_check::Sources sources_of(const game::Game& game) {
  script_check::Sources sources;
  for (const auto& [path, bytes] : game.files) {
    if (game::is_script_path(path)) sources.emplace(path, as_text(bytes));
  }
  return sources;
}

Interpreter::Interpreter(world::World& world, const Host& host)
    : world_(world),
      engine_(sources_of(world.game())),
      guard_(engine_, host),
      objects_(*this),
      subscriptions_(context()) {
  JS_SetContextOpaque(context(), this);
  JS_SetHostPromiseRejectionTracker(engine_.runtime(), on_rejection, this);
  objects_.install();
}

void Interpreter::on_rejection(JSContext* context, JSValue promise, JSValue reason, int handled, void* opaque) {
  std::vector<Rejection>& rejections = static_cast<Interpreter*>(opaque)->rejections_;
  if (handled == 0) return rejections.push_back({JS_DupValue(context, promise), JS_DupValue(context, reason)});
  const auto found = std::ranges::find_if(rejections, [&](const Rejection& rejection) {
    return JS_VALUE_GET_PTR(rejection.promise) == JS_VALUE_GET_PTR(promise);
  });
  if (found == rejections.end()) return;
  JS_FreeValue(context, found->promise);
  JS_FreeValue(context, found->reason);
  rejections.erase(found);
}

JSValue Interpreter::pass_to_script() {
  guard_.charge(error_steps);
  try {
    throw;
  } catch (const Thrown&) {
    return JS_EXCEPTION;
  } catch (const Refusal& refusal) {
    return script_check::throw_error(context(), refusal.diagnostic);
  } catch (const std::exception& error) {
    return JS_ThrowInternalError(context(), "%s", error.what());
  }
}

void Interpreter::update_watch(world::Handle piece) {
  if (const world::Piece* found = world_.piece(piece)) {
    world_.watch_touches(*found, subscriptions_.any(piece, Event::touch) || subscriptions_.any(piece, Event::parting));
  }
}

JSValue Interpreter::subscribe(world::Handle piece, Event event, JSValue function, const Schedule& schedule) {
  const Subscription added = subscriptions_.add(piece, event, function, schedule);
  update_watch(piece);
  const auto cancel = [](JSContext* context, JSValue, int, JSValue*, int kind, JSValue* numbers) {
    Interpreter& interpreter = of(context);
    return interpreter.serve([&] {
      const auto owner = static_cast<world::Handle>(JS_VALUE_GET_FLOAT64(numbers[0]));
      interpreter.subscriptions_.cancel(
          {owner, static_cast<Event>(kind), static_cast<std::int64_t>(JS_VALUE_GET_FLOAT64(numbers[1]))});
      interpreter.update_watch(owner);
      return JS_UNDEFINED;
    });
  };
  std::array numbers{__JS_NewFloat64(context(), static_cast<double>(piece)),
                     __JS_NewFloat64(context(), static_cast<double>(added.serial))};
  return JS_NewCFunctionData(context(), cancel, 0, static_cast<int>(event), numbers.size(), numbers.data());
}

void Interpreter::forget(world::Handle handle) {
  subscriptions_.cancel_all(handle);
  objects_.retire(handle);
}

void Interpreter::enter(JSValue function, const auto& call) {
  objects_.forget_missing();
  JS_UpdateStackTop(engine_.runtime());  // So that the depth allowed does not depend on who calls the match.
  bool going = !Value(context(), call()).failed();
  JSContext* job_context = nullptr;
  while (going && guard_.breach() == Breach::none && JS_IsJobPending(engine_.runtime())) {
    going = JS_ExecutePendingJob(engine_.runtime(), &job_context) >= 0;
  }
  if (!going) fail(JS_GetException(context()), function);
  if (!rejections_.empty()) fail(rejections_.front().reason, function);
  if (guard_.breach() != Breach::none) fail(JS_UNDEFINED, function);
}

void Interpreter::invoke(JSValue function, std::span<JSValue> arguments) {
  enter(function, [&] {
    if (!arguments.empty() && JS_IsException(arguments[0])) return JS_EXCEPTION;
    return JS_Call(context(), function, JS_UNDEFINED, static_cast<int>(arguments.size()), arguments.data());
  });
}

void Interpreter::fail(JSValue error, JSValue function) {
  const Breach breach = guard_.breach();
  if (breach == Breach::cancelled) throw Cancelled();
  guard_.renew();  // Reading an error can run script code too.
  const Traces traces = read_traces(engine_, error, function);
  throw Refusal(explain(engine_, breach, traces, objects_.last_missing()));
}

void Interpreter::start() {
  const auto entry = engine_.sources().find(script_check::entry_path);
  if (entry == engine_.sources().end()) return;
  const JSValue module = engine_.compile(entry->first, entry->second).release();
  enter(JS_UNDEFINED, [&] { return JS_IsException(module) ? module : JS_EvalFunction(context(), module); });
}

void Interpreter::report(const world::Touch& touch) {
  subscriptions_.for_each(touch.piece, touch.began ? Event::touch : Event::parting, world_.tick(),
                          [&](JSValue function, const Schedule&) {
                            std::array other{objects_.of(touch.other)};
                            invoke(function, other);
                            JS_FreeValue(context(), other[0]);
                          });
}

void Interpreter::report_clip_end(world::Handle handle) {
  const world::Piece& piece = *world_.piece(handle);
  if (piece.notes.clip_end != world_.tick()) return;  // An earlier callback replaced or stopped it.
  std::array clip{JS_NewString(context(), piece.animation.c_str())};
  subscriptions_.for_each(handle, Event::clip_end, world_.tick(),
                          [&](JSValue function, const Schedule&) { invoke(function, clip); });
  JS_FreeValue(context(), clip[0]);
}

void Interpreter::advance() {
  log_.clear();
  guard_.renew();
  subscriptions_.for_each(world::nobody, Event::timer, world_.tick(), [&](JSValue function, const Schedule& schedule) {
    std::array length{JS_NewFloat64(context(), 1.0 / world::ticks_per_second)};
    invoke(function, std::span(length).first(schedule.takes_tick_length ? 1 : 0));
  });
  for (const world::Touch& touch : world_.simulate()) report(touch);
  for (const world::Handle handle : world_.ending_clips()) report_clip_end(handle);
  objects_.release_retired();
}

}  // namespace gg::script
