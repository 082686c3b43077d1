#pragma once

#include <span>
#include <string>

#include "greengames/convert/options.hpp"
#include "greengames/model/model.hpp"

namespace gg::convert {

/// Bakes `placement` into vertices, binds and keys, and with it the nodes and constant scales that exporters use to
/// convert units and axes. Joints, leaves and the nodes named in `keep` still stand and point as they did on the model.
/// Returns the scale that it applied. Throws GB855 where a height is asked of a flat model.
float place(Model& model, const Placement& placement, std::span<const std::string> keep, const std::string& file);

}  // namespace gg::convert
