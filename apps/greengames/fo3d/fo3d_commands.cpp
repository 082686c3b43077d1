#include <fmt/format.h>

#include "../commands.hpp"
#include "composition.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/bake.hpp"
#include "greengames/fo3d_bake/check.hpp"
#include "greengames/fo3d_bake/tokens.hpp"
#include "greengames/game/output_guard.hpp"

namespace gg::commands {
namespace {

using cli::Arity;

void check(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::vector<Path> paths(std::from_range, arguments.values("PATH"));
  const fo3d_bake::Checked checked =
      fo3d_bake::check(paths, {arguments.has("--solo-sintaxis"), arguments.has("--corregir"), arguments.has("--motor")},
                       report.diagnostics, host);
  report.fields.field("checked", checked.descriptions).key("rewritten").array(checked.rewritten);
  for (const std::string& file : checked.rewritten) report.text += fmt::format("rewrote {}\n", printable(file));
  report.text += fmt::format("{}: {}, {}\n", counted(checked.descriptions, "description"),
                             counted(report.diagnostics.count(Severity::error), "error"),
                             counted(report.diagnostics.count(Severity::warning), "warning"));
}

void bake(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  game::OutputGuard(host).check(*arguments.text("--salida"));  // Within it, baking replaces only what it wrote.
  const fo3d_bake::Baked result =
      fo3d_bake::bake(*arguments.text("DIR"), *arguments.text("--salida"), report.diagnostics, host);
  report.fields.field("baked", result.baked).field("upToDate", result.up_to_date);
  report.fields.field("removed", result.removed).field("imported", result.imported);
  report.text = report.diagnostics.has_errors() ? "nothing was written\n"
                                                : fmt::format("{} baked, {} up to date, {} removed\n", result.baked,
                                                              result.up_to_date, result.removed);
}

void list_tokens(const cli::Arguments& /*arguments*/, const Host& /*host*/, cli::Report& report) {
  report.text = fo3d_bake::token_page();
  JsonWriter& json = report.fields.key("tokens").begin_array();
  for (const fo3d_bake::Token& token : fo3d_bake::tokens()) {
    json.begin_object().field("id", token.id()).key("spellings").array(token.spellings());
    json.field("syntax", token.syntax()).field("stability", token.stability()).field("category", token.category);
    json.field("context", token.context).field("meaning", token.meaning).end_object();
  }
  json.end_array();
}

}  // namespace

std::vector<cli::Command> for_descriptions() {
  std::vector<cli::Command> subcommands{
      {.name = "comprobar",
       .alias = "check",
       .summary = "Check descriptions, or folders of them",
       .examples = {"greengames fo3d comprobar examples/wardrobe",
                    "greengames fo3d comprobar old --solo-sintaxis --corregir"},
       .options = {{.name = "PATH", .help = "A .fo3d file or a folder", .arity = Arity::many, .required = true},
                   {"--solo-sintaxis", "--syntax-only", "", "Open no mesh or texture", Arity::flag},
                   {"--corregir", "--fix", "", "Rewrite removed spellings in place", Arity::flag},
                   {"--motor", "--engine", "", "Also warn of what the FOnline engine would refuse or draw otherwise",
                    Arity::flag}},
       .run = check},
      {.name = "hornear",
       .alias = "bake",
       .summary = "Bake a tree of descriptions, rebuilding only what changed",
       .examples = {"greengames fo3d hornear examples/wardrobe --salida games/baked"},
       .options = {{.name = "DIR", .help = "The folder of descriptions", .required = true},
                   {"--salida", "--output", "DIR", "The folder that mirrors it, baked", Arity::one, true}},
       .run = bake},
      {.name = "componer",
       .alias = "compose",
       .summary = "List what an outfit draws, hides and plays",
       .examples = {"greengames fo3d componer examples/wardrobe/robot.fo3d --capas 1=1,2=1 --anim Unarmed Walk"},
       .options = {{.name = "FILE", .help = "A source or baked description", .required = true},
                   {"--capas", "--layers", "LAYER=VALUE,...", "The layers' values, as numbers or enum names"},
                   {"--anim", "--animation", "STATE ACTION", "The animation to request", Arity::two}},
       .run = compose_description},
      {.name = "tokens",
       .summary = "Print the reference of the language's tokens",
       .examples = {"greengames fo3d tokens"},
       .run = list_tokens}};
  return {
      {.name = "fo3d", .summary = "Check, bake and compose modular characters", .subcommands = std::move(subcommands)}};
}

}  // namespace gg::commands
