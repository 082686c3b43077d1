#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/retarget/internal/steps.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::retarget {
namespace {

std::optional<NodePair> find_pair(const Model& model, const Model& source, const NamePair& names) {
  for (const auto& [lent, own] : {names, NamePair(names.second, names.first)}) {
    const NodePair pair{find_bone(model, own), find_bone(source, lent)};
    if (pair.node != none && pair.counterpart != none) return pair;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_bone(const std::string& name, const char* owner, std::span<const Model* const> models,
                              const std::string& file) {
  std::vector<std::string> known;
  for (const Model* model : models) {
    for (const Node& node : model->nodes) {
      if (!node.name.empty()) known.push_back(node.name);
    }
  }
  throw Refusal(Code::bad_bone_pair, {file}, fmt::format("{} bone called \"{}\"", owner, printable(name)),
                suggestion(name, known, "name one of " + printable(listed(known, 100))), {Remedy::bones});
}

}  // namespace

std::vector<NodePair> find_given_pairs(const Model& model, const Model& source, std::span<const NamePair> pairs,
                                       const std::string& file) {
  std::vector<NodePair> given;
  for (const NamePair& names : pairs) {
    const std::optional<NodePair> pair = find_pair(model, source, names);
    if (!pair) continue;
    for (const auto& [node, counterpart] : given) {
      if ((node == pair->node) == (counterpart == pair->counterpart)) continue;
      const std::string& name = node == pair->node ? model.nodes[node].name : source.nodes[counterpart].name;
      throw Refusal(Code::bad_bone_pair, {file}, fmt::format("\"{}\" is paired twice", printable(name)),
                    "give each bone one partner", {Remedy::bones});
    }
    given.push_back(*pair);
  }
  return given;
}

void check_pairs(const Model& model, std::span<const Model* const> sources, std::span<const NamePair> pairs,
                 const std::string& file) {
  if (sources.empty() && !pairs.empty()) {
    throw Refusal(Code::bad_bone_pair, {file}, "bones are paired, but no file lends clips",
                  "name the files with the clips", {Remedy::animations});
  }
  for (const NamePair& names : pairs) {
    if (std::ranges::any_of(sources, [&](const Model* source) { return find_pair(model, *source, names).has_value(); }))
      continue;
    const auto& [first, second] = names;
    const char* no_lender = "no file that lends clips has a";
    if (find_bone(model, second) != none) refuse_bone(first, no_lender, sources, file);
    if (find_bone(model, first) != none) refuse_bone(second, no_lender, sources, file);
    const bool second_is_lent =
        std::ranges::any_of(sources, [&](const Model* source) { return find_bone(*source, second) != none; });
    refuse_bone(second_is_lent ? first : second, "the model has no", std::array{&model}, file);
  }
}

}  // namespace gg::retarget
