#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/convert/options.hpp"
#include "greengames/model/model.hpp"

/// Which clips a model keeps, and what they are called. Names leave room for the parts that fitting splits a long clip
/// into. The functions that drop clips return those clips' names in the source.
namespace gg::convert {

/// Gives each clip a valid, unique id: the name of its role, or else the slug of its name. A lone clip that has only
/// an exporter's name, such as "Take 001", gets its role from the name of `file`. Where the profile needs no ids,
/// names stay as they are.
void name_clips(std::vector<Clip>& clips, const Path& file, const profile::Profile& profile);

/// The number of clips once long ones are split.
[[nodiscard]] std::size_t count_clips(std::span<const Clip> clips, const profile::Profile& profile);

/// Keeps as many named clips as a model holds, in their order: first the roles, then `wanted`, then the earliest.
[[nodiscard]] std::vector<std::string> limit_clips(std::vector<Clip>& clips, std::span<const std::string> wanted,
                                                   const profile::Profile& profile);

/// Instead of the above, keeps and names exactly the chosen clips. Throws GB852 for one that does not exist, and GB853
/// for a bad or repeated new name or too many clips.
[[nodiscard]] std::vector<std::string> choose_clips(std::vector<Clip>& clips, std::span<const ClipChoice> choices,
                                                    const Path& file, const profile::Profile& profile);

}  // namespace gg::convert
