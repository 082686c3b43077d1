#include "greengames/script/internal/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/rotation.hpp"
#include "greengames/script/internal/interpreter.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script {
namespace {

constexpr std::int64_t definition_steps = 100;

double number_in(JSValue value) {
  if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) return JS_VALUE_GET_INT(value);
  return JS_IsNumber(value) ? JS_VALUE_GET_FLOAT64(value) : NAN;
}

}  // namespace

Call::Call(Interpreter& from, const char* member, JSValue receiver, std::span<const JSValue> given)
    : interpreter(from), world(from.world()), context(from.context()), name(member), self(receiver), arguments(given) {}

Value Call::checked(JSValue result) const {
  if (JS_IsException(result)) throw Thrown();
  return {context, result};
}

std::string Call::text(JSValue string) const {
  std::size_t size = 0;
  const char* characters = JS_ToCStringLen(context, &size, string);
  if (characters == nullptr) throw Thrown();
  std::string result = valid_utf8({characters, std::min(size, max_text_bytes)});
  JS_FreeCString(context, characters);
  interpreter.guard().charge(static_cast<std::int64_t>(size / 2));
  return result;
}

std::string Call::display(JSValue value) const {
  if (JS_IsSymbol(value)) return "Symbol()";
  if (JS_IsObject(value) && !JS_IsError(context, value)) {
    const Value json(context, JS_JSONStringify(context, value, JS_UNDEFINED, JS_UNDEFINED));
    if (JS_IsString(json.get())) return text(json.get());
    if (json.failed()) JS_FreeValue(context, JS_GetException(context));  // It holds a cycle or a BigInt.
  }
  return text(checked(JS_ToString(context, value)).get());
}

void Call::mismatch(JSValue value, std::string_view what, std::string_view wanted) const {
  constexpr std::size_t longest_shown = 80;
  const std::string shown = valid_utf8(display(value).substr(0, longest_shown));
  world::refuse_change(fmt::format("{}{} must be {}, not {}", what == name ? "" : std::string(name) + ": ", what,
                                   wanted, JS_IsString(value) ? '"' + shown + '"' : shown),
                       "");
}

double Call::number(JSValue value, std::string_view what, double least, double most) const {
  const double result = number_in(value);
  if (std::isnan(result) || result < least || result > most)
    mismatch(value, what, fmt::format("a number from {} to {}", least, most));
  return result;
}

bool Call::boolean(JSValue value, std::string_view what) const {
  if (!JS_IsBool(value)) mismatch(value, what, "true or false");
  return JS_VALUE_GET_BOOL(value) != 0;
}

std::string Call::string(JSValue value, std::string_view what) const {
  if (!JS_IsString(value)) mismatch(value, what, "a string");
  return text(value);
}

glm::dvec3 Call::three_numbers(JSValue value, std::string_view what, double most, std::string_view wanted) const {
  const auto item = [&](std::uint32_t i) { return checked(JS_GetPropertyUint32(context, value, i)); };
  if (!JS_IsObject(value) || JS_IsUndefined(item(2).get()) || !JS_IsUndefined(item(3).get())) {
    mismatch(value, what, "a list of three numbers, [x, y, z]");
  }
  glm::dvec3 result;
  for (int axis = 0; axis < 3; ++axis) {
    const Value component = item(axis);
    result[axis] = number_in(component.get());
    if (!(std::abs(result[axis]) <= most)) mismatch(component.get(), what, wanted);
  }
  return result;
}

vec3 Call::vector(JSValue value, std::string_view what) const {
  static_assert(game::max_magnitude == 1'000'000);
  return three_numbers(value, what, game::max_magnitude, "three numbers from -1,000,000 to 1,000,000");
}

vec3 Call::angles(JSValue value, std::string_view what) const {
  const glm::dvec3 degrees = three_numbers(value, what, std::numeric_limits<double>::max(), "three numbers");
  return {game::within_turns(degrees.x), game::within_turns(degrees.y), game::within_turns(degrees.z)};
}

game::Color Call::color(JSValue value, std::string_view what) const {
  const std::optional<game::Color> found = JS_IsString(value) ? game::parse_color(text(value)) : std::nullopt;
  if (found) return *found;
  const std::vector<std::string> names = game::color_names();
  mismatch(value, what, "\"#rrggbb\" or one of " + listed(names, names.size()));
}

