#pragma once

#include <cstddef>
#include <cstdint>

/// What a script may use. Its memory and stack are in script_check/check.hpp.
namespace gg::script {

/// In one tick. A step is a call or a jump, such as a turn of a loop.
inline constexpr std::int64_t max_steps = 10'000'000;
/// In one tick, of the items that searching, joining and sorting lists go through. No longer list is taken.
inline constexpr std::int64_t max_items = 500'000'000;
inline constexpr std::size_t max_subscriptions = 100'000;
/// Of the JSON text of a piece's definition, or of one of its keys.
inline constexpr std::size_t max_definition_bytes = 2048;
inline constexpr std::size_t max_tags = 64;
/// Further warnings about a script's own properties are left out.
inline constexpr std::size_t max_warnings = 100;
/// Of a message, a console line or a name. Longer text is cut.
inline constexpr std::size_t max_text_bytes = 65'536;

}  // namespace gg::script
