import type { Keys } from '../../agent-kit/keys'
import { missingEntry } from '../../agent-kit/missing-entry'
import { expandHome, isOnNetwork } from '../../disk/paths'
import { code } from '../../text/words'
import { FALLBACKS_KEY, MARKERS_KEY, MAX_BYTES_KEY } from './config'

const UNIQUE = [
  MAX_BYTES_KEY,
  FALLBACKS_KEY,
  MARKERS_KEY,
  'developer_instructions',
  'model_instructions_file',
  'features.omit_skill_descriptions',
]

export const KEYS: Keys = {
  skills: {
    reads: [],
    ignores: {
      'disable-model-invocation':
        'Set `policy.allow_implicit_invocation` to `false` in `agents/openai.yaml`, in the skill’s folder.',
    },
  },
  settings: {
    files: ['config.toml'],
    reads: [...UNIQUE, 'skills.config', 'skills.include_instructions', 'skills.max_context_tokens'],
    unique: UNIQUE,
    unknown: /^profiles\.|^agents\..*(developer_instructions|model_instructions_file)$/,
    replaced: { experimental_instructions_file: 'model_instructions_file' },
    personalOnly: [MARKERS_KEY, 'skills.config', 'projects'],
    entries: {
      [FALLBACKS_KEY]: (name) =>
        name.includes('/') ? 'is ignored, because it holds a `/`. Give a file’s name alone.' : undefined,
      'skills.config.path'(written, place) {
        const { run, folder } = place
        const expanded = expandHome(run.path, run.home, written)
        const missing = missingEntry(place, expanded, folder)
        if (missing || isOnNetwork(expanded) || !run.files.isFolder(run.path.resolve(folder, expanded))) return missing
        return `names a folder, and must name the file. Write ${code(`${written.replace(/[\\/]$/, '')}/SKILL.md`)}.`
      },
    },
  },
}
