#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/text/json_writer.hpp"

/// Commands as data, from which parsing, help and shell completion all follow.
namespace gg::cli {

/// How many values follow an option. A `repeated` one takes one each time that it is given.
enum class Arity { flag, one, two, many, repeated };

struct Option {
  std::string name;   ///< Spanish, as typed: "--juego". Without hyphens it is positional: "FILE".
  std::string alias;  ///< English: "--game". Empty for a positional.
  std::string value;  ///< The value's name in help: "DIR".
  std::string help;
  Arity arity = Arity::one;
  bool required = false;
  std::vector<std::string> choices;  ///< Where not empty, the only values allowed.
  std::string letter;                ///< A short spelling, or none: "-o".
};

/// Throws GB803.
[[noreturn]] void refuse_usage(std::string message, std::string fix);

/// The options that were given, by `Option::name`. A malformed value is refused as wrong usage.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> values(const std::string& name) const;
  /// The values split at commas, trimmed, without empty ones.
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
  /// With a point or a comma before its decimals. "1,800" could be read in two ways, and is refused.
  [[nodiscard]] std::optional<double> number(const std::string& name, double least, double most) const;
  /// With or without commas, points or spaces between its thousands.
  [[nodiscard]] std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                                    std::int64_t most) const;
  /// An integer, or a number with a unit: 500KB is 500,000 and 500KiB is 512,000.
  [[nodiscard]] std::optional<std::int64_t> bytes(const std::string& name, std::int64_t least, std::int64_t most) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

/// What a command has to say. It fails where `diagnostics` holds an error or it throws a `Refusal`.
struct Report {
  bool json = false;  ///< Whether `fields` or `text` will be printed.
  Diagnostics diagnostics;
  JsonWriter fields;  ///< Members to follow "ok" and "diagnostics", without braces. Discarded after a throw.
  std::string text;   ///< For people. Pass names from users' files through `printable`.
};

struct Command {
  std::string name;
  std::string alias;
  std::string summary;
  std::vector<std::string> examples;  ///< Whole command lines.
  std::vector<Option> options;
  void (*run)(const Arguments&, const Host&, Report&) = nullptr;
  std::vector<Command> subcommands;  ///< Instead of `run`.
  std::string program;               ///< Instead of `run`: the sibling program that takes the whole command line.
};

}  // namespace gg::cli
