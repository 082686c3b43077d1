#include "greengames/workshop/internal/open_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/import/conversion.hpp"
#include "greengames/sources/read.hpp"

namespace gg::workshop {
namespace {

constexpr float typing_pause = 0.3F;

/// Converts for a profile that may keep what our renderer does not draw, and gives the asset a model that it does.
import::Asset convert_loose(const Path& path, const import::Options& options, Diagnostics& log, const Host& host) {
  import::Asset asset = import::convert_model(path, options, log, host);
  Diagnostics not_drawn;
  asset.model = gltf::read(asset.bytes, {.file = path.string()}, not_drawn, host);
  for (Clip& clip : asset.model.clips) {
    const auto made = std::ranges::find(asset.clips, clip.name, &import::AssetClip::name);
    if (made != asset.clips.end()) clip.source = made->source;
  }
  return asset;
}

/// `own` says that the user saved `output` from this window, and so expects it to be replaced.
import::Batch save_loose(const Path& path, const Path& output, bool own, const import::Options& options,
                         Diagnostics& log, const Host& host) {
  const game::OutputGuard guard(host);
  guard.protect(path);
  guard.check(output);
  if (!own && !options.replace && host.files().exists(output)) {
    throw Refusal(Code::protected_output, {output.string()}, "there is a file of that name already",
                  "give another name, or tick the box to replace it");
  }
  return import::convert_files(std::span(&path, 1), output, options, log, guard);
}

}  // namespace

OpenFile::OpenFile(const Options& options, view::Textures& textures)
    : form(options.typed), on_log_(options.on_log), textures_(textures), watcher_(textures.host().files()) {
  form.destination.set_game(options.game);
  if (!options.profile.empty()) form.destination.set_profile(options.profile);
}

void OpenFile::log_outcome(std::string_view what, const Path& path) const {
  if (!on_log_) return;
  for (const Diagnostic& diagnostic : messages.items()) {
    if (diagnostic.severity == Severity::error) on_log_(describe(diagnostic));
  }
  if (!messages.has_errors()) on_log_(fmt::format("{} {}\n", what, printable(path.string())));
}

void OpenFile::open(const Path& path) {
  file = path;
  source.reset();
  result.reset();
  asset.reset();
  messages = {};
  import_summary.clear();
  transport_ = {};
  picks_ = {};
  form.start_over();
  watcher_.watch({file});
  read_due_ = true;
  convert_due_ = 0;
}

void OpenFile::convert_again() {
  convert_due_ = typing_pause;
  import_summary.clear();
}

std::optional<import::Options> OpenFile::options() {
  std::optional<import::Options> options;
  Diagnostics faults;
  attempt(faults, [&] {
    options = form.options(textures_.host().files());
    options->layers = picks_.layers_text();
  });
  if (!options) messages = std::move(faults);
  return options;
}

void OpenFile::watch(std::vector<Path> files) {
  if (const Path profile = form.destination.profile(); profile.has_extension()) files.push_back(profile);
  watcher_.watch(files);
}

void OpenFile::import_now() {
  if (!can_import()) return;
  import_summary.clear();
  const std::optional<import::Options> chosen = options();
  if (!chosen) return log_outcome("skipped", file);
  import_game_ = form.destination.is_game() ? form.destination.game() : Path();
  const Path output = form.destination.output(file);
  importing_.start(textures_.host(),
                   [path = file, game = import_game_, output, chosen = *chosen,
                    own = std::ranges::contains(imported, output)](Diagnostics& log, const Host& host) {
                     return game.empty() ? save_loose(path, output, own, chosen, log, host)
                                         : import::import_files(std::span(&path, 1), game, chosen, log, host);
                   });
}

void OpenFile::start_conversion() {
  convert_due_.reset();
  const std::optional<import::Options> chosen =
      form.destination.is_game() || form.destination.is_complete() ? options() : std::nullopt;
  if (!chosen) {
    watch(asset ? asset->sources : std::vector{file});
    result.reset();
    asset.reset();
    return;
  }
  converting_.start(textures_.host(), [path = file, to = form.destination, chosen = *chosen](Diagnostics& log,
                                                                                             const Host& host) {
    return to.is_game() ? import::convert(path, to.game(), chosen, log, host) : convert_loose(path, chosen, log, host);
  });
}

const char* OpenFile::activity() const {
  if (importing_.running()) return "Importing...";
  if (reading_.running()) return "Reading...";
  return converting_.running() || convert_due_ ? "Fitting..." : nullptr;
}

OpenFile::Reading OpenFile::read(const Path& path, Diagnostics& log, const Host& host) {
  if (fo3d::is_description_name(path.filename().string())) {
    fo3d_bake::Loaded loaded = fo3d_bake::load_wearable(path, log, host);
    if (loaded.character) loaded.faults.warn_of_all(*loaded.character, log);
    std::vector<Path> files = std::move(loaded.files);
    return {.description = std::move(loaded), .files = std::move(files)};
  }
  if (!sources::is_model_file(path)) return {.files = {path}};
  sources::Source found = sources::read_model(path, {}, log, host);
  return {.model = std::move(found.model), .files = std::move(found.files)};
}

void OpenFile::update(float seconds_passed) {
  if (watcher_.changed(seconds_passed)) {
    read_due_ = true;
    convert_due_ = 0;
  }
  if (const std::string layers = picks_.layers_text(); std::exchange(converted_layers_, layers) != layers)
    convert_again();
  if (convert_due_) *convert_due_ -= seconds_passed;

  // Work that is already due again is out of date.
  if (read_due_) reading_.cancel();
  if (convert_due_) converting_.cancel();
  if (auto reading = reading_.take(); reading && !read_due_) take_reading(std::move(*reading));
  if (auto conversion = converting_.take(); conversion && !convert_due_) take_conversion(std::move(*conversion));
  // Last, so that what an import has to say is not replaced by a conversion from before it.
  if (!reading_.running() && !converting_.running() && !convert_due_) {
    if (auto done = importing_.take()) take_import(std::move(*done));
  }

  if (read_due_ && !reading_.running()) {
    read_due_ = false;
    reading_.start(textures_.host(),
                   [path = file](Diagnostics& log, const Host& host) { return read(path, log, host); });
  }
  if (convert_due_ && *convert_due_ <= 0 && !reading_.running() && !converting_.running()) start_conversion();
  if (result) update_collision();
}

void OpenFile::update_collision() {
  const game::CollisionType type = form.collision().value_or(game::CollisionType::box);
  if (std::exchange(shown_collision_, type) == type) return;
  attempt(messages, [&] { collision = import::collision_of(*asset, type); });
}

void OpenFile::take_reading(Job<Reading>::Result reading) {
  messages = std::move(reading.log);
  import_summary.clear();
  attempt(messages, [&] {
    if (!reading.value) return;
    watch(reading.value->files);
    if (reading.value->description.character)
      source = preview_outfit(std::move(reading.value->description), picks_, textures_);
    if (!reading.value->model) return;
    form.list_contents(*reading.value->model, file);
    source = preview_model(std::move(*reading.value->model), transport_, textures_);
  });
  log_outcome("opened", file);
  if (!messages.has_errors()) return;
  convert_due_.reset();  // It would fail in the same way.
  result.reset();
  asset.reset();
}

void OpenFile::take_conversion(Job<import::Asset>::Result conversion) {
  messages = std::move(conversion.log);
  asset = std::move(conversion.value);
  shown_collision_.reset();
  // The old preview keeps its textures alive until the new one has taken those that are the same.
  const std::unique_ptr<Preview> old = std::move(result);
  if (!asset || asset->kind != game::AssetKind::model) return;
  if (!fo3d::is_description_name(file.filename().string())) watch(asset->sources);
  form.follow(*asset);
  attempt(messages, [&] { result = preview_model(asset->model, transport_, textures_); });
}

void OpenFile::take_import(Job<import::Batch>::Result done) {
  messages = std::move(done.log);
  if (!done.value || done.value->imported.empty()) {
    log_outcome("skipped", file);
    return;
  }
  const import::Imported& one = done.value->imported.front();
  imported.push_back(import_game_ / one.asset.path);
  const char* done_text = import_game_.empty() ? "Saved " : "Imported ";
  import_summary =
      (one.stored.outcome == import::Outcome::unchanged ? "Already there: " : done_text) + imported.back().string();
  log_outcome(import_game_.empty() ? "saved" : "imported", imported.back());
}

}  // namespace gg::workshop
