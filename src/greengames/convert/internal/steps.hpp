#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/convert/clip_names.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/model/model.hpp"

/// The steps that arrange a model before it is fitted.
namespace gg::convert {

/// Idle, walk, jump and fall, as `Profile::character_clips` names them.
inline constexpr std::size_t role_count = 4;

struct Casting {
  int clip = none;
  std::uint64_t candidates = 0;
};

/// For each role, the clip that suits it best going by its title. No clip gets two roles.
[[nodiscard]] std::array<Casting, role_count> cast_roles(std::span<const std::string> titles,
                                                         std::span<const Clip> clips,
                                                         std::span<const std::string_view> role_names);

/// Keeps and names the clips that `options` chooses, or else as many as fit.
[[nodiscard]] ChosenClips arrange_clips(std::vector<Clip>& clips, const Options& options,
                                        std::span<const float> frame_rates, const Path& file, Diagnostics& log);

/// Shifts the clip by its `late_start`, and notes that in `shifted`.
void shift_late_start(Clip& clip, const profile::Profile& profile, ShiftedClips& shifted);

/// GB833, for a clip whose parts alone are more than a model holds.
[[nodiscard]] std::optional<Diagnostic> check_length(const Clip& clip, const profile::Profile& profile,
                                                     const std::string& file);

/// A clause on how long clips count, where there is one.
[[nodiscard]] std::string counting_rule(std::span<const Clip> clips, const profile::Profile& profile);

/// Where a model has no size at rest because its clips grow it from nothing, makes their fullest pose the rest pose.
[[nodiscard]] std::optional<GrewRest> grow_rest_pose(Model& model);

/// The middle of a character's body once it is turned, or nothing for another model. `whole` is its box when turned.
[[nodiscard]] std::optional<vec3> find_body_centre(const Model& model, const mat3& turn, const Box& whole);

/// Whether the nodes and constant scales that exporters use to convert units and axes are baked too.
enum class Wrappers : std::uint8_t { bake, keep };

/// Bakes `placement` into vertices, binds and keys. Joints, leaves, cameras, lights and the nodes named in `keep` still
/// stand and point as they did on the model. Throws GB855 where a height is asked of a flat model.
Placed place(Model& model, const Placement& placement, std::span<const std::string> keep, const std::string& file,
             Wrappers wrappers = Wrappers::bake);

/// By node, whether its mesh is a collision shape or a coarser level of detail, going by names. It spares the `wanted`
/// nodes, and finds none where nothing else is drawn.
[[nodiscard]] std::vector<bool> find_helper_meshes(const Model& model, const std::vector<bool>& wanted);

// Parts of a model that the user names. A name matches exactly, or else in any letter case, or else as a pattern; one
// that matches nothing is refused with GB851 and the names that exist.

/// Leaves out what the named nodes or meshes, and the nodes below them, draw. Bones that are still needed stay.
[[nodiscard]] LeftOutParts remove_parts(Model& model, std::span<const std::string> names, const std::string& file);

/// Leaves out everything else, but for bones, what hangs from them, and the nodes in `keep`.
[[nodiscard]] KeptOnly keep_only_parts(Model& model, std::span<const std::string> names,
                                       std::span<const std::string> keep, const std::string& file);

/// The corners at rest of those among the `helpers` that are collision shapes.
[[nodiscard]] std::vector<std::vector<vec3>> collision_meshes_of(const Model& model, const std::vector<bool>& helpers);

/// Leaves out the helper meshes, but for those that are among `wanted`, and gives `collision` its own.
[[nodiscard]] LeftOutHelpers remove_helper_meshes(Model& model, std::span<const std::string> wanted,
                                                  std::vector<std::vector<vec3>>& collision);

/// The names as the model's nodes spell them.
[[nodiscard]] std::vector<std::string> find_nodes_to_keep(const Model& model, std::span<const std::string> names,
                                                          const std::string& file);

/// Throws `code` for a name that is not among `known`, with the nearest one or else a list.
[[noreturn]] void refuse_unknown_name(Code code, std::string_view what, const std::string& name,
                                      std::vector<std::string> known, const std::string& file);

}  // namespace gg::convert
