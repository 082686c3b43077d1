// The greengames script API. Editors read this file to complete and check a game's scripts. It is generated.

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

interface Mundo {
  /** The tick, 60 to a second. Top-level code runs on tick 0. */
  readonly cuadro: number;
  /** The same in seconds. */
  readonly tiempo: number;
  /** Creates a model piece at its natural size times `escala`; the other options are a piece's keys. */
  crearModelo(modelo: string, opciones?: OpcionesDePieza): Pieza;
  /** Creates a piece written as in a scene, and gives it an `id` if it has none. */
  crearPieza(definicion: DefinicionDePieza): Pieza;
  /** Creates an actor. */
  crearActor(definicion: { id?: string; posicion: Vector; apariencia?: Apariencia }): Actor;
  /** A model's size, clips and triangles. */
  modelo(id: string): Modelo;
  /** The ids of the game's models, sorted. */
  modelos(): string[];
  /** The piece with that id. */
  pieza(id: string): Pieza | null;
  /** The pieces that match, in creation order. */
  piezas(filtro?: { grupo?: string; etiqueta?: string }): Pieza[];
  /** The actor with that id. */
  actor(id: string): Actor | null;
  /** All of them, in creation order. */
  actores(): Actor[];
  /** Calls `fn(1 / 60)` on every later tick. */
  cadaCuadro(fn: (dt: number) => void): Cancelar;
  /** Calls `fn` once, after that time rounded up to a tick. */
  despues(segundos: number, fn: () => void): Cancelar;
  /** Calls `fn` that often, without drifting. */
  cada(segundos: number, fn: () => void): Cancelar;
  /** Shows a line to the player. */
  mensaje(texto: string): void;
  /** The id of the present scene. */
  readonly escena: string;
  /** At the end of this tick, replaces the pieces, actors and lights with that scene's. The script goes on. */
  cargarEscena(id: string): void;
  /** Calls `fn` each time that has been done. */
  alCargarEscena(fn: (id: string) => void): Cancelar;
  /** At the end of this tick, starts the game and its script again. `cuadro` goes on counting. */
  reiniciar(): void;
  /** The first solid thing in a line, but for those that it starts in. */
  rayo(desde: Vector, direccion: Vector, distancia?: number, opciones?: { ignorar?: Tocable[] }): Impacto | null;
  /** Creates a point of light, which may follow a piece or a character. */
  crearLuz(definicion: DefinicionDeLuz): Luz;
  /** Changes the scene's sky or gravity. */
  ajustar(cambios: { cielo?: Color; gravedad?: number }): void;
}

interface Figura {
  readonly id: string;
  /** Hangs a model from a bone of its own model, or with null from its origin. */
  acoplar(modelo: string, hueso: string | null, opciones?: OpcionesDeAcople): { quitar(): void };
  /** Shows or hides a node of its model, with all below it. */
  mostrarParte(nombre: string, visible: boolean): void;
  /** Multiplies its colours by one, until null. */
  tenir(color: Color | null): void;
}

interface Pieza extends Figura {
  /** Its shape. */
  readonly forma: Forma;
  /** Its model's id. */
  readonly modelo: string | null;
  /** The centre of its box. */
  posicion: Vector;
  /** The sides of its box. */
  tamano: Vector;
  /** Degrees about Z, then X, then Y. */
  rotacion: Vector;
  /** Units a second; writable only with `fisica`. */
  velocidad: Vector;
  /** A colour, or `{ color, textura, repetir }`. */
  material: Material;
  /** From 0 to 1. */
  opacidad: number;
  /** Whether it is drawn. */
  visible: boolean;
  /** Whether it falls and can be pushed. */
  fisica: boolean;
  /** When false, things pass through it. */
  solida: boolean;
  /** `{ hasta, duracion }` or `{ giro }`. */
  movimiento: Movimiento | null;
  /** Its group. */
  grupo: string | null;
  /** A copy of its tags. */
  etiquetas: string[];
  /** A `lamina`'s picture. */
  textura: string | null;
  /** Whether that is mirrored. */
  espejo: boolean;
  /** Whether a `lamina` faces the camera. */
  mirarCamara: boolean;
  /** The names of its model's clips. */
  readonly clips: string[];
  /** The clip being played, or null at rest; assigning a name loops that clip. */
  animacion: string | null;
  /** Whether it has been destroyed. */
  readonly destruida: boolean;
  /** Plays a clip from its start. */
  reproducir(clip: string, opciones?: OpcionesDeClip): void;
  /** Blends back to rest; `animacion` is null at once. */
  pararAnimacion(mezcla?: number): void;
  /** Calls `fn` when a clip that does not repeat ends, unless it was replaced or stopped first. */
  alTerminarClip(fn: (clip: string) => void): Cancelar;
  /** Calls `fn` as `jugador`, an actor or a piece begins to touch it. */
  alTocar(fn: (otro: Tocable) => void): Cancelar;
  /** The same, as a touch ends. */
  alDejarDeTocar(fn: (otro: Tocable) => void): Cancelar;
  /** Removes it and its subscriptions; after this tick, only `id` and `destruida` can be read. */
  destruir(): void;
}

