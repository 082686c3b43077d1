#include "greengames/fo3d/instance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "greengames/anim/crowd.hpp"
#include "greengames/fo3d/internal/movement.hpp"
#include "greengames/fo3d/internal/posing.hpp"

namespace gg::fo3d {
namespace {

constexpr int most_substitutes = 16;
/// Few enough that their joints are still in the cache when they are placed.
constexpr std::size_t bodies_at_once = anim::block_size;

/// The animation of one member.
struct Actor {
  explicit Actor(const Body& body) : player(body.rig), pose(body.rig) {
    if (!body.opening) return;
    anim::Playback held = playback_of(body, *body.opening, 0);
    held.loop = false;
    player.play(&body.clips[body.opening->index], held);
  }

  anim::Player player;
  anim::Pose pose;
  const FoundAnimation* playing = nullptr;
  bool frozen = false;
  bool is_new = true;  ///< The last change of outfit added it.
};

struct Cue {
  AnimationKey request;
  float fraction;
  std::function<void()> callback;
};

/// One whose palette is the matrix of every joint of the character's own body.
anim::Crowd crowd_of(const Character& character) {
  const anim::Rig& rig = character.wardrobe().main->rig;
  Skin all{std::vector<int>(rig.size()), std::vector(rig.size(), mat4(1))};
  std::iota(all.joints.begin(), all.joints.end(), 0);
  return {rig, anim::Binding(all)};
}

}  // namespace

struct Instance::State {
  State(std::shared_ptr<const Character> shared, Hooks given)
      : character(std::move(shared)),
        hooks(std::move(given)),
        movement(*character->wardrobe().main, character->settings()) {}

  [[nodiscard]] const FoundAnimation* find(const Body& body, AnimationKey key) const {
    const FoundAnimation* found = body.find(key);
    for (int tries = 0; found == nullptr && hooks.substitute && tries < most_substitutes; ++tries) {
      const std::optional<AnimationKey> other = hooks.substitute(body.description, key);
      if (!other || *other == key) break;
      found = body.find(key = *other);
    }
    return found;
  }

  /// Changes outfit. Members and emitters whose links stay active carry on. Returns the emitters that end.
  std::vector<LiveEmitter> wear(const std::shared_ptr<const Outfit>& next) {
    std::vector<int> before(next->members.size(), none);  // Each member's number in the old outfit.
    std::vector<Actor> cast;
    cast.reserve(before.size());
    for (std::size_t index = 0; index < before.size(); ++index) {
      const Member& member = next->members[index];
      for (int old = 0; old < std::ssize(actors) && before[index] == none; ++old) {
        const Member& worn = outfit->members[old];
        if (worn.link == member.link && (index == 0 || worn.parent == before[member.parent])) before[index] = old;
      }
      Actor& actor =
          before[index] == none ? cast.emplace_back(*member.body) : cast.emplace_back(std::move(actors[before[index]]));
      actor.is_new = before[index] == none;
      if (actor.playing != nullptr && !actor.frozen) actor.player.set_speed(actor.playing->speed * member.speed);
    }
    actors = std::move(cast);

    std::vector<LiveEmitter> ended = std::exchange(emitters, {});
    for (const Emitter& emitter : next->emitters) {
      const auto same = std::ranges::find_if(ended, [&](const LiveEmitter& old) {
        return old.emitter->link == emitter.link && old.emitter->member == before[emitter.member];
      });
      emitters.push_back({same == ended.end() ? ++last_emitter : same->id, &emitter});
      if (same != ended.end()) ended.erase(same);
    }
    outfit = next;
    return ended;
  }

  /// Starts the current request on one member, where it has that pair.
  void start(std::size_t index, PlayOptions how) {
    const Member& member = outfit->members[index];
    Actor& actor = actors[index];
    const FoundAnimation* found = find(*member.body, *request);
    if (found == nullptr) return;
    anim::Playback playback = playback_of(*member.body, *found, how.freeze ? 0 : member.speed);
    playback.loop = !how.once && !how.freeze;
    playback.start = std::clamp(how.start, 0.F, 1.F);
    const bool fades = !how.no_fade && !how.freeze && actor.playing != nullptr;
    actor.player.play(&member.body->clips[found->index], playback,
                      fades ? character->settings().transition_ms / 1000 : 0);
    actor.playing = found;
    actor.frozen = how.freeze;
    if (index != 0) return;
    cued_request = *request;
    cued_until = playback.start - 1e-6;  // So that a cue at the very start fires.
  }

