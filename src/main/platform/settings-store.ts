import path from 'node:path'
import { z } from 'zod'
import { JsonStore } from './json-store'

const schema = z.looseObject({
  /** Absent until the user chooses. */
  agents: z.array(z.string()).optional(),
  /** The folder of shared sections and personal rules. */
  library: z.string().optional(),
  recentFolders: z.array(z.string()).default([]),
  variables: z.record(z.string(), z.string()).default({}),
})

export type StoredSettings = z.infer<typeof schema>

export const DEFAULT_SETTINGS: StoredSettings = schema.parse({})

export function settingsStore(dataFolder: string, tell: (text: string) => void): JsonStore<StoredSettings> {
  return new JsonStore(path.join(dataFolder, 'settings.json'), 1, schema, tell)
}
