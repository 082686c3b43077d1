#include <algorithm>
#include <array>

#include "greengames/sources/internal/listing.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::sources {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/// Folded. They part at punctuation, at a capital after a small letter, and between letters and digits.
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char last = 0;
  for (const char c : name) {
    const bool counts = is_numeral(c) || is_small_letter(c) || is_capital(c) || static_cast<unsigned char>(c) >= 0x80;
    const bool starts = last == 0 || is_numeral(c) != is_numeral(last) || (is_capital(c) && is_small_letter(last));
    if (counts && starts) words.emplace_back();
    if (counts) words.back() += c;
    last = counts ? c : '\0';
  }
  for (std::string& word : words) word = fold_case(word);
  return words;
}

}  // namespace

MapName::MapName(std::string_view name) {
  const Words kinds_of_asset{"t", "tx", "tex", "m", "mi", "mat", "sm", "sk"};
  const Words of_color{"texture", "textura", "tex",    "diffuse", "diff", "dif", "albedo", "alb", "basecolor",
                       "base",    "color",   "colour", "col",     "map",  "d",   "bc",     "mat", "material"};
  const Words of_data{"normal",       "normals",   "normalmap", "nrm",        "nor",        "norm",
                      "bump",         "roughness", "metallic",  "metalness",  "occlusion",  "ao",
                      "orm",          "emissive",  "emission",  "height",     "specular",   "spec",
                      "displacement", "disp",      "opacity",   "smoothness", "glossiness", "gloss"};
  // These may as well be what an image shows, so they count only at the end.
  const Words of_data_at_end{"n", "e", "m", "r", "s", "rough", "metal", "arm", "mask", "alpha"};
  const Words of_pictures{"preview", "previews",   "sample",      "samples", "thumbnail", "thumbnails",
                          "thumb",   "screenshot", "screenshots", "icon",    "icons",     "logo",
                          "render",  "renders",    "isometric",   "side",    "overview",  "contents"};
  const Words of_atlases{"atlas", "colormap", "colourmap", "palette", "paleta"};

  std::vector<std::string> words = words_in(name);
  const auto has = [&](Words some) { return std::ranges::find_first_of(words, some) != words.end(); };
  const auto texture = std::ranges::find(words, "texture");
  is_atlas = has(of_atlases) || (words.end() - texture > 1 && texture[1].size() == 2 && is_numeral(texture[1][0]));
  is_other = has(of_data) || has(of_pictures);

  if (words.size() > 1 && std::ranges::contains(kinds_of_asset, words.front())) words.erase(words.begin());
  // A resolution, "2k" or "1024", or a copy's number, "001".
  if (words.size() > 2 && words.back() == "k" && is_numeral(words.end()[-2][0])) words.resize(words.size() - 2);
  if (words.size() > 1 && words.back().size() >= 3 && is_numeral(words.back()[0])) words.pop_back();
  is_other |= words.size() > 1 && std::ranges::contains(of_data_at_end, words.back());
  while (!words.empty() && std::ranges::contains(of_color, words.back())) words.pop_back();
  for (const std::string& word : words) subject += word;
}

}  // namespace gg::sources
