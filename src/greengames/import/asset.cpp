#include "greengames/import/asset.hpp"

#include <algorithm>
#include <array>

#include "greengames/convert/texture.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/import/internal/source_files.hpp"
#include "greengames/import/internal/wardrobe.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/sources/sound.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

using game::AssetKind;
using profile::Limit;

convert::Converted convert_source(const Path& path, const std::string& layers, const convert::Options& options,
                                  Diagnostics& log, const Host& host) {
  if (lower_extension(path) != ".fo3d") return convert::to_glb(path, options, log, host);
  sources::Source outfit{
      fo3d_bake::read_outfit(path, layers, log, host), {path}, {sources::content_of(host.files().read(path))}};
  return convert::to_glb(std::move(outfit), options, log, host);
}

/// `game` is null where the model is for none.
void make_model(Asset& asset, const Path* game, const Options& options, sources::Listings* listings, Diagnostics& log,
                const Host& host) {
  convert::Options shaping{.budget = options.budget,
                           .placement = options.placement,
                           .clips = options.clips,
                           .animations = options.animations,
                           .remove = options.remove,
                           .in_place = options.in_place,
                           .only = options.only,
                           .bones = options.bones,
                           .color_maps = options.color_maps,
                           .listings = listings};
  if (game != nullptr) {
    shaping.budget.profile = profile::contract;
    shaping.favoured_clips = [&] { return game::named_clips(*game, asset.id); };
  }
  const SourceFiles files(asset.sources.front(), options, host);
  const bool has_wardrobe =
      game != nullptr && !options.wardrobe.empty() && lower_extension(asset.sources.front()) == ".fo3d";
  convert::Converted made = has_wardrobe
                                ? convert_with_wardrobe(asset, options, shaping, log, files.host())
                                : convert_source(asset.sources.front(), options.layers, shaping, log, files.host());
  asset.bytes = std::move(made.glb.bytes);
  asset.sizes = made.glb.sizes;
  asset.visible_loss = made.visible_loss;
  asset.collision_meshes = std::move(made.collision_meshes);
  asset.sources = std::move(made.sources);
  for (const sources::FileContent& content : made.contents) {
    asset.source_bytes += content.size;
    asset.hashes.push_back(content.hash);
  }
  for (const Path& file : files.read_besides(asset.sources)) {
    asset.sources.push_back(file);
    asset.hashes.push_back(hash_of_file(file, files.host().files()));
  }
  for (const std::string& name : made.not_found) {
    // Of a path on its author's disk, only the file's name is ever looked for.
    const bool is_absolute = name.starts_with('/') || name.starts_with('\\') || name.contains(':');
    asset.not_found.push_back(as_utf8(is_absolute ? name.substr(name.find_last_of("/\\") + 1) : name));
  }
  asset.changes = std::move(made.changes);
  asset.usage = std::move(made.usage);
  asset.dropped_clips = std::move(made.dropped_clips);
  asset.model = std::move(made.model);
  asset.triangles = count_triangles(asset.model);
  asset.size = made.size;
  for (const Clip& clip : asset.model.clips) asset.clips.push_back({clip.name, clip.source, clip.seconds});
}

/// Moves the notes to the asset, so that a batch can show each beside its file. Warnings may explain a refusal.
void make_model_noting(Asset& asset, const Path* game, const Options& options, sources::Listings* listings,
                       Diagnostics& log, const Host& host) {
  Diagnostics own;
  const auto hand_over = [&] {
    for (const Diagnostic& item : own.items())
      item.severity == Severity::note ? asset.notes.push_back(item.message) : log.add(item);
  };
  try {
    make_model(asset, game, options, listings, own, host);
  } catch (const Refusal&) {
    hand_over();
    throw;
  }
  hand_over();
}

void make_texture(Asset& asset, Bytes source, const Options& options, const Host& host) {
  const int side = std::min<int>(options.budget.image_side, profile::contract[Limit::image_side]);
  convert::Texture made =
      convert::to_texture(std::move(source), asset.sources.front().string(), asset.byte_limit, side, host);
  asset.path += extension_of(made.format);
  asset.bytes = std::move(made.bytes);
  asset.changes = std::move(made.changes);
  asset.size = {made.size.width, made.size.height, 0};
  asset.usage.emplace_back(Limit::image_side, std::max(made.source_size.width, made.source_size.height),
                           std::max(made.size.width, made.size.height), side);
}

void make_sound(Asset& asset, ByteView source, const Host& host) {
  sources::FittedSound made = sources::fit_sound(source, asset.sources.front().string(), asset.byte_limit, host);
  asset.path += made.format == media::SoundFormat::wav ? ".wav" : ".mp3";
  asset.bytes = std::move(made.bytes);
  if (made.encoded) asset.changes.emplace_back(convert::EncodedSound{made.kilobits, made.rate, made.channels});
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
                "give it a name of lower-case letters, digits and hyphens", {Remedy::asset_id});
}

Asset convert(const Path& source, const Path& game, const Options& options, Diagnostics& log, const Host& host,
              sources::Listings* listings) {
  const auto kind = kind_of(source);
  if (!kind) {
    (void)archive::ArchiveFiles(host.files()).read(source);  // A path that leads nowhere is the likelier mistake.
    throw Refusal(Code::unknown_source_kind, {source.string()},
                  "not a model, image or sound that can be imported, going by its extension",
                  "export models as " + sources::model_formats() +
                      ", images as PNG, JPEG, WebP, TGA, TIFF or BMP, and sounds as WAV, MP3, Ogg or FLAC");
  }
  Asset asset{.kind = *kind, .id = id_of(source, options), .sources = {source}};
  asset.path = game::resource_name(asset.kind, asset.id);
  if (const std::string name = source.filename().string(); !is_valid_utf8(name)) {
    log.warning(Code::not_utf8, {source.string()}, "its name is not UTF-8, and is read as Windows-1252",
                "if that is wrong, rename the file");
  }
  const std::uint64_t limit =
      *kind == AssetKind::model
          ? profile::contract.aimed_bytes
          : limits::decimal(*kind == AssetKind::texture ? limits::texture_bytes : limits::sound_bytes);
  asset.byte_limit = std::min(options.budget.bytes, limit);
  if (*kind == AssetKind::model) {
    asset.path += ".glb";
    make_model_noting(asset, &game, options, listings, log, host);
    return asset;
  }
  host.report({Stage::reading, source.string()});
  Bytes content = archive::ArchiveFiles(host.files()).read(source);
  asset.source_bytes = content.size();
  asset.hashes = {hash_bytes(content)};
  *kind == AssetKind::texture ? make_texture(asset, std::move(content), options, host)
                              : make_sound(asset, content, host);
  return asset;
}

Asset convert_model(const Path& source, const Options& options, Diagnostics& log, const Host& host,
                    sources::Listings* listings) {
  Asset asset{.byte_limit = options.budget.tightened()[Limit::bytes], .sources = {source}};
  make_model_noting(asset, nullptr, options, listings, log, host);
  return asset;
}

}  // namespace gg::import