  void skip_fast_fades() {
    for (std::size_t index = 1; index < actors.size(); ++index) {
      const Member& member = outfit->members[index];
      const Body& parent = *outfit->members[member.parent].body;
      const std::string& bone = member.link->bone.text;
      if (actors[index].is_new && std::ranges::contains(parent.description.fast_transition_bones, bone, &Word::text)) {
        actors[member.parent].player.skip_fade(parent.skeleton.find(bone));
      }
    }
  }

  /// Puts an outfit on. With `restart`, every member starts the current request; without, only the new ones join in.
  void change(const std::shared_ptr<const Outfit>& next, bool restart) {
    const std::shared_ptr<const Outfit> previous = outfit;  // The emitters that end point into it.
    const std::uint64_t old_emitters = last_emitter;
    const std::vector<LiveEmitter> ended = wear(next);
    PlayOptions how = options;
    if (!restart) how.start = fraction();
    for (std::size_t index = 0; request && index < actors.size(); ++index) {
      if (restart || actors[index].is_new) start(index, how);
    }
    skip_fast_fades();
    pose();
    for (const LiveEmitter& emitter : ended) {
      if (hooks.emitter_removed) hooks.emitter_removed(emitter);
    }
    for (const LiveEmitter& emitter : emitters) {
      if (hooks.emitter_created && emitter.id > old_emitters) hooks.emitter_created(emitter);
    }
  }

  void move_on(float seconds) {
    for (Actor& actor : actors) actor.player.advance(seconds);
    const Actor& own = actors.front();
    const Member& member = outfit->members.front();
    const bool plays_once =
        own.playing != nullptr && !own.frozen && !own.player.playback().loop && !own.player.finished();
    movement.advance(seconds, {request.value_or(AnimationKey()).state, plays_once, member.speed,
                               [&](AnimationKey key) { return find(*member.body, key); }});
  }

  const anim::Pose& pose_of(std::size_t member) {
    Actor& actor = actors[member];
    actor.player.evaluate(actor.pose);
    if (member == 0) movement.apply(actor.pose);
    return actor.pose;
  }

  /// The character's own body, for a crowd.
  anim::Instance body() {
    return movement.overlays() ? anim::Instance{.pose = &pose_of(0)} : actors.front().player.instance();
  }

  /// `composed` is as for `Poser::pose`.
  void pose(std::span<const anim::Affine> composed = {}) {
    poser.pose(
        *outfit, movement.facing(), [&](std::size_t member) -> const anim::Pose& { return pose_of(member); }, composed);
    for (LiveEmitter& live : emitters) {
      const Link& link = *live.emitter->link;
      live.world = poser.world()[live.emitter->joint] * to_matrix({link.move});
      live.degrees = link.rotate.y + movement.look;
    }
  }

  /// How many times over the character's own clip has played.
  [[nodiscard]] double laps() const {
    const anim::Player& player = actors.front().player;
    if (player.animation() == nullptr) return 0;
    const double count = player.played() / player.animation()->seconds();
    return player.playback().loop ? count : player.finished() ? 1 : std::min(count, 1.0);
  }

  [[nodiscard]] float fraction() const {
    return static_cast<float>(actors.front().player.playback().loop ? std::fmod(laps(), 1) : laps());
  }

  void fire_cues() {
    if (actors.front().playing == nullptr) return;
    const double until = laps(), since = std::exchange(cued_until, until);
    const bool loops = actors.front().player.playback().loop;
    const auto matches = [](int wanted, int actual) { return wanted == 0 || wanted == actual; };
    std::vector<std::function<void()>> due;  // Copied, because a callback may change this instance.
    for (const Cue& cue : cues) {
      const double time = cue.fraction + (loops ? std::floor(until - cue.fraction) : 0);
      if (time > since && time <= until && time >= cue.fraction && matches(cue.request.state, cued_request.state) &&
          matches(cue.request.action, cued_request.action)) {
        due.push_back(cue.callback);
      }
    }
    for (const std::function<void()>& callback : due) callback();
  }

