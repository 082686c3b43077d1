#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "greengames/convert/change.hpp"
#include "greengames/model/model.hpp"

/// The naming that default names and chosen ones share.
namespace gg::convert {

/// "Armature|Run Fast" gives "Run Fast", and "Armature|Take 001|BaseLayer" gives "Take 001".
[[nodiscard]] std::string title_of(std::string_view name);

/// Hands out unique names, which are ids where the profile wants them.
class Namer {
 public:
  explicit Namer(const profile::Profile& profile) : profile_(profile) {}

  /// Takes `name` as it is, with the names of the clip's parts, unless one is taken or is no id.
  bool take(const std::string& name, const Clip& clip);

  /// Fills each empty name from `wishes`. Those that can be had as they are go first, so that a number added to one
  /// clip does not take another's own name.
  void fill(std::vector<std::string>& names, std::span<const std::string> wishes, std::span<const Clip> clips);

 private:
  /// Takes `name` with the first number after it that is free.
  std::string take_numbered(const std::string& name, const Clip& clip);

  const profile::Profile& profile_;
  std::set<std::string> taken_;
  std::map<std::string, int> next_number_;
};

/// By clip, the names that they get where the user chooses none.
struct DefaultNames {
  std::vector<std::string> slugs;  ///< Not unique.
  std::vector<std::string> ids;
  CastClips cast;
};

[[nodiscard]] DefaultNames default_names(std::span<const Clip> clips, const Path& file,
                                         const profile::Profile& profile);

/// What a report calls a clip that was left out.
[[nodiscard]] inline std::string shown_name(const Clip& clip, const std::string& id) {
  return clip.source.empty() ? id : clip.source;
}

}  // namespace gg::convert
