#pragma once

#include <memory>

#include "greengames/core/watcher.hpp"
#include "greengames/import/batch.hpp"
#include "greengames/workshop/internal/form.hpp"
#include "greengames/workshop/internal/job.hpp"
#include "greengames/workshop/internal/preview.hpp"
#include "greengames/workshop/workshop.hpp"

namespace gg::workshop {

/// The open file, and what importing would make of it. Reading, converting and importing run in the background, and
/// start again whenever the file or the form changes.
class OpenFile {
 public:
  OpenFile(const Options& options, view::Textures& textures);

  void open(const Path& path);
  /// Says that the form has changed what the asset would be.
  void convert_again();
  /// Imports or saves the file as the form stands.
  void import_now();
  /// Takes in finished work, and starts what is due. Call it once a frame.
  void update(float seconds_passed);

  [[nodiscard]] bool can_import() const {
    return !file.empty() && form.destination.is_complete() && !importing_.running();
  }
  /// What is going on in the background, or null.
  [[nodiscard]] const char* activity() const;

  Path file;
  Form form;
  std::unique_ptr<Preview> source;     ///< The last one that loaded. Null for a file that is no model.
  std::unique_ptr<Preview> result;     ///< Of `asset`.
  std::optional<import::Asset> asset;  ///< Null after a failure.
  game::Collision collision;           ///< Of `asset`.
  /// Of the latest job. A conversion repeats what reading found, and an import what the conversion found.
  Diagnostics messages;
  std::string import_summary;
  std::vector<Path> imported;

 private:
  struct Reading {
    std::optional<Model> model;
    fo3d_bake::Loaded description;
    std::vector<Path> files;
  };

  static Reading read(const Path& path, Diagnostics& log, const Host& host);
  /// Empty, with the cause in `messages`, where a field cannot be understood.
  [[nodiscard]] std::optional<import::Options> options();
  void start_conversion();
  void watch(std::vector<Path> files);
  void log_outcome(std::string_view what, const Path& path) const;
  void update_collision();
  void take_reading(Job<Reading>::Result reading);
  void take_conversion(Job<import::Asset>::Result conversion);
  void take_import(Job<import::Batch>::Result done);

  std::function<void(std::string_view)> on_log_;
  view::Textures& textures_;
  Transport transport_;
  Picks picks_;
  Watcher watcher_;
  bool read_due_ = false;
  std::optional<float> convert_due_;  ///< In this many seconds, so that typing does not start a conversion a key.
  std::string converted_layers_;
  Path import_game_;  ///< Empty while a loose file is saved.
  std::optional<game::CollisionType> shown_collision_;
  Job<Reading> reading_;
  Job<import::Asset> converting_;
  Job<import::Batch> importing_;
};

}  // namespace gg::workshop
