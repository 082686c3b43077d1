#include "greengames/text/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/internal/json_mistakes.hpp"

namespace gg {

namespace ondemand = simdjson::ondemand;

const char* name_of(JsonType type) {
  constexpr std::array names{"nothing", "null", "true or false", "a number", "a string", "a list", "an object"};
  return names[static_cast<std::size_t>(type)];
}

std::optional<bool> Json::boolean() const {
  return type() == JsonType::boolean ? std::optional(node_->integer != 0) : std::nullopt;
}

std::optional<double> Json::number() const {
  if (type() != JsonType::number) return std::nullopt;
  return node_->is_integer ? static_cast<double>(node_->integer) : node_->real;
}

std::optional<std::int64_t> Json::whole_real() const {
  if (type() != JsonType::number) return std::nullopt;
  if (std::abs(node_->real) >= 0x1p63 || std::trunc(node_->real) != node_->real) return std::nullopt;
  return static_cast<std::int64_t>(node_->real);
}

// One pass with simdjson's On-Demand interface visits every value, which checks it, and stores it as a node. The text
// is parsed inside a pair of brackets, since simdjson reads a root through other calls than the values below it, and
// refuses one that is not closed without saying where. `done` follows the last token accepted, so it places a mistake.
struct JsonDocument::State {
  std::string file;
  Code code;
  std::string bracketed;
  std::string_view text;  // Within that.
  std::string unescaped;  // Strings that had escapes. They are appended to `bracketed` at the end.
  std::vector<JsonNode> nodes;
  std::size_t done = 0;
  std::vector<const char*> line_starts;  // Filled on demand.

  void parse(std::string_view source) {
    bracketed.reserve(source.size() + 2 + simdjson::SIMDJSON_PADDING);
    bracketed.append("[").append(source).append("]").append(simdjson::SIMDJSON_PADDING, ' ');
    text = std::string_view(bracketed).substr(1, source.size());
    nodes.reserve(std::min(text.size() / 8, limits::mebibyte));
    ondemand::parser parser;
    ondemand::document document;
    const auto error = parser.iterate(bracketed.data(), text.size() + 2, bracketed.size()).get(document);
    if (error == simdjson::MEMALLOC || error == simdjson::CAPACITY) throw std::bad_alloc();
    if (error) refuse(mistake_in_characters(text));
    ondemand::value root;
    if (document.at(0).get(root) || !add(root, {}, 1)) refuse(unexpected_token(text, "a value"));
    if (!rest().empty()) refuse(unexpected_token(rest(), "the end of the file"));
    text = std::string_view(bracketed.append(unescaped)).substr(1, source.size());
  }

  [[nodiscard]] std::string_view rest() const { return skip_space(text.substr(done)); }

  /// False where no value stands there.
  bool add(ondemand::value& value, JsonNode::Slice key, std::size_t depth) {
    std::string_view token = value.raw_json_token();
    const std::size_t index = nodes.size();
    JsonNode& node = nodes.emplace_back();
    node.start = static_cast<std::uint32_t>(token.data() - text.data());
    node.key_start = key.start;
    node.key_size = static_cast<std::uint16_t>(key.size);
    if (token[0] == '[' || token[0] == '{') {
      if (depth > limits::json_depth)
        refuse({token.data(), "nested more than " + with_commas(limits::json_depth) + " levels deep", "flatten it"});
      done = nodes[index].start + 1;
      const std::uint32_t size = token[0] == '[' ? add_items(value, depth) : add_members(value, depth);
      nodes[index].type = token[0] == '[' ? JsonType::array : JsonType::object;
      nodes[index].contents = {size, static_cast<std::uint32_t>(nodes.size() - index - 1)};
    } else {
      if (!read_scalar(value, token, node)) return false;
      while (skip_space(token.substr(token.size() - 1)).empty()) token.remove_suffix(1);
      done = nodes[index].start + token.size();
    }
    nodes[index].end = static_cast<std::uint32_t>(done);
    return true;
  }

