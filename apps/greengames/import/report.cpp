#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ranges>
#include <utility>

#include "common/process.hpp"
#include "common/program.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::commands {
namespace {

using import::Asset;
using import::AssetClip;
using import::Batch;
using import::Imported;
using import::Outcome;

const char* name_of(Outcome outcome) {
  return outcome == Outcome::added ? "added" : outcome == Outcome::replaced ? "replaced" : "unchanged";
}

std::string describe(const convert::Change& change) {
  const auto [summary, details, remedies] = convert::describe(change.what);
  std::string text = app::with_flags({.fix = summary + details, .remedies = remedies}).fix;
  if (!change.error) return text;
  const float millimetres = *change.error * 1000;
  return fmt::format("{} (error {:.{}f} mm)", text, millimetres, millimetres < 1 ? 2 : 1);
}

std::vector<fit::Usage> usage_of(const Imported& imported) {
  const Asset& asset = imported.asset;
  std::vector<fit::Usage> usage{{profile::Limit::bytes, asset.source_bytes, imported.stored.bytes, asset.byte_limit}};
  usage.append_range(asset.usage);
  for (fit::Usage& each : usage) {
    if (each.what == profile::Limit::image_side && std::cmp_greater(each.limit, limits::source_image_side))
      each.limit = profile::unlimited;
  }
  return usage;
}

std::string headline(const Imported& imported) {
  const Asset& asset = imported.asset;
  std::string facts = counted(imported.stored.bytes, "byte");
  if (asset.kind == game::AssetKind::model) {
    facts += fmt::format(", {}, {:.3g} x {:.3g} x {:.3g} m", counted(asset.triangles, "triangle"), asset.size.x,
                         asset.size.y, asset.size.z);
  }
  if (asset.kind == game::AssetKind::texture) facts += fmt::format(", {} x {} pixels", asset.size.x, asset.size.y);
  return fmt::format("{} {} from {}: {}\n", name_of(imported.stored.outcome), printable(asset.path),
                     printable(asset.sources.front().filename().string()), facts);
}

std::string table(const Imported& imported) {
  constexpr std::string_view row = "  {:<26}{:>13}{:>13}{:>13}\n";
  std::string text = fmt::format(row, "", "before", "after", "limit");
  for (const fit::Usage& usage : usage_of(imported)) {
    if (usage.before + usage.after == 0) continue;
    text += fmt::format(row, info_of(usage.what).name, with_commas(usage.before), with_commas(usage.after),
                        usage.limit == profile::unlimited ? "none" : with_commas(usage.limit));
  }
  const gltf::GlbSizes& sizes = imported.asset.sizes;
  return text + fmt::format("  bytes by kind: geometry {}, animation {}, images {}, JSON {}\n",
                            with_commas(sizes.geometry), with_commas(sizes.animation), with_commas(sizes.images),
                            with_commas(sizes.json));
}

std::string clip_list(const Asset& asset) {
  std::vector<std::string> names;
  for (const AssetClip& clip : asset.clips) {
    const bool renamed =
        std::ranges::contains(profile::character_clips, clip.name) && !clip.source.empty() && clip.source != clip.name;
    names.push_back(renamed ? fmt::format("{} (was {})", clip.name, printable(clip.source)) : printable(clip.name));
  }
  return names.empty() ? std::string() : "  clips: " + listed(names, names.size()) + '\n';
}

constexpr std::array reason_names{"otherFormat", "map", "preview"};

std::string passed_over_lines(const Batch& batch) {
  constexpr std::array reasons{"as another format of an asset", "as the models' maps", "as previews"};
  std::array<std::vector<std::string>, reasons.size()> names;
  for (const auto& [file, why] : batch.passed_over)
    names[static_cast<std::size_t>(why)].push_back(printable(file.filename().string()));
  std::string text;
  for (const auto& [files, reason] : std::views::zip(names, reasons)) {
    if (!files.empty())
      text += fmt::format("passed over {} {}: {}\n", counted(files.size(), "file"), reason, listed(files, 5));
  }
  return text;
}

std::string describe_wardrobe(const Asset& asset) {
  std::string text = "wrote its wardrobe as " + game::wardrobe_path(asset.id);
  std::vector<std::string> ids;
  std::uint64_t bytes = 0;
  for (const import::FurtherModel& model : asset.further_models) {
    ids.push_back(model.id);
    bytes += model.bytes.size();
  }
  if (ids.empty()) return text;
  return fmt::format("{}, and {} in {}: {}", text, counted(bytes, "byte"), counted(ids.size(), "further model"),
                     listed(ids, 2));
}

/// Empty for a first import.
std::string describe(const import::Staleness& staleness) {
  std::vector<std::string> names;
  names.reserve(staleness.files.size() + 1);
  for (const Path& file : staleness.files) names.push_back(file.filename().string());
  if (staleness.options) names.emplace_back("its options");
  if (staleness.asset_gone) return "because it was gone from the game";
  return names.empty() ? "" : "because " + listed(names) + " changed";
}

std::string describe_batch(const Batch& batch, const char* verb, const Path& game) {
  const bool brief = batch.imported.size() > 1;
  std::string text;
  const auto item = [&](const std::string& line) { text += "  - " + printable(line) + '\n'; };
  if (std::ranges::any_of(batch.imported, &import::Stored::made_game, &Imported::stored)) {
    text += fmt::format("created a game in {}\n", printable(game.string()));
  }
  for (const Imported& imported : batch.imported) {
    const Asset& asset = imported.asset;
    text += headline(imported);
    if (const std::string why = describe(imported.staleness); !why.empty()) item(why);
    if (asset.kind == game::AssetKind::model && !brief) text += table(imported) + clip_list(asset);
    for (const std::string& note : asset.notes) item(note);
    for (const convert::Change& change : asset.changes) item(describe(change));
    if (!asset.wardrobe.empty()) item(describe_wardrobe(asset));
    if (!imported.stored.original.empty()) item("kept the source as " + imported.stored.original);
  }
  text += passed_over_lines(batch);
  if (batch.imported.size() + batch.failed > 1) {
    text += fmt::format("{} {}{}\n", verb, counted(batch.imported.size(), "file"),
                        batch.failed > 0 ? fmt::format("; {} failed", batch.failed) : "");
  }
  return text;
}

void write_assets(const Batch& batch, JsonWriter& json) {
  json.key("assets").begin_array();
  for (const Imported& imported : batch.imported) {
    const auto& [asset, stored, staleness] = imported;
    json.begin_object().field("id", asset.id).field("kind", name_of(asset.kind)).field("path", as_utf8(asset.path));
    json.field("source", as_utf8(asset.sources.front().string())).field("outcome", name_of(stored.outcome));
    if (!stored.original.empty()) json.field("original", stored.original);
    if (!staleness.files.empty())
      json.key("changed").array(staleness.files |
                                std::views::transform([](const Path& file) { return as_utf8(file.string()); }));
    json.field("bytes", stored.bytes).field("triangles", asset.triangles).key("size").array(asset.size);
    if (!asset.wardrobe.empty()) {
      json.key("wardrobe").begin_object().field("path", game::wardrobe_path(asset.id)).key("models").begin_array();
      for (const auto& [id, bytes] : asset.further_models)
        json.begin_object().field("id", id).field("bytes", bytes.size()).end_object();
      json.end_array().end_object();
    }
    if (asset.visible_loss) json.field("visibleLoss", *asset.visible_loss);

    json.key("clips").begin_array();
    for (const AssetClip& clip : asset.clips) {
      json.begin_object().field("name", clip.name).field("source", clip.source);
      json.field("seconds", clip.seconds).end_object();
    }
    json.end_array().key("droppedClips").array(asset.dropped_clips).key("changes").begin_array();
    for (const std::string& note : asset.notes) json.value(note);
    for (const convert::Change& change : asset.changes) json.value(describe(change));

    json.end_array().key("limits").begin_array();
    for (const fit::Usage& usage : usage_of(imported)) {
      json.begin_object().field("what", info_of(usage.what).name).field("before", usage.before);
      json.field("after", usage.after).key("limit");
      (usage.limit == profile::unlimited ? json.null() : json.value(usage.limit)).end_object();
    }
    json.end_array();
    if (asset.kind == game::AssetKind::model) {
      const gltf::GlbSizes& sizes = asset.sizes;
      json.key("bytesByKind").begin_object().field("geometry", sizes.geometry).field("animation", sizes.animation);
      json.field("images", sizes.images).field("json", sizes.json).end_object();
    }
    json.end_object();
  }
  json.end_array().key("skipped").begin_array();
  for (const auto& [file, why] : batch.passed_over) {
    json.begin_object()
        .field("file", as_utf8(file.string()))
        .field("reason", reason_names[static_cast<std::size_t>(why)])
        .end_object();
  }
  json.end_array();
}

/// Draws on one line of the terminal, and clears it at the end.
void show_progress(const Progress& progress) {
  constexpr std::uint64_t width = 24;
  const auto [stage, file, done, total] = progress;
  if (stage != Stage::converting || total < 2) return;
  std::string line;
  if (done < total) {
    line = fmt::format("[{:<{}}] {}/{} {:.40}", std::string(width * done / total, '#'), width, done, total,
                       printable(as_utf8(Path(file).filename().string())));
  }
  std::fputs(("\r\x1b[K" + line).c_str(), stderr);
}

}  // namespace

void report_batch(const Batch& batch, const char* verb, const Path& game, cli::Report& report) {
  if (report.json) return write_assets(batch, report.fields);
  report.text = describe_batch(batch, verb, game);
}

Host with_progress(Host host) {
  if (app::errors_go_to_a_terminal()) host.on_progress = show_progress;
  return host;
}

}  // namespace gg::commands
