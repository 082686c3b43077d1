#include <fmt/format.h>

#include <unordered_set>

#include "../commands.hpp"
#include "greengames/anim/animation.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::commands {
namespace {

constexpr std::size_t most_listed = 32;

const Clip& require_clip(const Model& model, const std::string& name, const std::string& file) {
  if (const Clip* clip = find_clip(model, name)) return *clip;
  std::vector<std::string> names;
  names.reserve(model.clips.size());
  for (const Clip& clip : model.clips) names.push_back(clip.name);
  throw Refusal(Code::no_such_clip, {file}, fmt::format("there is no clip called \"{}\"", name),
                names.empty() ? "the model has no clips; leave out --clip for its rest pose"
                              : suggestion(name, names, "choose one of: " + listed(names, most_listed)));
}

void report_nodes(const Model& model, std::span<const anim::Affine> world, cli::Report& report) {
  std::unordered_set<std::string_view> named;
  report.fields.key("nodes").begin_object();
  for (std::size_t node = 0; node < world.size(); ++node) {
    const std::string& name = model.nodes[node].name;
    if (name.empty()) continue;
    if (!named.insert(name).second) {
      report.diagnostics.note(fmt::format("another node is also called \"{}\"; the first is shown", name));
      continue;
    }
    const mat4 matrix = world[node].matrix();
    report.fields.key(name).begin_array();
    for (int i = 0; i < 16; ++i) report.fields.value(matrix[i / 4][i % 4]);
    report.fields.end_array();
    report.text += printable(name) + '\n';
    for (const vec4 row : world[node].rows) {
      report.text += fmt::format("  {:10.4f} {:10.4f} {:10.4f} {:10.4f}\n", row.x, row.y, row.z, row.w);
    }
  }
  report.fields.end_object();
}

void run_pose(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::string file = *arguments.text("FILE");
  const double seconds = arguments.number("--tiempo", 0, 1e6).value_or(0);
  if (arguments.has("--tiempo") && !arguments.has("--clip")) {
    cli::refuse_usage("--tiempo is a time within a clip", "add --clip NAME, or leave out --tiempo for the rest pose");
  }
  Diagnostics about_drawing;  // What the reader leaves out, such as lights, moves no node.
  const Model model = gltf::read(host.files().read(file), {.file = file, .images = false}, about_drawing, host);

  const anim::Rig rig(model);
  anim::Pose pose(rig);
  if (const std::optional<std::string> name = arguments.text("--clip")) {
    const anim::Animation animation(rig, require_clip(model, *name, file));
    anim::sample(animation, static_cast<float>(seconds), pose);
    report.fields.field("clip", *name).field("seconds", animation.seconds());
  }
  std::vector<anim::Affine> world(rig.size());
  anim::to_world(rig, pose, world);
  report_nodes(model, world, report);
}

}  // namespace

std::vector<cli::Command> for_animation() {
  return {{
      .name = "pose",
      .summary = "Print each named node's world matrix at a moment of a clip",
      .examples = {"greengames pose my-game/modelos/robot.glb --clip caminar --tiempo 0.25"},
      .options = {{.name = "FILE", .help = "A .glb model", .required = true},
                  {"--clip", "", "NAME", "The clip; without it, the rest pose"},
                  {"--tiempo", "--time", "S", "Seconds into the clip (default 0); past its end, the last pose holds"}},
      .run = run_pose,
  }};
}

}  // namespace gg::commands
