#include "greengames/site/site.hpp"

#include <fmt/format.h>
#include <libdeflate.h>
#include <miniz.h>

#include <memory>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/text/base64.hpp"

namespace gg::site {
namespace {

constexpr std::string_view mark = R"(<meta name="generator" content="greengames">)";
constexpr const char *package_name = "game.ggx", *notices_name = "licenses.txt";

std::string as_html_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  return escaped;
}

Bytes gzipped(ByteView bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  Bytes packed(libdeflate_gzip_compress_bound(packer.get(), bytes.size()));
  packed.resize(libdeflate_gzip_compress(packer.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

FilesByName files_with(const Player& player, ByteView package) {
  FilesByName files = player.files;
  files[package_name].assign_range(package);
  return files;
}

/// The page lists each file that it loads. A file is `inside` it, or else named with a hash, which defeats caches.
Bytes page_of(const Player& player, std::string_view title, const FilesByName& files, bool inside) {
  std::string list;
  for (const auto& [name, bytes] : files) {
    if (name == notices_name) {
      if (inside) list += fmt::format("<template id=\"licenses\">\n{}</template>\n", as_html_text(as_text(bytes)));
      continue;
    }
    list += fmt::format(R"(<script type="text/plain" data-file="{}" data-bytes="{}" data-hash="{:x}">{}</script>)"
                        "\n",
                        name, bytes.size(), hash_bytes(bytes), inside ? encode_base64(gzipped(bytes)) : "");
  }
  std::string page = player.page;
  page.insert(page.find("<!--files-->"), list);
  page.insert(page.find("</title>"), as_html_text(title));
  return {page.begin(), page.end()};
}

}  // namespace

Player read_player(const Path& folder, const FileSource& from) {
  if (!from.is_file(folder / page_name)) {
    throw Refusal(Code::no_helper, {folder.string()}, "the built web player is not there",
                  "install greengames again; in a checkout, run scripts/build-web");
  }
  Player player{std::string(as_text(from.read(folder / page_name)))};
  for (const char* name : {"player.js", "player.wasm", notices_name}) player.files[name] = from.read(folder / name);
  return player;
}

FilesByName as_folder(const Player& player, std::string_view title, ByteView package) {
  FilesByName files = files_with(player, package);
  Bytes page = page_of(player, title, files, false);
  files[page_name] = std::move(page);
  return files;
}

Bytes as_zip(const Player& player, std::string_view title, ByteView package) {
  MZ_TIME_T noon_in_2000 = 946'728'000;  // So that the same game gives the same archive.
  mz_zip_archive zip{};
  const std::unique_ptr<mz_zip_archive, decltype(&mz_zip_writer_end)> ending(&zip, mz_zip_writer_end);
  bool written = mz_zip_writer_init_heap(&zip, 0, 0);
  for (const auto& [name, bytes] : as_folder(player, title, package)) {
    written = written && mz_zip_writer_add_mem_ex_v2(&zip, name.c_str(), bytes.data(), bytes.size(), nullptr, 0,
                                                     MZ_DEFAULT_LEVEL, 0, 0, &noon_in_2000, nullptr, 0, nullptr, 0);
  }
  void* made = nullptr;
  std::size_t size = 0;
  if (!written || !mz_zip_writer_finalize_heap_archive(&zip, &made, &size)) throw std::bad_alloc();
  const std::unique_ptr<void, decltype(&mz_free)> owned(made, mz_free);
  return {static_cast<const std::uint8_t*>(made), static_cast<const std::uint8_t*>(made) + size};
}

Bytes as_page(const Player& player, std::string_view title, ByteView package) {
  return page_of(player, title, files_with(player, package), true);
}

bool is_players_page(std::string_view page) { return page.contains(mark); }

}  // namespace gg::site
