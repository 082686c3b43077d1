/** @type {Luz[]} */
let flames = [];

/** Gives each torch of the present scene a light, a little out from its wall. */
export function lightTorches() {
  flames = mundo.piezas({ grupo: 'antorchas' }).map((torch) => {
    const turn = (torch.rotacion[1] * Math.PI) / 180;
    return mundo.crearLuz({
      sobre: torch,
      posicion: [Math.sin(turn) * 0.7, 0.4, Math.cos(turn) * 0.7],
      color: '#ffb070',
      alcance: 9,
    });
  });
}

mundo.cadaCuadro(() => {
  const t = mundo.tiempo;
  flames.forEach((flame, i) => (flame.intensidad = 14 + Math.sin(t * 11 + i) + Math.sin(t * 17 + i * 2)));
});
