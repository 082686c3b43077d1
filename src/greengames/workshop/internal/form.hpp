#pragma once

#include <string>
#include <vector>

#include "greengames/import/asset.hpp"
#include "greengames/workshop/internal/destination.hpp"
#include "greengames/workshop/typed_options.hpp"

namespace gg::workshop {

/// An import's options, as fields.
class Form {
 public:
  explicit Form(TypedOptions typed) : typed_(std::move(typed)), texts_(typed_.fields.size()) {}

  /// Forgets all that was about the last file. The destination, author, licence and origin stay, as they do through a
  /// kit.
  void start_over();
  /// Lists the source's clips and parts, keeping the choices for those that were listed already.
  void list_contents(const Model& source, const Path& file);
  /// Until the user chooses clips, shows those that the importer chose.
  void follow(const import::Asset& result);

  /// Each draws a group of fields. True where the converted asset would now differ.
  [[nodiscard]] bool draw_shape();
  [[nodiscard]] bool draw_contents();
  void draw_credit();

  /// Throws a `Refusal` for a field that cannot be understood.
  [[nodiscard]] import::Options options(const FileSource& files) const;
  [[nodiscard]] std::optional<game::CollisionType> collision() const { return options_.collision; }

  Destination destination;

 private:
  struct ClipRow {
    std::string wanted;
    std::string id;    ///< Its name where the profile wants ids.
    std::string name;  ///< As typed.
    bool kept = true;
  };
  struct PartRow {
    std::string name;
    bool kept = true;
  };

  [[nodiscard]] bool draw_typed(bool folded);
  [[nodiscard]] bool draw_clips();

  import::Options options_;
  TypedOptions typed_;
  std::vector<std::string> texts_;  ///< Of each typed field.
  std::vector<ClipRow> clips_;
  std::vector<PartRow> parts_;
  bool clips_chosen_ = false;
};

}  // namespace gg::workshop
