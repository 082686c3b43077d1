// The JavaScript end of platform/web/outside.hpp and apps/web/serve.cpp.

export type Bytes = Uint8Array<ArrayBuffer>;

/** What a module may ask for. The arguments are views of its memory, and last only for the call. */
// biome-ignore lint/suspicious/noConfusingVoidType: most answer nothing
export type Outside = Record<string, (first: Bytes, second: Bytes) => ArrayBufferView | string | boolean | void>;

export interface Contexts {
  registerContext(context: WebGL2RenderingContext, attributes: object): number;
  makeContextCurrent(handle: number): void;
}

/** It adds its exports to the settings, before it returns. */
export type Starter = (settings: object) => unknown;

export type Print = (stream: 'out' | 'error', line: string) => void;

/** The message is the command line's own. */
export class Refusal extends Error {}

const nothing = new Uint8Array(0);
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

export function bytesOf(value: ReturnType<Outside[string]>): Uint8Array {
  if (typeof value === 'string') return encoder.encode(value);
  if (typeof value === 'object') return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value ? Uint8Array.of(1) : nothing;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Module {
  #exports: { _gg_serve(): void; GL: Contexts };
  #name = '';
  #request: Uint8Array = nothing;
  #reply: Bytes | Refusal = nothing;

  constructor(start: Starter, code: WebAssembly.Module, outside: Outside, print: Print = () => {}) {
    const functions: Outside = {
      ...outside,
      requestName: () => this.#name,
      request: () => this.#request,
      reply: (bytes) => {
        this.#reply = bytes.slice();
      },
      refuse: (text) => {
        this.#reply = new Refusal(textOf(text));
      },
    };
    let answer: Uint8Array = nothing;
    const settings = {
      code,
      print: (line: string) => print('out', line),
      printErr: (line: string) => print('error', line),
      ask(name: Bytes, first: Bytes, second: Bytes) {
        try {
          answer = bytesOf(functions[textOf(name)]?.(first, second));
          return answer.length;
        } catch (error) {
          answer = bytesOf(messageOf(error));
          return ~answer.length;
        }
      },
      takeAnswer: () => answer,
    };
    start(settings);
    this.#exports = settings as never;
  }

  get contexts(): Contexts {
    return this.#exports.GL;
  }

  /** Throws a `Refusal` for bad input. After any other error, the module is unusable. */
  serve(name: string, request?: ArrayBufferView | string): Bytes {
    this.#name = name;
    this.#request = bytesOf(request);
    this.#exports._gg_serve();
    if (this.#reply instanceof Refusal) throw this.#reply;
    return this.#reply;
  }
}
