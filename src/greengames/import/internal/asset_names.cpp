#include "greengames/import/internal/asset_names.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::import {

std::vector<game::AssetName> assets_called(std::string_view typed, std::span<const game::AssetName> known) {
  const std::optional<game::AssetName> file = game::asset_at(typed);
  std::vector<game::AssetName> found;
  for (const game::AssetName& asset : known) {
    const bool is_file = file && file->kind == asset.kind && file->id == asset.id;
    if (is_file || typed == asset.id || typed == game::resource_name(asset.kind, asset.id)) found.push_back(asset);
  }
  return found;
}

void refuse_asset_name(const Path& game, const std::string& typed, const std::string& cause,
                       std::span<const game::AssetName> known) {
  std::vector<std::string> ids;
  for (const game::AssetName& asset : known) ids.push_back(asset.id);
  throw Refusal(Code::no_such_asset, {game.string()}, cause,
                suggestion(typed, ids, ids.empty() ? "import it first" : "name one of " + listed(ids)));
}

}  // namespace gg::import
