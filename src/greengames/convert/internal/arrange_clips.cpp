#include <fmt/format.h>

#include <algorithm>

#include "greengames/convert/clip_names.hpp"
#include "greengames/convert/internal/namer.hpp"
#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/model/clip_edit.hpp"

namespace gg::convert {
namespace {

using profile::Limit;

ChosenClips keep_what_fits(std::vector<Clip>& clips, const Options& options, const Path& file, Diagnostics& log) {
  const profile::Profile& profile = options.budget.profile;
  ChosenClips result;
  ShiftedClips shifted;
  for (Clip& clip : clips) shift_late_start(clip, profile, shifted);
  if (!shifted.clips.empty()) result.changes.emplace_back(std::move(shifted));
  std::erase_if(clips, [&](const Clip& clip) {
    std::optional<Diagnostic> too_long = check_length(clip, profile, file.string());
    if (!too_long) return false;
    log.warning(too_long->code, too_long->place, too_long->message + ", so it is left out", too_long->fix,
                too_long->remedies);
    result.dropped.push_back(shown_name(clip, clip.name));
    return true;
  });
  if (CastClips cast = name_clips(clips, file, profile); !cast.roles.empty())
    result.changes.emplace_back(std::move(cast));
  if (count_clips(clips, profile) <= profile[Limit::clips]) return result;

  const std::string rule = counting_rule(clips, profile);
  const std::vector<std::string> dropped =
      limit_clips(clips, options.favoured_clips ? options.favoured_clips() : std::vector<std::string>(), profile);
  result.dropped.append_range(dropped);
  if (profile[Limit::clips] == 0) return result;  // As the user asked.
  log.warning(Code::clips_left_out, {file.string()},
              fmt::format("a model holds {}, so {} left out: {}{}", counted(profile[Limit::clips], "clip"),
                          counted(dropped.size(), "is", "are"), printable(listed(dropped, 100)), rule),
              "choose the clips yourself, as in Idle=quieto,Walk=caminar,Attack*", {Remedy::clips});
  return result;
}

}  // namespace

void shift_late_start(Clip& clip, const profile::Profile& profile, ShiftedClips& shifted) {
  const float start = late_start(clip, profile);
  if (start == 0) return;
  shift_earlier(clip, start);
  shifted.clips.push_back({clip.name.empty() ? "a clip without a name" : title_of(clip.name), start});
}

std::optional<Diagnostic> check_length(const Clip& clip, const profile::Profile& profile, const std::string& file) {
  const std::uint64_t most = profile[Limit::clips], seconds = profile[Limit::clip_seconds];
  if (most == 0 || fit::count_clip_parts(clip, profile) <= most) return std::nullopt;
  const std::string title = printable(title_of(clip.name));
  return Diagnostic{
      Severity::error,
      Code::clip_too_long,
      {file},
      fmt::format("the clip \"{}\" is too long to split: it lasts {} s, and a model holds {} of {} s", title,
                  with_commas(profile::whole_seconds(clip.seconds)), counted(most, "clip"), seconds),
      fmt::format("cut out the ranges that you need, as in {}@0-{}=name", title, seconds),
      {Remedy::clips}};
}

std::string counting_rule(std::span<const Clip> clips, const profile::Profile& profile) {
  if (count_clips(clips, profile) == clips.size()) return {};
  return fmt::format("; a clip counts once for each {} s that it lasts", profile[Limit::clip_seconds]);
}

ChosenClips arrange_clips(std::vector<Clip>& clips, const Options& options, std::span<const float> frame_rates,
                          const Path& file, Diagnostics& log) {
  ChosenClips result = options.clips ? choose_clips(clips, *options.clips, file, options.budget.profile, frame_rates)
                                     : keep_what_fits(clips, options, file, log);
  if (!result.dropped.empty()) result.changes.emplace_back(LeftOutClips{result.dropped.size()});
  return result;
}

}  // namespace gg::convert
