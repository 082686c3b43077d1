#pragma once

#include "greengames/script_check/check.hpp"
#include "greengames/script_check/heap.hpp"
#include "greengames/script_check/value.hpp"

namespace gg::script_check {

/// A QuickJS context with the language but no clock, no shared memory and no view of the garbage collector, whose
/// imports come from a game's scripts. Values need not be freed before it is destroyed, and must not be after.
class Engine {
 public:
  /// The texts must outlive the engine.
  explicit Engine(Sources sources);

  [[nodiscard]] JSRuntime* runtime() const { return runtime_; }
  [[nodiscard]] JSContext* context() const { return context_; }
  /// Whether the script has needed more memory than it may have. It may collect garbage to tell.
  [[nodiscard]] bool is_out_of_memory() const;
  [[nodiscard]] const Sources& sources() const { return sources_; }

  /// Without calls, each one fails as a stack overflow.
  void allow_calls(bool allowed) const;
  /// Counts the depth of calls from the caller, so that it does not depend on who calls that.
  void mark_stack_top() const;
  /// Whether calls have nested too deeply since they were last allowed. None succeeds after that.
  [[nodiscard]] bool has_overflowed() const { return heap_.overflowed; }

  /// Parses a module and those that it imports, without running any. A .json file is a module whose default is its
  /// value.
  [[nodiscard]] Value compile(const std::string& path, std::string_view text) const;
  [[nodiscard]] Value take_exception() const { return {context_, JS_GetException(context_)}; }
  /// The innermost line of a script in an error's stack trace; the entry script where there is none.
  [[nodiscard]] Place place_in(std::string_view trace) const;

 private:
  Sources sources_;
  std::size_t stack_bytes_;
  mutable Heap heap_;
  JSRuntime* runtime_;
  JSContext* context_;
};

/// Throws an `Error` in JavaScript with a refusal's cause and remedy, and returns `JS_EXCEPTION`.
JSValue throw_error(JSContext* context, const Diagnostic& cause);

}  // namespace gg::script_check
