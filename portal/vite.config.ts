import { defineConfig } from 'vite';

export default defineConfig({
  root: 'web',
  // Inlined assets would need `data:` in the content security policy.
  build: { outDir: '../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
  logLevel: 'warn',
});
