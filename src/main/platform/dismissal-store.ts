import path from 'node:path'
import { z } from 'zod'
import { JsonStore } from './json-store'

const schema = z.looseObject({
  /** By project, the keys of the findings that the user has dismissed there. */
  projects: z.record(z.string(), z.array(z.string())).default({}),
})

export type Dismissed = z.infer<typeof schema>

export function dismissalStore(dataFolder: string, tell: (text: string) => void): JsonStore<Dismissed> {
  return new JsonStore(path.join(dataFolder, 'dismissed.json'), 1, schema, tell)
}
