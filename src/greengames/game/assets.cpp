#include "greengames/game/assets.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/media/sound_probe/probe.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr const char* convert_it = "import it, which converts it to fit";

void check_id(const std::string& id, const std::string& path, Diagnostics& problems) {
  if (is_valid_id(id)) return;
  const std::string better = slug(id);
  problems.error(Code::bad_id, {path},
                 fmt::format("the id {} has {}; an id is 1 to {} lower-case letters, digits and hyphens", quote(id),
                             id.size() > limits::id_length ? counted(id.size(), "character") : "other characters",
                             limits::id_length),
                 better.empty() ? "rename the file" : "rename the file so that its id is " + quote(better));
}

void check_size(ByteView bytes, std::size_t limit, Code code, const std::string& path, Diagnostics& problems) {
  if (bytes.size() <= limit) return;
  problems.error(code, {path}, fmt::format("{} bytes; the limit is {}", with_commas(bytes.size()), with_commas(limit)),
                 convert_it, {Remedy::import});
}

void check_extension(std::string_view wanted, Code code, const std::string& path, Diagnostics& problems) {
  const std::string extension = lower_extension(path);
  if ((extension == ".jpeg" ? ".jpg" : extension) == wanted) return;
  problems.error(code, {path}, fmt::format("is named {}, but its content is that of a {} file", extension, wanted),
                 fmt::format("change its extension to {}", wanted));
}

}  // namespace

std::size_t most_assets(AssetKind kind) {
  return std::array{limits::models, limits::textures, limits::sounds}[static_cast<std::size_t>(kind)];
}

void check_inventory(const FileSizes& files, Diagnostics& problems) {
  std::map<std::string, std::string> first_paths;
  std::map<AssetKind, std::size_t> counts;
  FileSizes assets;
  for (const auto& [path, size] : files) {
    const std::optional<AssetName> asset = asset_at(path);
    const std::optional<std::string> collider = collision_at(path);
    if (!asset && !collider) continue;
    const auto [first, is_new] =
        first_paths.emplace(asset ? resource_name(asset->kind, asset->id) : collision_path(*collider), path);
    if (!is_new)
      problems.error(Code::ambiguous_id, {path}, "has the same id as " + first->second, "remove or rename one of them");
    if (!asset) continue;
    check_id(asset->id, path, problems);
    counts[asset->kind] += is_new ? 1 : 0;
    assets.emplace(path, size);
  }
  for (const auto [kind, count] : counts) {
    const std::size_t most = most_assets(kind);
    if (count <= most) continue;
    problems.error(Code::too_many_assets, {folder_of(kind)},
                   fmt::format("{}; the limit is {}", counted(count, name_of(kind)), most),
                   "remove those that the game does not use");
  }
  if (const std::uint64_t total = total_of(assets); total > limits::asset_bytes) {
    problems.error(Code::assets_too_heavy, {manifest_path},
                   fmt::format("models, textures and sounds add up to {} bytes; the limit is {}; {}",
                               with_commas(total), with_commas(limits::asset_bytes), heaviest(assets)),
                   "remove some, or import them again with fewer bytes", {Remedy::bytes});
  }
}

void check_texture(ByteView bytes, const std::string& path, Diagnostics& problems) {
  check_size(bytes, limits::texture_bytes, Code::texture_too_heavy, path, problems);
  const std::optional<media::ImageInfo> image = media::probe_image(bytes);
  if (!image || image->format == media::ImageFormat::tga || image->format == media::ImageFormat::bmp) {
    return problems.error(Code::bad_texture, {path}, "is not a PNG, JPEG or WebP image", convert_it, {Remedy::import});
  }
  check_extension(media::extension_of(image->format), Code::bad_texture, path, problems);
  constexpr auto most_side = static_cast<int>(profile::contract[profile::Limit::image_side]);
  if (image->width > most_side || image->height > most_side) {
    return problems.error(Code::texture_too_large, {path},
                          fmt::format("{} x {} pixels; the limit is {} a side", image->width, image->height, most_side),
                          convert_it, {Remedy::import});
  }
  try {
    media::check_image(bytes, path);
  } catch (const Refusal& refusal) {
    problems.error(Code::bad_texture, {path}, refusal.diagnostic.message, refusal.diagnostic.fix);
  }
}

void check_sound(ByteView bytes, const std::string& path, Diagnostics& problems) {
  check_size(bytes, limits::sound_bytes, Code::sound_too_heavy, path, problems);
  const std::optional<media::SoundInfo> sound = media::probe_sound(bytes);
  if (!sound)
    return problems.error(Code::bad_sound, {path}, "is not an uncompressed WAV or an MP3 with sound in it", convert_it,
                          {Remedy::import});
  check_extension(sound->format == media::SoundFormat::wav ? ".wav" : ".mp3", Code::bad_sound, path, problems);
}

}  // namespace gg::game
