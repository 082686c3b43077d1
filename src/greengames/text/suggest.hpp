#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gg {

/// The candidate that `word` is most likely a misspelling of, or empty where none is near.
[[nodiscard]] std::string closest_name(std::string_view word, std::span<const std::string> candidates);

/// `did you mean "x"?` for that candidate, or else `otherwise`.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> candidates,
                                     std::string otherwise = {});

}  // namespace gg
