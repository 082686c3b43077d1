#include <fmt/format.h>

#include <algorithm>

#include "greengames/convert/clip_names.hpp"
#include "greengames/convert/internal/clip_terms.hpp"
#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/model/clip_edit.hpp"

namespace gg::convert {
namespace {

/// One clip of the result, before it is made.
struct Pick {
  const ClipChoice* choice;
  std::vector<ClipTerm> terms;
  bool joined;
};

/// A pattern with a new name is one clip. Without, it is each match that no other choice has.
std::vector<Pick> find_picks(std::span<const ClipChoice> choices, const ClipFinder& finder, std::vector<bool>& used) {
  std::vector<ClipFinder::Found> found;
  const auto is_list = [&](std::size_t i) {
    return !found[i].joined && choices[i].name.empty() && found[i].terms[0].from_pattern && !found[i].terms[0].range;
  };
  for (std::size_t i = 0; i < choices.size(); ++i) {
    found.push_back(finder.find(choices[i].wanted));
    for (const ClipTerm& term : found[i].terms) used[term.clip] = used[term.clip] || !is_list(i);
  }
  std::vector<Pick> picks;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (found[i].joined || !choices[i].name.empty()) {
      picks.push_back({&choices[i], found[i].terms, found[i].joined});
      continue;
    }
    for (const ClipTerm& term : found[i].terms) {
      if (!is_list(i) || !used[term.clip]) picks.push_back({&choices[i], {term}, false});
      used[term.clip] = true;
    }
  }
  return picks;
}

/// Whether each starts at most a second after the earlier ones end, as the steps of one movement do.
bool follow_each_other(std::span<const Clip> clips) {
  std::vector<std::pair<float, float>> spans;
  for (const Clip& clip : clips) spans.emplace_back(first_key_time(clip), clip.seconds);
  std::ranges::sort(spans);
  float end = spans.front().second;
  for (const auto& [start, last] : spans) {
    if (start > end + 1) return false;
    end = std::max(end, last);
  }
  return true;
}

Clip make_clip(const Pick& pick, std::span<const Clip> clips, const profile::Profile& profile, const std::string& file,
               std::vector<Change>& changes, ShiftedClips& shifted) {
  std::vector<Clip> parts;
  std::vector<std::string> titles;
  for (const auto& [index, wish, from_pattern, range] : pick.terms) {
    parts.push_back(range ? cut(clips[index], range->from, range->to - range->from) : clips[index]);
    titles.push_back(clips[index].name.empty() ? wish : title_of(clips[index].name));
    if (range) changes.emplace_back(*range);
  }
  const bool any_range = std::ranges::any_of(pick.terms, [](const ClipTerm& term) { return term.range.has_value(); });
  if (any_range || !follow_each_other(parts)) {
    for (Clip& part : parts) shift_late_start(part, profile, shifted);
  }
  Clip clip = std::move(parts.front());
  std::size_t clashes = 0;
  for (const Clip& part : std::span(parts).subspan(1)) {
    clashes += play_together(clip, part);
    clip.source += '+' + part.source;
  }
  if (clashes > 0 && !pick.joined) {
    throw Refusal(Code::bad_clip_choice, {file},
                  fmt::format("\"{}\" gives one name to clips that move the same parts: {}",
                              printable(pick.choice->wanted), printable(listed(titles))),
                  "name one of them", {Remedy::clips});
  }
  if (parts.size() > 1) changes.emplace_back(JoinedClips{titles, clashes});
  shift_late_start(clip, profile, shifted);
  if (pick.joined || (any_range && !pick.terms[0].from_pattern)) clip.name = pick.choice->wanted;
  return clip;
}

}  // namespace

ChosenClips choose_clips(std::vector<Clip>& clips, std::span<const ClipChoice> choices, const Path& file,
                         const profile::Profile& profile, std::span<const float> frame_rates) {
  const std::uint64_t most = profile[profile::Limit::clips];
  const DefaultNames defaults = default_names(clips, file, profile);
  std::vector<bool> used(clips.size());
  ChosenClips result;
  ShiftedClips shifted;
  std::vector<Clip> chosen;
  std::vector<std::string> names, wishes;
  Namer namer(profile);
  std::size_t parts = 0;
  for (const Pick& pick : find_picks(choices, {clips, defaults, frame_rates, profile, file.string()}, used)) {
    const auto& [wanted, name] = *pick.choice;
    const Clip& clip = chosen.emplace_back(make_clip(pick, clips, profile, file.string(), result.changes, shifted));
    wishes.push_back(pick.terms.front().wish);
    names.push_back(name);
    if (const auto too_long = check_length(clip, profile, file.string())) throw Refusal(*too_long);
    if (!name.empty() && !namer.take(name, clip)) {
      throw Refusal(Code::bad_clip_choice, {file.string()},
                    fmt::format("the new clip name \"{}\" is not valid, or is used twice", name),
                    fmt::format("give each clip its own name of up to {} lower-case letters, digits and hyphens",
                                limits::id_length));
    }
    parts += fit::count_clip_parts(clip, profile);
    if (parts > most) {
      throw Refusal(Code::bad_clip_choice, {file.string()},
                    fmt::format("the chosen clips pass the limit of {} at \"{}\"", most,
                                pick.terms.front().from_pattern ? title_of(clip.name) : wanted),
                    "choose fewer" + counting_rule(chosen, profile));
    }
  }
  if (profile.clip_ids) namer.fill(names, wishes, chosen);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (!names[i].empty()) chosen[i].name = std::move(names[i]);
  }
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (!used[i]) result.dropped.push_back(shown_name(clips[i], defaults.ids[i]));
  }
  if (!shifted.clips.empty()) result.changes.emplace_back(std::move(shifted));
  clips = std::move(chosen);
  return result;
}

}  // namespace gg::convert
