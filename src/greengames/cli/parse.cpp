#include "greengames/cli/parse.hpp"

#include <CLI/CLI.hpp>

#include "greengames/text/suggest.hpp"

namespace gg::cli {
namespace {

void declare(CLI::App& app, const Option& option) {
  const bool one_name = option.alias.empty() || option.alias == option.name;
  std::string names = one_name ? option.name : option.name + ',' + option.alias;
  if (!option.letter.empty()) names.insert(0, option.letter + ',');
  if (option.arity == Arity::flag) {
    app.add_flag(names)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* declared = app.add_option(names)->description(option.help)->required(option.required);
  declared->type_name(option.value);
  if (option.arity == Arity::two) declared->expected(2);
  if (option.arity == Arity::many) declared->expected(1, -1)->allow_extra_args();
  if (option.arity == Arity::repeated) declared->take_all();
  if (!option.choices.empty()) declared->check(CLI::IsMember(option.choices));
}

void show_examples(CLI::App& app, const Command& command) {
  std::string examples;
  for (const std::string& example : command.examples) examples += "\n  " + example;
  if (!examples.empty()) app.footer("EXAMPLES:" + examples);
}

/// Declaring options takes time, so only commands named in `words` get theirs.
void declare(CLI::App& parent, std::span<const Command> commands, std::span<char*> words) {
  parent.require_subcommand(1);
  for (const Command& command : commands) {
    CLI::App& app = *parent.add_subcommand(command.name, command.summary);
    if (!command.alias.empty() && command.alias != command.name) app.alias(command.alias);
    if (!std::ranges::contains(words, command.name) && !std::ranges::contains(words, command.alias)) continue;
    show_examples(app, command);
    if (command.subcommands.empty()) {
      for (const Option& option : command.options) declare(app, option);
    } else {
      declare(app, command.subcommands, words);
    }
  }
}

/// The innermost command that was recognised, or null, with its parser and its words on the command line.
struct Chosen {
  const Command* command = nullptr;
  const CLI::App* app = nullptr;
  std::span<const Command> subcommands;
  std::string words;
};

Chosen chosen_in(const CLI::App& root, const Command& program) {
  Chosen chosen{nullptr, &root, program.subcommands, program.name};
  while (!chosen.app->get_subcommands().empty()) {
    chosen.app = chosen.app->get_subcommands().front();
    chosen.command = &*std::ranges::find(chosen.subcommands, chosen.app->get_name(), &Command::name);
    chosen.subcommands = chosen.command->subcommands;
    chosen.words += ' ' + chosen.command->name;
  }
  return chosen;
}

[[noreturn]] void refuse(const Chosen& chosen, const CLI::ParseError& error) {
  std::vector<std::string> names;
  for (const Command& command : chosen.subcommands) names.insert(names.end(), {command.name, command.alias});
  if (chosen.subcommands.empty()) {
    for (const Option& option : chosen.command->options) names.insert(names.end(), {option.name, option.alias});
  }
  const std::string help = "see `" + chosen.words + " --help`";
  const std::vector<std::string> unknown = chosen.app->remaining();
  if (unknown.empty()) refuse_usage(chosen.subcommands.empty() ? error.what() : "a command is needed", help);
  refuse_usage("`" + chosen.words + "` does not take \"" + unknown.front() + '"',
               suggestion(unknown.front(), names, help));
}

}  // namespace

Invocation parse(const Command& program, const std::string& version, int argc, char** argv) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", program.name + ' ' + version);
  app.set_help_flag("-h,--ayuda,--help", "Print this help");
  app.get_formatter()->enable_footer_formatting(false);
  app.get_formatter()->column_width(38);
  app.get_formatter()->right_column_width(80);
  show_examples(app, program);
  declare(app, program.subcommands, {argv, argv + argc});
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& call) {
    return {.answer = std::string(call.what()) + '\n'};
  } catch (const CLI::CallForHelp&) {
    return {.answer = app.help()};
  } catch (const CLI::ParseError& error) {
    refuse(chosen_in(app, program), error);
  }

  const Chosen chosen = chosen_in(app, program);
  std::map<std::string, std::vector<std::string>> values;
  for (const Option& option : chosen.command->options) {
    const CLI::Option* given = chosen.app->get_option(option.name);
    if (given->count() > 0) values[option.name] = given->results();
  }
  return {chosen.command, Arguments(std::move(values))};
}

}  // namespace gg::cli
