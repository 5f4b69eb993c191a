/** Highlights code and sets formulas. Both libraries are large, so each loads when an answer first needs it. */
import { showError } from '../backend';

/** Calls use at once if the module is here, so that streaming never flashes plain text. */
function lazily<Module>(load: () => Promise<Module>): (use: (module: Module) => void) => void {
  let module: Module | undefined;
  // Imported once: WebKit answers a second import before the module's top-level await is over.
  let loading: Promise<Module> | undefined;
  return (use) => {
    if (module) use(module);
    else (loading ??= load()).then((loaded) => use((module = loaded))).catch(showError);
  };
}

const withHighlighter = lazily(() => import('./highlight'));
const withMaths = lazily(() => import('./maths'));

export function decorate(root: HTMLElement): void {
  for (const pre of root.querySelectorAll('pre')) {
    const [language, code] = [pre.dataset.language, pre.querySelector('code')];
    if (language && code) withHighlighter(({ highlight }) => code.isConnected && highlight(code, language));
  }
  for (const formula of root.querySelectorAll<HTMLElement>('[data-maths]')) {
    withMaths(({ typeset }) => formula.isConnected && typeset(formula));
  }
}
