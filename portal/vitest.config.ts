import { defineConfig } from 'vitest/config';

const shared = { setupFiles: 'test/seed.ts', testTimeout: 300_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'sqlite', include: ['{src,web,test}/**/*.test.ts'] } },
      {
        test: {
          ...shared,
          name: 'postgres',
          include: ['{src,test}/**/*.api.test.ts'],
          globalSetup: 'test/postgres-setup.ts',
          provide: { wantsPostgres: true },
        },
      },
    ],
  },
});
