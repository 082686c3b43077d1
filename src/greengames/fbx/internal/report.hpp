#pragma once

#include "greengames/fbx/internal/scene/document.hpp"
#include "greengames/fbx/read.hpp"

namespace gg::fbx {

/// Notes "`what`: a, b, c", unless there are no names.
void note_names(Diagnostics& log, const std::string& what, std::span<const std::string> names);

/// Tells of the motion that the clips lack.
void report_lost_motion(const ObjectGraph& document, const ReadOptions& options, Diagnostics& log);

}  // namespace gg::fbx
