#pragma once

#include "greengames/core/limits.hpp"

/// The bounds on a .zip. It is a compressed source too, so `expansion` bounds what it unpacks to in all.
namespace gg::limits {

inline constexpr std::size_t archive_entries = 100'000;  ///< Files and folders.
inline constexpr std::size_t archive_path_bytes = 500;

}  // namespace gg::limits
