#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "greengames/game/scene_reader.hpp"
#include "greengames/script/limits.hpp"
#include "greengames/script_check/value.hpp"
#include "greengames/world/world.hpp"

namespace gg::script {

class Interpreter;
using script_check::Value;

/// Thrown where JavaScript already has an exception to pass on.
struct Thrown {};

/// One call from a script into the API. A bad argument throws a `Refusal`.
/// Reading an argument can run script code, so read them all before holding on to a piece or a character.
class Call {
 public:
  Call(Interpreter& from, const char* member, JSValue receiver, std::span<const JSValue> given);

  Interpreter& interpreter;
  world::World& world;
  JSContext* context;
  const char* name;  ///< Of the method or property.
  JSValue self;
  std::span<const JSValue> arguments;

  /// Undefined past the last.
  [[nodiscard]] JSValue operator[](std::size_t index) const {
    return index < arguments.size() ? arguments[index] : JS_UNDEFINED;
  }

  // Reading values. `what` names the value in messages.
  [[noreturn]] void mismatch(JSValue value, std::string_view what, std::string_view wanted) const;
  [[nodiscard]] double number(JSValue value, std::string_view what, double least, double most) const;
  [[nodiscard]] bool boolean(JSValue value, std::string_view what) const;
  [[nodiscard]] std::string string(JSValue value, std::string_view what) const;
  [[nodiscard]] vec3 vector(JSValue value, std::string_view what) const;
  /// Three angles in degrees, of any number of turns.
  [[nodiscard]] vec3 angles(JSValue value, std::string_view what) const;
  [[nodiscard]] game::Color color(JSValue value, std::string_view what) const;
  [[nodiscard]] float within(JSValue value, std::string_view what, game::Range range) const {
    return static_cast<float>(number(value, what, range.least, range.most));
  }
  /// The items of a list, which has at most `most`.
  [[nodiscard]] std::vector<Value> items(JSValue value, std::string_view what, std::size_t most) const;
  [[nodiscard]] JSValue function(JSValue value) const;
  /// Any value as the console shows it.
  [[nodiscard]] std::string display(JSValue value) const;

  /// Checks an object of options, which may be undefined, for keys outside `keys`.
  void check_options(JSValue options, std::initializer_list<const char*> keys) const;
  /// Undefined where it is not given.
  [[nodiscard]] Value option(JSValue options, const char* key) const;
  [[nodiscard]] double number_option(JSValue options, const char* key, double least, double most, double usual) const;
  [[nodiscard]] bool flag_option(JSValue options, const char* key, bool usual) const;
  /// Calls `read` with an option's value, where it is given.
  void with_option(JSValue options, const char* key, const auto& read) const {
    if (const Value value = option(options, key); !JS_IsUndefined(value.get())) read(value.get());
  }
  /// Makes the assigned value a property of the script's own, in the place of this member.
  [[nodiscard]] JSValue keep_as_own() const;

  /// Reads a value as a scene's JSON would be read, and throws the first fault.
  void read_definition(JSValue value, const std::function<void(const game::SceneReader&, Json)>& read) const;

  // Making values.
  [[nodiscard]] JSValue make(bool flag) const { return JS_NewBool(context, static_cast<int>(flag)); }
  [[nodiscard]] JSValue make(double number) const { return JS_NewFloat64(context, number); }
  /// The double that is written as the float is: 0.9, not 0.89999998.
  [[nodiscard]] JSValue make(float number) const;
  [[nodiscard]] JSValue make(std::string_view text) const { return JS_NewStringLen(context, text.data(), text.size()); }
  [[nodiscard]] JSValue make(const char* text) const { return make(std::string_view(text)); }
  [[nodiscard]] JSValue make(vec3 vector) const { return list({make(vector.x), make(vector.y), make(vector.z)}); }
  [[nodiscard]] JSValue text_or_null(std::string_view text) const { return text.empty() ? JS_NULL : make(text); }
  // These take over the values that they are given.
  [[nodiscard]] JSValue list(std::span<const JSValue> items) const;
  [[nodiscard]] JSValue list(std::initializer_list<JSValue> items) const { return list(std::span(items)); }
  [[nodiscard]] JSValue object(std::initializer_list<std::pair<const char*, JSValue>> members) const;
  [[nodiscard]] JSValue list_of(const auto& items, const auto& convert) const {
    std::vector<JSValue> values;
    values.reserve(items.size());
    for (const auto& item : items) values.push_back(convert(item));
    return list(values);
  }

 private:
  /// Takes over what a QuickJS function returned, and throws `Thrown` where that failed.
  [[nodiscard]] Value checked(JSValue result) const;
  [[nodiscard]] std::string text(JSValue string) const;
  [[nodiscard]] glm::dvec3 three_numbers(JSValue value, std::string_view what, double most,
                                         std::string_view wanted) const;
};

}  // namespace gg::script
