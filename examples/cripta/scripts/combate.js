// What the hero and the skeletons share: health, and swinging at someone.

/** @param {Vector} a @param {Vector} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export class Fighter {
  swinging = false;

  /**
   * @param {Jugador} body
   * @param {{ vida: number, alcance: number }} rules
   * @param {() => void} onHurt Called after each blow that it takes, the last one too.
   */
  constructor(body, rules, onHurt) {
    this.body = body;
    this.rules = rules;
    this.health = rules.vida;
    this.onHurt = onHurt;
    body.alTerminarClip(() => (this.swinging = false));
  }

  get alive() {
    return this.health > 0 && !this.body.destruida;
  }

  arm() {
    this.body.acoplar('espada', 'hand_r', { posicion: [0, -0.04, 0], rotacion: [75, 0, 0] });
  }

  /**
   * The legs go on walking. The blow lands part of the way through the clip.
   * @param {Fighter[]} foes
   * @param {number} speed
   */
  swing(foes, speed) {
    if (this.swinging || !this.alive) return;
    this.swinging = true;
    this.body.reproducir('atacar', { hueso: 'spine', repetir: false, mezcla: 0.05, velocidad: speed });
    sonido.muestra('tajo', { en: this.body, tono: speed });
    mundo.despues(0.2 / speed, () => {
      if (!this.alive) return;
      for (const foe of foes) if (foe.alive && this.#reaches(foe.body)) foe.#takeBlow(this.body.frente);
    });
  }

  /** @param {Jugador} other */
  #reaches(other) {
    const from = this.body.posicion, to = other.posicion, front = this.body.frente;
    const ahead = (to[0] - from[0]) * front[0] + (to[2] - from[2]) * front[2];
    return ahead > 0 && distance(from, to) < this.rules.alcance;
  }

  /** @param {Vector} direction */
  #takeBlow(direction) {
    this.health--;
    this.body.velocidad = [direction[0] * 4, 2.5, direction[2] * 4];
    sonido.muestra('golpe', { en: this.body });
    this.body.tenir('#ff5040');
    mundo.despues(0.15, () => this.body.destruida || this.body.tenir(null));
    if (!this.alive) this.body.reproducir('morir', { mantener: true, mezcla: 0.1 });
    this.onHurt();
  }
}
