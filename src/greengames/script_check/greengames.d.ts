// The greengames script API, version 1.2. Editors read this file to complete and check a game's scripts.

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
/** A model, or the colour of the plain figure. */
type Apariencia = { modelo?: string; color?: Color };
type Tocable = Pieza | Jugador | Actor;

/** The keys that every new piece may have. */
interface OpcionesDePieza {
  id?: string;
  /** The centre of its box. */
  posicion?: Vector;
  tamano?: Vector;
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
  tamano: Vector;
  modelo?: string;
  textura?: string;
  espejo?: boolean;
  mirarCamara?: boolean;
}

interface Pieza {
  readonly id: string;
  readonly forma: Forma;
  readonly modelo: string | null;
  /** The centre of its box. */
  posicion: Vector;
  tamano: Vector;
  /** Degrees, applied about Z, then X, then Y. */
  rotacion: Vector;
  /** Units a second. Only a piece with `fisica` can be given one. */
  velocidad: Vector;
  material: Material;
  opacidad: number;
  visible: boolean;
  fisica: boolean;
  solida: boolean;
  movimiento: Movimiento | null;
  grupo: string | null;
  /** A copy: assign a whole list to change it. */
  etiquetas: string[];
  textura: string | null;
  espejo: boolean;
  mirarCamara: boolean;
  /** The names of its model's clips. */
  readonly clips: string[];
  /** The clip being played, or null at rest. Assigning a name loops that clip. */
  animacion: string | null;
  /** Whether `destruir` has been called. */
  readonly destruida: boolean;
  /** Plays a clip from its start. `mezcla` is the time to blend into it, in seconds. */
  reproducir(clip: string, opciones?: { repetir?: boolean; mezcla?: number; velocidad?: number }): void;
  /** Goes back to the rest pose, blending for `mezcla` seconds. */
  pararAnimacion(mezcla?: number): void;
  /** Calls `fn` whenever a clip that does not repeat reaches its end. */
  alTerminarClip(fn: (clip: string) => void): Cancelar;
  /** Calls `fn` whenever a character or another piece begins to touch it. */
  alTocar(fn: (otro: Tocable) => void): Cancelar;
  alDejarDeTocar(fn: (otro: Tocable) => void): Cancelar;
  /** Removes the piece and ends its subscriptions. */
  destruir(): void;
}

interface Jugador {
  readonly id: string;
  /** Its feet. */
  posicion: Vector;
  /** Units a second. Assigning one throws the character. */
  velocidad: Vector;
  apariencia: Apariencia | null;
  readonly enSuelo: boolean;
  readonly estado: 'quieto' | 'caminar' | 'saltar' | 'caer';
  /** False, with no jump, where it is not on the ground. */
  saltar(): boolean;
}

interface Actor extends Jugador {
  /** Walks straight to a point, whose height is ignored, and stops there. Null stops it now. */
  caminarHacia(punto: Vector | null): void;
  destruir(): void;
}

interface Mundo {
  /** The tick, 60 to a second. Top-level code runs on tick 0. */
  readonly cuadro: number;
  /** Seconds of match time. */
  readonly tiempo: number;
  /** Creates a piece at the model's natural size, times `escala`. */
  crearModelo(modelo: string, opciones?: OpcionesDePieza & { escala?: number }): Pieza;
  crearPieza(definicion: DefinicionDePieza): Pieza;
  crearActor(definicion: { id?: string; posicion: Vector; apariencia?: Apariencia }): Actor;
  modelo(id: string): { id: string; tamano: Vector; clips: { nombre: string; duracion: number }[]; triangulos: number };
  /** The ids of the game's models, sorted. */
  modelos(): string[];
  /** Null where there is none. */
  pieza(id: string): Pieza | null;
  /** In creation order. */
  piezas(filtro?: { grupo?: string; etiqueta?: string }): Pieza[];
  /** Null where there is none. */
  actor(id: string): Actor | null;
  /** Calls `fn` on every later tick, with the length of a tick in seconds. */
  cadaCuadro(fn: (dt: number) => void): Cancelar;
  /** Calls `fn` once, after that many seconds. */
  despues(segundos: number, fn: () => void): Cancelar;
  /** Calls `fn` again and again, that many seconds apart. */
  cada(segundos: number, fn: () => void): Cancelar;
  /** Shows a line of text to the player. */
  mensaje(texto: string): void;
}

interface OpcionesDeSonido {
  /** From 0 to 1. */
  volumen?: number;
  /** Multiplies the pitch. */
  tono?: number;
  /** The only one who hears it. */
  para?: Jugador;
}

/** Each call gives false, and is silent, past 30 sounds in a second. */
interface Sonido {
  /** Plays a sound from sonidos/. */
  muestra(id: string, opciones?: OpcionesDeSonido): boolean;
  /** Plays a synthesised tone. */
  tono(hz: number, segundos: number, opciones?: OpcionesDeSonido): boolean;
}

interface Consola {
  log(...valores: unknown[]): void;
}

declare const mundo: Mundo;
declare const jugador: Jugador;
declare const sonido: Sonido;
declare const console: Consola;
