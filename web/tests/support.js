import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const inRoot = (...steps) => path.join(root, ...steps);
export const shared = fs.existsSync(inRoot('../shared/corpus')) ? inRoot('../shared') : undefined;
export const withShared = { skip: shared ? false : 'needs ../shared' };
/** Whether to run every sample, which takes some minutes, or a quick share. */
export const isThorough = Boolean(process.env.GREENGAMES_THOROUGH);

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), 'gg-web-'));
process.on('exit', () => fs.rmSync(scratchRoot, { recursive: true, force: true }));
export const scratch = () => fs.mkdtempSync(path.join(scratchRoot, 'Año 1 '));

export function run(program, words, options = {}) {
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  return {
    status,
    out: stdout,
    err: stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

export const native = (...words) => run(inRoot('build/release/bin/greengames'), words);
export const inNode = (...words) => run(process.execPath, [inRoot('build/web/package/lib/cli.js'), ...words]);

/** Throws where the command failed. */
export function succeeded(outcome) {
  if (outcome.status !== 0) throw new Error(outcome.out + outcome.err);
  return outcome;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(
      path.join(folder, name),
      typeof content === 'string' || ArrayBuffer.isView(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

export const floor = { id: 'suelo', forma: 'caja', posicion: [0, -0.5, 0], tamano: [60, 1, 60], material: 'verde' };

export function writeGame(script, manifest = {}, files = {}) {
  return writeFiles(scratch(), {
    'juego.json': { formato: 1, api: '1.2', id: 'prueba', titulo: 'Prueba', ...manifest },
    'escenas/principal.json': { piezas: [floor] },
    'scripts/principal.js': script,
    ...files,
  });
}

/** A pyramid, as a modelling program would write it. */
export const pyramidFbx = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *15 {
      a: -50,0,-50,50,0,-50,50,0,50,-50,0,50,0,80,0
    }
    PolygonVertexIndex: *16 {
      a: 0,1,2,-4,0,4,-2,1,4,-3,2,4,-4,3,4,-1
    }
  }
  Model: 2, "Model::Pyramid", "Mesh" {
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
}
`;
