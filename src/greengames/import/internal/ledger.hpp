#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gg::import {

/// The file that an asset was last made from.
struct Provenance {
  std::string path;  ///< From the game's folder, with forward slashes.
  std::string hash;  ///< Of its content, in hexadecimal.
};

/// By resource name: "modelos/robot".
using Ledger = std::map<std::string, Provenance>;

/// `text` is empty where the game has no ledger yet. Throws GB868 where it is malformed or of a later format.
[[nodiscard]] Ledger read_ledger(std::string_view text);

/// One line for each asset, in order, so that an import changes one line.
[[nodiscard]] std::string write_ledger(const Ledger& ledger);

}  // namespace gg::import
