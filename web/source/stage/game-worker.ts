// Plays a game, apart from the page, which can therefore end it. Each order gets one reply, which for a frame is the
// match's state, or nothing where the frame could not be taken yet.
import start from 'built:player';
import { type Bytes, bytesOf, Module, messageOf, Refusal, textOf } from '../module/module';
import { beating, type Pulse } from '../module/watch';
import type { Measures } from './measures';
import { Surface } from './surface';

interface Frame {
  seconds: number;
  measures: Measures;
  events: Float32Array;
  soundWanted: number;
}

export type Order =
  | { open: { code: WebAssembly.Module; canvas: OffscreenCanvas; game: Bytes; measures: Measures } }
  | { sounds: Map<string, Float32Array> }
  | { frame: Frame }
  | { replay: { inputs: string; ticks: number } }
  | { recording: true };

export type Message =
  | Pulse
  | { reply: string }
  | { failure: string; isFatal: boolean }
  | { decode: string; file: ArrayBuffer }
  | { sound: Float32Array }
  | { fullScreen: true }
  | { save: string; text: string };

const send = (message: Message) => postMessage(message);
let module: Module;
let surface: Surface;
let sounds = new Map<string, Float32Array>();
let frame: Frame = { seconds: 0, measures: [2, 2, 1], events: new Float32Array(0), soundWanted: 0 };
let state = '';

function open(code: WebAssembly.Module, canvas: OffscreenCanvas): void {
  surface = new Surface(canvas, () => state && module.serve('forgetGraphics'));
  module = new Module(start, code, {
    ...beating(send),
    ...surface.outside,
    measures: () => Float32Array.from(frame.measures),
    events: () => frame.events,
    decode: (path, file) => send({ decode: textOf(path), file: file.slice().buffer }),
    decoded: (path) => sounds.get(textOf(path)),
    soundWanted: () => Uint32Array.of(frame.soundWanted),
    sound: (samples) => send({ sound: new Float32Array(samples.slice().buffer) }),
    console: (level, text) => console[textOf(level) as 'log' | 'info' | 'warn' | 'error']('%s', textOf(text)),
    fullScreen: () => send({ fullScreen: true }),
    save: (name, text) => send({ save: textOf(name), text: textOf(text) }),
  });
}

function obey(order: Order): string {
  if ('open' in order) {
    frame.measures = order.open.measures;
    open(order.open.code, order.open.canvas);
    return textOf(module.serve('open', order.open.game));
  }
  if ('recording' in order) return textOf(module.serve('recording'));
  if ('sounds' in order) sounds = order.sounds;
  if ('replay' in order) {
    const request = bytesOf(`four${order.replay.inputs}`);
    new DataView(request.buffer).setInt32(0, order.replay.ticks, true);
    state = textOf(module.serve('replay', request));
  }
  if ('frame' in order) {
    if (surface.isBusy) return '';
    frame = order.frame;
    surface.prepare(module, frame.measures[0], frame.measures[1]);
    state = textOf(module.serve('frame', Float32Array.of(frame.seconds)));
    surface.endFrame();
  }
  return state;
}

self.onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    send({ reply: obey(data) });
  } catch (error) {
    // A context that is lost within a frame fails whatever was being made.
    if (error instanceof Refusal && 'frame' in data && surface.isLost) return send({ reply: '' });
    const isTooDeep = /call stack|recursion/.test(messageOf(error));
    const failure = isTooDeep
      ? "The script's calls nest too deeply for this browser. Look for a function that calls itself, and use a loop."
      : messageOf(error);
    send({ failure, isFatal: !(error instanceof Refusal) });
  }
};
