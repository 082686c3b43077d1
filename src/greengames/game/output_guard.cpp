#include "greengames/game/output_guard.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/platform/files.hpp"

namespace gg::game {
namespace {

/// The game that a file at the resolved path `file` would damage, or an empty path. A new asset damages none.
Path game_owning(const Path& file, const FileSource& from) {
  for (Path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    const std::string path = file.lexically_relative(folder).generic_string();
    const bool is_content = asset_at(path) || path.starts_with(originals_folder);
    const bool is_part = is_content ? from.exists(file) : is_game_path(path) || path == ledger_path;
    if (is_part && from.exists(folder / manifest_path)) return folder;
  }
  return {};
}

}  // namespace

void OutputGuard::check(const Path& output) const {
  const auto refuse = [&](const std::string& cause) {
    throw Refusal(Code::protected_output, {output.string()}, "not written, because " + cause,
                  "give the output another name or folder");
  };
  if (files_.has_read(output)) refuse("it would replace a file that was read to make it");
  // Where the output is a link, both it and what it leads to count.
  for (const Path& file : {files_.resolve(output.parent_path()) / output.filename(), files_.resolve(output)}) {
    if (const Path game = game_owning(file, files_); !game.empty()) refuse("it is a part of the game " + game.string());
  }
}

void OutputGuard::write(const Path& output, ByteView content) const {
  check(output);
  write_file(output, content);
}

}  // namespace gg::game
