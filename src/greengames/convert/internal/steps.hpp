#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/convert/change.hpp"
#include "greengames/model/model.hpp"

/// The steps that arrange a model before it is fitted.
namespace gg::convert {

/// Idle, walk, jump and fall, as `Profile::character_clips` names them.
inline constexpr std::size_t role_count = 4;

/// For each role, the clip that suits it best going by its title, or `none`. No clip gets two roles.
[[nodiscard]] std::array<int, role_count> cast_roles(std::span<const std::string> titles, std::span<const Clip> clips,
                                                     std::span<const std::string_view> role_names);

/// Bakes `placement` into vertices, binds and keys, and with it the nodes and constant scales that exporters use to
/// convert units and axes. Joints, leaves and the nodes named in `keep` still stand and point as they did on the model.
/// Returns the scale that it applied. Throws GB855 where a height is asked of a flat model.
float place(Model& model, const Placement& placement, std::span<const std::string> keep, const std::string& file);

// Parts of a model that the user names. A name matches exactly, or else in any letter case; one that matches nothing
// is refused with GB851 and the names that exist.

/// Leaves out what the named nodes or meshes, and the nodes below them, draw. Bones that are still needed stay.
[[nodiscard]] LeftOutParts remove_parts(Model& model, std::span<const std::string> names, const std::string& file);

/// The names as the model's nodes spell them.
[[nodiscard]] std::vector<std::string> find_nodes_to_keep(const Model& model, std::span<const std::string> names,
                                                          const std::string& file);

/// Throws `code` for a name that is not among `known`, with the nearest one or else a list.
[[noreturn]] void refuse_unknown_name(Code code, std::string_view what, const std::string& name,
                                      std::vector<std::string> known, const std::string& file);

}  // namespace gg::convert
