import path from 'node:path'
import { z } from 'zod'
import { dataFolder } from '../platform/data-folder'
import { JsonStore } from '../platform/json-store'
import { log } from '../platform/log'

/** The other half of `readStored`. With no value, it deletes the file. */
export async function writeStored(name: string, value?: object): Promise<void> {
  const store = new JsonStore<object>(path.join(dataFolder(), name), 1, z.looseObject({}), log)
  await (value ? store.update(() => value) : store.remove()).catch(log)
}
