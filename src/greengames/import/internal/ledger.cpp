#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/import/internal/storing.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::import {
namespace {

using game::ledger_path;

constexpr int ledger_version = 1;

}  // namespace

Ledger read_ledger(std::string_view text) {
  if (text.empty()) return {};
  const JsonDocument document = game::parse_json(text, ledger_path, Code::malformed_ledger);
  const auto refuse = [&](Json at, const char* cause) {
    return Refusal(Code::malformed_ledger, document.place_of(at), cause,
                   "correct it, or delete the file to forget past imports");
  };
  const Json root = document.root();
  if (root["formato"].integer() > ledger_version) {
    throw Refusal(Code::malformed_ledger, document.place_of(root["formato"]), "a later release wrote it",
                  "update greengames");
  }
  if (!root["importaciones"].is_object()) throw refuse(root, R"(it has no object "importaciones")");
  Ledger ledger;
  for (const auto [resource, entry] : root["importaciones"].members()) {
    const auto path = entry["fuente"].string(), hash = entry["hash"].string();
    if (!path || !hash) throw refuse(entry, R"(an import lacks its "fuente" or its "hash")");
    ledger[std::string(resource)] = {std::string(*path), std::string(*hash)};
  }
  return ledger;
}

std::string write_ledger(const Ledger& ledger) {
  const auto quoted = [](std::string_view text) { return JsonWriter().value(text).text(); };
  std::string entries;
  for (const auto& [resource, source] : ledger) {
    entries += fmt::format("{}\n    {}: {{ \"fuente\": {}, \"hash\": {} }}", entries.empty() ? "" : ",",
                           quoted(resource), quoted(source.path), quoted(source.hash));
  }
  return fmt::format("{{\n  \"formato\": {},\n  \"importaciones\": {{{}\n  }}\n}}\n", ledger_version, entries);
}

}  // namespace gg::import
