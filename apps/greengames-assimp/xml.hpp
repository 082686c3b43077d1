#pragma once

#include <pugixml.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The queries that COLLADA needs of a document. A missing element is an empty one, on which all of them work.
namespace gg::assimp {

using Element = pugi::xml_node;

/// Descendants, by name.
[[nodiscard]] std::vector<Element> all_in(Element element, std::string_view name);
[[nodiscard]] Element first_in(Element element, std::string_view name);

[[nodiscard]] inline std::string_view attribute_of(Element element, const char* key) {
  return element.attribute(key).value();
}
/// What its author called it: its name, or else its id.
[[nodiscard]] std::string title_of(Element element);

[[nodiscard]] std::vector<std::string_view> words_in(Element element);
/// Zero for a word that is no number.
[[nodiscard]] std::vector<float> numbers_in(Element element);

class Xml {
 public:
  explicit Xml(std::string_view text);

  [[nodiscard]] bool is_well_formed() const { return well_formed_; }
  [[nodiscard]] Element root() const { return document_; }
  /// The element with that id, which may follow a '#'.
  [[nodiscard]] Element find(std::string_view id) const;
  /// With the changes made to its elements.
  [[nodiscard]] std::string text() const;

 private:
  pugi::xml_document document_;
  bool well_formed_;
  std::map<std::string, Element, std::less<>> by_id_;
};

}  // namespace gg::assimp
