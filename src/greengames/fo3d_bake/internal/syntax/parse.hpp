#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d/settings.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"

namespace gg::fo3d_bake {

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
  std::vector<fo3d::Word> dotted_enums;  ///< Each use of `Enum.Name`.
  bool complete = true;                  ///< False where some of its text could not be read, or it passed a limit.
  std::string lack;                      ///< Why it looks like a part of something else, where it does: "has no Model".
};

/// Gives the bytes of the file with a resource name, which stay valid while parsing lasts, or throws a `Refusal`.
using ReadText = std::function<std::string_view(const std::string& name)>;

/// Parses the description called `name`, with its includes, and reports every fault that needs no other file.
/// `packs` only serves to name files in messages.
[[nodiscard]] Parsed parse(const std::string& name, const fo3d::Settings& settings, const ReadText& read,
                           const Packs& packs, Findings& log);

/// `text` with the rewrites made. They may repeat, and come in any order.
[[nodiscard]] std::string rewritten(std::string_view text, std::vector<Rewrite> rewrites);

}  // namespace gg::fo3d_bake
