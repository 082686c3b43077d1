#include "xml.hpp"

#include <cmath>
#include <sstream>

#include "greengames/obj/line.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {

std::vector<Element> all_in(Element element, std::string_view name) {
  std::vector<Element> found;
  (void)element.find_node([&](Element inner) {
    if (inner.name() == name) found.push_back(inner);
    return false;
  });
  return found;
}

Element first_in(Element element, std::string_view name) {
  return element.find_node([&](Element inner) { return inner.name() == name; });
}

std::string title_of(Element element) {
  return as_utf8(attribute_of(element, attribute_of(element, "name").empty() ? "id" : "name"));
}

std::vector<std::string_view> words_in(Element element) {
  std::vector<std::string_view> found;
  for (obj::Line line(element.child_value()); !line.done();) found.push_back(line.word());
  return found;
}

std::vector<float> numbers_in(Element element) {
  std::vector<float> found;
  for (obj::Line line(element.child_value()); !line.done();) {
    const std::optional<float> number = line.number();
    if (!number) line.word();
    found.push_back(number && std::isfinite(*number) ? *number : 0);
  }
  return found;
}

Xml::Xml(std::string_view text) : well_formed_(document_.load_buffer(text.data(), text.size())) {
  (void)document_.find_node([&](Element element) {
    if (const std::string_view id = attribute_of(element, "id"); !id.empty()) by_id_.emplace(id, element);
    return false;
  });
}

Element Xml::find(std::string_view id) const {
  const auto found = by_id_.find(id.substr(id.starts_with('#') ? 1 : 0));
  return found == by_id_.end() ? Element() : found->second;
}

std::string Xml::text() const {
  std::ostringstream stream;
  document_.save(stream, "", pugi::format_raw);
  return std::move(stream).str();
}

}  // namespace gg::assimp
