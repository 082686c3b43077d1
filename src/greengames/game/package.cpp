#include "greengames/game/package.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <memory>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/manifest.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr int compression_level = 6;
constexpr const char* lighten_it = "remove assets, or import the heaviest again with fewer bytes";

[[noreturn]] void refuse_package(const std::string& file, const std::string& cause) {
  throw Refusal(Code::damaged_package, {file}, cause, "pack the game again", {Remedy::pack});
}

void check_packed_size(std::uint64_t size, const std::string& file) {
  if (size <= limits::package_bytes) return;
  throw Refusal(
      Code::package_too_heavy, {file},
      fmt::format("{} bytes; the limit of a package is {}", with_commas(size), with_commas(limits::package_bytes)),
      lighten_it, {Remedy::bytes});
}

[[noreturn]] void refuse_weight(Code code, const std::string& weight, std::size_t limit, const FileSizes& files) {
  throw Refusal(code, {manifest_path},
                fmt::format("the package is {}; the limit is {}; {}", weight, with_commas(limit), heaviest(files)),
                "have the assets made smaller as they are packed, or remove some", {Remedy::fit_package});
}

std::string to_json(const Files& files) {
  Diagnostics ignored;
  const auto manifest = files.find(manifest_path);
  const std::string api =
      manifest == files.end() ? Manifest().api : read_manifest(as_text(manifest->second), ignored).api;

  JsonWriter json;
  json.begin_object().field("formato", format_version).field("api", api).key("archivos").begin_object();
  for (const auto& [path, bytes] : files) {
    json.key(path).begin_object();
    if (!asset_at(path) && is_valid_utf8(as_text(bytes))) {
      json.field("texto", as_text(bytes));
    } else {
      json.key("base64").raw('"' + encode_base64(bytes) + '"');
    }
    json.end_object();
  }
  return json.end_object().end_object().text();
}

Bytes gzip(std::string_view text) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_gzip_compress_bound(compressor.get(), text.size()));
  packed.resize(libdeflate_gzip_compress(compressor.get(), text.data(), text.size(), packed.data(), packed.size()));
  return packed;
}

JsonDocument inflate_json(ByteView package, const std::string& file) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  // Not initialised, so that only the pages which are filled take memory.
  const auto text = std::make_unique_for_overwrite<char[]>(limits::unpacked_bytes);
  std::size_t size = 0;
  do {  // A gzip file is one or more members.
    std::size_t consumed = 0;
    std::size_t produced = 0;
    const libdeflate_result result =
        libdeflate_gzip_decompress_ex(decompressor.get(), package.data(), package.size(), text.get() + size,
                                      limits::unpacked_bytes - size, &consumed, &produced);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
      throw Refusal(Code::unpacked_too_heavy, {file},
                    fmt::format("unpacks to more than the limit of {} bytes", with_commas(limits::unpacked_bytes)),
                    "pack the game again", {Remedy::pack});
    }
    if (result != LIBDEFLATE_SUCCESS) refuse_package(file, "is not a .ggx package, or is damaged or cut short");
    package = package.subspan(consumed);
    size += produced;
  } while (!package.empty());
  return parse_json({text.get(), size}, file, Code::damaged_package);
}

std::optional<Bytes> content_of(Json entry) {
  if (entry.size() != 1) return std::nullopt;
  if (const auto text = entry["texto"].string()) return Bytes(text->begin(), text->end());
  return entry["base64"].string().and_then(decode_base64);
}

}  // namespace

Bytes pack(const Files& files, const Host& host) {
  host.report({Stage::packing});
  const auto check = [&](Code code, const char* state, std::size_t size, std::size_t limit) {
    if (size > limit) refuse_weight(code, fmt::format("{} bytes {}", with_commas(size), state), limit, sizes_of(files));
  };
  const std::string json = to_json(files);
  check(Code::unpacked_too_heavy, "unpacked", json.size(), limits::unpacked_bytes);
  Bytes packed = gzip(json);
  check(Code::package_too_heavy, "packed", packed.size(), limits::package_bytes);
  return packed;
}

Files unpack(ByteView package, const std::string& file) {
  check_packed_size(package.size(), file);
  const JsonDocument document = inflate_json(package, file);
  const Json root = document.root();
  if (std::optional<Diagnostic> fault = version_fault(root)) {
    fault->place = {file};
    throw Refusal(*fault);
  }
  if (!root["formato"].integer() || !root["api"].string() || !root["archivos"].is_object()) {
    refuse_package(file, R"(the package lacks "formato", "api" or "archivos")");
  }
  if (root["archivos"].size() > max_files) {
    refuse_package(
        file, fmt::format("{} files; the limit is {}", with_commas(root["archivos"].size()), with_commas(max_files)));
  }

  Files files;
  for (const auto [path, entry] : root["archivos"].members()) {
    if (!is_game_path(path)) refuse_package(file, fmt::format("the path {} is outside a game's layout", quote(path)));
    std::optional<Bytes> content = content_of(entry);
    if (!content) refuse_package(file, fmt::format(R"({} needs either "texto" or valid "base64")", quote(path)));
    if (!files.emplace(path, std::move(*content)).second) refuse_package(file, quote(path) + " is listed twice");
  }
  if (!files.contains(manifest_path)) refuse_package(file, fmt::format("the package has no {}", manifest_path));
  return files;
}

Files read_package(const Path& path, const FileSource& from) {
  check_packed_size(from.status(path).size, path.string());
  return unpack(from.read(path, limits::package_bytes), path.string());
}

PackageSizes package_sizes(const Files& files) {
  const std::string json = to_json(files);
  return {gzip(json).size(), json.size()};
}

std::uint64_t likely_packed_size(const Files& files) {
  constexpr std::size_t block = 24 * 1024, blocks_per_sample = 12;  // In base64, a block is gzip's window.
  std::string sample;
  Files others;
  std::uint64_t passed = 0, sampled = 0;
  for (const auto& [path, bytes] : files) {
    if (!asset_at(path)) {
      others.emplace(path, bytes);
      continue;
    }
    for (std::size_t at = 0; at < bytes.size(); at += block) {
      const ByteView part = ByteView(bytes).subspan(at, std::min(block, bytes.size() - at));
      passed += part.size();
      if (sampled * blocks_per_sample >= passed) continue;
      sample += encode_base64(part);
      sampled += part.size();
    }
  }
  return package_sizes(others).packed + (sampled == 0 ? 0 : gzip(sample).size() * passed / sampled);
}

void refuse_likely_size(std::uint64_t size, const FileSizes& files) {
  constexpr std::uint64_t rounding = 100'000;
  refuse_weight(Code::package_too_heavy, fmt::format("about {} bytes packed", with_commas(size / rounding * rounding)),
                limits::package_bytes, files);
}

bool surely_packs(const FileSizes& files) {
  constexpr std::size_t framing = 64;      // The keys and brackets around a file, or around the whole.
  constexpr std::size_t worst_escape = 6;  // \u0000
  std::uint64_t json = framing;
  for (const auto& [path, size] : files) {
    json += framing + path.size() * worst_escape + (asset_at(path) ? size / 3 * 4 : size * worst_escape);
  }
  return libdeflate_gzip_compress_bound(nullptr, json) <= limits::package_bytes;
}

std::optional<Diagnostic> packing_fault(const Files& files) {
  Diagnostics faults;
  if (!surely_packs(sizes_of(files))) attempt(faults, [&] { (void)pack(files); });
  if (!faults.has_errors()) return std::nullopt;
  return faults.items().front();
}

}  // namespace gg::game
