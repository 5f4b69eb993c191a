import katex from 'katex';
import 'katex/dist/katex.min.css';

/** Replaces an element's TeX with the formula. TeX that cannot be read stays as written. */
export function typeset(formula: HTMLElement): void {
  katex.render(formula.textContent, formula, {
    displayMode: formula.dataset.maths === 'display',
    throwOnError: false,
    errorColor: 'var(--text-muted)',
    strict: false,
    // Without trust, TeX can make no link and load no image.
    trust: false,
    maxSize: 20,
  });
}
