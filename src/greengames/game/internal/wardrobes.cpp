#include "greengames/game/internal/wardrobes.hpp"

#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/wardrobe.hpp"

namespace gg::game {
namespace {

void check_wardrobe(const Game& game, const ModelAsset& own, const std::string& path, Diagnostics& problems) {
  const auto report = [&](const std::string& cause) {
    problems.error(Code::malformed_wardrobe, {path}, cause, "import the character again", {Remedy::reimport});
  };
  std::set<std::string_view> nodes(own.bones.begin(), own.bones.end());
  bool are_known = !own.box.empty();  // A faulty model has an error of its own.
  for (const std::string& id : own.wardrobe->models) {
    const auto further = game.models.find(id);
    if (further == game.models.end() || &further->second == &own)
      return report("there is no further model " + quote(id));
    nodes.insert(further->second.bones.begin(), further->second.bones.end());
    are_known &= !further->second.box.empty();
  }
  for (const Wardrobe::Part& part : own.wardrobe->parts) {
    if (are_known && !nodes.contains(part.node)) return report("none of its models has the part " + quote(part.node));
  }
}

}  // namespace

void read_wardrobes(Game& game, Diagnostics& problems) {
  std::erase_if(game.files, [&](const auto& file) {
    const auto& [path, bytes] = file;
    const std::optional<std::string> id = wardrobe_at(path);
    const auto model = id ? game.models.find(*id) : game.models.end();
    if (model == game.models.end()) {
      if (id) game.skipped.push_back(path);
      return id.has_value();
    }
    model->second.wardrobe = std::make_shared<Wardrobe>(read_wardrobe(as_text(bytes), path, problems));
    check_wardrobe(game, model->second, path, problems);
    return false;
  });
}

}  // namespace gg::game
