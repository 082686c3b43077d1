#include <fmt/format.h>

#include <algorithm>

#include "greengames/fit/internal/keys/curve.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/model/clip_edit.hpp"

namespace gg::fit {
namespace {

constexpr float spline_tolerance = 2e-5F;

std::string name_for_part(const std::string& name, std::size_t number, NameSet& taken) {
  for (std::string suffix = fmt::format("-{}", number);; suffix.insert(0, "-parte")) {
    std::string candidate = name.substr(0, limits::id_length - std::min(suffix.size(), limits::id_length)) + suffix;
    if (taken.insert(candidate).second) return candidate;
  }
}

}  // namespace

std::size_t count_clip_parts(const Clip& clip, const profile::Profile& profile) {
  constexpr double most_counted = 1e6;
  return static_cast<std::size_t>(std::clamp(
      std::ceil(double{clip.seconds} / static_cast<double>(profile[Limit::clip_seconds])), 1., most_counted));
}

void split_long_clips(Model& model, Job& job) {
  NameSet taken;
  for (const Clip& clip : model.clips) taken.insert(clip.name);
  std::vector<Clip> clips;
  for (Clip& clip : model.clips) {
    const std::size_t parts = count_clip_parts(clip, job.profile);
    if (parts == 1) {
      clips.push_back(std::move(clip));
      continue;
    }
    for (Track& track : clip.tracks) {
      if (track.interpolation == Interpolation::cubic) track = linearized(track, spline_tolerance);
    }
    const float seconds =
        std::min(clip.seconds / static_cast<float>(parts), static_cast<float>(job.profile[Limit::clip_seconds]));
    std::vector<std::string> names;
    for (std::size_t index = 0; index < parts; ++index) {
      const bool keeps_name = index == 0 && std::ranges::contains(job.profile.character_clips, clip.name);
      names.push_back(keeps_name ? clip.name : name_for_part(clip.name, index + 1, taken));
      clips.emplace_back(cut(clip, static_cast<float>(index) * seconds, seconds)).name = names.back();
    }
    job.record(SplitClip{clip.name, clip.seconds, names});
  }
  model.clips = std::move(clips);
}

}  // namespace gg::fit
