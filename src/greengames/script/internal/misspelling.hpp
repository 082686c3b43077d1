#pragma once

#include <span>
#include <string>

namespace gg::script {

/// Whether a name that an API object lacks is surely meant for one of its `members`. Scripts may keep properties of
/// their own on those objects, and short words such as "escudo" and "estado" are often close without being slips.
[[nodiscard]] bool is_misspelling(const std::string& name, std::span<const std::string> members);

}  // namespace gg::script
