import type { Keys } from '../../agent-kit/keys'
import { missingEntry } from '../../agent-kit/missing-entry'
import { expandHome } from '../../disk/paths'

const UNIQUE = ['context.memoryBoundaryMarkers', 'context.includeDirectories', 'context.importFormat']

export const KEYS: Keys = {
  settings: {
    files: ['settings.json'],
    reads: [...UNIQUE, 'context.fileName', 'skills.disabled'],
    unique: UNIQUE,
    replaced: {
      fileName: 'context.fileName',
      contextFileName: 'context.fileName',
      'context.contextFileName': 'context.fileName',
    },
    entries: {
      'context.includeDirectories'(written, place) {
        const { run, isPersonal } = place
        if (written.includes('$')) return undefined
        return missingEntry(place, expandHome(run.path, run.home, written), isPersonal ? undefined : run.realCwd)
      },
    },
  },
}
