#include "greengames/import/asset.hpp"

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/import/converters.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

using game::AssetKind;

/// Moves the notes to the asset, so that a batch can show each beside its file. Warnings may explain a refusal.
void convert_noting(Asset& asset, const Path& game, const Options& options, Diagnostics& log) {
  Diagnostics own;
  const auto hand_over = [&] {
    for (const Diagnostic& item : own.items())
      item.severity == Severity::note ? asset.notes.push_back(item.message) : log.add(item);
  };
  try {
    convert_model(asset, game, options, own);
  } catch (const Refusal&) {
    hand_over();
    throw;
  }
  hand_over();
}

}  // namespace

std::optional<AssetKind> kind_of(const Path& source) {
  constexpr std::array<std::string_view, 6> sounds{".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac"};
  const std::string extension = lower_extension(source);
  if (sources::is_model_file(source) || extension == ".fo3d") return AssetKind::model;
  if (sources::is_image_file(source)) return AssetKind::texture;
  if (std::ranges::contains(sounds, extension)) return AssetKind::sound;
  return std::nullopt;
}

std::string id_of(const Path& source, const Options& options) {
  std::string id = options.id.empty() ? slug(source.stem().string()) : options.id;
  if (is_valid_id(id)) return id;
  throw Refusal(Code::no_id, {source.string()},
                options.id.empty() ? "its name has no Latin letter or digit to make an id from"
                                   : "\"" + id + "\" is not a valid id",
                "give --id a name of lower-case letters, digits and hyphens");
}

Asset convert(const Path& source, const Path& game, const Options& options, Diagnostics& log) {
  const auto kind = kind_of(source);
  if (!kind) {
    (void)read_file(source);  // A path that leads nowhere is the likelier mistake.
    throw Refusal(Code::unknown_source_kind, {source.string()},
                  "not a model, image or sound that can be imported, going by its extension",
                  "export models as glTF, GLB, FBX, OBJ, DAE, X, 3DS, STL or PLY, images as PNG, JPEG, WebP, TGA or "
                  "BMP, and sounds as WAV, MP3, Ogg or FLAC");
  }
  Asset asset{.kind = *kind, .id = id_of(source, options), .sources = {source}};
  asset.path = game::resource_name(asset.kind, asset.id);
  const std::size_t limit = *kind == AssetKind::model     ? limits::model_bytes
                            : *kind == AssetKind::texture ? limits::texture_bytes
                                                          : limits::sound_bytes;
  asset.byte_limit = std::min(options.budget.bytes, limits::decimal(limit));

  if (*kind == AssetKind::model) convert_noting(asset, game, options, log);
  if (*kind == AssetKind::texture) convert_texture(asset, options);
  if (*kind == AssetKind::sound) convert_sound(asset);
  for (const Path& file : asset.sources) asset.source_bytes += std::filesystem::file_size(file);
  return asset;
}

}  // namespace gg::import
