import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  // Nothing is inlined, because the content security policy allows files from this origin alone.
  build: { outDir: '../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
});
