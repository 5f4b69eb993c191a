import { WindowSetDarkTheme, WindowSetLightTheme } from '$runtime';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** Gives the page, and the title bar where the system allows it, the theme "light", "dark" or "system". */
export function applyTheme(theme: string): void {
  const apply = (): void => {
    const dark = theme === 'dark' || (theme === 'system' && systemDark.matches);
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    if (dark) WindowSetDarkTheme();
    else WindowSetLightTheme();
  };
  systemDark.onchange = apply;
  apply();
}
