#pragma once

#include <string>

#include "greengames/model/model.hpp"

namespace gg::import {

/// Takes each clip's net horizontal travel out at a steady rate, so that it ends above where it starts and keeps its
/// sway and its rise. Returns what it did, or nothing.
[[nodiscard]] std::string remove_travel(Model& model);

}  // namespace gg::import
