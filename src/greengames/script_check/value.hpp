#pragma once

#include <quickjs.h>

#include <string>
#include <utility>
#include <vector>

namespace gg::script_check {

/// Owns one reference to a JavaScript value, which may be `JS_EXCEPTION`.
class Value {
 public:
  Value(JSContext* context, JSValue owned) : context_(context), value_(owned) {}
  Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
  Value& operator=(Value&&) = delete;
  ~Value() { JS_FreeValue(context_, value_); }

  [[nodiscard]] JSValue get() const { return value_; }
  [[nodiscard]] JSValue release() { return std::exchange(value_, JS_UNDEFINED); }
  [[nodiscard]] bool failed() const { return JS_IsException(value_) != 0; }

 private:
  JSContext* context_;
  JSValue value_;
};

/// `String(value)` in UTF-8, or empty where that throws. For an object, it may run script code.
[[nodiscard]] std::string text_of(JSContext* context, JSValue value);

/// The string keys of an object's own properties. Listing them may run script code.
[[nodiscard]] std::vector<std::string> keys_of(JSContext* context, JSValue object);

}  // namespace gg::script_check
