#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/game/limits.hpp"
#include "greengames/profile/contract.hpp"

/// Which files make a game. Their paths are relative to its folder, with forward slashes.
namespace gg::game {

inline constexpr const char* manifest_path = "juego.json";
inline constexpr const char* main_scene = "principal";
inline constexpr const char* scene_path = "escenas/principal.json";
inline constexpr const char* main_script_path = "scripts/principal.js";
inline constexpr const char* credits_path = "creditos.json";
/// Where a game remembers its imports. It is not packed.
inline constexpr const char* ledger_path = "importaciones.json";
/// Where an import keeps the files that it replaces and could not make again. It is not packed either.
inline constexpr const char* originals_folder = "originales/";

/// In one game. Its assets come to a few hundred, which leaves the rest for scripts.
inline constexpr std::size_t max_files = 4096;
/// Well past the package's limit, so that a game which is merely too heavy still has each of its files checked.
inline constexpr std::size_t max_folder_bytes = 100 * limits::mebibyte;

using Files = FilesByName;
using FileSizes = std::map<std::string, std::uint64_t, std::less<>>;

enum class AssetKind : std::uint8_t { model, texture, sound };
inline constexpr std::array asset_kinds{AssetKind::model, AssetKind::texture, AssetKind::sound};

/// "model", "texture" or "sound".
[[nodiscard]] const char* name_of(AssetKind kind);
/// "modelos", "texturas" or "sonidos".
[[nodiscard]] const char* folder_of(AssetKind kind);
/// "modelos/robot", as credits name it. With an extension added, it is the asset's path.
[[nodiscard]] std::string resource_name(AssetKind kind, std::string_view id);
/// "modelos/robot.json".
[[nodiscard]] std::string collision_path(std::string_view model_id);

struct AssetName {
  AssetKind kind = AssetKind::model;
  std::string id;  ///< Not checked.
};

/// The asset that a path holds, going by its folder and its extension in any letter case.
[[nodiscard]] std::optional<AssetName> asset_at(std::string_view path);
/// The id of the model whose collision file is at `path`.
[[nodiscard]] std::optional<std::string> collision_at(std::string_view path);
/// "vestuarios/robot.json", and back to the model's id.
[[nodiscard]] std::string wardrobe_path(std::string_view model_id);
[[nodiscard]] std::optional<std::string> wardrobe_at(std::string_view path);
/// Whether `path` is a .js file at or below scripts/.
[[nodiscard]] bool is_script_path(std::string_view path);
/// Whether it is a .json file there, which scripts may import.
[[nodiscard]] bool is_script_data_path(std::string_view path);
/// "escenas/<id>.json", and back.
[[nodiscard]] std::string path_of_scene(std::string_view id);
[[nodiscard]] std::optional<std::string> scene_at(std::string_view path);
/// Whether `path` belongs in a package. No such path leaves the game's folder.
[[nodiscard]] bool is_game_path(std::string_view path);

/// Whether a file or folder of this name is kept from sight: by a leading dot, or by Windows.
[[nodiscard]] bool is_hidden_name(std::string_view name);

struct Listing {
  FileSizes files;
  std::vector<std::string> skipped;  ///< What is there but not part of the layout. A folder ends with a slash.
};

/// Lists a game folder without opening a file. A symbolic link within the layout is an error (GB784).
[[nodiscard]] Listing list_folder(const Path& folder, Diagnostics& problems, const FileSource& from = system_files());

/// Reads listed files. Throws GB786, before reading any, where they are far more than a package can hold, and
/// GB808 where any is a Git LFS pointer.
[[nodiscard]] Files read_files(const Path& folder, const FileSizes& files, const FileSource& from = system_files());

[[nodiscard]] FileSizes sizes_of(const Files& files);
[[nodiscard]] std::uint64_t total_of(const FileSizes& files);

/// "the heaviest files are ...", for a message about size.
[[nodiscard]] std::string heaviest(const FileSizes& files);

/// Writes files as a new game, all or none. Throws GB787 where the folder holds more than hidden files.
void write_folder(const Path& folder, const Files& files);

}  // namespace gg::game
