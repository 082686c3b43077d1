import fs from 'node:fs';
import { floor, inRoot, native, succeeded, writeFiles, writeGame } from './support.js';

const models = ['arco', 'escalera', 'heroe', 'cofre', 'columna'];
export const randomTicks = 300;

/** It builds its world from its own seed, and feeds what its built-ins give back into the physics and the hash. */
const script = `
const between = (least, most) => least + Math.random() * (most - least);
const oneOf = (list) => list[Math.floor(Math.random() * list.length)];
const vector = (least, most) => [between(least, most), between(least, most), between(least, most)];
const place = (height) => [between(-7, 7), between(0.5, height), between(-7, 7)];
const bodies = [];
function add(fisica) {
  const common = { posicion: place(fisica ? 9 : 1.5), rotacion: Math.random() < 0.7 ? vector(-180, 180) : [0, 0, 0], fisica, solida: Math.random() < 0.9 };
  if (!fisica && Math.random() < 0.4) common.movimiento = oneOf([{ giro: vector(-90, 90) }, { hasta: place(2), duracion: between(0.5, 3) }]);
  const piece = Math.random() < 0.3
    ? mundo.crearModelo(oneOf(mundo.modelos()), { ...common, escala: between(0.3, 1) })
    : mundo.crearPieza({ ...common, forma: oneOf(['caja', 'esfera', 'cilindro', 'rampa']), tamano: oneOf([vector(0.3, 2.5), [1, 1, 1]]), material: 'rojo' });
  if (Math.random() < 0.3) piece.alTocar(() => sonido.tono(between(100, 900), 0.1));
  if (fisica) bodies.push(piece);
}
for (let i = between(5, 60); i > 0; i--) add(Math.random() < 0.7);
add(true);
for (let i = between(0, 6); i > 0; i--) {
  const actor = mundo.crearActor({ posicion: place(4), apariencia: { modelo: 'heroe' } });
  actor.ajustar({ rapidez: between(1, 9), salto: between(0.5, 3) });
  actor.alTerminarClip(() => actor.saltar());
  mundo.cada(between(0.3, 1.5), () => {
    actor.caminarHacia(oneOf([jugador, place(1)]));
    actor.reproducir('atacar', { repetir: false, velocidad: between(0.5, 3) });
  });
}
entrada.alPulsar('usar', () => {
  const hit = mundo.rayo(jugador.posicion.with(1, jugador.posicion[1] + 1), vector(-1, 1), 30);
  if (hit?.objeto?.fisica) hit.objeto.velocidad = hit.normal.map((part) => part * -hit.distancia);
  add(true);
});
const names = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'exp', 'expm1',
               'log', 'log1p', 'log2', 'log10', 'pow', 'cbrt', 'hypot', 'sqrt', 'fround', 'round'];
mundo.cadaCuadro(() => {
  const x = between(-1, 1) * oneOf([1, 1, 9, 700, 1e9]), y = between(-9, 9);
  const results = [Math.abs(x) ** y, x % y, Number(x.toFixed(5)), parseFloat(y.toPrecision(7)), ...names.map((name) => Math[name](x, y))];
  let sum = 0n;
  for (const bits of new BigUint64Array(Float64Array.from(results, (value) => value || 0).sort().buffer)) sum = BigInt.asUintN(64, sum * 31n + bits);
  mundo.crearPieza({ id: 'n' + sum.toString(36), forma: 'caja', posicion: [0, -9, 0], tamano: [1, 1, 1], material: 'rojo' }).destruir();
  if (Math.random() < 0.2) oneOf(bodies).velocidad = [Math.sin(x) * 6, Math.exp(Math.cos(y)) * 2, Math.tanh(y) * 6];
});`;

let packed;

/** One package plays them all, by seed. */
export function randomPackage() {
  if (packed) return packed;
  const files = {
    'escenas/principal.json': {
      piezas: [floor],
      terreno: { bloques: [{ desde: [4, 0, -6], hasta: [6, 0, 2], color: 'gris' }] },
    },
  };
  for (const name of fs.readdirSync(inRoot('examples/cripta/modelos'))) {
    if (models.includes(name.split('.')[0]))
      files[`modelos/${name}`] = fs.readFileSync(inRoot('examples/cripta/modelos', name));
  }
  const folder = writeGame(script, { acciones: { usar: ['E'] } }, files);
  succeeded(native('empaquetar', folder));
  packed = `${folder}.ggx`;
  return packed;
}

export function randomInputs(semilla) {
  let state = semilla * 2654435761;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const entradas = [];
  for (let cuadro = 1; cuadro < randomTicks; cuadro += 1 + Math.floor(random() * 25)) {
    const taps = random() < 0.4 ? ['usar'] : [];
    entradas.push({
      cuadro,
      mover: [random() * 2 - 1, random() * 2 - 1],
      saltar: random() < 0.3,
      pulsar: taps,
      soltar: taps,
    });
  }
  return { semilla, entradas };
}

/** What the native program records for that seed. */
export function nativeRecording(seed) {
  const folder = writeFiles(`${randomPackage()}-${seed}`, { 'inputs.json': randomInputs(seed) });
  succeeded(
    native(
      'simular',
      randomPackage(),
      '--entradas',
      `${folder}/inputs.json`,
      '--cuadros',
      `${randomTicks}`,
      '--grabar',
      `${folder}/match.json`,
    ),
  );
  return JSON.parse(fs.readFileSync(`${folder}/match.json`, 'utf8'));
}
