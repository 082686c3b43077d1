#include "greengames/import/internal/ledger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/import/internal/recipe.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

using game::ledger_path;

constexpr int ledger_version = 1;
constexpr auto written_keys =
    std::to_array<std::string_view>({"archivo", "opciones", "envolvente", "autor", "cambios", "vestuario"});
constexpr std::array written_members{&Written::file,   &Written::recipe,  &Written::hull,
                                     &Written::author, &Written::changes, &Written::wardrobe};

std::uint64_t read_hash(Json value, const game::Fields& read) {
  const std::string digits = read.text(value, "a hash").value_or("0");
  std::uint64_t hash = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16);
  if (error != std::errc() || stop != digits.data() + digits.size())
    read.mismatch(value, "a hash", "16 hexadecimal digits");
  return hash;
}

Remembered read_import(std::string_view resource, Json entry, const game::Fields& read) {
  Remembered remembered{.asset = {.id = std::string(resource.substr(resource.find('/') + 1))}};
  const auto kind = std::ranges::find(game::asset_kinds, resource, [&](game::AssetKind each) {
    return game::resource_name(each, remembered.asset.id);
  });
  if (kind == game::asset_kinds.end() || !is_valid_id(remembered.asset.id)) {
    read.fault(entry, game::quote(resource) + " is not the name of an asset",
               R"(write a folder and an id: "modelos/robot")");
    return {};
  }
  remembered.asset.kind = *kind;
  if (!read.object(entry, "an import", {"fuente", "opciones", "leido", "ausente", "escrito"})) return {};
  read.require(entry, "an import", {"fuente"});
  remembered.source = read.text(entry["fuente"], "fuente").value_or("");
  remembered.options = read_recipe(entry["opciones"], read);
  for (const auto [path, hash] : entry["leido"].members()) remembered.read[std::string(path)] = read_hash(hash, read);
  remembered.read.try_emplace(remembered.source, 1);  // Someone may have written another source in.
  for (const Json name : read.list(entry["ausente"], "ausente"))
    remembered.not_found.push_back(read.text(name, "ausente").value_or(""));
  read.object(entry["escrito"], "escrito", written_keys);
  for (std::size_t i = 0; i < written_keys.size(); ++i)
    remembered.written.*written_members[i] = read_hash(entry["escrito"][written_keys[i]], read);
  return remembered;
}

std::string write_import(const Remembered& remembered) {
  const auto member = [](std::string_view key, std::uint64_t hash) {
    return fmt::format("{}: \"{:016x}\"", as_json(key), hash);
  };
  std::vector<std::string> read, written;
  read.reserve(remembered.read.size());
  for (const auto& [path, hash] : remembered.read) read.push_back(member(path, hash));
  for (std::size_t i = 0; i < written_keys.size(); ++i) {
    if (const std::uint64_t hash = remembered.written.*written_members[i]; hash != 0)
      written.push_back(member(written_keys[i], hash));
  }
  std::vector<std::string> lines{"\"fuente\": " + as_json(remembered.source),
                                 "\"opciones\": " + write_recipe(remembered.options, remembered.asset.kind),
                                 fmt::format("\"leido\": {{\n        {}\n      }}", fmt::join(read, ",\n        "))};
  if (!remembered.not_found.empty())
    lines.push_back(fmt::format("\"ausente\": [{}]",
                                fmt::join(remembered.not_found | std::views::transform(as_json<std::string>), ", ")));
  lines.push_back(fmt::format("\"escrito\": {{ {} }}", fmt::join(written, ", ")));
  return fmt::format("{{\n      {}\n    }}", fmt::join(lines, ",\n      "));
}

}  // namespace

Ledger read_ledger(std::string_view text) {
  if (text.empty()) return {};
  const JsonDocument document = game::parse_json(text, ledger_path, Code::malformed_ledger);
  const Json root = document.root();
  if (root["formato"].integer() > ledger_version) {
    throw Refusal(Code::malformed_ledger, document.place_of(root["formato"]), "a later release wrote it",
                  "update greengames");
  }
  Diagnostics faults;
  const game::Fields read{document, faults, Code::malformed_ledger, Code::malformed_ledger};
  if (!root["importaciones"].is_object()) read.fault(root, R"(it has no object "importaciones")", "add it");
  Ledger ledger;
  for (const auto [resource, entry] : root["importaciones"].members()) {
    if (!ledger.emplace(resource, read_import(resource, entry, read)).second)
      read.fault(entry, game::quote(resource) + " is listed twice", "keep one of them");
  }
  if (!faults.has_errors()) return ledger;
  Diagnostic first = faults.items().front();
  first.fix += first.fix.ends_with('?') ? "" : "; or delete the file to forget past imports";
  throw Refusal(std::move(first));
}

std::string write_ledger(const Ledger& ledger) {
  std::string entries;
  for (const auto& [resource, remembered] : ledger) {
    entries += fmt::format("{}\n    {}: {}", entries.empty() ? "" : ",", as_json(resource), write_import(remembered));
  }
  return fmt::format("{{\n  \"formato\": {},\n  \"importaciones\": {{{}\n  }}\n}}\n", ledger_version, entries);
}

std::string remembered_path(const Path& file, const Path& game, const FileSource& from) {
  // The path as it was given keeps its links, which may be what moves with the game.
  const Path given = ((file.is_absolute() ? Path() : from.resolve(".")) / file).lexically_normal();
  const Path path =
      !std::ranges::contains(file, "..") || from.resolve(given) == from.resolve(file) ? given : from.resolve(file);
  return as_utf8(path.lexically_proximate(game).generic_string());
}

Path find_remembered(const Path& remembered, const Path& game, const FileSource& from) {
  Path written = (game / remembered).lexically_normal();
  if (from.exists(written)) return written;
  std::string slashed = remembered.string();
  std::ranges::replace(slashed, '\\', '/');
  Path found;
  for (const Path& step : (game / slashed).lexically_normal()) {
    if (from.exists(found / step)) {
      found /= step;
      continue;
    }
    Diagnostics unreadable;
    std::vector<FolderEntry> entries;
    game::attempt(unreadable, [&] { entries = from.list(found); });
    const auto alike = std::ranges::find(entries, fold_case(step.string()),
                                         [](const FolderEntry& entry) { return fold_case(entry.name); });
    if (alike == entries.end()) return written;
    found /= alike->name;
  }
  return found;
}

}  // namespace gg::import
