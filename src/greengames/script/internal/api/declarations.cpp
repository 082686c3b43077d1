#include <fmt/format.h>

#include <algorithm>

#include "greengames/script/internal/api/api.hpp"
#include "greengames/script_check/check.hpp"

namespace gg::script::api {
namespace {

constexpr const char* types =
    R"(// The greengames script API. Editors read this file to complete and check a game's scripts. It is generated.

/** X, Y (up) and Z (the front). Reading one gives a copy: assign a whole vector to change it. */
type Vector = [x: number, y: number, z: number];
/** Ends a subscription or a timer. Calling it again does nothing. */
type Cancelar = () => void;
/** A name such as "rojo", or "#rrggbb". */
type Color = string;
type Material = Color | { color?: Color; textura?: string; repetir?: [number, number] };
type Forma = 'caja' | 'esfera' | 'cilindro' | 'rampa' | 'lamina' | 'modelo';
/** To `hasta` in `duracion` seconds and back, for ever; or a spin, in degrees a second. */
type Movimiento = { hasta: Vector; duracion: number } | { giro: Vector };
/** A model, or the colour of the plain figure. `escala` changes how large it is drawn, and not how it collides.
 * A layer that `capas` leaves out has its initial value, and null empties one. */
type Apariencia = { modelo?: string; color?: Color; escala?: number; capas?: Record<string, string | number | null> };
type Tocable = Pieza | Jugador | Actor;
type Modelo = { id: string; tamano: Vector; clips: { nombre: string; duracion: number }[]; triangulos: number };
/** What a ray met. The terrain is null. */
type Impacto = { objeto: Tocable | null; punto: Vector; normal: Vector; distancia: number };
type Ancla =
  | 'arriba-izquierda' | 'arriba' | 'arriba-derecha'
  | 'izquierda' | 'centro' | 'derecha'
  | 'abajo-izquierda' | 'abajo' | 'abajo-derecha';

interface OpcionesDePieza {
  id?: string;
  /** The centre of its box. */
  posicion?: Vector;
  tamano?: Vector;
  /** For a model, in place of those two: where its own origin goes, and its size over the natural one. */
  origen?: Vector;
  escala?: number;
  /** Degrees, applied about Z, then X, then Y. */
  rotacion?: Vector;
  material?: Material;
  opacidad?: number;
  visible?: boolean;
  /** Whether it falls and can be pushed. */
  fisica?: boolean;
  /** When false, things pass through it and it only reports touches. */
  solida?: boolean;
  movimiento?: Movimiento;
  grupo?: string;
  etiquetas?: string[];
  /** For a model: the clip that loops from the start. */
  animacion?: string;
}

/** A piece as a scene writes it. */
interface DefinicionDePieza extends OpcionesDePieza {
  forma: Forma;
  modelo?: string;
  textura?: string;
  espejo?: boolean;
  mirarCamara?: boolean;
}

interface OpcionesDeClip {
  /** True unless it is given. */
  repetir?: boolean;
  /** The seconds that blending into it takes. */
  mezcla?: number;
  /** From 0.001 to 1,000. */
  velocidad?: number;
}

interface Ajustes {
  /** Of walking, in units a second. It starts at 5. */
  rapidez?: number;
  /** The height of a jump. At 0 it cannot jump. */
  salto?: number;
  visible?: boolean;
  /** When false, the player neither walks it nor makes it jump. Actions still work. */
  controles?: boolean;
}

/** In the bone's own axes, and in the units of the model that holds it. */
interface OpcionesDeAcople {
  posicion?: Vector;
  rotacion?: Vector;
  escala?: number | Vector;
}

/** Lengths are in pixels of a screen that is 720 tall, and grow with the screen. */
interface OpcionesDeInterfaz {
  /** Unless it is given, `centro` for a menu and `arriba-izquierda` for the rest. */
  ancla?: Ancla;
  /** From the edges at its anchor; a pair also moves it off centre. Without it, the item follows the earlier ones at its anchor. */
  margen?: number | [x: number, y: number];
  /** The height of letters; or the width of a bar or a picture, and perhaps its height. */
  tamano?: number | [ancho: number, alto: number];
  color?: Color;
  /** In place of an anchor: it floats over this, and is removed with it. */
  sobre?: Tocable | null;
}

interface DefinicionDeLuz {
  posicion?: Vector;
  color?: Color;
  intensidad?: number;
  alcance?: number;
  /** It follows this, and is removed with it. */
  sobre?: Tocable;
}

interface OpcionesDeSonido {
  /** From 0 to 1. */
  volumen?: number;
  /** Multiplies the pitch. */
  tono?: number;
  /** The only one who hears it. */
  para?: Jugador;
  /** Where it comes from. It is fainter from 4 units away, and silent from 60. */
  en?: Vector | Tocable;
}
)";

std::string declaration_of(const Interface& kind) {
  std::string text = fmt::format("\ninterface {}{} {{\n", kind.name,
                                 kind.base != nullptr ? std::string(" extends ") + kind.base->name : "");
  if (&kind == &kinds::figure) text += "  readonly id: string;\n";
  for (const Member& member : kind.members) {
    const bool is_fixed = !member.is_method() && member.set == nullptr;
    text += fmt::format("  /** {} */\n  {}{}{}{};\n", member.meaning, is_fixed ? "readonly " : "", member.name,
                        member.is_method() ? "" : ": ", member.signature);
  }
  return text + "}\n";
}

std::string additions_of(const Interface& kind) {
  if (kind.standing == Standing::addition) return kind.global != nullptr ? std::string(" ") + kind.global : "";
  std::string text;
  for (const Member& member : kind.members) {
    if (member.standing != Standing::addition) continue;
    // What only characters have is ours whatever it is called on.
    const bool is_on_any = kind.global == nullptr ||
                           (&kind == &kinds::player &&
                            !std::ranges::contains(kinds::piece.members, std::string_view(member.name), &Member::name));
    text += fmt::format(" {}.{}", is_on_any ? "" : kind.global, member.name);
  }
  return text;
}

}  // namespace

std::string declarations() {
  std::string text = types, globals, additions;
  for (const Interface* kind : all_interfaces()) {
    text += declaration_of(*kind);
    additions += additions_of(*kind);
    if (kind->global != nullptr) globals += fmt::format("declare const {}: {};\n", kind->global, kind->name);
  }
  return fmt::format("{}\n{}\n{}{}\n", text, globals, script_check::additions_heading, additions);
}

}  // namespace gg::script::api
