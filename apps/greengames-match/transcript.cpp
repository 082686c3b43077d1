#include "transcript.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"

namespace gg::commands {
namespace {

/// Of console lines and messages together.
constexpr std::size_t max_kept_bytes = 32 * limits::mebibyte;

void write_lines(JsonWriter& json, std::string_view key, std::span<const world::Line> lines) {
  json.key(key).begin_array();
  for (const world::Line& line : lines) {
    json.begin_object().field("tick", line.tick).field("text", line.text);
    if (line.level != world::Line::Level::log) json.field("level", name_of(line.level));
    json.end_object();
  }
  json.end_array();
}

void write_sounds(JsonWriter& json, std::span<const world::Sound> sounds) {
  json.key("sounds").begin_array();
  for (const world::Sound& sound : sounds) {
    json.begin_object().field("tick", sound.tick);
    if (sound.id.empty()) {
      json.key("id").null().field("hertz", sound.hertz).field("seconds", sound.seconds);
    } else {
      json.field("id", sound.id);
    }
    if (sound.place) json.key("position").array(*sound.place);
    json.field("volume", sound.volume).field("pitch", sound.pitch).field("heard", sound.reaches_player()).end_object();
  }
  json.end_array();
}

void write_hud(JsonWriter& json, std::span<const world::HudItem> hud) {
  using Kind = world::HudItem::Kind;
  json.key("hud").begin_object();
  for (const world::HudItem& item : hud) {
    json.key(item.id).begin_object();
    if (item.kind == Kind::text) json.field("text", item.text);
    if (item.kind == Kind::bar) json.field("value", item.value);
    if (item.kind == Kind::image) json.field("texture", item.text);
    if (item.kind == Kind::menu) {
      json.key("choices").begin_array();
      for (const std::string& choice : item.choices) json.value(choice);
      json.end_array();
    }
    json.end_object();
  }
  json.end_object();
}

}  // namespace

void write_character(JsonWriter& json, const world::Character& character) {
  json.begin_object().key("position").array(character.position).field("state", name_of(character.gait)).key("clip");
  if (!character.animation.empty()) {
    json.value(character.animation);
  } else if (const int clip = character.clips.current.clip; clip >= 0) {
    json.value(character.asset->stats.clips[clip].name);
  } else {
    json.null();
  }
  json.end_object();
}

void Transcript::add_line(std::vector<world::Line>& lines, const world::Line& line, std::string_view label) {
  if (kept_bytes_ > max_kept_bytes) return;
  kept_bytes_ += sizeof(line) + line.text.size();
  if (kept_bytes_ > max_kept_bytes) {
    report_.diagnostics.warning(Code::log_cut_short, {game::main_script_path},
                                fmt::format("the script wrote over {} MB of text; from tick {} on, it is left out",
                                            max_kept_bytes / limits::mebibyte, line.tick),
                                "call console.log less often");
  } else if (report_.json) {
    lines.push_back(line);
  } else {
    fmt::print(stderr, "[{}] {}{}\n", line.tick, label, printable(line.text));
  }
}

void Transcript::add_tick(const script::Match& match) {
  const world::World& world = match.world();
  for (const world::Line& line : match.log()) add_line(log_, line, line.label());
  for (const Diagnostic& warning : match.warnings()) report_.diagnostics.add(warning);
  if (const world::Line& message = world.message(); message.tick == world.tick() && !message.text.empty()) {
    add_line(messages_, message, "message: ");
  }
  sounds_.append_range(world.sounds());
}

void Transcript::write_json(const world::World& world) const {
  JsonWriter& json = report_.fields;
  json.field("ticks", world.tick()).field("hash", world::hash_text(world.hash()));
  json.field("scene", world.scene_id()).key("music");
  world.presentation().music.id.empty() ? json.null() : json.value(world.presentation().music.id);
  write_hud(json, world.presentation().hud);
  write_lines(json, "log", log_);
  write_lines(json, "messages", messages_);
  write_sounds(json, sounds_);
  json.key("pieces").begin_object();
  for (const world::Piece& piece : world.pieces()) {
    json.key(piece.id).begin_object().key("position").array(piece.position).key("rotation").array(piece.rotation);
    if (!piece.animation.empty()) json.field("clip", piece.animation);
    json.end_object();
  }
  json.end_object().key("actors").begin_object();
  for (const world::Character& actor : world.characters().subspan(1)) write_character(json.key(actor.id), actor);
  write_character(json.end_object().key("player"), world.player());
}

void Transcript::finish(const script::Match& match) {
  const world::World& world = match.world();
  if (report_.json) return write_json(world);
  const vec3 feet = world.player().position;
  report_.text +=
      fmt::format("{}, hash {}\n{}, {}; the player is at [{:.2f}, {:.2f}, {:.2f}]\n", counted(world.tick(), "tick"),
                  world::hash_text(world.hash()), counted(world.pieces().size(), "piece"),
                  counted(sounds_.size(), "sound"), feet.x, feet.y, feet.z);
}

}  // namespace gg::commands
