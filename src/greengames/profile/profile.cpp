#include "greengames/profile/profile.hpp"

#include <algorithm>
#include <cmath>

#include "greengames/core/codes.hpp"

namespace gg::profile {
namespace {

constexpr std::array<LimitInfo, limit_count> table{{
    {Limit::bytes, "bytes", Code::model_too_heavy},
    {Limit::triangles, "triangles", Code::too_many_triangles},
    {Limit::nodes, "nodes", Code::too_many_nodes},
    {Limit::primitives, "primitives", Code::bad_primitives},
    {Limit::materials, "materials", Code::too_many_materials},
    {Limit::images, "images", Code::bad_images},
    {Limit::image_side, "pixels on an image's side", Code::bad_images},
    {Limit::skins, "skeletons", Code::too_many_bones},
    {Limit::joints, "bones in a skeleton", Code::too_many_bones},
    {Limit::clips, "clips", Code::bad_clips},
    {Limit::clip_seconds, "seconds in a clip", Code::bad_clips},
    {Limit::morphs, "morph targets in a mesh", Code::forbidden_feature},
}};

}  // namespace

std::span<const LimitInfo, limit_count> all_limits() { return table; }

const LimitInfo& info_of(Limit limit) { return table[static_cast<std::size_t>(limit)]; }

std::optional<Extension> extension_named(std::string_view name) {
  const auto index = std::ranges::find(extension_names, name) - extension_names.begin();
  return index < std::ssize(extension_names) ? std::optional(static_cast<Extension>(index)) : std::nullopt;
}

std::uint64_t whole_seconds(float seconds) {
  constexpr float longest = 1e9F;
  return seconds > 0 ? static_cast<std::uint64_t>(std::ceil(std::min(seconds, longest))) : 0;
}

}  // namespace gg::profile
