#include "greengames/core/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/core/json_syntax.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"

namespace gg {
namespace {

using simdjson::internal::tape_ref;
using simdjson::internal::tape_type;

tape_ref tape_at(const void* document, std::size_t index) {
  return {static_cast<const simdjson::dom::document*>(document), index};
}

}  // namespace

const char* name_of(JsonType type) {
  constexpr std::array names{"nothing", "null", "true or false", "a number", "a string", "a list", "an object"};
  return names[static_cast<std::size_t>(type)];
}

JsonType Json::type() const {
  if (!exists()) return JsonType::missing;
  switch (tape_at(document_, index_).tape_ref_type()) {
    case tape_type::START_OBJECT:
      return JsonType::object;
    case tape_type::START_ARRAY:
      return JsonType::array;
    case tape_type::STRING:
      return JsonType::string;
    case tape_type::TRUE_VALUE:
    case tape_type::FALSE_VALUE:
      return JsonType::boolean;
    case tape_type::NULL_VALUE:
      return JsonType::null;
    default:
      return JsonType::number;
  }
}

std::optional<bool> Json::boolean() const {
  if (type() != JsonType::boolean) return std::nullopt;
  return tape_at(document_, index_).is_true();
}

std::optional<double> Json::number() const {
  if (!exists()) return std::nullopt;
  const tape_ref tape = tape_at(document_, index_);
  if (tape.is_double()) return tape.next_tape_value<double>();
  if (tape.is_int64()) return static_cast<double>(tape.next_tape_value<std::int64_t>());
  if (tape.is_uint64()) return static_cast<double>(tape.next_tape_value<std::uint64_t>());
  return std::nullopt;
}

std::optional<std::int64_t> Json::integer() const {
  if (!exists()) return std::nullopt;
  const tape_ref tape = tape_at(document_, index_);
  if (tape.is_int64()) return tape.next_tape_value<std::int64_t>();
  const std::optional<double> value = number();
  if (!value || std::abs(*value) >= 0x1p63 || std::trunc(*value) != *value) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::optional<std::string_view> Json::string() const {
  if (type() != JsonType::string) return std::nullopt;
  return tape_at(document_, index_).get_string_view();
}

Json Json::operator[](std::string_view key) const {
  for (const JsonMember member : members()) {
    if (member.key == key) return member.value;
  }
  return {};
}

std::size_t Json::size() const {
  if (!is_array() && !is_object()) return 0;
  const std::size_t stored = tape_at(document_, index_).scope_count();
  if (stored < simdjson::internal::JSON_COUNT_MASK) return stored;
  std::size_t values = 0;  // The stored count saturates.
  for ([[maybe_unused]] const Json value : JsonRange<Json>({document_, index_ + 1}, container_end())) ++values;
  return is_object() ? values / 2 : values;
}

JsonRange<Json> Json::items() const {
  if (!is_array()) return {};
  return {{document_, index_ + 1}, container_end()};
}

JsonRange<JsonMember> Json::members() const {
  if (!is_object()) return {};
  return {{document_, index_ + 1}, container_end()};
}

Json Json::next_sibling() const { return {document_, tape_at(document_, index_).after_element()}; }

Json Json::container_end() const { return {document_, tape_at(document_, index_).matching_brace_index() - 1}; }

struct JsonDocument::State {
  std::string file;
  simdjson::padded_string text;
  simdjson::dom::document document;
  std::vector<std::string_view> tokens;  // One for each word of the tape; filled on demand.
  std::vector<const char*> line_starts;  // Filled on demand.

  std::string_view token_at(std::size_t index) {
    if (tokens.empty()) {
      tokens.emplace_back();  // The tape starts with a root word, and gives each number two words.
      for (const std::string_view token : scan_json(text).tokens) {
        const bool is_number = token.front() == '-' || (token.front() >= '0' && token.front() <= '9');
        tokens.insert(tokens.end(), is_number ? 2 : 1, token);
      }
    }
    return tokens.at(index);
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

JsonDocument::JsonDocument(std::string_view text, std::string file, std::string_view code)
    : state_(std::make_unique<State>(std::move(file), simdjson::padded_string(without_bom(text)))) {
  simdjson::dom::parser parser;
  simdjson::error_code error = parser.allocate(state_->text.size(), limits::json_depth + 1);
  if (!error) error = parser.parse_into_document(state_->document, state_->text).error();
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (!error) return;

  const std::optional<JsonFault> fault = scan_json(state_->text).fault;
  if (!fault) {
    throw Refusal(std::string(code), {state_->file}, std::string("invalid JSON: ") + simdjson::error_message(error),
                  "correct the JSON");
  }
  throw Refusal(std::string(code), state_->place_at(fault->at), "invalid JSON: " + fault->cause, fault->fix);
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return {&state_->document, 1}; }

Place JsonDocument::place_of(Json value) const {
  if (!value.exists()) return {state_->file};
  return state_->place_at(state_->token_at(value.index_).data());
}

std::string_view JsonDocument::source_of(Json value) const {
  if (!value.exists()) return {};
  const std::string_view last = state_->token_at(value.next_sibling().index_ - 1);
  return {state_->token_at(value.index_).data(), last.data() + last.size()};
}

std::string_view JsonDocument::text() const { return state_->text; }

}  // namespace gg