std::vector<Value> Call::items(JSValue value, std::string_view what, std::size_t most) const {
  const double length = JS_IsArray(context, value) > 0 ? number_in(option(value, "length").get()) : NAN;
  if (!(length <= static_cast<double>(most))) mismatch(value, what, fmt::format("a list of at most {}", most));
  std::vector<Value> all;
  all.reserve(static_cast<std::size_t>(length));
  for (std::uint32_t i = 0; i < length; ++i) all.push_back(checked(JS_GetPropertyUint32(context, value, i)));
  return all;
}

JSValue Call::function(JSValue value) const {
  if (!JS_IsFunction(context, value)) mismatch(value, "the callback", "a function");
  return value;
}

void Call::check_options(JSValue options, std::initializer_list<const char*> keys) const {
  if (JS_IsUndefined(options)) return;
  if (!JS_IsObject(options)) mismatch(options, "the options", "an object");
  for (const std::string& key : script_check::keys_of(context, options)) {
    if (std::ranges::contains(keys, key)) continue;
    world::refuse_name(fmt::format("{} has no option", name), key, std::vector<std::string>(keys.begin(), keys.end()));
  }
}

Value Call::option(JSValue options, const char* key) const {
  return checked(JS_IsUndefined(options) ? options : JS_GetPropertyStr(context, options, key));
}

double Call::number_option(JSValue options, const char* key, double least, double most, double usual) const {
  const Value value = option(options, key);
  return JS_IsUndefined(value.get()) ? usual : number(value.get(), key, least, most);
}

bool Call::flag_option(JSValue options, const char* key, bool usual) const {
  with_option(options, key, [&](JSValue value) { usual = boolean(value, key); });
  return usual;
}

JSValue Call::keep_as_own() const {
  const int defined =
      JS_DefinePropertyValueStr(context, self, name, JS_DupValue(context, (*this)[0]), JS_PROP_C_W_E | JS_PROP_THROW);
  return defined < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

void Call::read_definition(JSValue value, const std::function<void(const game::SceneReader&, Json)>& read) const {
  const Value written = checked(JS_JSONStringify(context, value, JS_UNDEFINED, JS_UNDEFINED));
  // JSON has no NaN, and would pass it off as null.
  if (!JS_IsString(written.get()) || (JS_IsNumber(value) && !std::isfinite(number_in(value)))) {
    mismatch(value, name, "given a value that a scene could hold");
  }
  const std::string json = text(written.get());
  if (json.size() > max_definition_bytes) {
    world::refuse_change(fmt::format("{} was given over {} bytes of JSON", name, with_commas(max_definition_bytes)),
                         "use shorter names and fewer etiquetas");
  }
  interpreter.guard().charge(definition_steps);
  const JsonDocument document(json, "", Code::script_error);
  Diagnostics problems;
  read(game::SceneReader{document, world.game(), problems, game::Origin::script}, document.root());
  if (!problems.items().empty()) throw Refusal(problems.items().front());
}

JSValue Call::make(float number) const {
  // Only short decimals are looked for, since those are what people write and compare with.
  constexpr double scale = 10'000;
  const double tidy = std::floor(number * scale + 0.5) / scale;
  return make(static_cast<float>(tidy) == number ? tidy : static_cast<double>(number));
}

JSValue Call::list(std::span<const JSValue> items) const {
  Value array(context, JS_NewArray(context));
  bool failed = array.failed();
  for (std::uint32_t i = 0; i < items.size() && !failed; ++i) {
    failed =
        JS_IsException(items[i]) || JS_DefinePropertyValueUint32(context, array.get(), i, items[i], JS_PROP_C_W_E) < 0;
  }
  interpreter.guard().charge(static_cast<std::int64_t>(items.size()));
  return failed ? JS_EXCEPTION : array.release();
}

JSValue Call::object(std::initializer_list<std::pair<const char*, JSValue>> members) const {
  Value result(context, JS_NewObject(context));
  for (const auto& [key, value] : members) {
    if (result.failed() || JS_IsException(value) ||
        JS_DefinePropertyValueStr(context, result.get(), key, value, JS_PROP_C_W_E) < 0) {
      return JS_EXCEPTION;
    }
  }
  return result.release();
}

}  // namespace gg::script