interface Jugador extends Figura {
  /** Its feet. */
  posicion: Vector;
  /** How it moved on the last tick; assigning `[0, 15, 0]` throws it upwards. */
  velocidad: Vector;
  /** `{ modelo }`, with `capas` where it has a wardrobe, or `{ color }` for the plain figure. Reading it gives a copy. */
  apariencia: Apariencia | null;
  /** Whether it stands on something. */
  readonly enSuelo: boolean;
  /** What it is doing. */
  readonly estado: 'quieto' | 'caminar' | 'saltar' | 'caer';
  /** Jumps, or gives false where it is not on the ground. */
  saltar(): boolean;
  /** Whether it is an actor that has been destroyed, or was left in another scene. */
  readonly destruida: boolean;
  /** The unit vector that it faces. */
  readonly frente: Vector;
  /** Turns it at once, ignoring height. Walking turns it again. */
  mirarHacia(punto: Vector | Tocable): void;
  /** Changes its speed, its jump, whether it is drawn, and whether the player steers it. */
  ajustar(cambios: Ajustes): void;
  /** The names of its model's clips. */
  readonly clips: string[];
  /** The clip that the script is playing on it; assigning a clip's name loops that. */
  animacion: string | null;
  /** Plays a clip in place of the four automatic ones, until it ends. `mantener` plays it once and holds its last pose; `hueso` limits it to that bone and below. */
  reproducir(clip: string, opciones?: OpcionesDeClip & { mantener?: boolean; hueso?: string }): void;
  /** Blends back to the automatic clips. */
  pararAnimacion(mezcla?: number): void;
  /** As on a piece. */
  alTerminarClip(fn: (clip: string) => void): Cancelar;
  /** Calls `fn` as a piece or another character begins to touch it. */
  alTocar(fn: (otro: Tocable) => void): Cancelar;
  /** The same, as a touch ends. */
  alDejarDeTocar(fn: (otro: Tocable) => void): Cancelar;
}

interface Actor extends Jugador {
  /** Walks straight to where that is now, ignoring height, and stops; null stops it at once. */
  caminarHacia(punto: Vector | Tocable | null): void;
  /** Removes the actor. */
  destruir(): void;
}

interface Entrada {
  /** Calls `fn` as one of the `acciones` of `juego.json` is pressed. */
  alPulsar(accion: string, fn: () => void): Cancelar;
  /** The same, as it is released. */
  alSoltar(accion: string, fn: () => void): Cancelar;
  /** Whether it is down. */
  pulsada(accion: string): boolean;
  /** Where the player steers, along the world's X and Z, each from -1 to 1. */
  readonly mover: [x: number, z: number];
}

interface Camara {
  /** From what it follows, as the scene or the script last set it. The player may zoom. */
  distancia: number;
  /** The same for its degrees above the horizon, from -89 to 89. */
  elevacion: number;
  /** The degrees that it sees from bottom to top, from 5 to 150. */
  campo: number;
  /** Follows a character or a piece. At first it follows `jugador`. */
  seguir(quien: Tocable): void;
  /** Holds it in one place until the next `seguir`. */
  fijar(vista: { posicion: Vector; mirarA: Vector | Tocable }): void;
  /** Turns it to look that way: 0 is along +Z, and 90 along +X. */
  girarA(grados: number): void;
}

interface Interfaz {
  /** Shows a text. Using an id again changes that item, which keeps the options that are not given. */
  texto(id: string, texto: unknown, opciones?: OpcionesDeInterfaz): void;
  /** Shows a bar, from 0 for empty to 1 for full. */
  barra(id: string, fraccion: number, opciones?: OpcionesDeInterfaz): void;
  /** Shows a picture from `texturas/`. */
  imagen(id: string, textura: string, opciones?: OpcionesDeInterfaz): void;
  /** Shows choices, and calls `fn` with each that the player makes. It stays until it is removed. */
  menu(id: string, textos: string[], fn: (indice: number, texto: string) => void, opciones?: OpcionesDeInterfaz): void;
  /** Removes an item, if there is one. */
  quitar(id: string): void;
}

interface Luz {
  /** In the world, or from what it follows. */
  posicion: Vector;
  /** Its colour. */
  color: Color;
  /** In candelas. A torch is about 8. */
  intensidad: number;
  /** It lights nothing farther. */
  alcance: number;
  /** Removes it. */
  quitar(): void;
  /** The same. */
  destruir(): void;
}

interface Sonido {
  /** Plays a sound from `sonidos/`. Past 30 sounds in a second, it is silent and gives false. */
  muestra(id: string, opciones?: OpcionesDeSonido): boolean;
  /** The same for a synthesised tone of 1 to 20,000 Hz, of up to 30 seconds. */
  tono(hz: number, segundos: number, opciones?: OpcionesDeSonido): boolean;
  /** Loops a sound without a gap, fading from the last for `mezcla` seconds. The same id plays on, and null stops it. */
  musica(id: string | null, opciones?: { volumen?: number; mezcla?: number }): void;
}

interface Consola {
  /** Writes a line, with objects and lists as JSON. */
  log(...valores: unknown[]): void;
  /** The same, marked as information. */
  info(...valores: unknown[]): void;
  /** The same, marked as a warning. */
  warn(...valores: unknown[]): void;
  /** The same, marked as an error. The match goes on. */
  error(...valores: unknown[]): void;
  /** Writes an error's line where the condition is false. */
  assert(condicion: unknown, ...valores: unknown[]): void;
}

declare const mundo: Mundo;
declare const jugador: Jugador;
declare const entrada: Entrada;
declare const camara: Camara;
declare const interfaz: Interfaz;
declare const sonido: Sonido;
declare const console: Consola;

// Not in API 1.2: mundo.actores mundo.escena mundo.cargarEscena mundo.alCargarEscena mundo.reiniciar mundo.rayo mundo.crearLuz mundo.ajustar .acoplar .mostrarParte .tenir jugador.destruida .frente .mirarHacia .ajustar jugador.clips jugador.animacion jugador.reproducir jugador.pararAnimacion jugador.alTerminarClip jugador.alTocar jugador.alDejarDeTocar entrada camara interfaz sonido.musica console.info console.warn console.error console.assert
