// An image in a pack is a loose texture unless something says otherwise. Its name may: it calls itself a preview or a
// map, or is named after a model. Or a model may, in any of its formats and whether or not it will be imported: every
// format writes its textures' file names as plain text, and embeds images byte for byte. So each model is searched for
// both, which costs far less than parsing it and also finds the maps that no reader uses.

#include "greengames/import/internal/companions.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/import/internal/walk.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/uri.hpp"

namespace gg::import {
namespace {

using Verdict = std::optional<PassedOver::Why>;

constexpr auto preview_words = std::to_array<std::string_view>(
    {"preview", "previews", "thumbnail", "thumbnails", "thumbs", "screenshot", "screenshots"});
/// These could name a texture too, so they count only as a whole name, and beside models.
constexpr auto showcase_names =
    std::to_array<std::string_view>({"sample", "samples", "render", "renders", "overview", "contents", "cover",
                                     "showcase", "promo", "isometric", "thumb"});
constexpr auto map_words = std::to_array<std::string_view>({"normal",
                                                            "normals",
                                                            "normalgl",
                                                            "normaldx",
                                                            "nrm",
                                                            "nor",
                                                            "roughness",
                                                            "rough",
                                                            "metallic",
                                                            "metalness",
                                                            "metallicroughness",
                                                            "smoothness",
                                                            "ao",
                                                            "occlusion",
                                                            "ambientocclusion",
                                                            "orm",
                                                            "arm",
                                                            "specular",
                                                            "spec",
                                                            "gloss",
                                                            "glossiness",
                                                            "height",
                                                            "displacement",
                                                            "disp",
                                                            "bump",
                                                            "emissive",
                                                            "emission",
                                                            "opacity",
                                                            "albedo",
                                                            "diffuse",
                                                            "diff",
                                                            "basecolor",
                                                            "colormap",
                                                            "atlas",
                                                            "palette"});
/// After a model's name: a view of it.
constexpr auto view_words =
    std::to_array<std::string_view>({"ne", "nw", "se", "sw", "n", "e", "s", "w", "icon", "render", "thumb"});
/// After a map's kind: its size or convention.
constexpr auto trailing_words =
    std::to_array<std::string_view>({"1k", "2k", "4k", "8k", "gl", "dx", "opengl", "directx", "map"});
constexpr auto image_extensions =
    std::to_array<std::string_view>({"png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "dds", "psd", "exr"});

std::vector<std::string> words_in(const std::string& name) {
  const std::string plain = plain_name(name);
  return plain | std::views::split('-') | std::ranges::to<std::vector<std::string>>();
}

bool is_number(std::string_view word) { return word.find_first_not_of("0123456789") == std::string_view::npos; }

Verdict judge_by_name(const Pack::File& file, const std::set<std::string>& models) {
  const bool is_image = kind_of(file.path) == game::AssetKind::texture;
  for (const Path& step : Path(file.relative).replace_extension()) {
    std::vector<std::string> words = words_in(step.string());
    std::erase_if(words, is_number);
    if (words.size() == 1 && words.front() == "preview") return PassedOver::Why::preview;
    if (!is_image || models.empty()) continue;
    if (std::ranges::find_first_of(words, preview_words) != words.end()) return PassedOver::Why::preview;
    if (words.size() == 1 && std::ranges::contains(showcase_names, words.front())) return PassedOver::Why::preview;
  }
  if (!is_image || models.empty()) return std::nullopt;
  const std::string name = plain_name(asset_name(file.path));
  std::vector<std::string> words = words_in(name);
  if (models.contains(name) || (words.size() > 1 && std::ranges::contains(view_words, words.back()) &&
                                models.contains(name.substr(0, name.rfind('-'))))) {
    return PassedOver::Why::preview;
  }
  while (words.size() > 1 && (is_number(words.back()) || std::ranges::contains(trailing_words, words.back())))
    words.pop_back();
  const bool is_map = !words.empty() && std::ranges::contains(map_words, words.back());
  return is_map ? Verdict(PassedOver::Why::map) : std::nullopt;
}

/// The images of a pack, to be looked for in its models. What a search finds are their indices.
class ImageSearch {
 public:
  void add_name(std::size_t index, const Path& file) { by_name_.emplace(plain_name(file.stem().string()), index); }

  void add_content(std::size_t index, ByteView content) {
    if (content.size() >= head_bytes)
      by_head_[hash_bytes(content.first(head_bytes))].push_back({index, content.size(), hash_bytes(content)});
  }

  [[nodiscard]] std::set<std::size_t> search(const Path& file, ByteView content) const {
    std::set<std::size_t> found;
    const std::string_view text = as_text(content);
    find_names(text, lower_extension(file) == ".mtl" || lower_extension(file) == ".ply", found);
    if (by_head_.empty()) return found;
    find_contents(content, found);
    constexpr std::string_view marker = ";base64,";
    for (std::size_t at = lower_extension(file) == ".gltf" ? text.find(marker) : std::string_view::npos;
         at != std::string_view::npos; at = text.find(marker, at)) {
      const std::size_t start = at + marker.size();
      at = text.find('"', start);
      find_contents(decode_base64(text.substr(start, at - start)).value_or(Bytes()), found);
    }
    return found;
  }

 private:
  static constexpr std::size_t head_bytes = 60;  // No image file is shorter.

  struct Content {
    std::size_t index, size;
    std::uint64_t hash;
  };

  /// With `unquoted`, a name may start after any space.
  void find_names(std::string_view text, bool unquoted, std::set<std::size_t>& found) const {
    constexpr std::size_t longest_name = 255;
    for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
      const std::string after = ascii_lower(text.substr(dot + 1, 4));
      if (std::ranges::none_of(image_extensions,
                               [&](std::string_view extension) { return after.starts_with(extension); }))
        continue;
      const auto ends_name = [](unsigned char c) {
        return c < ' ' || std::string_view("\"/\\<>:").contains(static_cast<char>(c));
      };
      std::size_t start = dot;
      while (start > 0 && dot - start < longest_name && !ends_name(text[start - 1])) --start;
      for (std::string_view name = text.substr(start, dot - start);; name.remove_prefix(name.find(' ') + 1)) {
        const auto [first, last] = by_name_.equal_range(plain_name(percent_decoded(name)));
        if (first != last && !found.contains(first->second))
          found.insert_range(std::ranges::subrange(first, last) | std::views::values);
        if (first != last || !unquoted || !name.contains(' ')) break;
      }
    }
  }

  void find_contents(ByteView content, std::set<std::size_t>& found) const {
    const std::string_view text = as_text(content);
    std::size_t allowance = 8 * content.size();  // For hashing, since a file could be made of false starts.
    for (const std::string_view signature : {"\x89PNG", "\xff\xd8\xff", "RIFF"}) {
      for (std::size_t at = text.find(signature); at != std::string_view::npos && at + head_bytes <= text.size();
           at = text.find(signature, at + 1)) {
        const auto alike = by_head_.find(hash_bytes(content.subspan(at, head_bytes)));
        if (alike == by_head_.end()) continue;
        for (const auto& [index, size, hash] : alike->second) {
          if (found.contains(index) || size > std::min(allowance, content.size() - at)) continue;
          allowance -= size;
          if (hash_bytes(content.subspan(at, size)) == hash) found.insert(index);
        }
      }
    }
  }

  std::multimap<std::string, std::size_t> by_name_;
  std::map<std::uint64_t, std::vector<Content>> by_head_;
};

Bytes read_if_possible(const Path& file, const FileSource& from) {
  Bytes content;
  Diagnostics unreadable;  // Importing it will say so.
  game::attempt(unreadable, [&] { content = from.read(file); });
  return content;
}

}  // namespace

std::map<Path, PassedOver::Why> find_companions(const Pack& pack, const Host& host) {
  std::set<std::string> model_names;
  for (const Path& model : pack.models) model_names.insert(plain_name(asset_name(model)));
  std::map<Path, PassedOver::Why> companions;
  ImageSearch images;
  bool in_doubt = false;
  for (const auto& [index, file] : std::views::zip(std::views::iota(0), pack.others)) {
    const Verdict verdict = judge_by_name(file, model_names);
    if (verdict) companions[file.path] = *verdict;
    if (pack.models.empty() || kind_of(file.path) != game::AssetKind::texture) continue;
    images.add_name(index, file.path);
    if (verdict) continue;
    host.check_cancelled();
    images.add_content(index, read_if_possible(file.path, host.files()));
    in_doubt = true;
  }
  if (!in_doubt) return companions;

  std::vector<Path> searched = pack.material_files;
  std::ranges::copy_if(pack.models, std::back_inserter(searched), [](const Path& model) {
    return lower_extension(model) != ".obj" && lower_extension(model) != ".stl";
  });
  std::vector<std::set<std::size_t>> found(searched.size());
  host.for_each(searched.size(), [&](std::size_t i) {
    found[i] = images.search(searched[i], read_if_possible(searched[i], host.files()));
  });
  for (const std::size_t index : found | std::views::join) companions[pack.others[index].path] = PassedOver::Why::map;
  return companions;
}

}  // namespace gg::import
