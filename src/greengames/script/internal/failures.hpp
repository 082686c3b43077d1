#pragma once

#include <optional>
#include <span>

#include "greengames/script/internal/guard.hpp"

namespace gg::script {

/// What an uncaught error says of itself.
struct Traces {
  std::string text;   ///< "TypeError: not a function".
  std::string stack;  ///< Its stack trace, then the place of the callback that was running.
};

/// What a failed callback last looked for in vain, each with the names that do exist.
struct Missing {
  std::optional<Diagnostic> member;  ///< It was read as undefined.
  std::optional<Diagnostic> id;      ///< It gave null.
};

/// The one of an API object's `members` that a name is surely meant for, or nothing. Scripts may keep properties of
/// their own on those objects, and short words such as "escudo" and "estado" are often close without being slips.
[[nodiscard]] std::string member_meant(const std::string& name, std::span<const std::string> members);

/// It may run script code.
[[nodiscard]] Traces read_traces(const script_check::Engine& engine, JSValue error, JSValue function);

/// Why a match ended.
[[nodiscard]] Diagnostic explain(const script_check::Engine& engine, Breach breach, const Traces& traces,
                                 const Missing& missing);

}  // namespace gg::script
