#include "greengames/convert/clip_names.hpp"

#include <algorithm>

#include "greengames/convert/internal/namer.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/model/clip_edit.hpp"

namespace gg::convert {

using profile::Limit;
using profile::Profile;

float late_start(const Clip& clip, const Profile& profile) {
  constexpr float latest_kept = 0.1F;  // Exporters start at frame one, and that is part of the timing.
  const float start = first_key_time(clip);
  return profile.whole || start <= latest_kept ? 0 : start;
}

CastClips name_clips(std::vector<Clip>& clips, const Path& file, const Profile& profile) {
  if (!profile.clip_ids) return {};
  DefaultNames names = default_names(clips, file, profile);
  for (std::size_t i = 0; i < clips.size(); ++i) clips[i].name = std::move(names.ids[i]);
  return std::move(names.cast);
}

std::size_t count_clips(std::span<const Clip> clips, const Profile& profile) {
  std::size_t count = 0;
  for (const Clip& clip : clips) count += fit::count_clip_parts(clip, profile);
  return count;
}

std::vector<std::string> limit_clips(std::vector<Clip>& clips, std::span<const std::string> wanted,
                                     const Profile& profile) {
  std::vector<bool> kept(clips.size());
  std::uint64_t room = profile[Limit::clips];
  const auto keep_where = [&](const auto& matches) {
    for (std::size_t i = 0; i < clips.size(); ++i) {
      const std::size_t parts = fit::count_clip_parts(clips[i], profile);
      if (kept[i] || parts > room || !matches(clips[i].name, parts)) continue;
      kept[i] = true;
      room -= parts;
    }
  };
  keep_where(
      [&](const std::string& name, std::size_t) { return std::ranges::contains(profile.character_clips, name); });
  for (const std::string& one : wanted) {
    keep_where([&](const std::string& name, std::size_t parts) {
      return one == name || (parts > 1 && one.starts_with(name + '-'));
    });
  }
  keep_where([](const std::string&, std::size_t) { return true; });

  std::vector<Clip> staying;
  std::vector<std::string> dropped;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (kept[i]) {
      staying.push_back(std::move(clips[i]));
    } else {
      dropped.push_back(shown_name(clips[i], clips[i].name));
    }
  }
  clips = std::move(staying);
  return dropped;
}

}  // namespace gg::convert
