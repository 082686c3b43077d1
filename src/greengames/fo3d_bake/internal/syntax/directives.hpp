#pragma once

/// What each token does to the parser's state. tokens.cpp says what they mean.
namespace gg::fo3d_bake {
class Directive;
}

namespace gg::fo3d_bake::apply {

// structure.cpp
void model(Directive& directive);
void include(Directive& directive);
void mesh(Directive& directive);
void subset(Directive& directive);
void layer(Directive& directive);
void value(Directive& directive);
void root(Directive& directive);
void attach(Directive& directive);
void attach_particles(Directive& directive);
void link(Directive& directive);

// modifiers.cpp
void cut(Directive& directive);
void transform(Directive& directive);
void disable_layer(Directive& directive);
void disable_mesh(Directive& directive);
void texture(Directive& directive);
void effect(Directive& directive);

// animations.cpp
void anim(Directive& directive);
void anim_speed(Directive& directive);
void allow_animation_geometry(Directive& directive);
void anim_layer_value(Directive& directive);
void fast_transition_bone(Directive& directive);
void state_alias(Directive& directive);
void action_alias(Directive& directive);
void disable_shadow(Directive& directive);
void disable_interpolation(Directive& directive);
void disable_backward(Directive& directive);
void rotation_bone(Directive& directive);

}  // namespace gg::fo3d_bake::apply
