export const espiral = (n) => Array.from({ length: n }, (_, i) => [Math.sin(i) * 1.1 ** i, 2 + i / 2, 4 + Math.cos(i) * 2]);
