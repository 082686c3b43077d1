#include "xml.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/obj/line.hpp"

namespace gg::assimp {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr Element no_element;

/// Just past the markup that starts at `at`, or the end of the text.
std::size_t markup_end(std::string_view text, std::size_t at) {
  const auto past = [&](std::string_view close) {
    return std::min(text.find(close, at), text.size() - close.size()) + close.size();
  };
  if (text.substr(at).starts_with("<!--")) return past("-->");
  if (text.substr(at).starts_with("<![CDATA[")) return past("]]>");
  for (char quote = 0; at < text.size(); ++at) {
    if (quote == 0 && text[at] == '>') return at + 1;
    if (text[at] == '"' || text[at] == '\'') quote = quote == 0 ? text[at] : quote == text[at] ? '\0' : quote;
  }
  return at;
}

}  // namespace

std::string_view Element::attribute(std::string_view key) const {
  for (std::size_t at = 0;;) {
    const std::size_t open = tag.find_first_of("\"'", at);
    const std::size_t close = open == std::string_view::npos ? open : tag.find(tag[open], open + 1);
    if (close == std::string_view::npos) return {};
    std::string_view before = tag.substr(at, open - at);
    before = before.substr(0, before.find_last_not_of(" \t\r\n=") + 1);
    if (before.substr(before.find_last_of(blanks) + 1) == key) return tag.substr(open + 1, close - open - 1);
    at = close + 1;
  }
}

std::vector<const Element*> Element::all(std::string_view named) const {
  std::vector<const Element*> found;
  for (const Element& element : std::span(this + 1, descendants)) {
    if (element.name == named) found.push_back(&element);
  }
  return found;
}

const Element& Element::first(std::string_view named) const {
  const std::span below(this + 1, descendants);
  const auto found = std::ranges::find(below, named, &Element::name);
  return found == below.end() ? no_element : *found;
}

std::vector<std::string_view> Element::words() const {
  std::vector<std::string_view> found;
  for (obj::Line line(content); !line.done();) found.push_back(line.word());
  return found;
}

std::vector<float> Element::numbers() const {
  std::vector<float> found;
  for (obj::Line line(content); !line.done();) {
    const std::optional<float> number = line.number();
    if (!number) line.word();
    found.push_back(number && std::isfinite(*number) ? *number : 0);
  }
  return found;
}

float Element::number_or(float absent) const {
  const std::vector<float> found = numbers();
  return found.empty() ? absent : found.front();
}

Xml::Xml(std::string_view text) : text_(text), elements_(1) {
  std::vector<std::size_t> open;
  for (std::size_t at = text.find('<'); at < text.size();) {
    const std::string_view tag = text.substr(at, markup_end(text, at) - at);
    if (tag.starts_with("</") && !open.empty()) {
      Element& element = elements_[open.back()];
      element.content = {element.tag.end(), tag.begin()};
      element.whole = {element.tag.begin(), tag.end()};
      element.descendants = elements_.size() - 1 - open.back();
      open.pop_back();
    } else if (tag.size() > 2 && !std::string_view("/!?").contains(tag[1])) {
      if (!tag.ends_with("/>")) open.push_back(elements_.size());
      elements_.push_back({tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1), tag, {}, tag});
      if (const std::string_view id = elements_.back().attribute("id"); !id.empty())
        by_id_.try_emplace(id, elements_.size() - 1);
    }
    at = text.find('<', at + tag.size());
  }
  elements_.front().descendants = elements_.size() - 1;
}

const Element& Xml::find(std::string_view id) const {
  const auto found = by_id_.find(id.substr(id.starts_with('#') ? 1 : 0));
  return found == by_id_.end() ? no_element : elements_[found->second];
}

void Xml::replace(std::string_view part, std::string with) {
  if (!part.empty()) edits_.try_emplace(part.data() - text_.data(), part.size(), std::move(with));
}

std::string Xml::rewritten() const {
  std::string text;
  std::size_t done = 0;
  for (const auto& [start, edit] : edits_) {
    if (start < done) continue;
    text.append(text_.substr(done, start - done)).append(edit.second);
    done = start + edit.first;
  }
  return text.append(text_.substr(done));
}

std::string unescaped(std::string_view written) {
  constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  std::string text;
  while (!written.empty()) {
    const auto found =
        std::ranges::find_if(entities, [&](std::string_view entity) { return written.starts_with(entity); });
    text += found == entities.end() ? written.front() : std::string_view("&<>\"'")[found - entities.begin()];
    written.remove_prefix(found == entities.end() ? 1 : found->size());
  }
  return text;
}

}  // namespace gg::assimp
