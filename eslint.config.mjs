import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'
import { layers } from './scripts/layers.mjs'

const TESTS = ['**/*.test.ts', '**/*.test-helper.ts']

const electron = { regex: '^electron($|/)', message: 'Only the desktop door and the preload script use Electron.' }
const react = { regex: '^(react|react-dom|zustand)($|/)', message: 'Only the renderer uses React.' }
const node = { regex: '^node:', message: 'This code runs in a sandboxed page.' }
const machine = {
  regex: '^(node:(?!path$|buffer$|crypto$)|(fs|os|child_process)($|/))',
  message: 'Core sees the machine only through Disk and Machine.',
}
const slow = {
  regex: '^(node:crypto|entities|semver)($|/)',
  message: 'Every preview loads this: use text/slow-to-load.',
}

/** What a part of the app may not take from outside the project. */
function without(files, ...patterns) {
  return { files, ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } }
}

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
    },
  },
  { files: ['src/renderer/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { foreword: { rules: { layers } } },
    rules: { 'foreword/layers': 'error' },
  },
  without(['src/core/**'], electron, react, machine),
  without(['src/core/{agents,agent-kit,preview}/**'], electron, react, machine, slow),
  without(['src/shared/**'], electron, react, node),
  without(['src/main/**'], electron, react),
  without(['src/main/index.ts', 'src/main/desktop/**'], react),
  without(['src/preload/**'], react, node),
  without(['src/renderer/**'], electron, node),
)
