/**
 * Lets the player pick up coins, each with a higher chime.
 * @param {Pieza[]} coins
 * @param {() => void} onAllCollected
 */
export function collectCoins(coins, onAllCollected) {
  let collected = 0;
  mundo.mensaje(`Find the ${coins.length} coins`);
  for (const coin of coins) {
    coin.alTocar((other) => {
      if (other !== jugador) return;
      coin.destruir();
      sonido.muestra('campana', { volumen: 0.8, tono: 1 + collected / 8, para: jugador });
      collected += 1;
      if (collected < coins.length) mundo.mensaje(`${collected} of ${coins.length}`);
      else onAllCollected();
    });
  }
}
