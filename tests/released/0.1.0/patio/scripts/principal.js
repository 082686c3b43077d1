import { espiral } from './espiral.js';

for (const posicion of espiral(12)) {
  const robot = mundo.crearModelo('robot', { posicion, escala: 0.4 + Math.random() / 4, fisica: true });
  robot.reproducir('saludar', { repetir: false, velocidad: 1 + Math.random() });
  robot.alTerminarClip(() => { robot.velocidad = [0, Math.exp(1.5), 0]; });
}
mundo.pieza('disco').alTocar((otro) => { if (otro === jugador) sonido.muestra('bip'); });
mundo.cada(1, () => {
  mundo.actor('vecina').caminarHacia([Math.random() * 8 - 4, 0, Math.random() * 8]);
  mundo.mensaje(mundo.piezas().map((pieza) => Math.hypot(...pieza.posicion)).sort((a, b) => a - b).join(' '));
});
