#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/convert/change.hpp"
#include "greengames/model/model.hpp"

/// Parts of a model that the user names. A name matches exactly, or else in any letter case; one that matches nothing
/// is refused with GB851 and the names that exist.
namespace gg::convert {

/// Leaves out what the named nodes or meshes, and the nodes below them, draw. Bones that are still needed stay.
[[nodiscard]] LeftOutParts remove_parts(Model& model, std::span<const std::string> names, const std::string& file);

/// The names as the model's nodes spell them.
[[nodiscard]] std::vector<std::string> find_nodes_to_keep(const Model& model, std::span<const std::string> names,
                                                          const std::string& file);

/// Throws `code` for a name that is not among `known`, with the nearest one or else a list.
[[noreturn]] void refuse_unknown_name(Code code, std::string_view what, const std::string& name,
                                      std::vector<std::string> known, const std::string& file);

}  // namespace gg::convert
