#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/syntax/parser.hpp"

namespace gg::fo3d_bake::apply {
namespace {

using fo3d::LinkKind;

void open_link(const Directive& directive, LinkKind kind, fo3d::Word resource) {
  Parser& parser = directive.parser;
  parser.close_link();
  if (parser.layer == none || parser.value == 0) {
    parser.report.blame = {Blame::Kind::nothing};
    parser.link_refused = true;
    if (parser.layer == none && parser.parsed.lack.empty()) parser.parsed.lack = "needs a Layer from its includer";
    parser.report.error(Code::link_without_layer, directive.token.origin,
                        fmt::format("{} needs {}", directive.token.text,
                                    parser.layer == none ? "a Layer and a Value" : "a Value other than zero"),
                        "select them first, as in Layer 1 Value 1; zero stands for an empty layer");
    return;
  }
  parser.spend(parser.links_spent, 1, most_links, "links", directive.token.origin);
  const int layer = parser.layer_refused || parser.value_refused ? none : parser.layer;
  parser.link = &parser.description.links.emplace_back(kind, layer, parser.value, std::move(resource));
}

}  // namespace

void model(const Directive& directive) { directive.parser.description.model = directive.path(directive.operands[0]); }

void include(const Directive& directive) {
  const std::span<const Lexeme> pairs = directive.operands.subspan(1);
  if (pairs.size() % 2 != 0) {
    directive.parser.parsed.complete = false;
    directive.parser.report.error(Code::empty_include_argument, pairs.back().origin,
                                  fmt::format("the Include argument \"{}\" has no value", pairs.back().text),
                                  "Include takes the rest of its line, as pairs of a name and a value");
    return;
  }
  Replacements replacements;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    replacements.emplace_back(fmt::format("%{}%", pairs[i].text), pairs[i + 1].text);
  }
  const fo3d::Word file = directive.path(directive.operands[0]);
  directive.parser.read_file(file.text, replacements, &file.origin);
}

void mesh(const Directive& directive) {
  directive.parser.mesh = directive.operands[0].text == "All" ? fo3d::Word() : directive.operands[0].word();
}

void subset(const Directive& directive) {
  directive.parser.report.warning(Code::idle_subset, directive.token.origin, "Subset is obsolete and selects nothing",
                                  "write Mesh and a mesh's name");
}

// After a faulty Layer or Value, links open on a stand-in, so that their own faults are found in the same run.
void layer(const Directive& directive) {
  Parser& parser = directive.parser;
  parser.close_link();
  parser.report.blame = {Blame::Kind::nothing};
  const std::optional<int> layer = directive.layer(directive.operands[0]);
  parser.layer = layer.value_or(0);
  parser.layer_refused = !layer;
}

void value(const Directive& directive) {
  Parser& parser = directive.parser;
  parser.close_link();
  parser.report.blame = {Blame::Kind::nothing};
  const std::optional<int> value = directive.integer(directive.operands[0]);
  parser.value = value.value_or(1);
  parser.value_refused = !value;
}

void root(const Directive& directive) {
  Parser& parser = directive.parser;
  if (parser.layer != none) return open_link(directive, LinkKind::root, {"", directive.token.origin});
  parser.close_link();
  parser.link = &parser.description.root;
}

void attach(const Directive& directive) {
  open_link(directive, LinkKind::child, directive.path(directive.operands[0]));
}

void attach_particles(const Directive& directive) {
  const Lexeme& resource = directive.operands[0];
  open_link(directive, LinkKind::particles, {fo3d::beside("", resource.text), resource.origin});
}

void link(const Directive& directive) {
  fo3d::Link* open = directive.link(true);
  if (open == nullptr) return;
  if (open->kind == LinkKind::root) {
    directive.parser.report.warning(Code::idle_root_link, directive.token.origin, "Link has no effect on a root",
                                    "move it after an Attach or AttachParticles");
  }
  // The name is checked on a layer's Root, though nothing hangs from it.
  if (open != &directive.parser.description.root) open->bone = directive.operands[0].word();
}

}  // namespace gg::fo3d_bake::apply
