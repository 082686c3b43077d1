#include "greengames/script_check/engine.hpp"

#include <algorithm>
#include <charconv>
#include <new>
#include <ranges>

#include "greengames/core/text.hpp"
#include "greengames/platform/stack.hpp"
#include "greengames/script_check/internal/imports.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script_check {
namespace {

char* normalize(JSContext* context, const char* importer, const char* specifier, void* engine) {
  try {
    return js_strdup(context, resolve_import(static_cast<Engine*>(engine)->sources(), importer, specifier).c_str());
  } catch (const Refusal& refusal) {
    throw_error(context, refusal.diagnostic);
    return nullptr;
  }
}

/// Shared memory, and what only one of our builds' two engines has, none of which is in ES2023. Each is a path from
/// the global object. `Iterator` itself is last, since paths lead through it.
void remove_built_ins(JSContext* context) {
  constexpr std::pair<std::string_view, std::string_view> unwanted[] = {
      {"ArrayBuffer.prototype", "detached maxByteLength resizable resize transfer transferToFixedLength"},
      {"DataView.prototype", "getFloat16 setFloat16"},
      {"Error", "isError"},
      {"Iterator.prototype", "constructor drop every filter find flatMap forEach map reduce some take toArray"},
      {"Map.prototype", "getOrInsert getOrInsertComputed"},
      {"Math", "f16round sumPrecise"},
      {"Object", "__getClass"},
      {"Promise", "try"},
      {"RegExp", "escape"},
      {"RegExp.prototype", "unicodeSets"},
      {"Set.prototype", "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"},
      {"String.prototype", "__quote"},
      {"WeakMap.prototype", "getOrInsert getOrInsertComputed"},
      {"", "Atomics Float16Array SharedArrayBuffer Iterator"}};
  for (const auto& [path, names] : unwanted) {
    JSValue holder = JS_GetGlobalObject(context);
    for (const auto step : std::views::split(path, '.')) {
      if (JS_IsObject(holder))
        holder = JS_GetPropertyStr(context, holder, std::string(step.begin(), step.end()).c_str());
    }
    for (const auto name : std::views::split(names, ' ')) {
      if (JS_IsObject(holder)) JS_DeleteProperty(context, holder, JS_NewAtomLen(context, name.data(), name.size()), 0);
    }
  }
}

JSModuleDef* load(JSContext* /*context*/, const char* path, void* opaque) {
  const Engine& engine = *static_cast<Engine*>(opaque);
  const Value module = engine.compile(path, engine.sources().find(path)->second);
  return module.failed() ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()));
}

}  // namespace

Engine::Engine(Sources sources)
    : sources_(std::move(sources)),
      stack_bytes_(std::min<std::uint64_t>(script_stack_bytes, usual_stack_bytes() / 2)),
      runtime_(heap_.new_runtime()),
      context_(JS_NewContextRaw(runtime_)) {
  if (context_ == nullptr) throw std::bad_alloc();
  for (const auto add : {JS_AddIntrinsicBaseObjects, JS_AddIntrinsicEval, JS_AddIntrinsicStringNormalize,
                         JS_AddIntrinsicRegExp, JS_AddIntrinsicJSON, JS_AddIntrinsicProxy, JS_AddIntrinsicMapSet,
                         JS_AddIntrinsicTypedArrays, JS_AddIntrinsicPromise}) {
    add(context_);
  }
  if (heap_.exhausted()) throw std::bad_alloc();
  remove_built_ins(context_);
  allow_calls(true);
  JS_SetModuleLoaderFunc(runtime_, normalize, load, this);
}

void Engine::allow_calls(bool allowed) const {
  heap_.overflowed = heap_.overflowed && !allowed;
  JS_SetMaxStackSize(runtime_, allowed ? stack_bytes_ : 1);
}

void Engine::mark_stack_top() const {
  constexpr std::size_t largest_usual_frame = 16 * 1024;
  JS_UpdateStackTop(runtime_);
  heap_.stack_floor = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack_bytes_ + largest_usual_frame;
}

bool Engine::is_out_of_memory() const {
  if (heap_.seems_full()) {
    JS_RunGC(runtime_);
    heap_.judge();
  }
  return heap_.exhausted();
}

Value Engine::compile(const std::string& path, std::string_view text) const {
  std::string terminated(without_bom(text));
  if (is_data(path))
    terminated = "export default JSON.parse(" + JsonWriter().value(valid_utf8(terminated)).text() + ')';
  return {context_, JS_Eval(context_, terminated.c_str(), terminated.size(), path.c_str(),
                            JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY)};
}

Place Engine::place_in(std::string_view trace) const {
  // A frame reads "at name (scripts/a.js:3:14)", or for a syntax error "at scripts/a.js:3:14".
  for (std::size_t at = trace.find("scripts/"); at != std::string_view::npos; at = trace.find("scripts/", at + 1)) {
    const std::string_view frame = trace.substr(at, trace.find('\n', at) - at);
    const std::size_t column_at = frame.rfind(':');
    if (column_at == std::string_view::npos) continue;
    const std::size_t line_at = frame.rfind(':', column_at - 1);
    if (line_at == std::string_view::npos || !sources_.contains(frame.substr(0, line_at))) continue;
    Place place{std::string(frame.substr(0, line_at))};
    std::from_chars(frame.data() + line_at + 1, frame.data() + column_at, place.line);
    std::from_chars(frame.data() + column_at + 1, frame.data() + frame.size(), place.column);
    return place;
  }
  return {std::string(entry_path)};
}

JSValue throw_error(JSContext* context, const Diagnostic& cause) {
  const std::string message = cause.fix.empty() ? cause.message : cause.message + "; " + cause.fix;
  const JSValue error = JS_NewError(context);
  if (JS_IsException(error)) return error;
  JS_DefinePropertyValueStr(context, error, "message", JS_NewStringLen(context, message.data(), message.size()),
                            JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
  return JS_Throw(context, error);
}

}  // namespace gg::script_check
