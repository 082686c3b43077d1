#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/convert/change.hpp"
#include "greengames/model/model.hpp"

/// Which clips a model keeps, and what they are called. Names leave room for the parts that fitting splits a long clip
/// into. Clips that are dropped are given by their names in the source.
namespace gg::convert {

/// The time of a clip's first key where the profile shifts that to zero, and otherwise zero.
[[nodiscard]] float late_start(const Clip& clip, const profile::Profile& profile);

/// Gives each clip a valid, unique id: the name of its role, or else the slug of its name. A lone clip that has only
/// an exporter's name, such as "Take 001", gets its role from the name of `file`. Where the profile needs no ids,
/// names stay as they are.
CastClips name_clips(std::vector<Clip>& clips, const Path& file, const profile::Profile& profile);

/// The number of clips once long ones are split.
[[nodiscard]] std::size_t count_clips(std::span<const Clip> clips, const profile::Profile& profile);

/// Keeps as many named clips as a model holds, in their order: first the roles, then `wanted`, then the earliest.
[[nodiscard]] std::vector<std::string> limit_clips(std::vector<Clip>& clips, std::span<const std::string> wanted,
                                                   const profile::Profile& profile);

struct ChosenClips {
  std::vector<std::string> dropped;
  std::vector<Change> changes;
};

/// Instead of the above, keeps and names exactly the chosen clips, with their late starts shifted. `frame_rates` has
/// each clip's frames a second where its file states them, or zero. Throws GB852 for a clip that does not exist, GB834
/// for a bad range, GB833 for a clip that is too long, and GB853 for a bad or repeated new name or too many clips.
[[nodiscard]] ChosenClips choose_clips(std::vector<Clip>& clips, std::span<const ClipChoice> choices, const Path& file,
                                       const profile::Profile& profile, std::span<const float> frame_rates = {});

}  // namespace gg::convert
