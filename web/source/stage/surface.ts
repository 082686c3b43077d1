// A canvas in a worker, with its WebGL 2 context.
import { type Module, type Outside, Refusal } from '../module/module';

const attributes = { alpha: false, antialias: false, depth: false, powerPreference: 'high-performance' } as const;

export const noWebGl = 'This browser cannot draw with WebGL 2. Update it, or turn on its graphics acceleration.';

export class Surface {
  #context: WebGL2RenderingContext;
  #served?: Module;
  #lastFrame?: WebGLSync | null;

  /** `onLoss` must drop all that was made with the context. Drawing may go on once `isLost` is false again. */
  constructor(
    private canvas: OffscreenCanvas,
    onLoss: () => void,
  ) {
    const context = canvas.getContext('webgl2', attributes);
    if (!context) throw new Refusal(noWebGl);
    this.#context = context;
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Or else it is never restored.
      this.#served = this.#lastFrame = undefined;
      onLoss();
    });
  }

  get isLost(): boolean {
    return this.#context.isContextLost();
  }

  /** Drawing more while this is true would only add to the delay between a key and its picture. */
  get isBusy(): boolean {
    const gl = this.#context;
    return this.isLost || (!!this.#lastFrame && gl.getSyncParameter(this.#lastFrame, gl.SYNC_STATUS) === gl.UNSIGNALED);
  }

  endFrame(): void {
    const gl = this.#context;
    gl.deleteSync(this.#lastFrame ?? null);
    this.#lastFrame = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  get outside(): Outside {
    return {
      hasAnisotropy: () => this.#context.getExtension('EXT_texture_filter_anisotropic') !== null,
      isSoftware: () => this.isSoftware,
    };
  }

  get isSoftware(): boolean {
    const names = this.#context.getExtension('WEBGL_debug_renderer_info');
    return /swiftshader|llvmpipe|softpipe|basic render/i.test(
      this.#context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? this.#context.RENDERER),
    );
  }

  /** Call it before the module draws. Sizes are in pixels. */
  prepare(module: Module, width = this.canvas.width, height = this.canvas.height): void {
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    if (this.#served === module) return;
    this.#served = module;
    const { contexts } = module;
    contexts.makeContextCurrent(
      contexts.registerContext(this.#context, { majorVersion: 2, enableExtensionsByDefault: true }),
    );
  }
}
