import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['src/**/*.test.ts', 'conformance/**/*.test.ts'], testTimeout: 60_000, maxWorkers: 2 },
})
