#include "greengames/convert/internal/namer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::convert {
namespace {

bool is_exporter_name(const std::string& title) {
  constexpr std::array<std::string_view, 8> names{"",       "mixamo-com",     "take-001", "animation",
                                                  "action", "armatureaction", "scene",    "unreal-take"};
  return std::ranges::contains(names, slug(title));
}

}  // namespace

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

bool Namer::take(const std::string& name, const Clip& clip) {
  std::vector names{name};
  const std::size_t parts = fit::count_clip_parts(clip, profile_);
  if (parts > 1 && parts <= profile_[profile::Limit::clips]) {
    for (std::size_t part = 1; part <= parts; ++part) names.push_back(fmt::format("{}-{}", name, part));
  }
  const auto is_free = [&](const std::string& one) {
    return !taken_.contains(one) && (!profile_.clip_ids || is_valid_id(one));
  };
  if (!std::ranges::all_of(names, is_free)) return false;
  taken_.insert_range(names);
  return true;
}

std::string Namer::take_numbered(const std::string& name, const Clip& clip) {
  constexpr std::size_t room_for_numbers = 12;
  const std::string stem = slug(name.substr(0, limits::id_length - room_for_numbers));
  int& number = next_number_.try_emplace(stem, 2).first->second;
  for (;;) {
    std::string numbered = fmt::format("{}-{}", stem, number++);
    if (take(numbered, clip)) return numbered;
  }
}

void Namer::fill(std::vector<std::string>& names, std::span<const std::string> wishes, std::span<const Clip> clips) {
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (names[i].empty() && take(wishes[i], clips[i])) names[i] = wishes[i];
  }
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (names[i].empty()) names[i] = take_numbered(wishes[i], clips[i]);
  }
}

DefaultNames default_names(std::span<const Clip> clips, const Path& file, const profile::Profile& profile) {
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
    const auto [clip, candidates] = cast[role];
    if (clip == none || !namer.take(name, clips[clip])) continue;
    names.ids[clip] = name;
    if (titles[clip] != name) names.cast.roles.push_back({name, titles[clip], candidates});
  }
  namer.fill(names.ids, names.slugs, clips);
  return names;
}

}  // namespace gg::convert
