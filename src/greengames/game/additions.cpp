#include "greengames/game/additions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/internal/fold.hpp"
#include "greengames/game/internal/script_text.hpp"

namespace gg::game {
namespace {

void report_addition(Diagnostics& problems, Place place, std::string_view what) {
  if (problems.items().size() >= max_problems) return;
  problems.error(Code::beyond_contract, std::move(place),
                 fmt::format("{} is greengames' own, and not in API 1.2", what),
                 "do without it, if the game must also play elsewhere");
}

void check_added_keys(const Game& game, const std::string& path, Diagnostics& problems) {
  const JsonDocument document = parse_json(*game.text(path), path, Code::beyond_contract);
  const auto check = [&](Json holder, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (holder[key].exists()) report_addition(problems, document.place_of(holder[key]), quote(key));
    }
  };
  const Json root = document.root();
  check(root, {"acciones", "escenas", "luz", "niebla", "luces", "camara"});
  check(root["avatar"], {"escala", "capas"});
  for (const Json piece : root["piezas"].items()) check(piece, {"origen"});
  for (const Json actor : root["actores"].items()) check(actor["apariencia"], {"escala", "capas"});
}

/// A word of a script, with the marks next to it.
struct Word {
  Place place;
  std::string text;
  std::string previous;  ///< The word before it.
  char before = 0, after = 0;
};

bool is_word_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter > 127;
}

void add_words(const std::string& path, std::string_view script, std::vector<Word>& words) {
  std::string previous;
  for (int number = 0; const std::string& line : lines_of_code(script, Strings::empty)) {
    ++number;
    char before = 0;
    for (auto at = line.begin(); at != line.end();) {
      const auto end = std::find_if_not(at, line.end(), is_word_letter);
      if (at == end) {
        if (const char mark = *at++; mark != ' ' && mark != '\t') before = mark;
        continue;
      }
      const std::string_view rest(std::find_if(end, line.end(), [](char mark) { return mark != ' '; }), line.end());
      const char after = rest.empty() || rest.starts_with("==") ? '\0' : rest.front();
      const std::string text(at, end);
      words.push_back({{path, number}, text, std::exchange(previous, text), std::exchange(before, 0), after});
      at = end;
    }
  }
}

/// Whether the word may give its name a meaning of the script's own: whatever is not plainly a use of ours.
bool may_define(const Word& word) {
  return word.before == '.' ? word.after == '=' : word.after != '.' && word.after != '?';
}

void check_added_names(const Game& game, std::span<const AddedName> names, Diagnostics& problems) {
  std::vector<Word> words;
  for (const auto& [path, bytes] : game.files) {
    if (is_script_path(path)) add_words(path, as_text(bytes), words);
  }
  std::set<std::string_view> own;
  for (const Word& word : words) {
    if (may_define(word)) own.insert(word.text);
  }
  for (const Word& word : words) {
    const auto is_meant = [&](const AddedName& added) {
      if (added.name.empty()) return word.before != '.' && word.text == added.object;
      return word.before == '.' && word.text == added.name && (added.object.empty() || word.previous == added.object);
    };
    if (!own.contains(word.text) && std::ranges::any_of(names, is_meant)) {
      report_addition(problems, word.place, quote(word.text));
    }
    // A key of a definition.
    if (word.text == "origen" && word.after == ':' && (word.previous == "modelo" || word.previous == "crearModelo")) {
      report_addition(problems, word.place, quote(word.text));
    }
  }
}

}  // namespace

void check_contract_only(const Game& game, std::span<const AddedName> names, Diagnostics& problems) {
  Diagnostics found;
  check_added_keys(game, manifest_path, found);
  for (const std::string& id : game.scene_ids()) check_added_keys(game, path_of_scene(id), found);
  for (const auto& [id, model] : game.models) {
    if (model.wardrobe) report_addition(found, {wardrobe_path(id)}, "a wardrobe");
    if (model.collision.type == CollisionType::compound) report_addition(found, {collision_path(id)}, "\"compuesta\"");
  }
  for (const auto& [path, bytes] : game.files) {
    if (is_script_data_path(path)) report_addition(found, {path}, "a JSON file among the scripts");
  }
  check_added_names(game, names, found);
  problems.add(fold_repeats(found));
}

}  // namespace gg::game
