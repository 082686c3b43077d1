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

std::vector<std::string> keys_of(JSContext* context, JSValue object) {
  JSPropertyEnum* table = nullptr;
  std::uint32_t count = 0;
  if (JS_GetOwnPropertyNames(context, &table, &count, object, JS_GPN_STRING_MASK) != 0) return {};
  std::vector<std::string> keys(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    keys[i] = text_of(context, Value(context, JS_AtomToString(context, table[i].atom)).get());
    JS_FreeAtom(context, table[i].atom);
  }
  js_free(context, table);
  return keys;
}

}  // namespace gg::script_check
