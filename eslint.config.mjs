import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const TESTS = ['**/*.test.ts', '**/*.test-helper.ts']

/** Imports run one way: renderer → shared → core ← main. */
function layer(files, ...patterns) {
  return { files, ignores: TESTS, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } }
}
const from = (...layers) => ({ regex: `^(\\.\\./)+(${layers.join('|')})(/|$)`, message: 'Imports run one way.' })
const onlyTypesFromCore = { ...from('core'), allowTypeImports: true, message: 'Take only types from core.' }
const electron = { regex: '^electron($|/)', message: 'Only the desktop door and the preload script use Electron.' }
const react = { regex: '^(react|react-dom|zustand)($|/)', message: 'Only the renderer uses React.' }
const node = { regex: '^node:', message: 'This code runs in a sandboxed page.' }
const machine = {
  regex: '^(node:(?!path$|buffer$)|(fs|os|child_process)($|/))',
  message: 'Core sees the machine only through Disk and Machine.',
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
  layer(['src/core/**'], from('shared', 'main', 'preload', 'renderer'), electron, react, machine),
  layer(['src/shared/**'], from('main', 'preload', 'renderer'), onlyTypesFromCore, electron, react, node),
  layer(['src/main/**'], from('preload', 'renderer'), electron, react),
  layer(['src/main/index.ts', 'src/main/desktop/**'], from('preload', 'renderer'), react),
  layer(['src/preload/**'], from('core', 'main', 'renderer'), react, node),
  layer(['src/renderer/**'], from('main', 'preload'), onlyTypesFromCore, electron, node),
)
