// QuickJS calls an interrupt handler as scripts and regular expressions run, but not inside other built-in functions.
// The heap bounds one call of most of those. It does not bound the methods of lists, which go through a length that a
// script can set to 2^53 at no cost. So most are wrapped: each refuses a list that is too long, and is charged for the
// items that it surely went through. The rest is not counted, since its cost for each byte varies a hundredfold: any
// charge that stopped the slowest in time would also end sound scripts. An application stops those from outside.
#include "greengames/script/internal/guard.hpp"

#include "greengames/script/limits.hpp"

namespace gg::script {
namespace {

using script_check::Value;

/// QuickJS calls its interrupt handler this many steps apart.
constexpr std::int64_t steps_per_poll = 10'000;

/// How much of a list a method goes through, item by item.
enum class Reach : std::uint8_t { all, all_if_absent, unknown };

/// Not `forEach`, `map` and their like: scripts recurse through those, and a wrapper would cost a quarter of the depth.
constexpr std::pair<const char*, Reach> list_methods[] = {
    {"concat", Reach::all},
    {"flat", Reach::all},
    {"join", Reach::all},
    {"sort", Reach::all},
    {"toLocaleString", Reach::all},
    {"includes", Reach::all_if_absent},
    {"indexOf", Reach::all_if_absent},
    {"lastIndexOf", Reach::all_if_absent},
    {"copyWithin", Reach::unknown},
    {"fill", Reach::unknown},
    {"reverse", Reach::unknown},
    {"shift", Reach::unknown},
    {"slice", Reach::unknown},
    {"splice", Reach::unknown},
    {"unshift", Reach::unknown},
};

/// Whether a search gave false or -1.
bool is_absent(JSValue result) {
  if (JS_IsBool(result)) return JS_VALUE_GET_BOOL(result) == 0;
  return JS_VALUE_GET_TAG(result) == JS_TAG_INT && JS_VALUE_GET_INT(result) < 0;
}

}  // namespace

Guard::Guard(const script_check::Engine& engine, const Host& host) : engine_(engine), is_cancelled_(host.is_cancelled) {
  JS_SetRuntimeOpaque(engine.runtime(), this);
  JS_SetInterruptHandler(engine.runtime(), on_interrupt, this);
  meter_list_methods();
}

int Guard::on_interrupt(JSRuntime* /*runtime*/, void* opaque) {
  Guard& guard = *static_cast<Guard*>(opaque);
  // A new breach first makes calls fail, since a call has a line to report and a jump has none.
  const bool warned = guard.breach_ != Breach::none;
  guard.charge(steps_per_poll);
  if (guard.is_cancelled_ && guard.is_cancelled_()) guard.trip(Breach::cancelled);
  return static_cast<int>(guard.breach() != Breach::none && warned);
}

void Guard::meter_list_methods() {
  JSContext* context = engine_.context();
  const Value prototype(context, JS_GetPrototype(context, Value(context, JS_NewArray(context)).get()));
  for (const auto& [name, reach] : list_methods) {
    JSValue method = JS_GetPropertyStr(context, prototype.get(), name);
    const JSValue metered = JS_NewCFunctionData(context, call_list_method, 0, static_cast<int>(reach), 1, &method);
    for (const char* key : {"length", "name"}) {
      JS_DefinePropertyValueStr(context, metered, key, JS_GetPropertyStr(context, method, key), JS_PROP_CONFIGURABLE);
    }
    JS_SetPropertyStr(context, prototype.get(), name, metered);
  }
}

JSValue Guard::call_list_method(JSContext* context, JSValue list, int count, JSValue* arguments, int reach,
                                JSValue* method) {
  Guard& guard = *static_cast<Guard*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
  double length = 0;
  if (JS_IsObject(list)) {
    const Value stated(context, JS_GetPropertyStr(context, list, "length"));
    if (stated.failed()) return JS_EXCEPTION;
    if (JS_IsNumber(stated.get())) JS_ToFloat64(context, &length, stated.get());
  }
  if (length > max_items || guard.items_ > max_items) guard.trip(Breach::items);  // So the call below fails.
  guard.charge(-1);  // That call is no step of the script's.
  const JSValue result = JS_Call(context, *method, list, count, arguments);
  const bool went_through = static_cast<Reach>(reach) == Reach::all_if_absent ? count < 2 && is_absent(result)
                                                                              : static_cast<Reach>(reach) == Reach::all;
  if (went_through && length > 0 && !JS_IsException(result)) guard.items_ += static_cast<std::int64_t>(length);
  return result;
}

void Guard::renew() {
  steps_ = items_ = 0;
  if (std::exchange(breach_, Breach::none) != Breach::none) engine_.allow_calls(true);
}

void Guard::trip(Breach breach) {
  if (breach_ != Breach::none) return;
  breach_ = breach;
  engine_.allow_calls(false);  // An async function swallows even an uncatchable error, so interrupting is not enough.
}

Breach Guard::breach() {
  if (engine_.is_out_of_memory() && !std::exchange(memory_reported_, true)) trip(Breach::memory);
  if (engine_.has_overflowed()) trip(Breach::stack);
  if (steps_ > max_steps) trip(Breach::steps);
  return breach_;
}

}  // namespace gg::script