  /// Most strings have no escape, and are left where they are.
  JsonNode::Slice slice_of(std::string_view token, const auto& unescape) {
    const auto plain = std::ranges::find_if(token.substr(1), [](char c) { return c == '"' || c == '\\'; });
    const std::string_view content(token.begin() + 1, plain);
    if (*plain == '"')
      return {static_cast<std::uint32_t>(content.data() - text.data()), static_cast<std::uint32_t>(content.size())};
    std::string_view string;
    if (unescape().get(string)) refuse(mistake_in_characters(token));
    const std::size_t start = bracketed.size() - 1 + unescaped.size();
    unescaped += string;
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(string.size())};
  }

  bool read_scalar(ondemand::value& value, std::string_view token, JsonNode& node) {
    if (token[0] == '"') {
      node.type = JsonType::string;
      node.string = slice_of(token, [&] { return value.get_string(); });
    } else if (bool truth = false; token[0] == 'n') {
      if (value.is_null().get(truth) || !truth) return false;
      node.type = JsonType::null;
    } else if (token[0] == 't' || token[0] == 'f') {
      if (value.get(truth)) return false;
      node.type = JsonType::boolean;
      node.integer = truth ? 1 : 0;
    } else {
      ondemand::number number;
      if (value.get_number().get(number)) return false;
      node.type = JsonType::number;
      node.is_integer = number.is_int64();
      if (node.is_integer) node.integer = number.get_int64();
      if (!node.is_integer) node.real = number.as_double();
    }
    return true;
  }

  std::uint32_t add_items(ondemand::value& array, std::size_t depth) {
    std::uint32_t count = 0;
    for (auto item : array.get_array()) {
      if (item.error() || !add(item.value_unsafe(), {}, depth + 1))
        refuse(mistake_in_container(rest(), ']', count == 0));
      ++count;
    }
    return close(']', count);
  }

  std::uint32_t add_members(ondemand::value& object, std::size_t depth) {
    std::uint32_t count = 0;
    for (auto member : object.get_object()) {
      if (member.error()) refuse(mistake_in_container(rest(), '}', count == 0));
      ondemand::field& field = member.value_unsafe();
      const JsonNode::Slice key = slice_of(field.key_raw_json_token(), [&] { return field.unescaped_key(); });
      if (key.size > UINT16_MAX)
        refuse({rest().data(), "a key of over 65,535 bytes", "check that it is the right file"});
      if (!add(field.value(), key, depth + 1)) refuse(mistake_in_container(rest(), '}', count == 0));
      ++count;
    }
    return close('}', count);
  }

  std::uint32_t close(char bracket, std::uint32_t count) {
    const std::string_view next = rest();
    if (!next.starts_with(bracket)) refuse(mistake_in_container(next, bracket, count == 0));
    done = text.size() - next.size() + 1;
    return count;
  }

  [[noreturn]] void refuse(const JsonMistake& mistake) {
    throw Refusal(code, place_at(mistake.at), "invalid JSON: " + mistake.cause, mistake.fix);
  }

  Place place_at(const char* at) {
    if (line_starts.empty()) {
      line_starts.push_back(text.data());
      for (const char& c : text) {
        if (c == '\n') line_starts.push_back(&c + 1);
      }
    }
    const auto next_line = std::ranges::upper_bound(line_starts, at);
    return {file, static_cast<int>(next_line - line_starts.begin()), static_cast<int>(at - next_line[-1]) + 1};
  }
};

JsonDocument::JsonDocument(std::string_view text, std::string file, Code code)
    : state_(std::make_unique<State>(std::move(file), code)) {
  state_->parse(without_bom(text));
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return {state_->nodes.data(), state_->text.data()}; }

Place JsonDocument::place_of(Json value) const {
  return value.exists() ? state_->place_at(&state_->text[value.node_->start]) : Place{state_->file};
}

std::string_view JsonDocument::source_of(Json value) const {
  return value.exists() ? state_->text.substr(value.node_->start, value.node_->end - value.node_->start)
                        : std::string_view();
}

std::string_view JsonDocument::text() const { return state_->text; }

}  // namespace gg
