#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace gg {

/// Writes compact JSON, placing the commas. Any bytes are safe as a string; a number that is not finite becomes null.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view string);
  JsonWriter& value(const char* string) { return value(std::string_view(string)); }
  JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
  /// The shortest digits that read back as the same float or double.
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  JsonWriter& value(std::integral auto number) { return integer(static_cast<std::int64_t>(number)); }
  JsonWriter& null() { return raw("null"); }
  /// Inserts text that is already JSON: one value, or a run of members or items.
  JsonWriter& raw(std::string_view json);

  JsonWriter& field(std::string_view name, const auto& content) { return key(name).value(content); }

  /// A list of a container's elements, or of a vector's or quaternion's components.
  JsonWriter& array(const auto& list) {
    begin_array();
    if constexpr (requires { list.begin(); }) {
      for (const auto& item : list) value(item);
    } else {
      for (int i = 0; i < list.length(); ++i) value(list[i]);
    }
    return end_array();
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  JsonWriter& integer(std::int64_t number);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();

  std::string text_;
  bool after_value_ = false;
};

/// One value by itself; a text comes quoted and escaped.
template <class Value>
[[nodiscard]] std::string as_json(const Value& value) {
  return JsonWriter().value(value).text();
}

}  // namespace gg
