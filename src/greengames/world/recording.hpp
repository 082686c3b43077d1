#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/world/entities.hpp"

namespace gg::world {

inline constexpr int recording_version = 1;
/// Of the simulation. A release that changes any hash raises it.
inline constexpr int rules_revision = 2;
inline constexpr std::size_t max_expectations = 100'000;
/// A day of play.
inline constexpr Tick max_ticks = 24 * 3600 * ticks_per_second;
/// The largest whole number that every JSON reader keeps exactly.
inline constexpr std::int64_t max_seed = (std::int64_t{1} << 53) - 1;
/// Room for `max_ticks` hashes, and an input on most ticks.
inline constexpr std::uint64_t max_recording_bytes = 400 * limits::mebibyte;

/// A change of input. `input.move` holds until the next change; the rest is for this tick only.
struct InputChange {
  Tick tick = 1;
  Input input;

  bool operator==(const InputChange&) const = default;
};

/// A JavaScript expression that must be true once a tick has ended.
struct Expectation {
  Tick tick = 0;
  std::string expression;
  int line = 0;  ///< In its file.

  bool operator==(const Expectation&) const = default;
};

/// An input file, or with hashes the recording of a match.
struct Recording {
  std::string game;  ///< Its id, where known.
  std::optional<std::uint64_t> seed;
  std::vector<InputChange> inputs;        ///< By rising tick.
  std::vector<std::uint64_t> hashes;      ///< One for each tick, from tick 0.
  std::vector<Expectation> expectations;  ///< By tick.
  int rules = rules_revision;             ///< That made the hashes.

  [[nodiscard]] Input input_at(Tick tick) const;
  /// The last tick that has a hash, or without hashes an input.
  [[nodiscard]] Tick last_tick() const;
  /// Adds the tick after the last hash.
  void add_tick(const Input& input, std::uint64_t hash);

  bool operator==(const Recording&) const = default;
};

/// Throws GB880 for a malformed file and GB881 for a newer one; with `manifest`, GB886 for an action that it lacks.
[[nodiscard]] Recording parse_recording(std::string_view text, const std::string& file,
                                        const game::Manifest* manifest = nullptr);
[[nodiscard]] Recording read_recording(const Path& path, const Host& host = {},
                                       const game::Manifest* manifest = nullptr);
[[nodiscard]] std::string to_text(const Recording& recording);

/// Throws GB906 where `path` holds something that is not a recording, such as a script or an input file, and GB802
/// where it cannot be written. Call it before the match, so that nobody plays for nothing.
void check_recording_target(const Path& path, const Host& host = {});

/// Saves a recording, after that check. A match that was `cut_short` replaces none of the files `played`: GB885.
void save_recording(const Path& path, const Recording& recording, std::span<const Path> played, bool cut_short,
                    const Host& host = {});

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

}  // namespace gg::world
