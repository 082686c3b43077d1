// The title, and the two endings.

/**
 * Takes the controls away, and shows a heading over a menu.
 * @param {string} heading
 * @param {Color} color
 * @param {Record<string, () => void>} choices
 */
function showScreen(heading, color, choices) {
  jugador.ajustar({ controles: false });
  interfaz.texto('titulo', heading, { ancla: 'arriba', margen: 90, tamano: 96, color });
  interfaz.menu('menu', Object.keys(choices), (_, text) => choices[text](), { ancla: 'abajo', margen: 70 });
}

/** @param {() => void} start */
export function showTitle(start, music = true) {
  sonido.musica(music ? 'musica' : null, { volumen: 0.6, mezcla: 1 });
  camara.fijar({ posicion: [2.6, 1.3, 2.6], mirarA: [-1.4, 1.2, 1] });
  showScreen('La cripta', 'dorado', {
    Play() {
      interfaz.quitar('titulo');
      interfaz.quitar('menu');
      jugador.ajustar({ controles: true });
      camara.seguir(jugador);
      start();
    },
    [`Music: ${music ? 'on' : 'off'}`]: () => showTitle(start, !music),
  });
}

/** @param {boolean} won */
export function showEnding(won) {
  sonido.musica(null, { mezcla: 2 });
  if (!won) camara.elevacion = 80;
  showScreen(won ? '★ You win ★' : 'You have fallen', won ? 'dorado' : 'rojo', {
    'Play again': () => mundo.reiniciar(),
  });
}
