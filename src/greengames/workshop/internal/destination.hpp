#pragma once

#include <string>

#include "greengames/import/options.hpp"

namespace gg::workshop {

/// Where the result goes: into a game, or into a loose GLB of some profile.
class Destination {
 public:
  void set_game(const Path& folder);
  /// As `profile::find` takes it.
  void set_profile(const std::string& name_or_path);
  /// Forgets what was about the last file.
  void start_over();

  /// Each draws a group of fields. True where the converted asset would now differ.
  [[nodiscard]] bool draw_target();
  [[nodiscard]] bool draw_place(const Path& source);

  [[nodiscard]] bool is_game() const { return target_ == game_target; }
  [[nodiscard]] bool is_complete() const { return !(is_game() ? game_ : profile()).empty(); }
  [[nodiscard]] Path game() const { return game_; }
  /// A name or a path. Empty for a game.
  [[nodiscard]] std::string profile() const;
  /// The loose file: the one that was typed, or else one beside `source` that is named after it and the profile.
  [[nodiscard]] Path output(const Path& source) const;
  /// Sets the profile, the id and whether to replace. Throws GB832.
  void apply(import::Options& options, const FileSource& files) const;

 private:
  static constexpr int game_target = 0;

  int target_ = game_target;  ///< Then come the built-in profiles, then the user's own.
  std::string game_, id_, own_profile_, output_;
  bool replace_ = false;
};

}  // namespace gg::workshop
