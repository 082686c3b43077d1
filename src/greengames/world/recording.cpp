#include "greengames/world/recording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/platform/files.hpp"
#include "greengames/text/json.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/world/presentation.hpp"
#include "greengames/world/refusals.hpp"

namespace gg::world {
namespace {

constexpr Code malformed = Code::malformed_recording;
constexpr std::size_t hash_digits = 16;

class Reader {
 public:
  Reader(std::string_view text, const std::string& file, const game::Manifest* manifest)
      : document_(text, file, malformed), manifest_(manifest) {}

  [[nodiscard]] Recording recording() {
    const Json root = document_.root();
    if (const auto version = root["formato"].integer(); version && *version > recording_version) {
      throw Refusal(Code::newer_recording, document_.place_of(root["formato"]),
                    fmt::format("its formato is {}; this program reads {}", *version, recording_version),
                    "update greengames");
    }
    fields_.object(root, "an input file", {"formato", "reglas", "juego", "semilla", "entradas", "esperar", "hashes"});
    (void)whole(root, "formato", 1, recording_version);
    Recording result{fields_.text(root["juego"], "juego").value_or(""), whole(root, "semilla", 0, max_seed)};
    for (const Json entry : fields_.list(root["entradas"], "entradas")) {
      result.inputs.push_back(change(entry, result.inputs.empty() ? InputChange{0} : result.inputs.back()));
      throw_first_fault();
    }
    for (const Json entry : fields_.list(root["hashes"], "hashes")) {
      result.hashes.push_back(hash(entry));
      throw_first_fault();
    }
    if (root["esperar"].size() > max_expectations) {
      fields_.mismatch(root["esperar"], "esperar", fmt::format("a list of at most {}", with_commas(max_expectations)));
    }
    for (const Json entry : fields_.list(root["esperar"], "esperar")) {
      throw_first_fault();
      result.expectations.push_back(expectation(entry));
    }
    std::ranges::stable_sort(result.expectations, {}, &Expectation::tick);
    result.rules =
        static_cast<int>(whole(root, "reglas", 1, 1'000'000).value_or(result.hashes.empty() ? rules_revision : 1));
    throw_first_fault();
    return result;
  }

 private:
  void throw_first_fault() const {
    if (!problems_.items().empty()) throw Refusal(problems_.items().front());
  }

  [[nodiscard]] std::optional<std::int64_t> whole(Json object, std::string_view key, std::int64_t least,
                                                  std::int64_t most) const {
    const std::optional<std::int64_t> number = object[key].integer();
    if (!object[key].exists() || (number && *number >= least && *number <= most)) return number;
    fields_.mismatch(object[key], key, fmt::format("a whole number from {} to {}", least, with_commas(most)));
    return std::nullopt;
  }

  [[nodiscard]] InputChange change(Json entry, const InputChange& last) const {
    if (!fields_.object(entry, "an entry", {"cuadro", "mover", "saltar", "pulsar", "soltar", "elegir"})) return last;
    fields_.require(entry, "an entry", {"cuadro"});
    const Tick tick = whole(entry, "cuadro", 1, max_ticks).value_or(last.tick + 1);
    if (tick <= last.tick) {
      fields_.fault(entry["cuadro"], fmt::format("cuadro {} is listed after cuadro {}", tick, last.tick),
                    "list the entries in order, one for each cuadro");
    }
    std::array move{last.input.move.x, last.input.move.y};
    if (fields_.numbers(entry["mover"], "mover", move) && std::max(std::abs(move[0]), std::abs(move[1])) > 1) {
      fields_.mismatch(entry["mover"], "mover", "[x, z], each from -1 to 1");
    }
    return {tick,
            {{move[0], move[1]},
             fields_.boolean(entry["saltar"], "saltar").value_or(false),
             actions(entry, "pulsar"),
             actions(entry, "soltar"),
             choice(entry["elegir"])}};
  }

  [[nodiscard]] std::vector<std::string> actions(Json entry, std::string_view key) const {
    std::vector<std::string> names;
    for (const Json item : fields_.list(entry[key], key)) {
      const std::optional<std::string> name = fields_.text(item, "an action");
      if (!name) continue;
      names.push_back(*name);
      if (manifest_ == nullptr) continue;
      try {
        (void)action_named(*manifest_, *name);
      } catch (const Refusal& unknown) {
        throw Refusal(Code::no_such_input, document_.place_of(item), unknown.diagnostic.message,
                      unknown.diagnostic.fix.empty() ? "add it to the acciones of juego.json" : unknown.diagnostic.fix);
      }
    }
    return names;
  }

  [[nodiscard]] std::optional<Choice> choice(Json value) const {
    if (!value.exists()) return std::nullopt;
    Json menu, index;
    for (const Json item : value.items()) (menu.exists() ? index : menu) = item;
    if (value.size() == 2 && menu.string() && index.integer() >= 0 && index.integer() < std::int64_t{max_choices}) {
      return Choice{std::string(*menu.string()), static_cast<int>(*index.integer())};
    }
    fields_.mismatch(value, "elegir", R"(a menu's id and the number of a choice, from 0: ["inicio", 0])");
    return std::nullopt;
  }

  [[nodiscard]] Expectation expectation(Json entry) const {
    if (!fields_.object(entry, "an expectation", {"cuadro", "que"})) return {};
    fields_.require(entry, "an expectation", {"cuadro", "que"});
    return {whole(entry, "cuadro", 0, max_ticks).value_or(0), fields_.text(entry["que"], "que").value_or(""),
            document_.place_of(entry).line};
  }

