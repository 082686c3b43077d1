#include "web_output.hpp"

#include <fmt/format.h>

#include "common/process.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/platform/files.hpp"
#include "greengames/site/site.hpp"

namespace gg::commands {
namespace {

/// The user named only the folder, so of what it holds, only an earlier export may be replaced.
std::uint64_t write_site(const Path& folder, const FilesByName& files, const game::OutputGuard& guard) {
  const FileSource& disk = system_files();
  const Path page = folder / site::page_name;
  const bool is_earlier = disk.is_file(page) && site::is_players_page(as_text(disk.read(page)));
  std::vector<StagedFile> staged;
  std::uint64_t total = 0;
  for (const auto& [name, bytes] : files) {
    guard.check(folder / name);
    if (!is_earlier && disk.exists(folder / name)) {
      throw Refusal(Code::protected_output, {(folder / name).string()},
                    "it would be replaced, and is no part of a game packed for the web",
                    "name an empty or a new folder");
    }
    total += bytes.size();
  }
  staged.reserve(files.size());
  for (const auto& [name, bytes] : files) staged.emplace_back(folder / name, bytes);
  for (StagedFile& file : staged) file.commit();
  return total;
}

}  // namespace

void write_for_web(const Path& target, std::string_view title, ByteView package, const game::OutputGuard& guard,
                   cli::Report& report) {
  const std::string extension = lower_extension(target);
  const bool is_page = extension == ".html" || extension == ".htm", is_zip = extension == ".zip";
  if (target.empty() || extension == ".ggx")
    cli::refuse_usage("--web needs a folder, a .zip or a .html", "name one, such as mi-juego.html");
  const site::Player player =
      site::read_player(app::sibling("../share/greengames/player").lexically_normal(), guard.host().files());
  std::uint64_t bytes = 0;
  if (is_page || is_zip) {
    const Bytes file = is_page ? site::as_page(player, title, package) : site::as_zip(player, title, package);
    guard.write(target, file);
    bytes = file.size();
  } else {
    bytes = write_site(target, site::as_folder(player, title, package), guard);
  }
  report.fields.key("web").begin_object().field("path", target.string()).field("bytes", bytes).end_object();
  report.text += fmt::format("{}: {}; {}\n", printable(target.string()), counted(bytes, "byte"),
                             is_page  ? "open it in a browser"
                             : is_zip ? "upload it to a host of HTML games"
                                      : "serve it from any static host");
}

}  // namespace gg::commands
