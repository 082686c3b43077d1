#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gg::assimp {

/// An element, as views into its document's text. Its descendants follow it in memory.
struct Element {
  std::string_view name;
  std::string_view tag;  ///< The one that opens it.
  std::string_view content;
  std::string_view whole;
  std::size_t descendants = 0;

  /// As it is written. Empty where there is none.
  [[nodiscard]] std::string_view attribute(std::string_view key) const;
  /// The descendants of that name.
  [[nodiscard]] std::vector<const Element*> all(std::string_view named) const;
  /// The first of them, or an empty element.
  [[nodiscard]] const Element& first(std::string_view named) const;
  [[nodiscard]] std::vector<std::string_view> words() const;
  /// Zero for a word that is no number.
  [[nodiscard]] std::vector<float> numbers() const;
  [[nodiscard]] float number_or(float absent) const;
};

/// Finds elements in XML, and rewrites parts of it. It checks nothing: Assimp does, and keeps its own parser private.
class Xml {
 public:
  explicit Xml(std::string_view text);

  [[nodiscard]] const Element& root() const { return elements_.front(); }
  /// The element with that id, which may follow a '#'; or an empty one.
  [[nodiscard]] const Element& find(std::string_view id) const;

  /// `part` is a view into the text. Of parts that overlap, only the first is replaced.
  void replace(std::string_view part, std::string with);
  [[nodiscard]] std::string rewritten() const;

 private:
  std::string_view text_;
  std::vector<Element> elements_;
  std::map<std::string_view, std::size_t> by_id_;
  std::map<std::size_t, std::pair<std::size_t, std::string>> edits_;  // From a part's start to its size and new text.
};

/// An attribute's value with the five named entities replaced.
[[nodiscard]] std::string unescaped(std::string_view written);

}  // namespace gg::assimp
