// The character's own model holds the initial outfit, every clip, and each animated node that any part follows. The
// other parts go into further models without clips, placed as it was, where only those nodes keep their names.
#include "greengames/import/internal/wardrobe.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/game/wardrobe.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

/// "hero-vestuario-1".
std::string further_id(std::string_view id, std::size_t number) {
  const std::string ending = fmt::format("-vestuario-{}", number);
  return std::string(id.substr(0, limits::id_length - ending.size())) + ending;
}

class WardrobeConverter {
 public:
  WardrobeConverter(Asset& asset, const Options& options, Diagnostics& log, const Host& host)
      : asset_(asset),
        source_(asset.sources.front()),
        log_(log),
        host_(host),
        read_(fo3d_bake::read_wardrobe(source_, options.layers, options.wardrobe, log, host)),
        whole_(read_.parted.model) {}

  convert::Converted run(convert::Options shaping) {
    sort_nodes();
    const std::vector<std::vector<int>> shares = share_out(whole_, further_nodes_, shaping.budget.tightened());
    asset_.wardrobe_weights = weights();
    if (shares.size() >= limits::models) {
      refuse(fmt::format("it takes {}, and a game holds {}", counted(shares.size() + 1, "model"), limits::models));
    }
    convert::Options plain{.budget = shaping.budget};
    convert::Converted own = convert_own(std::move(shaping));
    asset_.further_models.resize(shares.size());
    std::vector<Diagnostics> logs(shares.size());
    host_.for_each(shares.size(), [&](std::size_t i) {
      asset_.further_models[i] = {further_id(asset_.id, i + 1),
                                  convert_further(shares[i], own.placing, plain, logs[i])};
    });
    for (const Diagnostic& item : logs | std::views::transform(&Diagnostics::items) | std::views::join) {
      if (item.code == Code::gross_loss) log_.add(item);
    }
    asset_.wardrobe = game::write_wardrobe(table(own.placing));
    return own;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Refusal(Code::wardrobe_too_large, {source_.string()},
                  fmt::format("the wardrobe is too large: {}; {}", cause, asset_.wardrobe_weights),
                  "choose fewer layers, or only some of their values", {Remedy::wardrobe});
  }

  void sort_nodes() {
    std::map<std::string_view, const fo3d::OptionalPart*> by_name;
    for (const fo3d::OptionalPart& part : read_.parted.parts) by_name[part.node] = &part;
    for (int node = 0; node < std::ssize(whole_.nodes); ++node) {
      if (whole_.nodes[node].mesh == none) continue;
      const auto part = by_name.find(whole_.nodes[node].name);
      if (part != by_name.end()) parts_[node] = part->second;
      (part == by_name.end() || fo3d::holds(part->second->when, read_.initial) ? own_nodes_ : further_nodes_)
          .push_back(node);
    }
    leaders_ = nodes_behind(whole_, further_nodes_);
    const std::vector<bool> animated = animated_nodes(whole_);
    std::set<std::string_view> names;
    for (const Node& node : whole_.nodes) names.insert(node.name);
    for (std::size_t node = 0; node < animated.size(); ++node) {
      leaders_[node] = leaders_[node] && animated[node];
      std::string& name = whole_.nodes[node].name;
      if (!leaders_[node] || !name.empty()) continue;
      for (name = fmt::format("node.{}", node); names.contains(name);) name += '_';
    }
  }

  /// "what weighs most is layer Hat (1,200,000 bytes, most of all Crown), ...".
  [[nodiscard]] std::string weights() const {
    std::map<int, std::map<int, std::uint64_t>> bytes;  // By layer and value.
    std::set<int> images;
    for (const int node : further_nodes_) {
      const fo3d::Case& when = parts_.at(node)->when.front();
      const auto cause = std::ranges::find_if(
          when, [&](const auto& entry) { return !std::ranges::contains(entry.second, read_.initial[entry.first]); });
      bytes[cause->first][cause->second.back()] += added_bytes(whole_, node, images);
    }
    std::vector<std::pair<std::uint64_t, std::string>> layers;
    for (const auto& [layer, by_value] : bytes) {
      const std::uint64_t total = std::ranges::fold_left(by_value | std::views::values, 0ULL, std::plus());
      const int heaviest =
          std::ranges::max_element(by_value, {}, [](const auto& entry) { return entry.second; })->first;
      layers.emplace_back(
          total, fmt::format("layer {} ({} bytes of sources in {}, most of all {})", layer_name(read_.settings, layer),
                             with_commas(total), counted(by_value.size(), "value"),
                             value_name(read_.settings, layer, heaviest)));
    }
    std::ranges::sort(layers, std::greater());
    const std::vector<std::string> texts(std::from_range, layers | std::views::values);
    return texts.empty() ? "all of it is in the initial outfit" : "what weighs most is " + listed(texts, 3);
  }

