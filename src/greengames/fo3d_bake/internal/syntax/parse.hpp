#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d/settings.hpp"

namespace gg::fo3d_bake {

// Limits on one description, with its includes.
inline constexpr int most_include_depth = 32;
inline constexpr std::size_t most_includes = 4096;
inline constexpr std::size_t most_expanded_bytes = 8 * limits::mebibyte;
inline constexpr std::size_t most_words = 500'000;
inline constexpr std::size_t most_links = 50'000;
inline constexpr std::size_t most_aliases = 1000;  ///< Of states, and of actions.
inline constexpr std::size_t most_word_bytes = 4096;

/// The change that migrates one removed spelling.
struct Rewrite {
  std::string file;  ///< A resource name.
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;
};

struct Parsed {
  fo3d::Description description;
  std::map<std::string, fo3d::Origin> geometry_exceptions;  ///< By resource name.
  std::vector<Rewrite> rewrites;
  bool complete = true;  ///< False where some of its text could not be read, or it passed a limit.
  std::string lack;      ///< Why it looks like a part of something else, where it does: "has no Model".
};

/// Gives the bytes of the file with a resource name, which stay valid while parsing lasts, or throws a `Refusal`.
using ReadText = std::function<std::string_view(const std::string& name)>;

/// Parses the description called `name`, with its includes, and reports every fault that needs no other file.
/// `root` only serves to name files in messages.
[[nodiscard]] Parsed parse(const std::string& name, const fo3d::Settings& settings, const ReadText& read,
                           const Path& root, Diagnostics& log);

/// `text` with the rewrites made. They may repeat, and come in any order.
[[nodiscard]] std::string rewritten(std::string_view text, std::vector<Rewrite> rewrites);

}  // namespace gg::fo3d_bake
