#pragma once

#include <string>
#include <vector>

#include "greengames/import/asset.hpp"

namespace gg::workshop {

/// An import's options, as fields.
class Form {
 public:
  explicit Form(const Path& game) : game_(game.string()) {}

  /// Forgets all that was about the last file. The game, author, licence and origin stay, as they do through a kit.
  void start_over();
  /// Lists the source's clips and parts, keeping the choices for those that were listed already.
  void list_contents(const Model& source, const Path& file);
  /// Until the user chooses clips, shows those that the importer chose.
  void follow(const import::Asset& result);

  /// Each draws a group of fields. True where the converted asset would now differ.
  [[nodiscard]] bool draw_shape();
  [[nodiscard]] bool draw_contents();
  [[nodiscard]] bool draw_destination(const std::string& default_id);
  void draw_credit();

  /// Whether the fields can be imported as they stand.
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] import::Options options() const;
  [[nodiscard]] std::optional<game::CollisionType> collision() const { return options_.collision; }
  [[nodiscard]] Path game() const { return game_; }
  void set_game(const Path& folder) { game_ = folder.string(); }

 private:
  struct ClipRow {
    std::string wanted;
    std::string name;
    bool kept = true;
  };
  struct PartRow {
    std::string name;
    bool kept = true;
  };

  [[nodiscard]] bool draw_clips();

  import::Options options_;
  std::string game_;
  std::string height_;  ///< As typed; empty keeps the real size.
  std::vector<ClipRow> clips_;
  std::vector<PartRow> parts_;
  bool clips_chosen_ = false;
};

}  // namespace gg::workshop
