import { collectCoins } from './monedas.js';

/**
 * A piece that the scene is known to have.
 * @param {string} id
 * @returns {Pieza}
 */
function piece(id) {
  const found = mundo.pieza(id);
  if (!found) throw new Error(`the scene has no piece "${id}"`);
  return found;
}

const guard = piece('guardia');
guard.alTocar((other) => {
  if (other !== jugador || guard.animacion === 'saludar') return;
  guard.reproducir('saludar', { repetir: false, mezcla: 0.2 });
  mundo.mensaje('Hello! The raft goes to the last coins.');
});
guard.alTerminarClip(() => guard.reproducir('quieto', { mezcla: 0.3 }));

const start = jugador.posicion;
piece('mar').alTocar((other) => {
  if (other !== jugador) return;
  sonido.tono(140, 0.3, { volumen: 0.5 });
  jugador.posicion = start;
});

const neighbour = mundo.actor('vecina');
const stopStrolling = mundo.cada(2, () => neighbour?.caminarHacia([Math.random() * 4 - 2, 0, 24.5]));

collectCoins(mundo.piezas({ grupo: 'monedas' }), () => {
  mundo.mensaje(`You win, in ${mundo.tiempo.toFixed(1)} seconds!`);
  stopStrolling();
  mundo.cada(1, () => neighbour?.saltar());
});
