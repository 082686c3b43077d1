#include "greengames/script/internal/failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/script/limits.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script {
namespace {

using script_check::Value;

constexpr std::size_t longest_text = 4000;

/// The remedy for a `ReferenceError` about `name`.
std::string about_global(std::string_view name) {
  if (name == "Date" || name == "performance") return "a match has no clock; use mundo.tiempo";
  if (name == "setTimeout" || name == "setInterval") return "use mundo.despues or mundo.cada, which count in seconds";
  const std::vector<std::string> globals{"mundo", "jugador", "entrada", "camara", "interfaz", "sonido", "console"};
  return suggestion(name, globals, "declare or import it; a script has no files or network");
}

bool has_loop(std::string_view line) {
  return std::ranges::any_of(std::array{"while (", "while(", "for (", "for(", "do {"},
                             [&](const char* word) { return line.substr(0, line.find("//")).contains(word); });
}

/// QuickJS places a loop that is stopped as it jumps back on the statement before it. So where the indentation shows no
/// loop around a place, this moves it to the next one.
Place at_loop(Place place, std::string_view source) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(source, '\n')) lines.emplace_back(line);
  std::size_t depth = std::string_view::npos;
  for (const std::string_view line : lines | std::views::take(place.line) | std::views::reverse) {
    const std::size_t indent = line.find_first_not_of(" \t\r");
    if (indent < depth && has_loop(line)) return place;
    depth = std::min(depth, indent);
  }
  const auto loop = std::ranges::find_if(lines | std::views::drop(place.line), has_loop);
  return loop == lines.end() ? place : Place{place.file, static_cast<int>(loop - lines.begin()) + 1};
}

}  // namespace

Traces read_traces(const script_check::Engine& engine, JSValue error, JSValue function) {
  JSContext* context = engine.context();
  const auto text = [&](JSValue value) {
    const Value string(context, JS_IsException(value) ? value : JS_ToString(context, value));
    return valid_utf8(script_check::text_of(context, string.get()).substr(0, longest_text));
  };
  const auto property = [&](JSValue object, const char* key) {
    return JS_IsObject(object) ? text(JS_GetPropertyStr(context, object, key)) : std::string();
  };
  return {text(error), fmt::format("{}\n{}:{}:{}", property(error, "stack"), property(function, "fileName"),
                                   property(function, "lineNumber"), property(function, "columnNumber"))};
}

Diagnostic explain(const script_check::Engine& engine, Breach breach, const Traces& traces, const Missing& missing) {
  Place place = engine.place_in(traces.stack);
  if (traces.text == "InternalError: interrupted") place = at_loop(place, engine.sources().find(place.file)->second);
  const auto failure = [&](Code code, std::string cause, std::string fix) {
    return Diagnostic{Severity::error, code, place, std::move(cause), std::move(fix)};
  };
  if (breach == Breach::steps || breach == Breach::items) {
    return failure(
        Code::script_too_slow,
        breach == Breach::steps
            ? fmt::format("the script took over {} steps in one tick", with_commas(max_steps))
            : fmt::format("the script went through over {} items of lists in one tick", with_commas(max_items)),
        "look for a loop that never ends, or spread the work over ticks with mundo.cadaCuadro");
  }
  if (breach == Breach::memory) {
    return failure(
        Code::script_memory,
        fmt::format("the script needs over {} MB of memory", script_check::script_memory_bytes / limits::mebibyte),
        "look for a list or a text that only grows");
  }
  const std::string& text = traces.text;
  if (breach == Breach::stack || text == "InternalError: stack overflow") {
    return failure(Code::script_stack, "stack overflow: the script's calls nest too deeply",
                   "look for a function that calls itself without end, or use a loop");
  }
  constexpr std::string_view unknown_name = "ReferenceError: '";
  if (text.starts_with(unknown_name) && text.ends_with("' is not defined")) {
    return failure(Code::script_error,
                   text + "; the game's objects are mundo, jugador, entrada, camara, interfaz, sonido and console",
                   about_global(text.substr(unknown_name.size(), text.rfind('\'') - unknown_name.size())));
  }
  constexpr const char* usual_fix = "correct the script there, or catch the error";
  const bool met_undefined = text.ends_with("not a function") || text.ends_with("of undefined");
  const std::optional<Diagnostic>& cause = met_undefined ? missing.member : missing.id;
  if (!cause || !(met_undefined || text.ends_with("of null"))) return failure(Code::script_error, text, usual_fix);
  return failure(Code::script_error, text + "; " + cause->message, cause->fix.empty() ? usual_fix : cause->fix);
}

}  // namespace gg::script
