#pragma once

#include <string>
#include <vector>

#include "greengames/core/files.hpp"

/// Finding the sources in a folder, for importing and converting alike.
namespace gg::import {

/// The models, material files, images and sounds at any depth, sorted. Hidden files, links, descriptions, what macOS
/// adds to archives and the folder `avoid` are passed over. Throws GB864 past `limits::searched_entries`.
[[nodiscard]] std::vector<Path> walk(const Path& folder, const Path& avoid, const FileSource& from);

/// Throws GB864 for a folder that holds no `wanted`: "model".
[[noreturn]] void refuse_empty_folder(const Path& folder, const char* wanted, const FileSource& from);

/// A file's name without its extension, or the two of "barrel.gltf.glb".
[[nodiscard]] std::string asset_name(const Path& file);

/// Packs ship each asset in several formats. Lower ranks hold more of it.
[[nodiscard]] std::ptrdiff_t rank_of(const Path& file);

/// A name's words, in any script, folded and joined by hyphens: "Oak  Tree_(2)" gives "oak-tree-2".
[[nodiscard]] std::string plain_name(std::string_view name);

/// Equal for one asset in several formats: "FBX format/Trees/oak.fbx" and "gltf/trees/Oak.gltf.glb".
[[nodiscard]] std::string twin_key(const Path& file);

}  // namespace gg::import
