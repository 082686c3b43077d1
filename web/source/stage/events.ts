// Gathers a canvas's input as platform/window/web/window.cpp reads it: seven numbers for each event.

const kinds = {
  key: 0,
  button: 1,
  motion: 2,
  wheel: 3,
  fingerDown: 4,
  fingerMotion: 5,
  fingerUp: 6,
  padButton: 7,
  padAxis: 8,
  hidden: 9,
};

/** Runs of `KeyboardEvent.code`, each from a USB usage. */
const usageRuns: [number, string[]][] = [
  [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`)],
  [30, [...'1234567890'].map((digit) => `Digit${digit}`)],
  [40, ['Enter', 'Escape', 'Backspace', 'Tab', 'Space']],
  [58, Array.from({ length: 10 }, (_, index) => `F${index + 1}`)],
  [79, ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp']],
  [88, ['NumpadEnter']],
  [224, ['ControlLeft', 'ShiftLeft', 'AltLeft', '', 'ControlRight', 'ShiftRight', 'AltRight']],
];
const usages = new Map(usageRuns.flatMap(([first, codes]) => codes.map((code, index) => [code, first + index])));

/** SDL's number for each button of a standard gamepad. The two triggers are its axes 4 and 5. */
const padButtons = [0, 1, 2, 3, 9, 10, -4, -5, 4, 6, 7, 8, 11, 12, 13, 14];

export class Events {
  #waiting: number[] = [];
  #keys = new Set<number>();
  #pad = new Map<string, number>();

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal) {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      handle: (event: HTMLElementEventMap[Name]) => void,
    ) => canvas.addEventListener(name, handle, { signal, passive: false });
    on('keydown', (event) => this.#key(event, event.repeat ? 2 : 1));
    on('keyup', (event) => this.#key(event, 0));
    on('blur', () => this.#releaseKeys());
    on('pointerdown', (event) => {
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
    });
    for (const name of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      on(name, (event) => this.#pointer(event));
    on('contextmenu', (event) => event.preventDefault());
    on('wheel', (event) => {
      event.preventDefault();
      this.#add(kinds.wheel, 0, -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 100 : 3));
    });
    document.addEventListener('visibilitychange', () => document.hidden && this.#add(kinds.hidden), { signal });
  }

  /** Those since the last call. */
  take(): number[] {
    this.#pollPad();
    return this.#waiting.splice(0);
  }

  #add(kind: number, code = 0, value = 0, x = 0, y = 0, alongX = 0, alongY = 0): void {
    this.#waiting.push(kind, code, value, x, y, alongX, alongY);
  }

  #key(event: KeyboardEvent, value: number): void {
    const usage = usages.get(event.code);
    if (!usage) return;
    // The browser keeps its shortcuts, and Tab, by which a keyboard leaves the game.
    if (!(event.ctrlKey || event.metaKey || /^(Tab|F5)$/.test(event.code))) event.preventDefault();
    if (value) this.#keys.add(usage);
    else this.#keys.delete(usage);
    this.#add(kinds.key, usage, value);
  }

  #releaseKeys(): void {
    for (const usage of this.#keys) this.#add(kinds.key, usage, 0);
    this.#keys.clear();
  }

  #pointer(event: PointerEvent): void {
    const { offsetX: x, offsetY: y, buttons, button } = event;
    if (event.pointerType === 'touch') {
      const kind = { pointerdown: kinds.fingerDown, pointermove: kinds.fingerMotion }[event.type] ?? kinds.fingerUp;
      this.#add(kind, 1 + (event.pointerId % 1e6), 0, x, y);
      if (!event.isPrimary) return;
      this.#add(kinds.motion, -1, 0, x, y);
      if (kind !== kinds.fingerMotion) this.#add(kinds.button, -1, Number(kind === kinds.fingerDown), x, y);
      return;
    }
    const held = (buttons & 1) | ((buttons & 4) >> 1) | ((buttons & 2) << 1); // SDL has the middle one second.
    this.#add(kinds.motion, 0, held, x, y, event.movementX, event.movementY);
    if (button >= 0 && button <= 2) this.#add(kinds.button, button + 1, (held >> button) & 1, x, y);
  }

  #pollPad(): void {
    let pad: Gamepad | null | undefined;
    try {
      pad = navigator.getGamepads().find((each) => each?.mapping === 'standard');
    } catch {
      return; // A frame or an insecure page may not ask.
    }
    const report = (kind: number, code: number, value = 0) => {
      if ((this.#pad.get(`${kind} ${code}`) ?? 0) !== value) this.#add(kind, code, value);
      this.#pad.set(`${kind} ${code}`, value);
    };
    for (const axis of [0, 1, 2, 3]) report(kinds.padAxis, axis, pad?.axes[axis]);
    padButtons.forEach((code, index) => {
      const state = pad?.buttons[index];
      if (code < 0) report(kinds.padAxis, -code, state?.value);
      else report(kinds.padButton, code, state?.pressed ? 1 : 0);
    });
  }
}
