#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/script/match.hpp"

namespace gg::commands {

/// As `{ position, state, clip }`.
void write_character(JsonWriter& json, const world::Character& character);

/// What a match said and sounded. For people, its lines go to stderr as they come; for JSON, they are kept.
class Transcript {
 public:
  explicit Transcript(cli::Report& report) : report_(report) {}

  /// Takes in the tick that has just been played.
  void add_tick(const script::Match& match);
  /// Adds all that, and the final state, to the report.
  void finish(const script::Match& match);

 private:
  void add_line(std::vector<world::Line>& lines, const world::Line& line, std::string_view label);
  void write_json(const world::World& world) const;

  cli::Report& report_;
  std::vector<world::Line> log_;
  std::vector<world::Line> messages_;
  std::vector<world::Sound> sounds_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace gg::commands
