#pragma once

#include <span>
#include <string>

#include "greengames/import/options.hpp"
#include "greengames/model/model.hpp"

namespace gg::import {

/// Bakes `placement` into vertices, binds and keys, and with it the nodes and constant scales that exporters use to
/// convert units and axes. Joints, leaves and the nodes named in `keep` still stand and point as they did on the model.
/// Returns what it did for `placement`, or nothing. Throws GB855 where a height is asked of a flat model.
[[nodiscard]] std::string place(Model& model, const Placement& placement, std::span<const std::string> keep,
                                const std::string& file);

}  // namespace gg::import
