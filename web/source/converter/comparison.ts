// The source beside its result, turning together.
import type { Bytes } from '../module/module';
import { measure } from '../stage/measures';
import { noWebGl } from '../stage/surface';
import type { Message, Order, Side } from './viewer-worker';

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Comparison {
  /** The name of a clip in the source and in the result, or nothing for the rest pose. */
  clip?: Record<Side, string>;
  isMoving = !matchMedia('(prefers-reduced-motion: reduce)').matches;

  #worker = new Worker('viewer.js');
  #clips: Record<Side, string[]> = { source: [], result: [] };
  #sight = { yaw: 30, pitch: 15, zoom: 1, seconds: 0 };
  #isHandled = false;
  #before = 0;

  constructor(
    private canvas: HTMLCanvasElement,
    code: WebAssembly.Module,
    onFailure: (message: string) => void,
  ) {
    if (!('transferControlToOffscreen' in canvas)) throw new Error(noWebGl);
    const offscreen = canvas.transferControlToOffscreen();
    this.#send({ code, canvas: offscreen }, [offscreen]);
    this.#worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ('failure' in data) onFailure(data.failure);
      if ('side' in data) this.#clips[data.side] = data.clips;
      if ('drawn' in data) requestAnimationFrame((now) => this.#frame(now));
    };
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => event.buttons && this.#steer(event.movementX / 2, event.movementY / 2, 0);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#steer(0, 0, -Math.sign(event.deltaY));
    };
    canvas.onkeydown = (event) => {
      const step = {
        ArrowLeft: [-10, 0, 0],
        ArrowRight: [10, 0, 0],
        ArrowUp: [0, -10, 0],
        ArrowDown: [0, 10, 0],
        '+': [0, 0, 1],
        '-': [0, 0, -1],
      }[event.key];
      if (!step || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#steer(...(step as [number, number, number]));
    };
    this.#frame(0);
  }

  /** Without a model, the side is empty. */
  show(side: Side, glb: Bytes = new Uint8Array(0)): void {
    this.#clips[side] = [];
    this.#send({ side, glb });
  }

  #steer(right: number, down: number, closer: number): void {
    const sight = this.#sight;
    this.#isHandled = true;
    sight.yaw -= right;
    sight.pitch = clamp(sight.pitch + down, -80, 85);
    sight.zoom = clamp(sight.zoom * 1.15 ** closer, 0.3, 20);
  }

  #frame(now: number): void {
    const seconds = this.isMoving ? Math.min((now - this.#before) / 1000, 0.25) : 0;
    this.#before = now;
    if (!this.canvas.offsetParent)
      return void setTimeout(() => requestAnimationFrame((later) => this.#frame(later)), 100);
    const sight = this.#sight;
    sight.seconds += seconds;
    if (!this.#isHandled) sight.yaw += 15 * seconds;
    const [width, height] = measure(this.canvas);
    const clipOf = (side: Side) => (this.clip ? this.#clips[side].indexOf(this.clip[side]) : -1);
    this.#send({
      frame: [width, height, sight.yaw, sight.pitch, sight.zoom, sight.seconds, clipOf('source'), clipOf('result')],
    });
  }

  #send(order: Order, transfer: Transferable[] = []): void {
    this.#worker.postMessage(order, transfer);
  }
}
