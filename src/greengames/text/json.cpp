#include "greengames/text/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/internal/json_syntax.hpp"

namespace gg {

const char* name_of(JsonType type) {
  constexpr std::array names{"nothing", "null", "true or false", "a number", "a string", "a list", "an object"};
  return names[static_cast<std::size_t>(type)];
}

JsonType Json::type() const {
  if (is_number()) return JsonType::number;
  if (is_array()) return JsonType::array;
  if (is_object()) return JsonType::object;
  if (tag() == '"') return JsonType::string;
  if (tag() == 'n') return JsonType::null;
  return exists() ? JsonType::boolean : JsonType::missing;
}

std::optional<bool> Json::boolean() const {
  if (type() != JsonType::boolean) return std::nullopt;
  return tag() == 't';
}

std::optional<double> Json::number() const {
  if (tag() == 'd') return std::bit_cast<double>(word_[1]);
  if (tag() == 'l') return static_cast<double>(static_cast<std::int64_t>(word_[1]));
  if (tag() == 'u') return static_cast<double>(word_[1]);
  return std::nullopt;
}

std::optional<std::int64_t> Json::whole_number() const {
  const std::optional<double> value = number();
  if (!value || std::abs(*value) >= 0x1p63 || std::trunc(*value) != *value) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::size_t Json::size() const {
  constexpr std::size_t saturated = 0xffffff;  // The count is the three bytes below the type.
  if (!is_array() && !is_object()) return 0;
  if (const std::size_t stored = *word_ >> 32 & saturated; stored < saturated) return stored;
  std::size_t values = 0;
  for ([[maybe_unused]] const Json value : JsonRange<Json>(step(1), next_sibling().step(-1))) ++values;
  return is_object() ? values / 2 : values;
}

struct JsonDocument::State {
  std::string file;
  simdjson::padded_string text;
  simdjson::dom::document document;
  Json::Tape tape;
  std::vector<std::string_view> tokens;  // One for each word of the tape; filled on demand.
  std::vector<const char*> line_starts;  // Filled on demand.

  std::string_view token_of(Json value) {
    if (tokens.empty()) {
      tokens.emplace_back();  // The tape starts with a root word, and gives each number two words.
      for (const std::string_view token : scan_json(text).tokens) {
        const bool is_number = token.front() == '-' || (token.front() >= '0' && token.front() <= '9');
        tokens.insert(tokens.end(), is_number ? 2 : 1, token);
      }
    }
    return tokens.at(value.word_ - tape.words);
  }

  Place place_at(const char* at) {
    if (line_starts.empty()) {
      line_starts.push_back(text.data());
      for (const char& c : std::string_view(text)) {
        if (c == '\n') line_starts.push_back(&c + 1);
      }
    }
    const auto next_line = std::ranges::upper_bound(line_starts, at);
    return {file, static_cast<int>(next_line - line_starts.begin()), static_cast<int>(at - next_line[-1]) + 1};
  }
};

JsonDocument::JsonDocument(std::string_view text, std::string file, Code code)
    : state_(std::make_unique<State>(std::move(file), simdjson::padded_string(without_bom(text)))) {
  simdjson::dom::parser parser;
  simdjson::error_code error = parser.allocate(state_->text.size(), limits::json_depth + 1);
  if (!error) error = parser.parse_into_document(state_->document, state_->text).error();
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  state_->tape = {state_->document.tape.get(), reinterpret_cast<const char*>(state_->document.string_buf.get())};
  if (!error) return;

  const std::optional<JsonFault> fault = scan_json(state_->text).fault;
  if (!fault) {
    throw Refusal(code, {state_->file}, std::string("invalid JSON: ") + simdjson::error_message(error),
                  "correct the JSON");
  }
  throw Refusal(code, state_->place_at(fault->at), "invalid JSON: " + fault->cause, fault->fix);
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return {&state_->tape, state_->tape.words + 1}; }

Place JsonDocument::place_of(Json value) const {
  if (!value.exists()) return {state_->file};
  return state_->place_at(state_->token_of(value).data());
}

std::string_view JsonDocument::source_of(Json value) const {
  if (!value.exists()) return {};
  const std::string_view last = state_->token_of(value.next_sibling().step(-1));
  return {state_->token_of(value).data(), last.data() + last.size()};
}

std::string_view JsonDocument::text() const { return state_->text; }

}  // namespace gg
