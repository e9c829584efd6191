import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../ui/button.js';
import { applyTheme, savedTheme, THEMES } from './theme.js';

const ICONS = { system: Monitor, light: Sun, dark: Moon };

export function ThemeToggle(): ReactElement {
  const [theme, setTheme] = useState(savedTheme);
  const next = THEMES[THEMES.indexOf(theme) + 1] ?? THEMES[0];
  const Icon = ICONS[theme];

  function toggle(): void {
    applyTheme(next);
    setTheme(next);
  }

  return (
    <Button look="quiet" aria-label={`Theme: ${theme}. Switch to ${next}`} onClick={toggle}>
      <Icon />
    </Button>
  );
}
