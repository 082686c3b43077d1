#include "greengames/script_check/value.hpp"

#include <cstdint>

namespace gg::script_check {

std::string text_of(JSContext* context, JSValue value) {
  std::size_t size = 0;
  const char* characters = JS_IsException(value) ? nullptr : JS_ToCStringLen(context, &size, value);
  if (characters == nullptr) {
    JS_FreeValue(context, JS_GetException(context));
    return {};
  }
  std::string text(characters, size);
  JS_FreeCString(context, characters);
  return text;
}

Keys::Keys(JSContext* context, JSValue object) : context_(context) {
  JSPropertyEnum* table = nullptr;
  std::uint32_t count = 0;
  if (JS_GetOwnPropertyNames(context, &table, &count, object, JS_GPN_STRING_MASK) == 0) table_ = {table, count};
}

std::vector<std::string> Keys::texts() const {
  std::vector<std::string> keys;
  keys.reserve(table_.size());
  for (const JSPropertyEnum& entry : table_) {
    keys.push_back(text_of(context_, Value(context_, JS_AtomToString(context_, entry.atom)).get()));
  }
  return keys;
}

}  // namespace gg::script_check
