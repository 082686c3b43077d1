#include "greengames/script/internal/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/script/internal/failures.hpp"

namespace gg::script {
namespace {

constexpr std::int64_t error_steps = 200;

}  // namespace

script_check::Sources sources_of(const game::Game& game) {
  script_check::Sources sources;
  for (const auto& [path, bytes] : game.files) {
    if (game::is_script_path(path) || game::is_script_data_path(path)) sources.emplace(path, as_text(bytes));
  }
  return sources;
}

Interpreter::Interpreter(world::World& world, Console& console, const Host& host)
    : world_(world),
      console_(console),
      engine_(sources_of(world.game())),
      guard_(engine_, host),
      objects_(*this),
      subscriptions_(context()),
      error_class_(JS_GetPropertyStr(context(), JS_GetGlobalObject(context()), "Error")) {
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
  world_.watch_touches(piece, subscriptions_.any(piece, Event::touch) || subscriptions_.any(piece, Event::parting));
}

void Interpreter::warn(Diagnostic warning) {
  if (console_.warned.size() >= max_warnings || !console_.warned.insert(warning.message).second) return;
  const Value error(context(), JS_CallConstructor(context(), error_class_, 0, nullptr));
  if (error.failed()) throw Thrown();
  warning.severity = Severity::warning;
  warning.code = Code::own_property;
  warning.place = engine_.place_in(
      script_check::text_of(context(), Value(context(), JS_GetPropertyStr(context(), error.get(), "stack")).get()));
  console_.warnings.push_back(std::move(warning));
}

void Interpreter::set_menu(const std::string& id, JSValue function) {
  if (const auto old = menus_.extract(id)) JS_FreeValue(context(), old.mapped());
  if (!JS_IsUndefined(function)) menus_.emplace(id, JS_DupValue(context(), function));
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
  engine_.mark_stack_top();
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
  main_module_ = static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module));
  change_scene();
}

Interpreter::Reading Interpreter::read(const std::string& expression) {
  guard_.renew();
  engine_.mark_stack_top();
  only_reads_ = true;
  const std::string source = "(function () { with (this) return (" + expression + "\n); })";
  const Value function(context(),
                       JS_Eval(context(), source.c_str(), source.size(), "expectation", JS_EVAL_TYPE_GLOBAL));
  const Value scope(context(),
                    main_module_ != nullptr ? JS_GetModuleNamespace(context(), main_module_) : JS_NewObject(context()));
  const Value result(context(),
                     function.failed() ? JS_EXCEPTION : JS_Call(context(), function.get(), scope.get(), 0, nullptr));
  const Value error(context(), JS_GetException(context()));
  if (guard_.breach() == Breach::cancelled) throw Cancelled();
  Reading reading{"it passes the limits of a script", false, result.failed() || guard_.breach() != Breach::none};
  if (guard_.breach() == Breach::none) {
    reading.is_true = !reading.failed && JS_ToBool(context(), result.get()) > 0;
    const JSValue shown = serve([&] {
      reading.text = Call(*this, "que", JS_UNDEFINED, {}).display((reading.failed ? error : result).get());
      return JS_UNDEFINED;
    });
    if (JS_IsException(shown)) JS_FreeValue(context(), JS_GetException(context()));
  }
  only_reads_ = false;
  return reading;
}

void Interpreter::report(const world::Touch& touch) {
  subscriptions_.for_each(touch.watched, touch.began ? Event::touch : Event::parting, world_.tick(),
                          [&](JSValue function, const Schedule&) {
                            std::array other{objects_.of(touch.other)};
                            invoke(function, other);
                            JS_FreeValue(context(), other[0]);
                          });
}

void Interpreter::announce(world::Handle handle, Event event, const std::string& text) {
  std::array argument{JS_NewStringLen(context(), text.data(), text.size())};
  subscriptions_.for_each(handle, event, world_.tick(),
                          [&](JSValue function, const Schedule&) { invoke(function, argument); });
  JS_FreeValue(context(), argument[0]);
}

void Interpreter::report_clip_end(world::Handle handle) {
  // An earlier callback may have replaced or stopped it.
  if (const std::optional<std::string> clip = world_.end_clip(handle)) announce(handle, Event::clip_end, *clip);
}

void Interpreter::report_choice(const world::Choice& choice) {
  const world::HudItem* menu = world_.presentation().hud_item(choice.menu);
  if (menu == nullptr || menu->kind != world::HudItem::Kind::menu) {
    std::vector<std::string> open;
    for (const world::HudItem& item : world_.presentation().hud) {
      if (item.kind == world::HudItem::Kind::menu) open.push_back(item.id);
    }
    throw Refusal(Code::no_such_input, {},
                  world::about_missing_name("the input chooses from no open menu", choice.menu, open).message,
                  "choose on a tick after the script has shown the menu");
  }
  if (choice.index < 0 || choice.index >= std::ssize(menu->choices)) {
    throw Refusal(Code::no_such_input, {},
                  fmt::format("the menu {} has no choice {}; from 0, it has: {}", game::quote(choice.menu),
                              choice.index, listed(menu->choices, world::max_choices)),
                  "choose one of those");
  }
  const std::string& text = menu->choices[choice.index];
  std::array arguments{JS_NewInt32(context(), choice.index), JS_NewStringLen(context(), text.data(), text.size())};
  const Value function(context(), JS_DupValue(context(), menus_.at(choice.menu)));
  invoke(function.get(), arguments);
  JS_FreeValue(context(), arguments[1]);
}

void Interpreter::report_input() {
  // The choice first, since it was made from the menu as the last tick left it.
  if (world_.input().choice) report_choice(*world_.input().choice);
  for (const auto [action, pressed] : world_.action_events()) {
    subscriptions_.for_each(world::nobody, pressed ? Event::press : Event::release, world_.tick(),
                            [&](JSValue function, const Schedule& schedule) {
                              if (schedule.action == action) invoke(function, {});
                            });
  }
}

void Interpreter::change_scene() {
  const std::optional<std::string> id = std::exchange(next_scene_, std::nullopt);
  if (!id || wants_restart_) return;
  for (const world::Piece& piece : world_.pieces()) forget(piece.handle);
  for (const world::Character& actor : world_.characters().subspan(1)) forget(actor.handle);
  world_.enter_scene(*id);
  announce(world::nobody, Event::scene, *id);
}

void Interpreter::advance() {
  guard_.renew();
  report_input();
  subscriptions_.for_each(world::nobody, Event::timer, world_.tick(), [&](JSValue function, const Schedule& schedule) {
    std::array length{JS_NewFloat64(context(), 1.0 / world::ticks_per_second)};
    invoke(function, std::span(length).first(schedule.takes_tick_length ? 1 : 0));
  });
  for (const world::Touch& touch : world_.simulate()) report(touch);
  for (const world::Handle handle : world_.ending_clips()) report_clip_end(handle);
  change_scene();
  objects_.release_retired();
}

}  // namespace gg::script
