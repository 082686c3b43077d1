#pragma once

#include "greengames/fit/internal/step.hpp"

/// The steps that fit clips and their keys.
namespace gg::fit {

/// Splits each clip that is too long into equal, numbered parts. Each part starts in the pose where the last ended.
void split_long_clips(Model& model, Job& job);

/// Drops tracks that hold the rest pose, and leaves one key in those that hold another value.
void drop_constant_tracks(Model& model, Job& job);

/// Drops the tracks of an animator's handles: nodes that move no vertex, and whose name or whose ancestor's name has
/// the word IK, ctrl, ctl, control, pole or MCH. The nodes stay. Nodes that must survive keep their motion.
void drop_control_tracks(Model& model, Job& job);

/// Whether each node is such a handle.
[[nodiscard]] std::vector<bool> control_nodes(const Model& model, const NameSet& keep);

/// The model's clips with fewer and shorter keys. Clip lengths, the end keys of moving tracks, and steps are kept.
/// No vertex moves farther than `tolerance` times the size of what moves, as measured on the posed hierarchy.
[[nodiscard]] std::vector<Clip> reduce_keys(const Model& model, float tolerance, Job& job);

}  // namespace gg::fit
