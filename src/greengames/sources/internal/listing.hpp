#pragma once

#include <map>

#include "greengames/sources/listings.hpp"

namespace gg::sources {

/// Files with one key are in the order of their paths.
struct Listing {
  std::multimap<std::string, Path> files;    ///< By `name_key` of the stem.
  std::multimap<std::string, Path> folders;  ///< Those directly in it, by `name_key`.
  std::vector<Path> texture_folders;         ///< Those of them that are named for textures.
  /// The images that may be colour maps, by `MapName::subject`. Only where some level below was listed.
  std::multimap<std::string, Path> color_maps;
  std::vector<Path> atlases;  ///< Those of them that are named as a whole pack's.
};

/// Equal for names that differ only in letter case, Unicode form, encoding, percent-encoding, or spaces written as
/// underscores.
[[nodiscard]] std::string name_key(std::string_view name);

/// "Textures", "texturas", "Textures_2K".
[[nodiscard]] bool is_named_for_textures(std::string_view folder);

/// What the name of an image, material or model says.
struct MapName {
  explicit MapName(std::string_view name);

  std::string subject;    ///< "oldcrate" for "T_OldCrate_BaseColor_2k", "M_old_crate.001" and "SM_OldCrate".
  bool is_other = false;  ///< Another kind of map, or a picture of the pack.
  bool is_atlas = false;  ///< "colormap", "Atlas_Pirate", "City_Texture_01_A".
};

}  // namespace gg::sources
