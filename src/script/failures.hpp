#pragma once

#include "greengames/script/guard.hpp"

namespace gg::script {

/// What an uncaught error says of itself.
struct Traces {
  std::string text;   ///< "TypeError: not a function".
  std::string stack;  ///< Its stack trace, then the place of the callback that was running.
};

/// Call it within `Guard::run`.
[[nodiscard]] Traces read_traces(const script_check::Engine& engine, Guard& guard, JSValue error, JSValue function);

/// Why a match ended. `missing_member` is `Objects::last_missing`.
[[nodiscard]] Diagnostic explain(const script_check::Engine& engine, Breach breach, const Traces& traces,
                                 const std::string& missing_member);

}  // namespace gg::script
