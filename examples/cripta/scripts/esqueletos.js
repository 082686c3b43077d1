import { Fighter, distance } from './combate.js';
import reglas from './reglas.json';

/** @param {Actor} actor */
function seesHero(actor) {
  const [x, y, z] = actor.posicion, [hx, hy, hz] = jugador.posicion;
  return mundo.rayo([x, y + 1.4, z], [hx - x, hy - y, hz - z], 20)?.objeto === jugador;
}

/**
 * Makes a skeleton of one of the scene's actors. It waits until it sees the hero, and then gives chase.
 * @param {Actor} actor
 * @param {Fighter} hero
 * @param {(place: Vector) => void} onDeath
 */
export function raise(actor, hero, onDeath) {
  const isGuardian = actor.id === 'guardian';
  const rules = isGuardian ? reglas.guardian : reglas.esqueleto;
  const showHealth = () => interfaz.barra(actor.id, self.health / rules.vida, { sobre: actor, tamano: [70, 8] });
  const self = new Fighter(actor, rules, () => {
    showHealth();
    if (self.alive) return;
    actor.caminarHacia(null);
    interfaz.quitar(actor.id);
    actor.alTerminarClip(() => {
      onDeath(actor.posicion);
      actor.destruir();
    });
  });
  actor.apariencia = { modelo: 'esqueleto', escala: isGuardian ? 1.3 : 1 };
  actor.mostrarParte('casco', isGuardian);
  actor.ajustar({ rapidez: rules.rapidez });
  actor.mirarHacia(jugador);
  self.arm();

  let awake = false;
  function think() {
    const gap = distance(actor.posicion, jugador.posicion);
    if (!awake && gap < rules.vista && seesHero(actor)) {
      awake = true;
      showHealth();
    }
    if (!awake || self.swinging) return;
    const close = gap < rules.alcance - 0.2;
    actor.caminarHacia(close || !hero.alive ? null : jugador);
    if (close && hero.alive) {
      actor.mirarHacia(jugador);
      self.swing([hero], 0.4);
    }
  }
  return { self, think };
}
