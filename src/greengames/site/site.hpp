#pragma once

#include <string>

#include "greengames/core/files.hpp"

/// A packed game, with the built player, as something that a browser opens.
namespace gg::site {

inline constexpr const char* page_name = "index.html";

/// The built player's page, and by name the files that the page loads.
struct Player {
  std::string page;
  FilesByName files;
};

/// Throws GB804 where `folder` holds no player.
[[nodiscard]] Player read_player(const Path& folder, const FileSource& from);

/// For a static host. `package` is a .ggx.
[[nodiscard]] FilesByName as_folder(const Player& player, std::string_view title, ByteView package);
/// The same files in an archive.
[[nodiscard]] Bytes as_zip(const Player& player, std::string_view title, ByteView package);
/// One file, which also opens from disk.
[[nodiscard]] Bytes as_page(const Player& player, std::string_view title, ByteView package);

/// Whether a page was made by one of those.
[[nodiscard]] bool is_players_page(std::string_view page);

}  // namespace gg::site
