import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// Releases use Electron 45, but the build must also run on Electron 25: Node 18 and Chromium 114.
const node = { target: 'node18', externalizeDeps: false, reportCompressedSize: false }

// Commander loads it only to start subcommands that are other programs. We have none, and it is slow to load.
const commanderWithoutChildProcess = {
  name: 'commander-without-child-process',
  transform: {
    filter: { id: /commander[\\/]lib[\\/]command\.js$/ },
    handler: (code: string) => code.replace("require('node:child_process')", '{}'),
  },
}

export default defineConfig({
  main: {
    plugins: [commanderWithoutChildProcess],
    build: {
      ...node,
      rolldownOptions: {
        input: { index: 'src/main/index.ts', cli: 'src/main/cli/index.ts' },
        // So that a command loads only the parts of core that it uses, though it takes them all from one index.
        treeshake: { moduleSideEffects: (id) => !/[\\/]src[\\/]core[\\/]/.test(id) },
        output: {
          format: 'cjs',
          chunkFileNames: '[name]-[hash].js',
          // Short ASCII source loads quicker. Functions keep their names, so that a stack in the log can be read.
          minify: { compress: true, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
        },
      },
    },
  },
  preload: { build: { ...node, rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react()],
    html: { cspNonce: '__NONCE__' },
    build: {
      target: 'chrome114',
      minify: true,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
    },
  },
})