  [[nodiscard]] std::vector<std::string> names_to_keep(std::span<const int> drawn,
                                                       const std::vector<bool>& present) const {
    std::vector<std::string> names;
    for (const int node : drawn) {
      if (parts_.contains(node)) names.push_back(whole_.nodes[node].name);
    }
    for (std::size_t node = 0; node < leaders_.size(); ++node) {
      if (leaders_[node] && present[node]) names.push_back(whole_.nodes[node].name);
    }
    return names;
  }

  convert::Converted convert_own(convert::Options shaping) {
    std::vector<bool> wanted = leaders_;
    std::fill_n(wanted.begin(), std::min<std::size_t>(read_.parted.initial_nodes, wanted.size()), true);
    shaping.budget.keep.append_range(names_to_keep(own_nodes_, leaders_));
    sources::Source own{extract(whole_, own_nodes_, Content::all, std::move(wanted)),
                        {source_},
                        {sources::content_of(host_.files().read(source_))}};
    try {
      return convert::to_glb(std::move(own), shaping, log_, host_);
    } catch (const Refusal& refusal) {
      if (refusal.diagnostic.code != Code::cannot_fit) throw;
      refuse("its initial outfit, with the bones of all the others, " + refusal.diagnostic.message);
    }
  }

  Bytes convert_further(std::span<const int> drawn, const Transform& placing, convert::Options plain,
                        Diagnostics& log) const {
    Model model = extract(whole_, drawn, Content::images);
    plain.budget.keep = names_to_keep(drawn, nodes_behind(whole_, drawn));
    plain.budget.effort = profile::Effort::quick;  // Its parts stand inside one another, so no picture shows them.
    for (Node& node : model.nodes) {
      if (!std::ranges::contains(plain.budget.keep, node.name)) node.name.clear();
    }
    add_root(model);
    model.nodes.front().local = placing;
    return convert::to_glb(sources::Source{std::move(model), {source_}}, plain, log, host_).glb.bytes;
  }

  [[nodiscard]] game::Wardrobe::Condition by_indices(const fo3d::Condition& condition) const {
    game::Wardrobe::Condition cases;
    for (const fo3d::Case& each : condition) {
      std::vector<game::Wardrobe::Clause>& clauses = cases.emplace_back();
      for (const auto& [layer, values] : each) {
        game::Wardrobe::Clause& clause =
            clauses.emplace_back(std::distance(read_.offer.begin(), read_.offer.find(layer)));
        for (const int value : values) clause.values.push_back(index_of(layer, value));
      }
    }
    return cases;
  }

  /// In the table, the empty layer comes before even a negative value.
  [[nodiscard]] int index_of(int layer, int value) const {
    const std::vector<int>& offered = read_.offer.at(layer);
    return value == 0 ? 0 : static_cast<int>(std::ranges::find(offered, value) - offered.begin()) + (value < 0 ? 1 : 0);
  }

  [[nodiscard]] game::Wardrobe table(const Transform& placing) const {
    game::Wardrobe table{{std::from_range, asset_.further_models | std::views::transform(&FurtherModel::id)}};
    for (const auto& [layer, values] : read_.offer) {
      game::Wardrobe::Layer& written = table.layers.emplace_back(layer_name(read_.settings, layer), layer);
      for (const int value : values) {
        if (value != 0) written.values.push_back({value_name(read_.settings, layer, value), value});
      }
      written.initial = index_of(layer, read_.initial[layer]);
    }
    for (const fo3d::OptionalPart* part : parts_ | std::views::values)
      table.parts.push_back({part->node, by_indices(part->when)});
    const mat4 placed = to_matrix(placing);
    for (const auto& [matrix, when] : read_.parted.stances)
      table.stances.push_back({placed * matrix * glm::inverse(placed), by_indices(when)});
    return table;
  }

  Asset& asset_;
  const Path source_;
  Diagnostics& log_;
  const Host& host_;
  fo3d_bake::ReadWardrobe read_;
  Model& whole_;
  std::map<int, const fo3d::OptionalPart*> parts_;  ///< By node.
  std::vector<int> own_nodes_, further_nodes_;      ///< Those that draw.
  std::vector<bool> leaders_;                       ///< By node, whether it is animated, and a further part follows it.
};

}  // namespace

convert::Converted convert_with_wardrobe(Asset& asset, const Options& options, convert::Options shaping,
                                         Diagnostics& log, const Host& host) {
  if (!options.remove.empty() || !options.only.empty() || !options.color_maps.empty()) {
    throw Refusal(Code::bad_wardrobe_choice, {asset.sources.front().string()},
                  "with a wardrobe, only the description can leave parts out or give them textures",
                  "write DisableMesh or Texture in it instead",
                  {Remedy::remove_parts, Remedy::only_parts, Remedy::color_map});
  }
  return WardrobeConverter(asset, options, log, host).run(std::move(shaping));
}

}  // namespace gg::import
