#include "greengames/fbx/internal/scene/document.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "greengames/text/unicode.hpp"

namespace gg::fbx {
namespace {

/// Since FBX 2019.5 a file may count time in a new unit, which it shows by any other `TCDefinition` than 127.
constexpr double classic_ticks_per_second = 46'186'158'000, new_ticks_per_second = 141'120'000;
constexpr int classic_time_code = 127;

Kind kind_called(std::string_view name) {
  static constexpr std::array<std::string_view, static_cast<std::size_t>(Kind::other)> names{"AnimationCurve",
                                                                                             "AnimationCurveNode",
                                                                                             "Model",
                                                                                             "NodeAttribute",
                                                                                             "Geometry",
                                                                                             "Deformer",
                                                                                             "Material",
                                                                                             "Texture",
                                                                                             "LayeredTexture",
                                                                                             "Video",
                                                                                             "AnimationStack",
                                                                                             "AnimationLayer",
                                                                                             "CollectionExclusive",
                                                                                             "Constraint"};
  return static_cast<Kind>(std::ranges::find(names, name) - names.begin());
}

/// Maya writes a character that its names cannot hold as "FBXASC" and three decimal digits.
std::string unescaped(std::string_view name) {
  constexpr std::string_view mark = "FBXASC";
  std::string plain;
  while (!name.empty()) {
    std::uint8_t code = 0;
    const std::string_view digits = name.starts_with(mark) ? name.substr(mark.size(), 3) : "";
    const bool escape =
        digits.size() == 3 && std::from_chars(digits.data(), digits.data() + 3, code).ptr == digits.data() + 3;
    plain += escape && code != 0 ? static_cast<char>(code) : name[0];
    name.remove_prefix(escape && code != 0 ? mark.size() + 3 : 1);
  }
  return plain;
}

/// From "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.17". Zero for another program.
int blender_version(std::string_view creator) {
  constexpr int recent = 400;
  if (!creator.starts_with("Blender")) return 0;
  const std::size_t at = creator.find(" 2.");
  int minor = 0;
  if (at == std::string_view::npos || at > creator.find_first_of("0123456789")) return recent;
  std::from_chars(creator.data() + at + 3, creator.data() + std::min(at + 5, creator.size()), minor);
  return 200 + minor;
}

}  // namespace

ObjectGraph::ObjectGraph(ByteView bytes)
    : file_(bytes), work_(least_steps + steps_per_byte * bytes.size(), "corners and samples") {
  const Record& root = file_.root();
  const Record header = root["FBXHeaderExtension"];
  const bool classic = header["OtherFlags"]["TCDefinition"].value().integer(classic_time_code) == classic_time_code;
  ticks_per_second_ = classic ? classic_ticks_per_second : new_ticks_per_second;
  blender_version_ = blender_version(header["Creator"].value().text());
  const Properties info(header["SceneInfo"]);
  from_unnamed_program_ = info.states("Original|ApplicationName") && info.text("Original|ApplicationName").empty();
  settings_ = Properties(root["GlobalSettings"]);
  for (const Record& type : root["Definitions"]) {
    templates_[static_cast<std::size_t>(kind_called(type.value().text()))] = Properties(type["PropertyTemplate"]);
  }
  read_objects();
}

void ObjectGraph::read_objects() {
  const Record objects = file_.root()["Objects"], connections = file_.root()["Connections"];
  if (!objects || !connections) {
    refuse_damaged(std::string("it ends before its ") + (objects ? "Connections" : "Objects") + " section");
  }
  std::size_t count = 0;
  for ([[maybe_unused]] const Record& record : objects) ++count;
  check_limit(count, most_objects, "objects");
  if (count > 0 && connections.begin() == Record::end()) refuse_damaged("its Connections section is empty");

  std::unordered_map<std::int64_t, int> by_id(count);
  objects_.reserve(count);
  for (const Record& record : objects) {
    const Kind found = kind_called(record.name());
    if (found == Kind::other) continue;
    by_id.emplace(record.value().integer(), size());
    objects_.push_back({record, found});
  }

  // `C: "OP", source, destination, "property"`. The scene's root, id 0, is no object, and needs no links.
  for (const Record& connection : connections) {
    Values values = connection.values();
    if (!values.next().text().starts_with('O')) continue;
    const auto from = by_id.find(values.next().integer()), to = by_id.find(values.next().integer());
    if (from == by_id.end() || to == by_id.end() || to->first == 0) continue;
    objects_[to->second].links.push_back({from->second, values.next().text()});
  }
}

std::vector<int> ObjectGraph::all(Kind wanted) const {
  std::vector<int> found;
  for (int object = 0; object < size(); ++object) {
    if (kind(object) == wanted) found.push_back(object);
  }
  return found;
}

std::string ObjectGraph::name(int object) const {
  // Binary files have "Name\0\1Class", and ASCII files "Class::Name".
  std::string_view text = record(object).values().skip(1).next().text();
  if (const std::size_t end = text.find(std::string_view("\0\1", 2)); end != std::string_view::npos) {
    text = text.substr(0, end);
  } else if (const std::size_t start = text.find("::"); start != std::string_view::npos) {
    text.remove_prefix(start + 2);
  }
  return as_utf8(unescaped(text));
}

Properties ObjectGraph::properties(int object) const {
  return Properties(record(object), &templates_[static_cast<std::size_t>(kind(object))]);
}

std::vector<int> ObjectGraph::sources(int object, Kind wanted, std::string_view wanted_subclass) const {
  std::vector<int> found;
  spend(links(object).size() / 16);
  for (const Link& link : links(object)) {
    if (kind(link.source) != wanted) continue;
    if (wanted_subclass.empty() || subclass(link.source) == wanted_subclass) found.push_back(link.source);
  }
  return found;
}

int ObjectGraph::source(int object, Kind wanted, std::string_view wanted_subclass) const {
  const std::vector<int> found = sources(object, wanted, wanted_subclass);
  return found.empty() ? none : found.front();
}

int ObjectGraph::input(int object, Kind wanted, std::string_view property) const {
  int found = none;
  for (const Link& link : links(object)) {
    if (link.property == property && kind(link.source) == wanted) found = link.source;
  }
  return found;
}

}  // namespace gg::fbx
