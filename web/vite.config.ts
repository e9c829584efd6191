import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Zod tries `Function('')` as it builds a schema, which the content security policy reports in every browser. */
const withoutZod: Plugin = {
  name: 'without-zod',
  enforce: 'pre',
  resolveId(source, importer) {
    if (source === 'zod') this.error(`${importer} imports zod, so the portal may import only its types.`);
  },
};

export default defineConfig({
  plugins: [withoutZod, react()],
  // Nothing is inlined, because the content security policy allows files from this origin alone.
  build: { outDir: '../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
});
