#include "greengames/convert/clip_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::convert {
namespace {

using profile::Limit;
using profile::Profile;

/// "Armature|Run Fast" gives "Run Fast", and "Armature|Take 001|BaseLayer" gives "Take 001".
std::string title_of(std::string_view name) {
  for (;;) {
    const std::size_t bar = name.rfind('|');
    if (bar == std::string_view::npos) return std::string(name);
    const std::string last = slug(name.substr(bar + 1));
    if (!last.empty() && last != "baselayer" && last != "base-layer" && last != "layer0")
      return std::string(name.substr(bar + 1));
    name = name.substr(0, bar);
  }
}

bool is_exporter_name(const std::string& title) {
  constexpr std::array<std::string_view, 7> names{"",       "mixamo-com",     "take-001", "animation",
                                                  "action", "armatureaction", "scene"};
  return std::ranges::contains(names, slug(title));
}

/// Hands out unique ids.
class Namer {
 public:
  explicit Namer(const Profile& profile) : profile_(profile) {}

  /// Takes `name` as it is, with the names of the clip's parts, unless one is taken or too long.
  bool take(const std::string& name, const Clip& clip) {
    std::vector names{name};
    const std::size_t parts = std::min<std::uint64_t>(fit::count_clip_parts(clip, profile_), profile_[Limit::clips]);
    for (std::size_t part = 1; parts > 1 && part <= parts; ++part) names.push_back(fmt::format("{}-{}", name, part));
    if (std::ranges::any_of(names,
                            [&](const std::string& other) { return taken_.contains(other) || !is_valid_id(other); }))
      return false;
    taken_.insert_range(names);
    return true;
  }

  /// Takes `name` with the first number after it that is free.
  std::string take_numbered(const std::string& name, const Clip& clip) {
    constexpr std::size_t room_for_numbers = 12;
    const std::string stem = slug(name.substr(0, limits::id_length - room_for_numbers));
    int& number = next_number_.try_emplace(stem, 2).first->second;
    for (;;) {
      std::string numbered = fmt::format("{}-{}", stem, number++);
      if (take(numbered, clip)) return numbered;
    }
  }

 private:
  const Profile& profile_;
  std::set<std::string> taken_;
  std::map<std::string, int> next_number_;
};

/// Fills each empty name from `wishes`. Those that can be had as they are go first, so that a number added to one clip
/// does not take another's own name.
void fill_names(std::vector<std::string>& names, std::span<const std::string> wishes, std::span<const Clip> clips,
                Namer& namer) {
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (names[i].empty() && namer.take(wishes[i], clips[i])) names[i] = wishes[i];
  }
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (names[i].empty()) names[i] = namer.take_numbered(wishes[i], clips[i]);
  }
}

struct DefaultNames {
  std::vector<std::string> slugs;  ///< Not unique.
  std::vector<std::string> ids;
};

DefaultNames default_names(std::span<const Clip> clips, const Path& file, const Profile& profile) {
  DefaultNames names{.ids = std::vector<std::string>(clips.size())};
  std::vector<std::string> titles;
  for (const Clip& clip : clips) {
    titles.push_back(title_of(clip.name));
    names.slugs.push_back(slug(titles.back()));
    if (names.slugs.back().empty()) names.slugs.back() = fmt::format("clip-{}", titles.size());
  }
  // The file's own clip comes first, and is still its only one where other files have added theirs.
  if (std::ranges::count_if(titles, is_exporter_name) == 1 && is_exporter_name(titles[0])) {
    titles[0] = file.stem().string();
  }

  Namer namer(profile);
  const std::span<const std::string_view> roles = profile.character_clips;
  const auto cast = cast_roles(titles, clips, roles);
  for (std::size_t role = 0; role < std::min(roles.size(), cast.size()); ++role) {
    const std::string name(roles[role]);
    if (cast[role] != none && namer.take(name, clips[cast[role]])) names.ids[cast[role]] = name;
  }
  fill_names(names.ids, names.slugs, clips, namer);
  return names;
}

std::string shown_name(const Clip& clip, const std::string& id) { return clip.source.empty() ? id : clip.source; }

/// The clip that the user means, and the name that it gets unless they give one.
std::pair<std::size_t, std::string> find_choice(std::span<const Clip> clips, const DefaultNames& names,
                                                const std::string& wanted, const Path& file) {
  const std::string loose = slug(title_of(wanted));
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (clips[i].source == wanted) return {i, names.slugs[i]};
  }
  for (const auto* list : {&names.ids, &names.slugs}) {
    const auto found = std::ranges::find(*list, loose);
    if (found != list->end()) return {found - list->begin(), loose};
  }
  std::vector<std::string> known;
  known.reserve(clips.size());
  for (std::size_t i = 0; i < clips.size(); ++i)
    known.push_back(clips[i].name.empty() ? names.ids[i] : title_of(clips[i].name));
  refuse_unknown_name(Code::no_such_source_clip, "clip", wanted, known, file.string());
}

}  // namespace

void name_clips(std::vector<Clip>& clips, const Path& file, const Profile& profile) {
  if (!profile.clip_ids) return;
  DefaultNames names = default_names(clips, file, profile);
  for (std::size_t i = 0; i < clips.size(); ++i) clips[i].name = std::move(names.ids[i]);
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

std::vector<std::string> choose_clips(std::vector<Clip>& clips, std::span<const ClipChoice> choices, const Path& file,
                                      const Profile& profile) {
  const DefaultNames defaults = default_names(clips, file, profile);
  std::vector<bool> used(clips.size());
  std::vector<Clip> chosen;
  std::vector<std::string> names, wishes;
  Namer namer(profile);
  for (const ClipChoice& choice : choices) {
    const auto [index, wish] = find_choice(clips, defaults, choice.wanted, file);
    used[index] = true;
    chosen.push_back(clips[index]);
    wishes.push_back(wish);
    names.push_back(choice.name);
    if (!choice.name.empty() && !namer.take(choice.name, chosen.back())) {
      throw Refusal(Code::bad_clip_choice, {file.string()},
                    fmt::format("the new clip name \"{}\" is not valid, or is used twice", choice.name),
                    fmt::format("give each clip its own name of up to {} lower-case letters, digits and hyphens",
                                limits::id_length));
    }
    if (count_clips(chosen, profile) > profile[Limit::clips]) {
      throw Refusal(
          Code::bad_clip_choice, {file.string()},
          fmt::format("the chosen clips pass the limit of {} at \"{}\"", profile[Limit::clips], choice.wanted),
          fmt::format("choose fewer; a clip counts once for each {} s that it lasts", profile[Limit::clip_seconds]));
    }
  }
  fill_names(names, wishes, chosen, namer);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (profile.clip_ids || !choices[i].name.empty()) chosen[i].name = std::move(names[i]);
  }

  std::vector<std::string> dropped;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (!used[i]) dropped.push_back(shown_name(clips[i], defaults.ids[i]));
  }
  clips = std::move(chosen);
  return dropped;
}

}  // namespace gg::convert
