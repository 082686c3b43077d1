// Take the sword, find each level's key, and open the chest in the tomb.
import { lightTorches } from './antorchas.js';
import { Fighter, distance } from './combate.js';
import { raise } from './esqueletos.js';
import { showEnding, showTitle } from './pantallas.js';
import reglas from './reglas.json';

// What is exported can be named by the expectations in pruebas/.
/** @type {'title' | 'playing' | 'won' | 'lost'} */
export let state = 'title';
export let hasSword = false;
export let hasKey = false;
export const hero = new Fighter(jugador, reglas.heroe, () => {
  showHealth();
  if (!hero.alive) end('lost');
});
/** @type {ReturnType<typeof raise>[]} */
let skeletons = [];

function showHealth() {
  interfaz.barra('vida', hero.health / reglas.heroe.vida, { tamano: [240, 22] });
}

/** @param {'won' | 'lost'} result */
function end(result) {
  state = result;
  showEnding(result === 'won');
}

/** @param {Pieza | null} piece @param {() => void} take */
function offer(piece, take) {
  if (!piece) return;
  mundo.crearLuz({ sobre: piece, posicion: [0, 0.5, -0.6], color: '#b0d0ff', intensidad: 2, alcance: 4 });
  piece.alTocar((who) => {
    if (who !== jugador) return;
    piece.destruir();
    sonido.muestra('hallazgo');
    take();
  });
}

function takeSword() {
  hasSword = true;
  hero.arm();
  mundo.mensaje('A sword! F swings it.');
}

function takeHelmet() {
  jugador.apariencia = { modelo: 'heroe', capas: { Cabeza: 'Yelmo' } };
  mundo.mensaje('A helmet! It fits.');
}

function takeKey() {
  hasKey = true;
  interfaz.imagen('llave', 'icono-llave', { tamano: 72 });
}

/** @param {Vector} place */
function dropKey([x, y, z]) {
  const movimiento = { giro: /** @type {Vector} */ ([0, 120, 0]) };
  offer(mundo.crearModelo('llave', { id: 'llave', origen: [x, y + 0.6, z], solida: false, movimiento }), takeKey);
}

function enterLevel() {
  lightTorches();
  skeletons = mundo.actores().map((actor) => raise(actor, hero, actor.id === 'guardian' ? dropKey : () => {}));
  offer(mundo.pieza('espada'), takeSword);
  offer(mundo.pieza('yelmo'), takeHelmet);
  offer(mundo.pieza('llave'), takeKey);
  mundo.pieza('salida')?.alTocar((who) => who === jugador && mundo.cargarEscena('tumba'));
}

/** What `usar` would open now. */
function withinReach() {
  if (state !== 'playing') return undefined;
  return mundo.piezas({ etiqueta: 'cerrado' }).find((piece) => distance(piece.posicion, jugador.posicion) < 2.4);
}

/** @param {Pieza} piece */
function open(piece) {
  if (piece.id === 'reja' && !hasKey) return mundo.mensaje('It is locked.');
  piece.etiquetas = [];
  sonido.muestra('hallazgo', { en: piece, tono: 0.5 });
  if (piece.id === 'cofre') {
    piece.reproducir('abrir', { repetir: false });
    jugador.reproducir('saludar', { mezcla: 0.2 });
    return end('won');
  }
  hasKey = false;
  interfaz.quitar('llave');
  const [x, y, z] = piece.posicion;
  piece.movimiento = { hasta: [x, y - 3.1, z], duracion: 1 };
  mundo.despues(1, () => piece.destruir());
}

entrada.alPulsar('atacar', () => {
  if (state === 'playing' && hasSword) hero.swing(skeletons.map((each) => each.self), 1);
});

entrada.alPulsar('usar', () => {
  const piece = withinReach();
  if (piece) open(piece);
});

mundo.cada(0.1, () => {
  if (state !== 'title') for (const { self, think } of skeletons) if (self.alive) think();
  if (withinReach()) interfaz.texto('ayuda', 'E: open', { sobre: jugador });
  else interfaz.quitar('ayuda');
});

mundo.alCargarEscena(enterLevel);
enterLevel();
showTitle(() => {
  state = 'playing';
  showHealth();
});
