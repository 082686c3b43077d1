#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Drops tracks that hold the rest pose, and leaves one key in those that hold another value.
void drop_constant_tracks(Model& model, Job& job);

/// Drops the tracks of an animator's handles: nodes that move no vertex, and whose name or whose ancestor's name has
/// the word IK, ctrl, ctl, control, pole or MCH. The nodes stay. Nodes that must survive keep their motion.
void drop_control_tracks(Model& model, Job& job);

/// Whether each node is such a handle.
[[nodiscard]] std::vector<bool> control_nodes(const Model& model, const NameSet& keep);

}  // namespace gg::fit
