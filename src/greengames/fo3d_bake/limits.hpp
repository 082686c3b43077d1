#pragma once

#include "greengames/core/limits.hpp"

/// Limits on one description, with its includes.
namespace gg::fo3d_bake {

inline constexpr int most_include_depth = 32;
inline constexpr std::size_t most_includes = 4096;
inline constexpr std::size_t most_expanded_bytes = 8 * limits::mebibyte;
inline constexpr std::size_t most_words = 500'000;
inline constexpr std::size_t most_links = 50'000;
inline constexpr std::size_t most_aliases = 1000;  ///< Of states, and of actions.
inline constexpr std::size_t most_word_bytes = 4096;
inline constexpr std::size_t most_findings = 2000;  ///< Errors and warnings that it reports.

}  // namespace gg::fo3d_bake
