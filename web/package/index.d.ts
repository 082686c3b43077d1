/** An error or a warning. The manual's page of codes explains each `code`. */
export interface Diagnostic {
  code: string;
  severity: 'error' | 'warning';
  file: string;
  line?: number;
  column?: number;
  message: string;
  fix: string;
}

export interface Report {
  /** False where any diagnostic is an error. */
  ok: boolean;
  diagnostics: Diagnostic[];
}

/** Thrown where no result can be made. Its message is that of the first error. */
export class GreengamesError extends Error {
  readonly diagnostics: Diagnostic[];
}

/** A built-in profile, or the contents of a profile's file. */
export type Profile = 'gltf' | 'web' | 'greengames' | Record<string, unknown>;

/** But for the first three, each is the option of `greengames convert` with that name. */
export interface ConvertOptions {
  /** The model's file name, whose extension tells its format. */
  name: string;
  /** What the model refers to, such as textures and buffers, by relative path; and the files named in `animations`. */
  files?: Record<string, Uint8Array>;
  signal?: AbortSignal;
  profile?: Profile;
  triangles?: number;
  bytes?: number | string;
  textures?: number;
  effort?: 'rapido' | 'normal';
  height?: number;
  scale?: number;
  turn?: number;
  up?: 'x' | 'y' | 'z';
  inPlace?: boolean;
  clips?: string[];
  animations?: string[];
  bones?: string[];
  only?: string[];
  remove?: string[];
  keep?: string[];
  texture?: string[];
  layers?: string;
}

/** What was done to a model. */
export interface Asset {
  id: string;
  path: string;
  source: string;
  bytes: number;
  triangles: number;
  /** In metres. */
  size: [number, number, number];
  /** From 0 to 100, where it was measured. */
  visibleLoss?: number;
  clips: { name: string; source: string; seconds: number }[];
  droppedClips: string[];
  changes: string[];
  limits: { what: string; before: number; after: number; limit: number | null }[];
}

export interface Conversion {
  glb: Uint8Array;
  asset: Asset;
  warnings: Diagnostic[];
}

/** Makes a GLB of a model in any source format. */
export function convert(model: Uint8Array, options: ConvertOptions): Promise<Conversion>;

/** Checks a GLB or a packed game against a profile, by default `greengames`. */
export function validate(file: Uint8Array, options?: { profile?: Profile; signal?: AbortSignal }): Promise<Report>;

export interface SimulateOptions {
  /** An input file or a recording, parsed or as text. */
  inputs?: object | string;
  ticks?: number;
  seed?: number;
  signal?: AbortSignal;
}

export interface Character {
  position: [number, number, number];
  state: 'quieto' | 'caminar' | 'saltar' | 'caer';
  clip: string | null;
}

/** It is not `ok` after a script's error or a false expectation. */
export interface Match extends Report {
  ticks: number;
  seed: number;
  hash: string;
  scene: string;
  player: Character;
  actors: Record<string, Character>;
  pieces: Record<string, { position: [number, number, number]; rotation: [number, number, number]; clip?: string }>;
  hud: Record<string, { text?: string; value?: number; texture?: string; choices?: string[] }>;
  log: { tick: number; text: string; level?: string }[];
  messages: { tick: number; text: string }[];
  expectationsMet: number;
  /** As `--record` writes it. */
  recording: string;
}

/** Plays a packed game without a window. */
export function simulate(game: Uint8Array, options?: SimulateOptions): Promise<Match>;
