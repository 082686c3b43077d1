#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/core/files.hpp"
#include "greengames/model/math.hpp"
#include "greengames/profile/profile.hpp"

namespace gg::commands {

/// Whether `path` is a folder or is named as a package, rather than being a model file.
[[nodiscard]] bool is_game(const Path& path);

/// The `info` command. It succeeds on whatever can be read, valid or not. A model is measured against `wanted`.
void describe_path(const Path& path, const profile::Profile& wanted, const Host& host, cli::Report& report);
void describe_model(const Path& path, const profile::Profile& wanted, const Host& host, cli::Report& report);

// What the descriptions of games and of models share.

/// Opens a list in the report's fields, and gives it a heading in its text unless it is empty.
void begin_section(cli::Report& report, const char* key, std::size_t count);

struct LimitUse {
  const char* what;
  std::uint64_t used;
  std::uint64_t limit;
};

void describe_limits(const std::vector<LimitUse>& uses, cli::Report& report);
[[nodiscard]] std::string size_text(vec3 size);
[[nodiscard]] std::string shown(const std::string& name);

}  // namespace gg::commands