  std::shared_ptr<const Character> character;
  Hooks hooks;
  std::shared_ptr<const Outfit> outfit;
  std::vector<Actor> actors;  ///< By member.
  std::optional<AnimationKey> request;
  PlayOptions options;
  Movement movement;
  Poser poser;
  std::vector<LiveEmitter> emitters;
  std::uint64_t last_emitter = 0;
  std::vector<Cue> cues;
  AnimationKey cued_request;  ///< The one that started the clip, which a later, missing pair leaves running.
  double cued_until = 0;      ///< In laps.
  bool shadow = true;
};

Instance::Instance(std::shared_ptr<const Character> character, Hooks hooks)
    : state_(std::make_unique<State>(std::move(character), std::move(hooks))) {
  state_->change(state_->character->compose({}), true);
}

Instance::Instance(Instance&&) noexcept = default;
Instance& Instance::operator=(Instance&&) noexcept = default;
Instance::~Instance() = default;

bool Instance::play(AnimationKey request, const Layers& layers, const PlayOptions& options) {
  State& state = *state_;
  const std::shared_ptr<const Outfit> next = state.character->compose(layers, request);
  const auto loops = [](const PlayOptions& how) { return !how.once && !how.freeze; };
  const bool repeats =
      loops(options) && loops(state.options) && state.request == request && next->layers == state.outfit->layers;
  if (!repeats) {
    state.request = request;
    state.options = options;
  }
  // Children see the layers that `AnimLayerValue` hides from this model, so even a repeat can change the outfit.
  if (!repeats || next != state.outfit) state.change(next, !repeats);
  return !repeats;
}

void Instance::dress(const Layers& layers) {
  const std::shared_ptr<const Outfit> next = state_->character->compose(layers, state_->request);
  if (next != state_->outfit) state_->change(next, false);
}

void Instance::set_move_direction(float degrees, bool smooth) { state_->movement.set_move_direction(degrees, smooth); }
void Instance::set_look_direction(float degrees) { state_->movement.look = degrees; }
void Instance::set_move_speed(float speed) { state_->movement.speed = speed; }
void Instance::set_upright(bool upright) { state_->movement.upright = upright; }
void Instance::set_shadow(bool shadow) { state_->shadow = shadow; }

void Instance::on_fraction(AnimationKey request, float fraction, std::function<void()> callback) {
  state_->cues.push_back({request, fraction, std::move(callback)});
}

void Instance::advance(float seconds) {
  state_->move_on(seconds);
  state_->pose();
  state_->fire_cues();
}

const Character& Instance::character() const { return *state_->character; }
const std::shared_ptr<const Outfit>& Instance::outfit() const { return state_->outfit; }
std::span<const mat4> Instance::world() const { return state_->poser.world(); }

void Instance::palette(const Batch& batch, std::vector<mat4>& matrices) const {
  matrices.clear();
  for (const BatchJoint& joint : batch.joints) matrices.push_back(world()[joint.joint] * joint.inverse_bind);
}

std::optional<mat4> Instance::bone(std::string_view name) const {
  for (const Member& member : state_->outfit->members) {
    if (const int joint = member.body->skeleton.find(name); joint != none) return world()[member.first_joint + joint];
  }
  return {};
}

std::span<const LiveEmitter> Instance::emitters() const { return state_->emitters; }
bool Instance::casts_shadow() const { return state_->shadow && state_->character->description().shadow; }
const FoundAnimation* Instance::animation() const { return state_->actors.front().playing; }
float Instance::fraction() const { return state_->fraction(); }
int Instance::leg_action() const { return state_->movement.leg_action(); }

struct Troupe::Group {
  std::shared_ptr<const Character> character;
  anim::Crowd crowd;
  std::vector<Instance::State*> members;
  std::vector<anim::Instance> bodies;
  std::vector<anim::Affine> joints;
};

Troupe::Troupe() = default;
Troupe::Troupe(Troupe&&) noexcept = default;
Troupe& Troupe::operator=(Troupe&&) noexcept = default;
Troupe::~Troupe() = default;

void Troupe::advance(std::span<Instance* const> instances, float seconds) {
  for (Group& group : groups_) group.members.clear();
  for (const Instance* instance : instances) {
    Instance::State& state = *instance->state_;
    auto group = std::ranges::find(groups_, state.character, &Group::character);
    if (group == groups_.end()) group = groups_.insert(group, {state.character, crowd_of(*state.character)});
    group->members.push_back(&state);
  }
  std::erase_if(groups_, [](const Group& group) { return group.members.empty(); });
  for (Group& group : groups_) {
    const std::size_t joints = group.character->wardrobe().main->rig.size();
    group.joints.resize(joints * bodies_at_once);
    for (std::size_t first = 0; first < group.members.size(); first += bodies_at_once) {
      const auto members =
          std::span(group.members).subspan(first, std::min(bodies_at_once, group.members.size() - first));
      group.bodies.clear();
      for (Instance::State* state : members) {
        state->move_on(seconds);
        group.bodies.push_back(state->body());
      }
      group.crowd.animate(group.bodies, group.joints);
      for (std::size_t i = 0; i < group.bodies.size(); ++i) {
        members[i]->pose(std::span(group.joints).subspan(i * joints, joints));
      }
    }
  }
  for (const Instance* instance : instances) instance->state_->fire_cues();
}

}  // namespace gg::fo3d
