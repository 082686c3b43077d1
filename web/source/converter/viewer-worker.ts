// Draws the comparison, so that loading a large model never stalls the page.
import start from 'built:viewer';
import { type Bytes, Module, messageOf, textOf } from '../module/module';
import { Surface } from '../stage/surface';

export type Side = 'source' | 'result';
/** A frame is the numbers of `Sight` in apps/web/viewer.cpp. */
export type Order =
  { code: WebAssembly.Module; canvas: OffscreenCanvas } | { side: Side; glb: Bytes } | { frame: number[] };
export type Message = { side: Side; clips: string[] } | { drawn: true } | { failure: string };

const send = (message: Message) => postMessage(message);
const shown = new Map<Side, Bytes>();
let code: WebAssembly.Module;
let surface: Surface | undefined;
let module: Module | undefined;

/** A lost context takes the module with it, and a new one is given the models again. */
function current(target: Surface): Module {
  if (module) return module;
  const fresh = new Module(start, code, target.outside);
  target.prepare(fresh);
  for (const [side, glb] of shown) fresh.serve(side, glb);
  module = fresh;
  return fresh;
}

function obey(order: Order): void {
  if ('code' in order) {
    code = order.code;
    surface = new Surface(order.canvas, () => {
      module = undefined;
    });
  }
  if (!surface || surface.isLost) return;
  if ('side' in order) {
    shown.delete(order.side);
    send({ side: order.side, clips: JSON.parse(textOf(current(surface).serve(order.side, order.glb))) });
    shown.set(order.side, order.glb);
  }
  if ('frame' in order && !surface.isBusy) {
    surface.prepare(current(surface), order.frame[0], order.frame[1]);
    current(surface).serve('frame', Float32Array.from(order.frame));
    surface.endFrame();
  }
}

self.onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    obey(data);
  } catch (error) {
    module = undefined;
    send({ failure: messageOf(error) });
  }
  if ('frame' in data) send({ drawn: true });
};
