#include "greengames/script_check/engine.hpp"

#include <algorithm>
#include <charconv>
#include <new>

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
    if (add(context_) != 0) throw std::bad_alloc();
  }
  const Value global(context_, JS_GetGlobalObject(context_));
  for (const char* name : {"Atomics", "SharedArrayBuffer"}) {
    JS_DeleteProperty(context_, global.get(), JS_NewAtom(context_, name), 0);
  }
  allow_calls(true);
  JS_SetModuleLoaderFunc(runtime_, normalize, load, this);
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