  [[nodiscard]] std::uint64_t hash(Json entry) const {
    const std::string_view text = entry.string().value_or("");
    const char* end = text.data() + text.size();
    std::uint64_t value = 0;
    if (text.size() != hash_digits || std::from_chars(text.data(), end, value, 16).ptr != end) {
      fields_.mismatch(entry, "a hash", "16 hexadecimal digits in quotes");
    }
    return value;
  }

  JsonDocument document_;
  const game::Manifest* manifest_;
  Diagnostics problems_;
  game::Fields fields_{document_, problems_, malformed, malformed};
};

std::string json_string(std::string_view text) { return JsonWriter().value(text).text(); }

std::string entry_text(const InputChange& change) {
  const Input& input = change.input;
  std::string text = fmt::format(R"({{ "cuadro": {}, "mover": [{}, {}])", change.tick, input.move.x, input.move.y);
  if (input.jump) text += R"(, "saltar": true)";
  for (const auto& [key, names] : {std::pair("pulsar", &input.press), {"soltar", &input.release}}) {
    if (!names->empty())
      text += fmt::format(R"(, "{}": [{}])", key, fmt::join(*names | std::views::transform(json_string), ", "));
  }
  if (input.choice)
    text += fmt::format(R"(, "elegir": [{}, {}])", json_string(input.choice->menu), input.choice->index);
  return text + " }";
}

std::string expectation_text(const Expectation& expected) {
  return fmt::format(R"({{ "cuadro": {}, "que": {} }})", expected.tick, json_string(expected.expression));
}

std::string list_text(std::string_view key, const auto& items, const auto& text_of) {
  std::string text = fmt::format("  \"{}\": [", key);
  for (const auto& item : items) text += (&item == items.data() ? "\n    " : ",\n    ") + text_of(item);
  return text + "\n  ],\n";
}

}  // namespace

Input Recording::input_at(Tick tick) const {
  const auto after = std::ranges::upper_bound(inputs, tick, {}, &InputChange::tick);
  if (after == inputs.begin()) return {};
  const InputChange& change = *std::prev(after);
  return change.tick == tick ? change.input : Input{change.input.move};
}

Tick Recording::last_tick() const {
  if (!hashes.empty()) return static_cast<Tick>(hashes.size()) - 1;
  return inputs.empty() ? 0 : inputs.back().tick;
}

void Recording::add_tick(const Input& input, std::uint64_t hash) {
  const vec2 held = inputs.empty() ? vec2(0) : inputs.back().input.move;
  if (input != Input{.move = held}) inputs.push_back({static_cast<Tick>(hashes.size()), input});
  hashes.push_back(hash);
}

Recording parse_recording(std::string_view text, const std::string& file, const game::Manifest* manifest) {
  return Reader(text, file, manifest).recording();
}

Recording read_recording(const Path& path, const Host& host, const game::Manifest* manifest) {
  return parse_recording(as_text(host.files().read(path, max_recording_bytes)), path.string(), manifest);
}

std::string to_text(const Recording& recording) {
  constexpr std::size_t hashes_per_line = 6;
  std::string text = fmt::format("{{\n  \"formato\": {},\n  \"reglas\": {},\n", recording_version, recording.rules);
  if (!recording.game.empty()) text += fmt::format("  \"juego\": {},\n", json_string(recording.game));
  if (recording.seed) text += fmt::format("  \"semilla\": {},\n", *recording.seed);
  text += list_text("entradas", recording.inputs, entry_text);
  if (!recording.expectations.empty()) text += list_text("esperar", recording.expectations, expectation_text);
  text += "  \"hashes\": [";
  for (std::size_t i = 0; i < recording.hashes.size(); ++i) {
    text += fmt::format("{}{}\"{}\"", i == 0 ? "" : ",", i % hashes_per_line == 0 ? "\n    " : " ",
                        hash_text(recording.hashes[i]));
  }
  return text + "\n  ]\n}\n";
}

void check_recording_target(const Path& path, const Host& host) {
  const auto is_expendable = [&] {
    try {
      const Bytes content = host.files().read(path, max_recording_bytes);
      return content.empty() || !parse_recording(as_text(content), path.string()).hashes.empty();
    } catch (const Refusal&) {
      return false;
    }
  };
  if (host.files().exists(path) && !is_expendable()) {
    throw Refusal(Code::not_a_recording, {path.string()}, "exists and is not a recording", "record to another file");
  }
  const StagedFile trial(path, {});
}

void save_recording(const Path& path, const Recording& recording, std::span<const Path> played, bool cut_short,
                    const Host& host) {
  check_recording_target(path, host);
  if (cut_short && std::ranges::any_of(played, [&](const Path& file) { return host.files().is_same(path, file); })) {
    throw Refusal(Code::recording_cut_short, {path.string()}, "not replaced, since the match stopped before its end",
                  "record to another file");
  }
  write_file(path, bytes_of(to_text(recording)));
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Input sanitized(Input input) {
  constexpr float steps = 1000;
  for (float* axis : {&input.move.x, &input.move.y}) {
    // Adding zero turns -0 into 0, as a file would.
    *axis = std::isnan(*axis) ? 0 : std::round(std::clamp(*axis, -1.0F, 1.0F) * steps) / steps + 0.0F;
  }
  return input;
}

}  // namespace gg::world
